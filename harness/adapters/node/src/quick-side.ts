/** One side in a game that is only summed up. A method returns a promise only if there is something to wait for. */
import { inspect } from "node:util";

import { detached } from "./copies.js";
import { oddsBeside, weightsBeside } from "./hints.js";
import { OwnPlays } from "./own-plays.js";
import { Referee, type Ruling } from "./rules.js";
import type { AnyAdapter } from "./session.js";
import { isOver, stateAfter } from "./steps.js";

/** With the reason. */
export class Stopped extends Error {}
/** Two values that should agree are not plainly equal. */
export class Differs extends Error {}

export class QuickSide {
  /** For each goal and rule, the indices of its plays. */
  readonly reached: Map<string, number[]> = new Map();
  /** These four are of the last look. */
  view: unknown;
  plays: unknown[] = [];
  written: unknown[] = [];
  isOver = false;
  readonly #adapter: AnyAdapter;
  readonly #own = new OwnPlays();
  readonly #alwaysLists: boolean;
  /** So many plays have had their goals counted in an earlier game. */
  readonly #passed: number;
  readonly #referee: Referee | undefined;
  #state: unknown;
  #isListed = false;
  #last: { before: unknown; play: unknown; asMade: unknown } | undefined;

  constructor(adapter: AnyAdapter, state: unknown, alwaysLists: boolean, passed: number) {
    [this.#adapter, this.#state, this.#alwaysLists, this.#passed] = [adapter, state, alwaysLists, passed];
    this.#referee = Referee.of(adapter);
  }

  /** After so many plays. */
  look(made: number): Promise<void> | undefined {
    const adapter = this.#adapter;
    adapter.drew?.(this.#state);
    this.takeView();
    if (this.#alwaysLists) this.#list();
    this.isOver = isOver(adapter, this.#state, this.#isListed ? this.plays : undefined) ?? false;
    for (const broken of adapter.broken?.(this.#state) ?? []) throw new Stopped(`broken: ${inspect(broken)}`);
    if (!this.#last) {
      this.#referee?.see(this.view);
      return undefined;
    }
    const { before, play, asMade } = this.#last;
    for (const name of adapter.reached?.(before, play, this.#state) ?? []) this.#reach(name, made - 1);
    return this.#referee?.judge(asMade, this.view).then((rulings) => this.#takeIn(rulings, made - 1));
  }

  takeView(): void {
    this.view = this.#adapter.view(this.#state);
  }

  /** The side's own value for a play. For one that is not text, only its list has that. */
  find(written: unknown): unknown {
    if (typeof written === "string") return written;
    if (!this.#isListed) this.#list();
    return this.#own.find(detached(written));
  }

  play(play: unknown, isJudged: boolean): Promise<void> | undefined {
    const [adapter, before] = [this.#adapter, this.#state];
    // The game may change the play that it is given.
    if (this.#referee ?? adapter.reached) this.#last = isJudged ? { before, play, asMade: detached(play) } : undefined;
    const returned: unknown = adapter.play(before, play);
    if (typeof (returned as PromiseLike<unknown> | undefined)?.then === "function")
      return Promise.resolve(returned).then((value) => this.#settle(value));
    this.#settle(returned);
    return undefined;
  }

  weights(): number[] | undefined {
    const [adapter, plays] = [this.#adapter, this.plays];
    return (
      (adapter.weights && weightsBeside(plays, adapter.weights(this.#state, Object.freeze([...plays])))) ??
      (adapter.odds && oddsBeside(plays, adapter.odds(this.#state)))
    );
  }

  #settle(returned: unknown): void {
    this.#state = stateAfter(this.#state, returned, this.#adapter.pure);
    this.#isListed = false;
  }

  #list(): void {
    // A copy, since another callback or the other side may fill the same array again.
    this.plays = [...(this.#adapter.plays?.(this.#state) ?? [])];
    this.#isListed = true;
    this.#own.note(this.plays);
    this.written = this.#own.written(this.plays) ?? [];
  }

  #takeIn(rulings: Ruling[], at: number): void {
    for (const { name, expects, failed, error } of rulings) {
      const why = failed ?? error;
      if (why) throw new Stopped(`the rule \`${name}\`: ${why}`);
      if (expects !== undefined) throw new Differs();
      this.#reach(name, at);
    }
  }

  #reach(name: string, at: number): void {
    if (at >= this.#passed && !this.reached.get(name)?.push(at)) this.reached.set(name, [at]);
  }
}
