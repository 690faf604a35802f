/** A model with `adopt`. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { AnyOf, Refused, Unmodelled, assume, follow } from "../src/index.js";
import { type Ask, type Count, DOWN, HELLO, type Options, START, UP, counter } from "./counting.js";

const ADOPT = { op: "adopt", view: { count: 1, other: 7 } };
const UNMODELLED = { unmodelled: true };

const model = (options: Options = {}): Ask => counter({ start: undefined, adopt: ({ count }: Count) => ({ count }), ...options });
const anyOf = (...counts: number[]): object => ({ any_of: counts.map((count) => ({ view: { count } })) });

test("it needs no `start`, and a state that comes back unchanged is no refusal", async () => {
  const ask = model();
  assert.equal((await ask(HELLO)).adopts, true);
  assert.deepEqual(await ask(START), UNMODELLED);
  for (const request of [ADOPT, DOWN]) assert.deepEqual(await ask(request), { view: { count: 1 } });
  assert.deepEqual(await ask(UP), { view: { count: 2 } });
});

test("it goes on from the outcomes that the engine matched, and equal ones are one", async () => {
  const ask = model({ play: ({ count }) => AnyOf({ count: count + 1 }, { count: count + 2 }) });
  await ask(ADOPT);
  assert.deepEqual(await ask(UP), anyOf(2, 3));
  assert.deepEqual(await ask({ ...UP, from: [0, 1] }), anyOf(3, 4, 5));
  assert.deepEqual(await ask({ ...UP, from: [2] }), anyOf(6, 7));
});

test("it refuses only if all its states do, and has no opinion if any has none", async () => {
  const play = ({ count }: Count): void => {
    if (count === 0) throw new Refused("none left");
    if (count === 2) throw new Unmodelled();
  };
  const from = async (...states: number[]) => {
    const ask = model({ adopt: () => new AnyOf(...[0, 1, 1, 2].map((count) => ({ count }))), play });
    assert.deepEqual(await ask(ADOPT), anyOf(0, 1, 2));
    return ask({ ...UP, from: states });
  };
  assert.deepEqual([await from(0), await from(0, 1), await from(1, 2)], [{ refused: "none left" }, { view: { count: 1 } }, UNMODELLED]);
});

test("it may decline a view, or know a state and not its plays", async () => {
  const none = (): never => {
    throw new Unmodelled();
  };
  for (const adopt of [() => undefined, none]) assert.deepEqual(await model({ adopt })(ADOPT), UNMODELLED);
  assert.deepEqual(await model({ plays: none, illegal: () => ["down"] })(ADOPT), { view: { count: 1 }, illegal: ["down"] });
});

test("it adopts exact integers, and may follow the engine as it does", async () => {
  let seen: unknown;
  const ask = model({ followsChance: true, adopt: (view) => void (seen = [view, follow.view()]) });
  await ask('{"op":"adopt","view":[9007199254740993],"engine":{"view":1}}');
  assert.deepEqual(seen, [[9007199254740993n], 1]);
});

test("misuse is the adapter's mistake", async () => {
  const afterAPlay = async (play: Options["play"]) => {
    const ask = counter({ play });
    await ask(START);
    return String((await ask(UP)).unusable);
  };
  assert.match(await afterAPlay((state) => new AnyOf(state)), /only a model with `adopt`/);
  assert.match(await afterAPlay(() => assume(false)), /may throw `Unmodelled`/);
  assert.match(String((await counter({ start: undefined })(HELLO)).unusable), /`start` is missing/);
  for (const options of [{ rules: [() => true] }, { mustEnd: true }])
    assert.match(String((await model(options)(HELLO)).unusable), new RegExp(`takes no \`${Object.keys(options).join()}\``));
  assert.throws(() => new AnyOf(), /needs a state/);
});
