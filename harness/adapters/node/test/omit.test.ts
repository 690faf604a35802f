/** Keys that misplay says it will not read. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { HELLO, type Options, START, UP, counter } from "./counting.js";

const KEYS = ["illegal", "weights", "position", "inspect", "knows", "shown"];

test("their callbacks are not called in that game", async () => {
  const called: string[] = [];
  const callbacks = Object.fromEntries(KEYS.map((key) => [key, () => [called.push(key)]]));
  const ask = counter({ plays: () => ["up"], ...callbacks });
  assert.equal((await ask(HELLO)).omits, true);
  await ask({ ...START, omit: [...KEYS, "view", "weather"] });
  assert.deepEqual([await ask(UP), called], [{ view: { count: 1 }, plays: ["up"], over: false }, []]);
  const whole = await ask(START);
  assert.ok(KEYS.every((key) => key in whole));
});

test("an illegal play that is not text still reaches the engine as listed", async () => {
  const [wrong, got] = [{ to: 9 }, [] as unknown[]];
  const options = { plays: () => [{ to: 1 }], illegal: () => [wrong], play: (_: unknown, it: unknown) => void got.push(it) };
  const ask = counter(options as unknown as Options);
  await ask({ ...START, omit: ["illegal"] });
  await ask({ op: "play", play: { to: 9 } });
  assert.equal(got[0], wrong);
});
