/** Plays that are not text, and that nobody listed. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { type Options, START, counter } from "./counting.js";

class Square {
  constructor(readonly file: number) {
    if (file > 7) throw new RangeError("off the board");
  }
}

class Move {
  readonly #twice: number;
  constructor(readonly to: Square) {
    this.#twice = 2 * to.file;
  }
  get twice(): number {
    return this.#twice;
  }
}

class Bid {
  readonly type = "bid";
  readonly coins: bigint;
  constructor({ coins }: { coins: bigint }) {
    this.coins = coins;
  }
}

/** What the engine was handed. `lists` has the plays of each state in turn, through all games. */
async function handed(lists: unknown[][], ...requests: object[]): Promise<unknown[]> {
  const got: unknown[] = [];
  const options = { plays: () => lists.shift() ?? [], play: (_: unknown, play: unknown) => void got.push(play) };
  const ask = counter(options as Options);
  for (const request of [START, ...requests]) await ask(request);
  return got;
}

const play = (play: unknown): object => ({ op: "play", play });
const move = (file: number): object => play({ type: "Move", to: { file } });

test("the engine gets an instance from its own constructor", async () => {
  const got = await handed([[new Move(new Square(1)), new Bid({ coins: 1n })]], move(3), play({ type: "bid", coins: 9 }));
  assert.deepEqual(got, [new Move(new Square(3)), new Bid({ coins: 9n })]);
  assert.equal((got[0] as Move).twice, 6);
});

test("a plain play gets the instances that it holds", async () => {
  const list = [{ path: [new Square(1)] }];
  const got = await handed([list, list, list], play({ path: [{ file: 2 }] }), play({ path: [{ file: 8 }] }), play({ pass: 1 }));
  assert.deepEqual(got, [{ path: [new Square(2)] }, { pass: 1 }]);
});

test("an instance that the engine could never meet is refused", async () => {
  class Buy {
    readonly cost: number;
    constructor(readonly count: number) {
      this.cost = 3 * count;
    }
  }
  class Cast {
    readonly #caster: object;
    constructor(readonly spell: number, caster: object) {
      this.#caster = caster;
    }
    caster(): object {
      return this.#caster;
    }
  }
  const plays = [{ type: "Buy", count: 2, cost: 3 }, { type: "Cast", spell: 2 }, { type: "Other" }, 7].map(play);
  assert.deepEqual(await handed([[new Move(new Square(1)), new Buy(1), new Cast(1, {})]], move(8), ...plays), []);
});

test("the classes of an earlier game do not count", async () => {
  assert.deepEqual(await handed([[new Move(new Square(1))], [new Bid({ coins: 1n })]], START, move(3)), []);
});
