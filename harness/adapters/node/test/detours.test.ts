/** `undo`, `reload`, `copy` and `pure`. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { Dice, type Draw, Refused, Unsupported, picked } from "../src/index.js";
import { type Ask, type Count, DOWN, HELLO, type Options, START, UP, counter } from "./counting.js";

const DETOURS = ["undo", "reload", "copy"];

const copying = (keep: string, ...plays: string[]): object => ({ op: "copy", keep, plays });
const at = (count: number): object => ({ view: { count } });
const clone = (state: Count): Count => ({ ...state });

function inPlace(state: Count, play: string): void {
  if (play !== "up") throw new Refused("only up");
  state.count++;
}

async function played(options: Options): Promise<Ask> {
  const ask = counter(options);
  await ask(START);
  await ask(UP);
  return ask;
}

const once = async (options: Options, request: object): ReturnType<Ask> => (await played(options))(request);

test("the handshake has only what is set", async () => {
  const plain = await counter({ undoRewindsChance: true, followsChance: false, mustEnd: false, pure: false })(HELLO);
  assert.deepEqual(plain, { protocol: 1, game: "count", generate: false, all_plays: false, cases: true, summaries: true, sources: true });
  const flags = { undoRewindsChance: false, followsChance: true, mustEnd: true };
  const sent = { can: DETOURS, undo_rewinds_chance: false, follows_chance: true, must_end: true };
  assert.deepEqual(await counter({ undo: clone, reload: clone, copy: clone, ...flags })(HELLO), { ...plain, ...sent });
  assert.deepEqual(await counter({ pure: true })(HELLO), { ...plain, can: ["copy"] });
});

test("a detour needs its option and a game", async () => {
  for (const op of DETOURS) {
    assert.match(String((await once({}, { op })).crash), /does not answer/);
    assert.deepEqual(await once({ ops: { [op]: () => ({ own: 1 }) } }, { op }), { own: 1 });
    assert.match(String((await counter({ [op]: clone })({ op })).crash), /no game in progress/);
  }
});

test("undo returns a state or changes it", async () => {
  const forms: NonNullable<Options["undo"]>[] = [
    () => ({ count: 0 }),
    () => Promise.resolve({ count: 0 }),
    (state) => {
      state.count--;
    },
    (state) => Object.assign(state, { count: 0 }),
  ];
  for (const undo of forms) {
    const ask = await played({ undo, plays: () => ["up"] });
    assert.deepEqual(await ask({ op: "undo" }), { ...at(0), plays: ["up"], over: false });
    assert.deepEqual((await ask(UP)).view, { count: 1 });
  }
});

test("the game goes on with the loaded one", async () => {
  const ask = await played({ reload: () => ({ count: 7 }) });
  assert.deepEqual([await ask({ op: "reload" }), await ask(UP)], [at(7), at(8)]);
});

test("returning nothing is the adapter's mistake", async () => {
  for (const op of ["reload", "copy"]) {
    for (const nothing of [undefined, null])
      assert.match(String((await once({ [op]: () => nothing }, { op })).unusable), new RegExp(`^\`${op}\` must`));
  }
});

test("a pure play must return a state", async () => {
  const ask = counter({ pure: true, play: inPlace });
  await ask(START);
  assert.match(String((await ask(UP)).unusable), /`pure`/);
});

test("the game survives a skipped detour, but not a crash", async () => {
  for (const op of DETOURS) {
    let error: Error = new Unsupported("not now");
    const ask = await played({ [op]: () => Promise.reject(error) });
    assert.deepEqual([await ask({ op }), await ask(UP)], [{ unsupported: "not now" }, at(2)]);
    error = new RangeError("lost");
    assert.match(String((await ask({ op })).crash), /RangeError/);
    assert.match(String((await ask(UP)).crash), /no game in progress/);
  }
});

test("plays go to the one that is not kept, up to a refusal", async () => {
  for (const [keep, kept, counts] of [["copy", 10, [3, 11]], ["original", 1, [2, 12]]] as const) {
    const [original, double] = [{ count: 0 }, { count: 10 }];
    const ask = await played({ start: () => original, play: inPlace, copy: () => double });
    assert.deepEqual(await ask(copying(keep, "up", "up", "down", "up")), at(kept));
    await ask(UP);
    assert.deepEqual([original.count, double.count], counts);
  }
});

test("a reducer's plays follow its states, up to one that is unsupported", async () => {
  const seen: number[] = [];
  const play = ({ count }: Count, text: string): Count => {
    if (text === "odd") throw new Unsupported("odd");
    return { count: seen.push(count) };
  };
  assert.deepEqual(await once({ play, pure: true }, copying("copy", "up", "up", "odd", "up")), at(1));
  assert.deepEqual(seen, [0, 1, 2]);
});

test("`pure` shows a reducer that changes its input, unless there is a `copy`", async () => {
  const sloppy = { pure: true, play: (state: Count) => ({ count: ++state.count }) };
  assert.deepEqual(await once(sloppy, copying("original", "up")), at(2));
  assert.deepEqual(await once({ ...sloppy, copy: clone }, copying("original", "up")), at(1));
});

test("draws on a copy that shares the dice are never sent", async () => {
  for (const keep of ["copy", "original"]) {
    const dice = new Dice(1);
    const ask = await played({ play: (_, play) => void dice.pick(play, [1, 2]), drew: () => dice.take(), copy: clone });
    assert.deepEqual(await ask(copying(keep, "aside")), at(0));
    assert.deepEqual(((await ask(UP)).drew as Draw[]).map(({ label }) => label), ["up"]);
  }
});

test("a pure state may keep the draws that led to it", async () => {
  const ask = counter({ pure: true, drew: ({ count }) => [picked("die", [0, 1], count)] });
  const told = [];
  for (const request of [START, UP, DOWN, copying("copy", "up")]) told.push("drew" in (await ask(request)));
  assert.deepEqual(told, [true, true, false, false]);
});
