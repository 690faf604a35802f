/** Chooses plays as a `policy` says. */
import { inspect } from "node:util";

import type { Adapter } from "./adapter.js";
import { areEqual } from "./copies.js";
import { mixed } from "./digest.js";
import { formOf } from "./own-plays.js";
import { plainJson } from "./plain.js";

const WORD = /[\p{L}_]{1,3}\d+|[\p{L}_]+(?:['-][\p{L}_]+)*|\d+\p{L}*/gu;
const NO_VERB = "play";
const LAPSE = 0.03;
const LOOK_AHEAD = 4;
const MOST_KEPT = 1 << 16;

interface Verb {
  weight?: number;
  names?: Record<string, number | undefined>;
}

export interface Policy {
  verbs?: Record<string, Verb>;
  ends?: [number, number];
  cycle?: number;
}

/** What a policy has for each game. */
export interface Course {
  seed?: number;
  most?: number;
  prefer?: unknown[];
}

/** Of each play. The games of one request share them. */
export class Weights {
  readonly policy: Policy;
  readonly areEven: boolean;
  readonly #describe: Adapter<unknown, unknown, unknown>["describe"];
  readonly #verbs: Map<string, Verb>;
  readonly #weighed = new Map<string, number>();

  constructor(adapter: Adapter<unknown, unknown, unknown>, policy: Policy = {}) {
    this.policy = policy;
    this.#describe = adapter.describe;
    this.#verbs = new Map(Object.entries(policy.verbs ?? {}));
    this.areEven = this.#verbs.size === 0;
  }

  of(play: unknown): number {
    const text = textOf(play);
    let weight = this.#weighed.get(text);
    if (weight === undefined) this.#weighed.set(text, (weight = this.#weigh(this.#described(play) ?? wordsOf(text))));
    return weight;
  }

  #weigh(words: readonly string[]): number {
    const { weight = 1, names = {} } = this.#verbs.get(words.find((word) => this.#verbs.has(word)) ?? NO_VERB) ?? {};
    let heaviest = -1;
    for (const word of words) if (Object.hasOwn(names, word)) heaviest = Math.max(heaviest, names[word] ?? -1);
    return heaviest < 0 ? weight : heaviest;
  }

  #described(play: unknown): string[] | undefined {
    try {
      const told = this.#describe?.(play);
      return told && [told.verb, ...(told.arguments ?? [])].map(String);
    } catch {
      // misplay asks for each description too, and tells what is wrong with it.
      return undefined;
    }
  }
}

/** For one game. */
export class Chooser {
  readonly #weights: Weights;
  readonly #seed: number;
  /** The next is the last. */
  readonly #prefer: unknown[];
  readonly #made: string[] = [];
  #rolls = 0;

  constructor(weights: Weights, { seed = 0, prefer = [] }: Course = {}) {
    this.#weights = weights;
    this.#seed = seed;
    this.#prefer = prefer.toReversed();
  }

  /** The index of one of `plays`, as they are written. The game's `own` weights come before ours. */
  choose(plays: readonly unknown[], own: readonly number[] | undefined): number {
    const { areEven, policy } = this.#weights;
    let at = this.#prefer.length > 0 ? this.#preferred(plays) : -1;
    if (own?.some((weight) => weight > 0) && !own[at]) at = this.#any(own);
    if (at < 0 && plays.length === 1) at = 0;
    if (at < 0 && areEven) at = Math.floor(this.#roll() * plays.length);
    if (at < 0 && policy.cycle) at = this.#again(plays, policy.cycle);
    if (at < 0) at = this.#byWeight(plays);
    if (policy.cycle) this.#made.push(textOf(plays[at]));
    return at;
  }

  #preferred(plays: readonly unknown[]): number {
    // misplay sends a play with its keys sorted, so its text may not be that of the listed one.
    const [prefer, forms] = [this.#prefer, plays.map((play) => (typeof play === "string" ? play : formOf(play)))];
    for (let ahead = 1; ahead <= Math.min(LOOK_AHEAD, prefer.length); ahead++) {
      const at = forms.findIndex((form) => areEqual(form, prefer[prefer.length - ahead]));
      if (at < 0) continue;
      prefer.length -= ahead;
      return at;
    }
    return -1;
  }

  #again(plays: readonly unknown[], cycle: number): number {
    if (this.#roll() < LAPSE) return -1;
    const [old, there] = [this.#made[this.#made.length - cycle], this.#made[this.#made.length - (cycle >> 1)]];
    const at = old === undefined ? -1 : plays.findIndex((play) => textOf(play) === old);
    if (at >= 0 || there === undefined) return at;
    const words = wordsOf(there);
    const hasItsWords = (own: readonly string[]): boolean =>
      own.every((it) => words.includes(it)) && words.every((it) => own.includes(it));
    return words.length < 2 ? -1 : plays.findIndex((play) => hasItsWords(wordsOf(textOf(play))));
  }

  #byWeight(plays: readonly unknown[]): number {
    const each: number[] = [];
    for (const play of plays) each.push(this.#weights.of(play));
    const [chosen, ends] = [this.#any(each), this.#weights.policy.ends];
    const lot = ends ? this.#roll() : 1;
    if (!ends || lot >= ends[0] + ends[1]) return chosen;
    return lot < ends[0] ? each.indexOf(each[chosen] ?? 0) : each.lastIndexOf(each[chosen] ?? 0);
  }

  #any(weights: readonly number[]): number {
    let lot = 0;
    for (const weight of weights) lot += weight;
    lot *= this.#roll();
    for (let at = 0; at < weights.length; at++) if ((lot -= weights[at] ?? 0) < 0) return at;
    return 0;
  }

  /** From 0 up to 1. `Random` works on BigInts, and would take longer than most plays do. */
  #roll(): number {
    return (mixed(mixed(this.#seed, this.#rolls++), 0) >>> 0) / 2 ** 32;
  }
}

const words = new Map<string, readonly string[]>();

function wordsOf(text: string): readonly string[] {
  let found = words.get(text);
  if (found) return found;
  if (words.size === MOST_KEPT) words.clear();
  found = text.match(WORD) ?? [];
  words.set(text, found);
  return found;
}

function textOf(play: unknown): string {
  return typeof play === "string" ? play : (plainJson(play) ?? inspect(play));
}
