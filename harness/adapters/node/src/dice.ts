import { Unusable } from "./adapter.js";
import { Random } from "./chance.js";
import { type Draw, picked, shuffled } from "./draws.js";

const SPAN = 1n << 64n;
const MOST_SAVES = 64;
/** By saved text, the draws that are yet to be taken. Inside that text, each later load would tell them again. */
const untaken = new Map<string, Draw[]>();

/**
 * Seeded chance for an engine, which records what it drew. Give the adapter `drew: (game) => game.dice.take()`.
 * An integer seed gives the same draws in Node and Python. `structuredClone` cannot copy it, so use `copy`.
 */
export class Dice {
  readonly #source: Random | (() => number);
  #record: Draw[] = [];

  /** A function gives numbers from 0 up to 1, as `Math.random` does. Such dice cannot be copied or saved. */
  constructor(seed: number | bigint | (() => number)) {
    this.#source = typeof seed === "function" ? seed : new Random(seed);
  }

  /** Dice that will draw as the saved ones would have. */
  static load(saved: string): Dice {
    if (typeof saved !== "string" || !/^\d+$/.test(saved))
      throw new TypeError("`Dice.load` takes the text that `save` returned");
    const dice = new Dice(BigInt(saved));
    dice.#record = [...(untaken.get(saved) ?? [])];
    return dice;
  }

  /** One of the items, each as likely as any other. */
  pick<Item>(label: string, among: Iterable<Item>): Item {
    const items = [...among];
    if (items.length === 0) throw new RangeError(`there is nothing to pick \`${label}\` from`);
    const outcome = items[this.#below(items.length)] as Item;
    this.#record.push(picked(label, items, outcome));
    return outcome;
  }

  /** A new list of the items, each order as likely as any other. */
  shuffle<Item>(label: string, items: Iterable<Item>): Item[] {
    const before = [...items];
    const after = [...before];
    for (let i = after.length - 1; i > 0; i--) {
      const j = this.#below(i + 1);
      [after[i], after[j]] = [after[j] as Item, after[i] as Item];
    }
    this.#record.push(shuffled(label, before, after));
    return after;
  }

  /** Returns the record of draws, and clears it. */
  take(): Draw[] {
    if (untaken.size > 0) untaken.clear();
    return this.#record.splice(0);
  }

  /** Dice that will draw as these will. A play may draw and then copy its state, so they keep the record. */
  copy(): Dice {
    return Dice.load(this.save());
  }

  /** Text for `Dice.load`. The record is not in it, but a load before the next `take` gets it back. */
  save(): string {
    const saved = this.toJSON();
    if (saved === null) throw new Unusable("`Dice` that draw from a function cannot be copied or saved: give a seed");
    return saved;
  }

  /** As `save`, so that `JSON.stringify` saves a game's dice with it. Null for dice that draw from a function. */
  toJSON(): string | null {
    if (typeof this.#source === "function") return null;
    const saved = String(this.#source.state);
    untaken.delete(saved);
    // An adapter with no `drew` never takes.
    if (untaken.size === MOST_SAVES) untaken.clear();
    if (this.#record.length > 0) untaken.set(saved, [...this.#record]);
    return saved;
  }

  #below(bound: number): number {
    const source = this.#source;
    if (typeof source === "function") {
      const share = source();
      if (share >= 0 && share < 1) return Math.floor(share * bound);
      throw new Unusable(`the function given to \`Dice\` must return a number from 0 up to 1, and not ${share}`);
    }
    const size = BigInt(bound);
    for (;;) {
      const number = source.next();
      // The last, partial round of remainders would favour the low ones.
      if (number < SPAN - (SPAN % size)) return Number(number % size);
    }
  }
}
