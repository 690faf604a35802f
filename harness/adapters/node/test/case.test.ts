/** A whole case for one request. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { HELLO, type Options, type Reply, START, UP, counter } from "./counting.js";

const CASE = { op: "case", setup: {} };
const KEYS = ["illegal", "weights", "position", "inspect", "knows", "shown"];

const lines = async (keys: object, options: Options = {}) => (await counter(options)({ ...CASE, ...keys })).lines as Reply[];

test("after its steps it chooses up to `most` plays, and none once the game is over", async () => {
  const next = async (options: Options) =>
    (await lines({ steps: [UP], policy: { most: 2 } }, { plays: () => ["up"], ...options })).map((state) => state.next);
  assert.deepEqual(await next({}), [undefined, 0, 0, undefined, undefined]);
  assert.deepEqual(await next({ over: ({ count }) => count === 2 }), [undefined, 0, undefined, undefined]);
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
