/** The steps from one state to the next: a play, or a detour that should change nothing. */
import { type Adapter, AnyOf, Refused, Unsupported, Unusable } from "./adapter.js";
import type { OwnPlays } from "./own-plays.js";

const SAME_STATE = "`play` returned the same state (if it changed the state in place, return nothing)";
export const NO_START = "`start` is missing; only a model with `adopt` may leave it out";
const DETOURS = ["undo", "reload", "copy"] as const;

export type Detour = (typeof DETOURS)[number];

/** The first state of a side that plays whole games. */
export function firstState<State, Setup, Play>(adapter: Adapter<State, Setup, Play>, setup: Setup): State | Promise<State> {
  if (!adapter.start) throw new Unusable(NO_START);
  return adapter.start(setup);
}

/** The state after a play, given what `play` returned. Throws `Refused`. */
export function stateAfter<State>(before: State, returned: unknown, pure: boolean | undefined): State {
  if (returned === before) throw new Refused(SAME_STATE);
  if (returned instanceof AnyOf) throw new Unusable("`play` returned `AnyOf`, which only a model with `adopt` may");
  if (returned !== undefined) return returned as State;
  if (pure) throw new Unusable("`play` returned nothing, but with `pure` it must return a state");
  return before;
}

/** Only an adapter with no `over` goes by its plays: one whose `over` returns nothing may be stuck. */
export function isOver<State>(
  adapter: { over?: (state: State) => boolean | undefined },
  state: State,
  plays: readonly unknown[] | undefined,
): boolean | undefined {
  if (!adapter.over) return plays && plays.length === 0;
  return adapter.over(state) ?? false;
}

/** The requests that `detour` answers for this adapter. */
export function detours<State, Setup>(adapter: Adapter<State, Setup, unknown>): Detour[] {
  return DETOURS.filter((op) => adapter[op] ?? (op === "copy" && adapter.pure));
}

/** The state to go on with. Throws `Unsupported` only where the adapter skips the detour. */
export async function detour<State, Setup>(
  adapter: Adapter<State, Setup, unknown>,
  state: State,
  op: Detour,
  request: { keep?: unknown; plays?: unknown },
  own: OwnPlays,
): Promise<State> {
  const returned = (adapter[op] ? await adapter[op](state) : state) as State | null | undefined;
  if (returned === undefined || returned === null) {
    if (op === "undo") return state;
    throw new Unusable(`\`${op}\` must return a state, and not ${String(returned)}`);
  }
  if (op !== "copy") return returned;
  const keepsOriginal = request.keep === "original";
  let other: State = keepsOriginal ? returned : state;
  try {
    for (const play of (request.plays ?? []) as unknown[]) {
      if (adapter.plays && typeof play !== "string") own.note([...adapter.plays(other)]);
      other = stateAfter(other, await adapter.play(other, own.find(play)), adapter.pure);
    }
  } catch (error) {
    if (!(error instanceof Refused || error instanceof Unsupported)) throw error;
  }
  return keepsOriginal ? state : returned;
}
