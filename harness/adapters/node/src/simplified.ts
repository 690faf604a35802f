/** Answers the requests for a simplified model, which may be in any of several states. */
import { AnyOf, Refused, Unmodelled, Unsupported } from "./adapter.js";
import { areEqual } from "./copies.js";
import { list } from "./hints.js";
import { OwnPlays } from "./own-plays.js";
import type { AnyAdapter, Table } from "./session.js";
import { isOver } from "./steps.js";
import type { Writer } from "./write.js";

interface Outcome {
  state: unknown;
  reached?: string[];
}

const UNMODELLED = '{"unmodelled":true}';

export class SimplifiedModel {
  readonly #adapter: AnyAdapter;
  readonly #writer: Writer;
  #own = new OwnPlays();
  #outcomes: Outcome[] = [];

  constructor(adapter: AnyAdapter, writer: Writer) {
    this.#adapter = adapter;
    this.#writer = writer;
  }

  /** For `start`, `adopt` or `play`. */
  async answer(request: Table): Promise<string> {
    let states: Table[];
    try {
      this.#outcomes = await (request.op === "play" ? this.#play(request) : this.#begin(request));
      states = this.#describe();
    } catch (error) {
      if (error instanceof Refused && request.op === "play") return this.#writer.state({ refused: error.message });
      if (error instanceof Refused || error instanceof Unmodelled || error instanceof Unsupported) return UNMODELLED;
      throw error;
    }
    const json = states.map((state) => this.#writer.state(state)).join();
    return states.length === 1 ? json : `{"any_of":[${json}]}`;
  }

  async #begin({ op, setup, view }: Table): Promise<Outcome[]> {
    if (op === "start") {
      this.#writer.newGame();
      this.#own = new OwnPlays();
    }
    const begun = await (op === "start" ? this.#adapter.start?.(setup) : this.#adapter.adopt?.(view));
    if (begun === undefined || begun === null) throw new Unmodelled();
    const outcomes: Outcome[] = [];
    for (const state of statesOf(begun)) if (isNew(state, outcomes)) outcomes.push({ state });
    return outcomes;
  }

  async #play(request: Table): Promise<Outcome[]> {
    const [adapter, play, outcomes] = [this.#adapter, request.play, [] as Outcome[]];
    let refusal: Refused | undefined;
    for (const at of (request.from ?? [0]) as number[]) {
      const before = this.#outcomes[at];
      if (!before) throw new Error(`\`play\` came for the state ${at}, which the model does not have`);
      let returned: unknown;
      try {
        // One that passes over a play returns its state as it is, so only `Refused` refuses.
        returned = await adapter.play(before.state, play);
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        refusal = error;
        continue;
      }
      for (const state of statesOf(returned === undefined ? before.state : returned)) {
        if (isNew(state, outcomes))
          outcomes.push({ state, reached: list("reached", adapter.reached?.(before.state, play, state)) });
      }
    }
    if (refusal && outcomes.length === 0) throw refusal;
    return outcomes;
  }

  #describe(): Table[] {
    const adapter = this.#adapter;
    const listed = this.#outcomes.map((outcome) => ({
      ...outcome,
      plays: opinion(() => list("plays", adapter.plays?.(outcome.state))),
      illegal: opinion(() => list("illegal", adapter.illegal?.(outcome.state))),
    }));
    this.#own.note(listed.flatMap(({ plays = [], illegal = [] }) => [...plays, ...illegal]));
    return listed.map(({ state, reached, plays, illegal }) => ({
      view: adapter.view(state),
      plays: this.#own.written(plays),
      all_plays: plays && typeof adapter.allPlays === "function" ? adapter.allPlays(state) : undefined,
      illegal: this.#own.written(illegal),
      over: adapter.over && isOver(adapter, state, plays),
      broken: list("broken", adapter.broken?.(state)),
      reached,
    }));
  }
}

/** A model may know a state, and not which plays it has. */
function opinion(listing: () => unknown[] | undefined): unknown[] | undefined {
  try {
    return listing();
  } catch (error) {
    if (error instanceof Unmodelled) return undefined;
    throw error;
  }
}

const statesOf = (returned: unknown): readonly unknown[] => (returned instanceof AnyOf ? returned.states : [returned]);

const isNew = (state: unknown, outcomes: Outcome[]): boolean => !outcomes.some((other) => areEqual(state, other.state));
