import assert from "node:assert/strict";
import { test } from "node:test";

import { areEqual, detached, plainCopy } from "../src/copies.js";

class Pile {
  cards = [1];
}

class Hidden {
  readonly #cards: number[];

  constructor(...cards: number[]) {
    this.#cards = cards;
  }

  toJSON(): number[] {
    return this.#cards;
  }
}

test("a copy keeps what a view may hold, and shares none of it", () => {
  const make = () => ({
    ...{ map: new Map([[1, [2n]]]), set: new Set([[1]]), pile: new Pile(), at: new Date(0), bytes: Buffer.of(1) },
    ...{ cells: new Int32Array(1), ["__proto__"]: [1], nothing: null },
  });
  const view = make();
  const copy = detached(view);
  for (const list of [view.map.get(1), ...view.set, view.pile.cards, view.__proto__]) list?.pop();
  view.bytes[0] = view.cells[0] = view.at.setTime(5);
  assert.deepEqual(copy, make());
  assert.equal(plainCopy(view).pile, view.pile);
});

test("what only `toJSON` can reach is copied as it writes it", () => {
  const cards = [1];
  const copy = detached([new Hidden(1), { toJSON: () => cards }]);
  cards.pop();
  assert.deepEqual(copy, [[1], [1]]);
});

test("a cycle ends", () => {
  const cycle: unknown[] = [];
  cycle.push(cycle, cycle);
  assert.equal(areEqual(cycle, detached(cycle)), false);
});

test("states are equal only if nothing can be hidden in them", () => {
  const state = (card: number) => ({ hands: new Map([["a", new Set([card])]]) });
  assert.ok(areEqual(state(1), state(1)));
  const unequal = [[state(1), state(2)], [new Hidden(1), new Hidden(2)], [[], {}], [{ a: undefined }, { b: undefined }]];
  for (const [one, other] of unequal) assert.ok(!areEqual(one, other));
});
