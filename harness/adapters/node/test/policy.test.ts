/** How a `policy` chooses, key by key as docs/reference/protocol.md has it. */
import assert from "node:assert/strict";
import { test } from "node:test";

import type { Course, Policy } from "../src/policy.js";
import { type Options, type Reply, counter, summed } from "./counting.js";

const MOST = 2000;
const EVEN: Policy = { verbs: { play: { weight: 1 } } };

/** The plays of a case. Those of a summary must be the same. */
async function chosen(plays: unknown[] | Options["plays"], given: Policy & Course, options: Options = {}): Promise<unknown[]> {
  const { seed = 1, most = MOST, prefer, ...policy } = given;
  const list = (Array.isArray(plays) ? () => plays : plays) as Options["plays"];
  const ask = counter({ plays: list, play: ({ count }) => ({ count: count + 1 }), ...options });
  const states = (await ask({ op: "case", setup: {}, policy: { ...policy, seed, most, prefer } })).lines as Reply[];
  const made = states.slice(0, -2).map((state) => (state.plays as unknown[])[state.next as number]);
  assert.equal(made.length, most);
  assert.deepEqual((await summed(ask, { setup: {}, seed, most, prefer }, { policy })).plays, made);
  return made;
}

/** Each play must be made about as often as its weight says, and never with a weight of 0. */
async function assertWeights(weights: Record<string, number>, policy: Policy & Course, options?: Options): Promise<void> {
  const made = await chosen(Object.keys(weights), policy, options);
  const sum = Object.values(weights).reduce((one, other) => one + other);
  for (const [play, weight] of Object.entries(weights)) {
    const [share, count] = [weight / sum, made.filter((it) => it === play).length];
    assert.ok(Math.abs(count - MOST * share) <= 4 * Math.sqrt(MOST * share * (1 - share)), `\`${play}\` was made ${count} times`);
  }
}

test("with no verbs each play is as likely, however many its verb has", () =>
  assertWeights({ "0 fold": 1, "0 raise 1": 1, "0 raise 2": 1, "0 raise 3": 1 }, {}));

test("a play weighs as its heaviest name, or else as its verb, or else 1", () => {
  const verbs = { buy: { weight: 2, names: { Gold: 6, Moat: 0.5, Curse: 0 } }, end: { weight: 0 }, sell: {} };
  const buys = { "0 buy Gold, Moat": 6, "0 buy Moat": 0.5, "0 buy Curse": 0, "0 buy Duchy": 2, "0 buy constructor": 2 };
  return assertWeights({ ...buys, "0 end": 0, "0 sell Gold": 1, "0 wait": 1 }, { verbs });
});

test("a play with no verb goes by `play`", () => assertWeights({ e2e4: 3, d2d4: 1 }, { verbs: { play: { names: { e4: 3 } } } }));

test("`describe` tells the words, unless it throws", async () => {
  const describe = (play: string) => (play === "b" ? assert.fail() : { verb: "buy", arguments: [play.toUpperCase()] });
  await assertWeights({ a: 4, b: 1, c: 0 }, { verbs: { buy: { weight: 0, names: { A: 4 } } } }, { describe });
});

test("a play that is not text is weighed by its words", async () => {
  const [bid, pass] = [{ type: "bid", tricks: 3 }, { type: "pass" }];
  assert.deepEqual(await chosen([bid, pass], { verbs: { bid: { weight: 0 } }, most: 20 }), Array(20).fill(pass));
});

test("`ends` has the odds of the first and the last of the plays that weigh the same", async () => {
  const verbs = { bid: { weight: 1 }, fold: { weight: 4 } };
  await assertWeights({ "bid 1": 0, "bid 2": 0, "bid 3": 3, fold: 4 }, { verbs, ends: [0, 1] });
  await assertWeights({ fold: 4, "bid 1": 1.75, "bid 2": 0.25, "bid 3": 1 }, { verbs, ends: [0.5, 0.25] });
});

test("`prefer` takes the first of its next four that is listed, and goes on after it", async () => {
  const made = (...prefer: string[]) => chosen(["a", "b", "else"], { prefer, most: 3, verbs: { a: { weight: 0 }, b: { weight: 0 } } });
  assert.deepEqual(await made("b", "a"), ["b", "a", "else"]);
  assert.deepEqual(await made("x", "x", "x", "b", "x", "a"), ["b", "a", "else"]);
  assert.deepEqual(await made("x", "x", "x", "x", "b"), ["else", "else", "else"]);
});

test("a preferred play waits until it is listed, and a forced one uses it up", async () => {
  const lists = [["x"], ["a"], ["a", "b"]];
  assert.deepEqual(await chosen(({ count }) => lists[count] ?? [], { prefer: ["a", "b"], most: 3 }), ["x", "a", "b"]);
});

test("a preferred play is found whatever the order of its keys", async () => {
  const plays = Array.from({ length: 50 }, (_, at) => ({ type: "put", at }));
  const prefer = [7, 30, 2].map((at) => ({ at, type: "put" }));
  assert.deepEqual(await chosen(plays, { prefer, most: 3 }), prefer);
});

test("`cycle` mostly makes the play of so many plays ago", async () => {
  const made = await chosen(["a", "b", "c", "d", "e"], { ...EVEN, cycle: 3 });
  const again = made.filter((play, at) => play === made[at + 3]).length;
  assert.ok(again > 0.95 * MOST && again < MOST - 3, String(again));
});

test("or else one with the words of that of half as many", async () => {
  const lists = [["go 1 2"], ["go 1 1", "go 1 3", "go 2 1"]];
  assert.deepEqual(await chosen(({ count }) => lists[count] ?? [], { ...EVEN, cycle: 2, most: 2 }), ["go 1 2", "go 2 1"]);
});

test("the game's own weights or odds overrule the rest, unless all are 0", async () => {
  const policy = { prefer: ["a"], verbs: { b: { weight: 0 } }, cycle: 2 };
  await assertWeights({ a: 0, b: 3, c: 1 }, policy, { weights: () => [0, 3, 1] });
  await assertWeights({ a: 0, b: 3, c: 1 }, policy, { odds: () => [0, 0.75, 0.25] });
  await assertWeights({ a: 1, b: 0 }, policy, { weights: () => [0, 0] });
});

test("a preferred play is made, however little the game's own weight for it", async () => {
  const made = await chosen(["a", "b"], { prefer: ["a", "a"], most: 3 }, { weights: () => [1e-9, 1] });
  assert.deepEqual(made, ["a", "a", "b"]);
});

test("the seed decides the rest", async () => {
  const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => chosen(["a", "b"], { seed, most: 40 })));
  assert.deepEqual(first, again);
  assert.notDeepEqual(first, other);
});
