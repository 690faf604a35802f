import assert from "node:assert/strict";
import { test } from "node:test";

import { type Adapter, Refused } from "../src/index.js";
import { Served } from "./counting.js";

interface Counter {
  count: number;
}
type Reply = Record<string, unknown>;

const START = { op: "start", setup: {} };
const play = (text: string): object => ({ op: "play", play: text });

async function talk(options: Partial<Adapter<Counter>>, ...requests: object[]): Promise<Reply[]> {
  const session = new Served<Counter, unknown>({
    game: "count",
    start: () => ({ count: 0 }),
    play: (state, text) => (text === "up" ? { count: state.count + 1 } : state),
    view: (state) => state,
    ...options,
  });
  const replies: Reply[] = [];
  for (const request of requests)
    replies.push(JSON.parse(await session.answer(JSON.stringify(request))) as Reply);
  return replies;
}

test("a reducer refuses by returning its state", async () => {
  const [, accepted, refused] = await talk({}, START, play("up"), play("down"));
  assert.deepEqual(accepted, { view: { count: 1 } });
  assert.deepEqual(refused?.view, { count: 1 });
  assert.match(String(refused.refused), /the same state/);
});

test("a refusal shows what it changed in place", async () => {
  const sloppy = async (state: Counter, text: string): Promise<void> => {
    state.count += await Promise.resolve(1);
    if (text !== "up") throw new Refused("only up");
  };
  const [, ...replies] = await talk({ play: sloppy }, START, play("up"), play("down"));
  assert.deepEqual(replies, [{ view: { count: 1 } }, { refused: "only up", view: { count: 2 } }]);
});

test("every option reaches its key", async () => {
  const options: Partial<Adapter<Counter>> = {
    ...{
      name: "Counter",
      refusesIllegal: false,
      anyOrder: ["hand"],
      supports: { players: [2] },
      goals: ["g"],
    },
    ...{ plays: () => new Set(["up"]), allPlays: () => false, illegal: () => ["b"], over: () => false },
    ...{ broken: () => ["c"], position: () => ({ at: 1 }), inspect: () => "inside", handshake: { more: 1 } },
    reached: (before, text, after) => [`${before.count} ${text} ${after.count}`],
    generate: (seed) => ({ seed }),
    ops: { peek: (_, state) => ({ seen: state }) },
  };
  const requests = [
    { op: "hello", protocol: 1 },
    { op: "generate", seed: 7 },
    START,
    play("up"),
    { op: "peek" },
  ];
  const [hello, generated, , played, peeked] = await talk(options, ...requests);
  assert.deepEqual(hello, {
    ...{ protocol: 1, game: "count", name: "Counter", refuses_illegal: false, generate: true },
    ...{ supports: { players: [2] }, all_plays: false, any_order: ["hand"], goals: ["g"], more: 1, cases: true, summaries: true, sources: true },
  });
  assert.deepEqual(played, {
    ...{ view: { count: 1 }, plays: ["up"], all_plays: false, illegal: ["b"], over: false },
    ...{ broken: ["c"], reached: ["0 up 1"], position: { at: 1 }, inspect: "inside" },
  });
  assert.deepEqual([generated, peeked], [{ setup: { seed: 7 } }, { seen: { count: 1 } }]);
});

test("an exception is a crash, and the next start works", async () => {
  const options = { play: () => Promise.reject(new TypeError("oops")) };
  const replies = await talk(options, START, play("up"), play("up"), { op: "toString" }, START);
  assert.match(String(replies[1]?.crash), /^TypeError: oops\n\s+at /);
  assert.match(String(replies[2]?.crash), /no game in progress/);
  assert.match(String(replies[3]?.crash), /does not answer `toString`/);
  assert.deepEqual(replies[4], { view: { count: 0 } });
});

test("views may hold maps and sets, but not NaN", async () => {
  const view = ({ count }: Counter): object => new Map([["ranks", new Set([count ? NaN : 9])]]);
  const [started, played] = await talk({ view }, START, play("up"));
  assert.deepEqual(started, { view: { ranks: [9] }, sets: [["ranks"]] });
  assert.match(String(played?.unusable), /NaN at `ranks.0`/);
});

test("it describes plays only if it can", async () => {
  const asked = [{ op: "hello" }, { op: "describe", play: "u2" }];
  const [hello, described] = await talk({ describe: (text) => ({ verb: text.slice(0, 1) }) }, ...asked);
  assert.deepEqual([hello?.can, described], [["describe"], { verb: "u" }]);
  assert.equal((await talk({}, ...asked))[0]?.can, undefined);
});
