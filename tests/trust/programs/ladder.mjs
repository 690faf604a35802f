// ladder.py, with those of its quirks that test_rollouts.py needs.
import { existsSync, readFileSync, writeFileSync } from "node:fs";

import { Refused, serve } from "misplay";

const PLAYS = ["one", "two", "three"];
const sleep = (seconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000 * seconds);
let summedUp = 0;

function isDoomed({ quirks, made, isSummedUp }, fault) {
  if (!quirks.includes(fault) || made.length !== 10) return false;
  if (!existsSync("doomed")) {
    if (quirks.includes("late") && !isSummedUp) return false;
    writeFileSync("doomed", made.join(" "));
  }
  return readFileSync("doomed", "utf8") === made.join(" ");
}

function play(climb, text) {
  if (!PLAYS.includes(text)) throw new Refused("no such rung");
  climb.made.push(text);
  if (climb.isSummedUp && ++summedUp === 1) writeFileSync("summed-up", "");
  if (climb.isSummedUp && climb.quirks.includes("slow") && summedUp <= 30) {
    sleep(0.05);
    if (summedUp === 30) writeFileSync("outlasted", "");
  }
  if (isDoomed(climb, "hangs")) sleep(1000);
  if (isDoomed(climb, "crashes")) throw new Error("a rung gives way");
  if (isDoomed(climb, "dies")) process.exit(3);
}

function view(climb) {
  const height = climb.made.reduce((sum, it) => sum + PLAYS.indexOf(it) + 1, 0) - Number(isDoomed(climb, "slips"));
  return climb.quirks.includes("backwards") ? { plays: climb.made.length, height } : { height, plays: climb.made.length };
}

const adapter = (quirks) => ({
  game: "ladder",
  start: () => ({ quirks, made: [], isSummedUp: true }),
  play,
  view,
  plays: () => (quirks.includes("backwards") ? [...PLAYS].reverse() : PLAYS),
  allPlays: true,
  // A summary does not call it.
  toAct(climb) {
    climb.isSummedUp = false;
  },
  ...(quirks.includes("goal") && {
    goals: ["unseen"],
    reached: (_before, _play, climb) => (climb.isSummedUp && climb.made.length === 10 ? ["unseen"] : []),
  }),
});

const quirks = process.argv.slice(2);
await serve(adapter(quirks), quirks.includes("pair") ? { model: adapter([]) } : {});
