/** A batch of games that is answered with one line. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { digestOf } from "../src/digest.js";
import { Unsupported } from "../src/index.js";
import { type Count, type Options, type Reply, START, UP, counter, summed } from "./counting.js";

const FOLLOW = { setup: {}, plays: ["up", "up"] };
const LEAD = { setup: {}, most: 6 };
const USUAL: Options = { plays: () => ["up", "on"] };
const RISING: Options = { plays: () => ["up"] };
const BOTH = { side: "both" };

const batch = async (options: Options, games: object[], keys: object = {}) =>
  (await counter({ ...RISING, ...options })({ op: "summarize", compare: "view", games, ...keys })).games as Reply[];

/** Two programs and one must say the same, in a quick summary and in a careful one. */
async function assertAgree(agree: boolean, engine: Options, model: Options = {}, compare = "plays"): Promise<void> {
  const [one, other] = [{ ...USUAL, ...engine }, { ...USUAL, ...model }];
  for (const quick of [false, true]) {
    const keys = { compare, quick };
    const [own, its] = [await summed(counter(one), FOLLOW, keys), await summed(counter(other), FOLLOW, keys)];
    const pair = await summed(counter(one, other), FOLLOW, { ...keys, ...BOTH });
    assert.deepEqual([typeof own.digest, typeof its.digest, pair.stopped], ["number", "number", undefined]);
    assert.deepEqual([own.digest === its.digest, pair.differ], agree ? [true, undefined] : [false, true]);
  }
}

test("any state on the way changes the digest and parts two sides", async () => {
  for (const at of [0, 1, 2]) {
    await assertAgree(false, { view: ({ count }) => ({ count: count === at ? 9 : count }) });
    await assertAgree(false, { plays: ({ count }) => (count === at ? ["up"] : ["up", "on"]) });
    await assertAgree(false, { plays: () => [], over: ({ count }) => count === at }, { plays: () => [], over: () => false });
  }
});

test("the order of plays and of keys does not count, and the keys do", async () => {
  await assertAgree(true, { plays: () => ["on", "up"] });
  await assertAgree(true, { view: () => ({ a: 0, b: { c: 1, d: 2 } }) }, { view: () => ({ b: { d: 2, c: 1 }, a: 0 }) });
  await assertAgree(false, { view: () => ({ hand: { Gold: 1 } }) }, { view: () => ({ hand: { Curse: 1 } }) });
  await assertAgree(false, { view: () => ({ a: 0, b: 1 }) }, { view: () => ({ b: 0, a: 1 }) });
});

test("only what `compare` names counts", async () => {
  await assertAgree(true, { plays: () => ["up"], over: () => true }, {}, "view");
  await assertAgree(false, { view: () => ({}) }, {}, "view");
  const digest = async (options: Options) => (await summed(counter(options), FOLLOW, { compare: "nothing" })).digest;
  assert.equal(await digest({ view: () => ({}) }), await digest({}));
});

test("values that differ have digests that differ", () => {
  const values = [0, 1, 0.5, 2 ** 32, 1n, "1", "", true, false, null, [], {}, [0], [0, 0], [0, 1], [1, 0], [[0], 1], [0, [1]]];
  const tables = [{ a: 0, b: 1 }, { a: 1, b: 0 }, { a: null }, new Map([["a", 2]]), new Map([["a", 3]]), new Set([1])];
  const all = [...values, ...tables];
  assert.equal(new Set(all.map((value) => digestOf(value))).size, all.length);
  assert.equal(digestOf({ a: 0, b: 1 }), digestOf({ b: 1, a: 0, c: undefined }));
});

test("a view that is the same object each time hides nothing, even if both sides fill it", async () => {
  const scratch = { count: 0 };
  const view = (state: Count): Count => Object.assign(scratch, state);
  const play = ({ count }: Count): Count => ({ count: count === 0 ? 9 : 2 });
  await assertAgree(true, { view });
  await assertAgree(true, { view }, { view });
  await assertAgree(false, { view, play });
  await assertAgree(false, { view, play }, { view });
});

test("nor does a list of plays that is the same array each time", async () => {
  const scratch: string[] = [];
  const fill = (...plays: string[]): string[] => (scratch.splice(0, Infinity, ...plays), scratch);
  await assertAgree(true, { plays: () => fill("on", "up") }, { plays: () => fill("up", "on") });
  await assertAgree(false, { plays: () => fill("up", "off") }, { plays: () => fill("up", "on") });
  const ask = counter({ plays: () => fill("up"), over: () => fill("down").length === 0 });
  assert.deepEqual((await summed(ask, LEAD)).plays, Array(6).fill("up"));
});

test("a play is told as it was, though the game goes on to change it", async () => {
  const piece = { at: 0 };
  const options = { plays: () => [piece], play: () => ({ count: ++piece.at }) } as unknown as Options;
  assert.deepEqual((await summed(counter(options), { ...LEAD, most: 2 })).plays, [{ at: 0 }, { at: 1 }]);
});

test("each side gets its own value for a play that is not text, also after plays that are", async () => {
  const side = (): Options => {
    const jump = { to: 2, by: "air" };
    const plays = ({ count }: Count) => [count % 2 === 0 ? "up" : jump];
    const play = (state: Count, it: unknown) => (it === plays(state)[0] ? { count: state.count + 1 } : state);
    return { plays, play } as unknown as Options;
  };
  const plays = ["up", { by: "air", to: 2 }];
  assert.deepEqual((await summed(counter(side(), side()), { ...LEAD, most: 2 }, BOTH)).plays, plays);
  for (const keys of [{}, BOTH, { quick: true }, { ...BOTH, quick: true }])
    assert.equal((await summed(counter(side(), side()), { setup: {}, plays: [...plays, ...plays], passed: 2 }, keys)).over, false);
});

test("a game takes a generated setup if it has none, and each side gets its own copy", async () => {
  const start = (setup: unknown): Count => setup as Count;
  const options: Options = { ...RISING, generate: (count) => ({ count }), start, play: (state) => void Object.assign(state, { count: state.count + 1 }) };
  const games = [{ seed: 7, most: 1 }, { setup: { count: 3 }, most: 1 }];
  const summaries = (await counter(options, options)({ op: "summarize", compare: "view", games, ...BOTH })).games as Reply[];
  assert.deepEqual(summaries.map(({ setup, over }) => [setup, over]), [[{ count: 7 }, false], [undefined, false]]);
});

test("no game starts once the room is used up", async () => {
  const lengths = await Promise.all([1, 8, 9].map(async (room) => (await batch({}, [FOLLOW, LEAD, LEAD, LEAD], { room })).length));
  assert.deepEqual(lengths, [1, 2, 3]);
});

test("a quick summary does not look at the states that have passed, and goals count from there in both", async () => {
  for (const quick of [false, true]) {
    const seen: number[] = [];
    const options: Options = { view: ({ count }) => [seen.push(count)], reached: (_before, _play, { count }) => [count % 2 ? "odd" : "even"] };
    const [summary] = await batch(options, [{ ...FOLLOW, passed: 2, most: 3 }], { quick });
    assert.deepEqual([summary?.reached, seen], [{ odd: [2, 4], even: [3] }, quick ? [2, 3, 4, 5] : [0, 1, 2, 3, 4, 5]]);
  }
});

test("a throw in any callback ends the batch, with the plays up to it", async () => {
  const slip = ({ count }: Count): void => {
    if (count === 3) throw new TypeError("slip");
  };
  const play = (state: Count): Count => (slip(state), { count: state.count + 1 });
  const faults: [Options, number][] = [
    [{ play }, 4],
    [{ play: (state) => setTimeout(0, state).then(play) }, 4],
    [{ view: (state) => (slip(state), state) }, 3],
    [{ plays: (state) => (slip(state), ["up"]) }, 3],
    [{ over: (state) => (slip(state), false) }, 3],
  ];
  for (const [options, made] of faults) {
    const [first, second, ...rest] = await batch(options, [FOLLOW, LEAD, FOLLOW]);
    assert.deepEqual([first?.over, second?.plays, second?.digest, rest], [false, Array(made).fill("up"), undefined, []]);
    assert.match(String(second?.stopped), /^TypeError: slip\n +at /);
  }
  const followed = await summed(counter({ play }, RISING), LEAD, BOTH);
  assert.match(String(followed.stopped), /^TypeError: slip/);
  assert.match(String((await summed(counter({ generate: () => assert.fail("no deal") }), { seed: 1 })).crash), /no deal/);
});

test("other trouble stops it too", async () => {
  const decline = (): never => {
    throw new Unsupported("no");
  };
  assert.match(String((await summed(counter(), { setup: {}, plays: ["down"] })).stopped), /Refused/);
  assert.deepEqual(await batch({ plays: () => [], over: () => false }, [LEAD, LEAD]), [{ plays: [], stopped: "stuck" }]);
  assert.deepEqual(await batch({ start: decline }, [FOLLOW, FOLLOW]), [{ plays: [], unsupported: "no" }]);
  assert.deepEqual(await batch({ broken: ({ count }) => (count ? ["low"] : []) }, [LEAD]), [{ plays: ["up"], stopped: "broken: 'low'" }]);
  assert.deepEqual(await summed(counter({ play: (state) => state }, RISING), LEAD, BOTH), { plays: ["up"], differ: true });
});

test("the leader stops where the game is over, and must list no play there", async () => {
  const ended = await summed(counter({ plays: ({ count }) => (count < 2 ? ["up"] : []), over: ({ count }) => count >= 2 }), LEAD);
  assert.deepEqual([ended.plays, ended.over], [["up", "up"], true]);
  const listed = await summed(counter({ ...RISING, over: ({ count }) => count >= 2 }), LEAD);
  assert.match(String(listed.stopped), /still listed/);
});

test("a slow batch sends signs of life", async () => {
  const ask = counter({ ...RISING, play: ({ count }) => setTimeout(5, { count: count + 1 }) });
  const lines = (await ask({ op: "summarize", compare: "view", interval: 0.001, games: [{ ...LEAD, most: 2 }] })).lines as Reply[];
  assert.deepEqual(lines.map(Object.keys), [[], [], ["games"]]);
});

test("it drops the game in progress", async () => {
  const ask = counter();
  await ask(START);
  await summed(ask, FOLLOW);
  assert.match(String((await ask(UP)).crash), /no game in progress/);
});
