/** What a state says of its seats and its chance. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { type Ask, DOWN, HELLO, type Reply, START, UP, counter } from "./counting.js";

const DRAW = { label: "die", among: [1, 2], outcome: 2 };

const stateWith = (option: string, value: unknown): Promise<Reply> =>
  counter({ plays: () => ["a", "constructor"], [option]: () => value })(START);

async function assertMistake(option: string, value: unknown, why: string): Promise<void> {
  assert.match(String((await stateWith(option, value)).unusable), new RegExp(`^\`${option}\` ${why}`));
}

test("seats come from any iterable", async () => {
  for (const option of ["knows", "shown"]) {
    for (const seats of [[new Map([["a", 1]]), undefined], [{ a: 1 }, null].values()])
      assert.deepEqual((await stateWith(option, seats))[option], [{ a: 1 }, null]);
    for (const wrong of [{ 0: "a" }, new Map([[0, "a"]]), "ab", new Set([1, 2]), 2, undefined])
      await assertMistake(option, wrong, "must return a list");
    await assertMistake(option, [0, { a: NaN }], "returned NaN at `1.a`");
    await assertMistake(option, Promise.resolve([]), "returned a Promise");
  }
});

test("a seat's set has one order, and is not the view's", async () => {
  const seats = [new Set([10, 9]), new Set(["b", 1, "a"]), new Set([{ a: 2, b: 1 }, { b: 2, a: 1 }])];
  const sorted = [[9, 10], ["a", "b", 1], [{ a: 1, b: 2 }, { a: 2, b: 1 }]];
  const reversed = seats.map((it) => new Set([...it].reverse()));
  const reply = await counter({ knows: () => seats, shown: () => reversed })(START);
  assert.deepEqual(reply, { view: { count: 0 }, knows: sorted, shown: sorted });
});

test("the seat to act is a number or nothing", async () => {
  assert.equal((await stateWith("toAct", 0)).to_act, 0);
  for (const nothing of [undefined, null]) assert.ok(!("to_act" in (await stateWith("toAct", nothing))));
  for (const wrong of [-1, true, 1.5, "0"]) await assertMistake("toAct", wrong, "must return");
});

test("odds stand beside the plays", async () => {
  const table = { constructor: 0.25, a: 0.75 };
  for (const odds of [table, new Map(Object.entries(table))])
    assert.deepEqual((await stateWith("odds", odds)).odds, [0.75, 0.25]);
  assert.deepEqual(Object.keys(await stateWith("odds", undefined)), ["view", "plays", "over"]);
  assert.match(String((await counter({ odds: () => null })(HELLO)).unusable), /`odds` needs `plays`/);
});

test("wrong odds are the adapter's mistake", async () => {
  await assertMistake("odds", { a: 1 }, "lacks `constructor`");
  await assertMistake("odds", { a: 1, constructor: 1, c: 1 }, "has `c`");
  await assertMistake("odds", { a: -1, constructor: 1 }, "must return a finite number from 0 up for `a`");
  await assertMistake("odds", [1], "must return one weight for each play");
});

test("draws are asked for once a reply, and left out when empty", async () => {
  const records = [[DRAW], [], undefined, [DRAW, DRAW]];
  const ask = counter({ drew: () => records.shift(), view: () => ({ left: records.length }) });
  assert.deepEqual(await ask(START), { view: { left: 3 }, drew: [DRAW] });
  assert.deepEqual([await ask(UP), await ask(UP)], [{ view: { left: 2 } }, { view: { left: 1 } }]);
  assert.deepEqual((await ask(DOWN)).drew, [DRAW, DRAW]);
});

test("wrong draws are the adapter's mistake", async () => {
  for (const drew of [DRAW, [2], [{ ...DRAW, label: 1 }], [{ ...DRAW, among: 6 }], [{ label: "die", among: [1] }]])
    await assertMistake("drew", drew, "must return");
});

test("only an adapter with no `over` guesses it, and says so", async () => {
  const [plays, over] = [() => [], () => undefined as unknown as boolean];
  const told = async (ask: Ask) => [(await ask(HELLO)).guesses_over, (await ask(START)).over];
  assert.deepEqual(await told(counter({ plays })), [true, true]);
  assert.deepEqual(await told(counter({ plays, over })), [undefined, false]);
  assert.deepEqual(await told(counter()), [undefined, undefined]);
});

test("an option in another spelling is not passed over", async () => {
  const hello = (key: string) => counter({ [key]: true })(HELLO);
  for (const key of ["must_end", "mustend"]) assert.match(String((await hello(key)).unusable), /is spelt `mustEnd`/);
  for (const key of ["helper", "_undo"]) assert.equal((await hello(key)).game, "count");
});
