import assert from "node:assert/strict";
import { test } from "node:test";

import { Symmetry, assume } from "../src/index.js";
import { type Count, DOWN, HELLO, type Options, type Reply, START, Served, UP, counter } from "./counting.js";

const MIRRORED = { ...START, symmetry: 0 };

test("symmetries go by their names or numbers, and a misspelt one is the adapter's mistake", async () => {
  const hello = (symmetries: unknown) => counter({ symmetries } as Options)(HELLO);
  assert.deepEqual((await hello([new Symmetry({ name: "seats", play: String }), { play: String }])).symmetries, ["seats", "2"]);
  assert.match(String((await hello([{ play: String, veiw: String }])).unusable), /has no `veiw`/);
  for (const wrong of [[String], [null], [{ view: 1 }], { play: String }]) assert.ok((await hello(wrong)).unusable);
});

test("only the start and accepted plays have an image, and only when it is asked for", async () => {
  const view = (it: Count): Count => Object.assign(it, { count: it.count + 10 });
  const ask = counter({ view: (state) => state, plays: () => ["up"], symmetries: [{ view }] });
  assert.deepEqual((await ask(MIRRORED)).image, { setup: {}, view: { count: 10 }, plays: ["up"] });
  assert.deepEqual((await ask(UP)).image, { play: "up", view: { count: 11 }, plays: ["up"] });
  for (const request of [DOWN, START, UP]) assert.equal((await ask(request)).image, undefined);
});

test("a setup and a play are mapped as they were before the game changed them", async () => {
  class Step {
    constructor(public by: number) {}
  }
  const served = new Served<Count, Count, Step>({
    game: "count",
    start: (setup) => ({ count: setup.count++ }),
    plays: () => [new Step(0), new Step(1)],
    play: (state, step) => void (state.count += step.by++),
    view: (state) => state,
    symmetries: [new Symmetry({ play: ({ by }) => new Step(-by) })],
  });
  assert.match(await served.answer('{"op":"start","setup":{"count":0},"symmetry":0}'), /"setup":{"count":0}.*"by":0},.*"by":-1}/);
  assert.match(await served.answer('{"op":"play","play":{"type":"Step","by":1}}'), /"play":{"type":"Step","by":-1}/);
});

test("a symmetry may not apply, or have an error of its own", async () => {
  const image = async (view: () => unknown) => (await counter({ symmetries: [{ view }] })(MIRRORED)).image as Reply | undefined;
  assert.equal(await image(() => assume(false)), undefined);
  assert.match(String((await image(() => undefined))?.error), /`view` returned nothing/);
  assert.match(String((await image(() => ({ count: NaN })))?.error), /`view` returned NaN at `count`/);
});
