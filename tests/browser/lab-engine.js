// A race to a count of three, for the lab. Each rule set or bot with an odd name or an odd way is here.
// With `crash` or `hang` it has no lab, and does that at its second play.

import { createInterface } from "node:readline";

const [plainFault] = process.argv.slice(2);
const long = (word) => `The race as it is played with ${word} lanes and no passing at all`;
const RULE_SETS = ["calm", "fast, loose", "-minus", long("seven"), long("eleven"), "jams", "crashes", "hangs"];
const BOTS = ["plain", "slow, sure", " it's $HOME ", "bot.toml"];
const lab = {
  rule_sets: RULE_SETS.map((name) => ({ name, players: 1 })),
  bots: BOTS.map((name) => ({ name })),
  counters: [{ key: "pace" }],
};
let [count, jams] = [0, false];

function fail(how) {
  if (how.startsWith("hang")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  console.error("the axle broke");
  process.exit(3);
}

function simulate({ rule_set, seed, seats: [{ bot }], record }) {
  if (rule_set === "hangs" || (rule_set === "crashes" && seed % 5 === 0)) fail(rule_set);
  const stuck = rule_set === "jams" && seed % 5 === 0;
  const pace = RULE_SETS.indexOf(rule_set) + BOTS.indexOf(bot) / 10 + (seed % 4) / 10_000;
  const written = { setup: { jams: stuck }, plays: Array(stuck ? 2 : 3).fill("step") };
  return { counters: [{ pace }], winners: seed % 2 ? [0] : [], stuck, ...(record && written) };
}

function position() {
  if (plainFault && count === 2) fail(plainFault);
  return { view: { count }, plays: count < (jams ? 2 : 3) ? ["step"] : [], over: count === 3 };
}

function answer(request) {
  switch (request.op) {
    case "hello":
      return { protocol: 1, game: "race", generate: true, refuses_illegal: false, ...(!plainFault && { lab }) };
    case "generate":
      return { setup: { jams: false } };
    case "simulate":
      return simulate(request);
    case "start":
      [count, jams] = [0, request.setup.jams];
      return position();
    default:
      count += 1;
      return position();
  }
}

for await (const line of createInterface(process.stdin)) console.log(JSON.stringify(answer(JSON.parse(line))));
