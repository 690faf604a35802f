/** A whole case for one request. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { DOWN, HELLO, type Options, type Reply, START, UP, counter } from "./counting.js";

const CASE = { op: "case", setup: {} };
const KEYS = ["illegal", "weights", "position", "inspect", "knows", "shown"];

const lines = async (keys: object, options: Options = {}) => (await counter(options)({ ...CASE, ...keys })).lines as Reply[];

async function chosen(plays: string[], policy: object, options: Options = {}): Promise<(string | undefined)[]> {
  const states = await lines({ policy: { most: 400, ...policy } }, { plays: () => plays, play() {}, ...options });
  return states.slice(0, -2).map((state) => plays[state.next as number]);
}

test("it gets the replies that its steps would", async () => {
  const [ask, steps, oneByOne] = [counter(), [UP, { ...DOWN, illegal: true }, UP], [] as Reply[]];
  for (const request of [START, ...steps]) oneByOne.push(await ask(request));
  assert.deepEqual(await lines({ steps }), [...oneByOne, { end: true }]);
});

test("it ends at an answer that was not expected, or when its room is used up", async () => {
  assert.equal((await lines({ steps: [DOWN, UP] })).length, 3);
  assert.equal((await lines({ steps: [{ ...UP, illegal: true }, UP] })).length, 3);
  assert.equal((await lines({ steps: [UP, UP] }, { broken: ({ count }) => (count ? ["low"] : []) })).length, 3);
  assert.equal((await lines({ steps: [UP, UP, UP], room: 1 })).length, 3);
});

test("a verb weighs the same however many plays it has", async () => {
  const made = await chosen(["0 fold", ...Array.from({ length: 50 }, (_, amount) => `0 raise ${amount}`)], {});
  assert.ok(Math.abs(made.filter((play) => play === "0 fold").length - 200) < 50);
});

test("names, ends, cycles and preferences steer the choice", async () => {
  const plays = ["buy Gold", "buy Moat", "bid 1", "bid 2", "bid 3"];
  const verbs = { buy: { weight: 1, names: { Gold: 0 } }, bid: { weight: 1, ends: [0, 1] } };
  assert.deepEqual(new Set(await chosen(plays, { verbs })), new Set(["buy Moat", "bid 3"]));
  const [first, , third] = await chosen(plays, { prefer: ["bid 2", "sell", "buy Gold"] });
  assert.deepEqual([first, third], ["bid 2", "buy Gold"]);
  const made = await chosen(plays, { cycle: 2 });
  assert.ok(made.filter((play, at) => play === made[at + 2]).length > 350);
});

test("the game's own weights come first, and the seed decides the rest", async () => {
  assert.deepEqual(new Set(await chosen(["a", "b"], { prefer: ["a"] }, { weights: () => [0, 1] })), new Set(["b"]));
  const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => chosen(["a", "b"], { seed })));
  assert.deepEqual(first, again);
  assert.notDeepEqual(first, other);
});

test("two sides in one process each keep their game", async () => {
  const ask = counter({}, { name: "rules" });
  assert.equal(((await ask(HELLO)).model as Reply).name, "rules");
  for (const request of [START, { ...START, side: "model" }, UP]) await ask(request);
  assert.deepEqual([await ask({ ...UP, side: "model" }), await ask(UP)], [{ view: { count: 1 } }, { view: { count: 2 } }]);
});

test("the callbacks of keys that it is without are not called", async () => {
  const called: string[] = [];
  const callbacks = Object.fromEntries(KEYS.map((key) => [key, () => [called.push(key)]]));
  const ask = counter({ plays: () => ["up"], ...callbacks });
  await ask({ ...CASE, without: [...KEYS, "view", "weather"] });
  assert.deepEqual([await ask(UP), called], [{ view: { count: 1 }, plays: ["up"], over: false }, []]);
  const whole = await ask(START);
  assert.ok(KEYS.every((key) => key in whole));
});

test("an illegal play that is not text still reaches the engine as listed", async () => {
  const [wrong, got] = [{ to: 9 }, [] as unknown[]];
  const options = { plays: () => [{ to: 1 }], illegal: () => [wrong], play: (_: unknown, it: unknown) => void got.push(it) };
  const ask = counter(options as unknown as Options);
  await ask({ ...CASE, without: ["illegal"] });
  await ask({ op: "play", play: { to: 9 } });
  assert.equal(got[0], wrong);
});
