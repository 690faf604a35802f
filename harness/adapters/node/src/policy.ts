/** Chooses plays as the `policy` of a `case` says. */
import { inspect } from "node:util";

import type { Adapter } from "./adapter.js";
import { mixed } from "./digest.js";
import { plainJson } from "./plain.js";

const WORD = /[\p{L}_]{1,3}\d+|[\p{L}_]+(?:['-][\p{L}_]+)*|\d+\p{L}*/gu;
const NO_VERB = "play";
const LAPSE = 0.03;
const MOST_KEPT = 1 << 16;

interface Verb {
  weight?: number;
  names?: Record<string, number | undefined>;
  ends?: [number, number];
}

export interface Weights {
  seed?: number;
  most?: number;
  uniform?: boolean;
  verbs?: Record<string, Verb>;
  cycle?: number;
  prefer?: unknown[];
}

interface Weighed {
  verb: string;
  weight: number;
}

/** For one case. */
export class Policy {
  /** How many more plays it is to choose. */
  left: number;
  readonly #describe: Adapter<unknown, unknown, unknown>["describe"];
  readonly #policy: Weights;
  readonly #verbs: Map<string, Verb>;
  readonly #weighed = new Map<string, Weighed>();
  readonly #made: string[] = [];
  #rolls = 0;

  constructor(adapter: Adapter<unknown, unknown, unknown>, policy: Weights = {}) {
    this.left = policy.most ?? 0;
    this.#describe = adapter.describe;
    this.#policy = policy;
    this.#verbs = new Map(Object.entries(policy.verbs ?? {}));
  }

  /** The index of one of `plays`, as they are written. The game's own `weights` come first. */
  choose(plays: readonly unknown[], weights: readonly number[] | undefined): number {
    let at = 0;
    if (weights?.some((weight) => weight > 0)) at = this.#any(weights);
    else if (this.#policy.uniform) at = Math.floor(this.#roll() * plays.length);
    else if (plays.length > 1) at = this.#planned(plays) ?? this.#byWeight(plays);
    this.left--;
    this.#made.push(textOf(plays[at]));
    return at;
  }

  #planned(plays: readonly unknown[]): number | undefined {
    const [{ prefer, cycle }, made] = [this.#policy, this.#made];
    const find = (wanted: string | undefined, form = (text: string) => text): number | undefined => {
      const at = wanted === undefined ? -1 : plays.findIndex((play) => form(textOf(play)) === form(wanted));
      return at < 0 ? undefined : at;
    };
    const preferred = prefer && made.length < prefer.length ? find(textOf(prefer[made.length])) : undefined;
    if (preferred !== undefined || !cycle || this.#roll() < LAPSE) return preferred;
    const inAnyOrder = (text: string): string => wordsOf(text).toSorted().join();
    return find(made[made.length - cycle]) ?? find(made[made.length - (cycle >> 1)], inAnyOrder);
  }

  #byWeight(plays: readonly unknown[]): number {
    const weighed = plays.map((play) => this.#weigh(play));
    // A verb weighs what its best play does, however many plays it has.
    const [verbs, best] = [[] as string[], [] as number[]];
    for (const { verb, weight } of weighed) {
      const at = verbs.includes(verb) ? verbs.indexOf(verb) : verbs.push(verb) - 1;
      best[at] = Math.max(weight, best[at] ?? 0);
    }
    const verb = verbs[this.#any(best)] ?? NO_VERB;
    const chosen = this.#any(weighed.map((it) => (it.verb === verb ? it.weight : 0)));
    const isAlike = (it: Weighed): boolean => it.verb === verb && it.weight === weighed[chosen]?.weight;
    const [[first, last], lot] = [this.#verbs.get(verb)?.ends ?? [0, 0], this.#roll()];
    if (lot >= first + last) return chosen;
    return Math.max(0, lot < first ? weighed.findIndex(isAlike) : weighed.findLastIndex(isAlike));
  }

  #weigh(play: unknown): Weighed {
    const text = textOf(play);
    let weighed = this.#weighed.get(text);
    if (weighed) return weighed;
    const words = this.#described(play) ?? wordsOf(text);
    const unknown = words.find((word) => typeof play === "string" && /^\D{3,}$/.test(word)) ?? NO_VERB;
    const verb = words.find((word) => this.#verbs.has(word)) ?? unknown;
    const { weight = 1, names = {} } = this.#verbs.get(verb) ?? {};
    const named = words.flatMap((word) => (Object.hasOwn(names, word) ? (names[word] ?? []) : []));
    weighed = { verb, weight: named.length > 0 ? Math.max(...named) : weight };
    this.#weighed.set(text, weighed);
    return weighed;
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

  #any(weights: readonly number[]): number {
    let lot = this.#roll() * weights.reduce((sum, weight) => sum + weight, 0);
    return Math.max(0, weights.findIndex((weight) => (lot -= weight) < 0));
  }

  /** From 0 up to 1. `Random` works on BigInts, and would take longer than most plays do. */
  #roll(): number {
    return (mixed(mixed(this.#policy.seed ?? 0, this.#rolls++), 0) >>> 0) / 2 ** 32;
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
