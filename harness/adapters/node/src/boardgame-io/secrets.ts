/** What each seat is sent, and what it may know. */
import type { Game, LogEntry, State, SyncInfo } from "boardgame.io";

import type { Action } from "./actions.js";
import { plainCopy } from "../copies.js";
import { type Path, asJson, newLeaves, valueAt } from "./json.js";
import type { Match } from "./match.js";
import type { Options } from "./options.js";
import type { Server } from "./server.js";

/** How many other plays of a move must agree that it stores an argument. */
const WITNESSES = 3;

export const hasSecrets = <G>(game: Game, options: Options<G>): boolean =>
  Boolean(options.knows ?? game.playerView ?? game.plugins?.some((plugin) => plugin.playerView));

/**
 * The places in a move's arguments that it copies into `G`, where `playerView` then decides who may see them.
 * Other plays of the move must store theirs in the same place, since small numbers often match by chance.
 */
export function storedArguments(
  server: Server,
  before: State,
  after: State,
  action: Action,
  legal: Action[],
): Path[] {
  const written = [...newLeaves(after.G, before.G)];
  const others = legal.filter(({ seat, name }) => seat === action.seat && name === action.name);
  const outcome = (other: Action): unknown => {
    try {
      return server.attempt(before, other)?.G;
    } catch {
      return undefined;
    }
  };
  const isStored = ([from, value]: [Path, unknown]): boolean => {
    const places = written.filter(([, stored]) => stored === value);
    if (places.length === 0) return false;
    const witnesses = others
      .filter(({ args }) => ![value, undefined].includes(valueAt(args, from)))
      .slice(0, WITNESSES)
      .map((other) => ({ G: outcome(other), given: valueAt(other.args, from) }));
    const holdsAll = ([to]: [Path, unknown]) => witnesses.every(({ G, given }) => valueAt(G, to) === given);
    return witnesses.length > 0 && places.some(holdsAll);
  };
  return [...newLeaves(action.args)].filter(isStored).map(([from]) => from);
}

export function shown<G>(match: Match<G>, { initialState = true }: Options<G>): unknown[] {
  return match.sent().map((sent) => {
    const first = initialState ? firstState(match.state, sent) : undefined;
    return asJson({ ...sent.state, log: sent.log, initialState: first });
  });
}

export function knows<G>(match: Match<G>, options: Options<G>): unknown[] {
  const { action, log, stored } = match.last;
  const isRedacted = log[0]?.redact === true;
  return match.sent().map(({ state: { G, ctx, plugins }, log: entries }, seat) => {
    const isPublic = seat === action?.seat || (!isRedacted && stored.length === 0);
    // boardgame.io has no way to hide who made which move.
    const move = action && { ...action, args: isRedacted ? null : blanked(action.args, stored) };
    if (options.knows)
      return { move, known: options.knows({ G: match.G, ctx: match.ctx, playerID: String(seat) }) };
    const told = (entry: LogEntry) => isPublic || entry.action.type !== "MAKE_MOVE";
    return asJson({ move, G: G as unknown, ctx, plugins, log: entries.filter(told) });
  });
}

/** The first state never changes, so it is told once. The seed is no secret until the game draws from it. */
function firstState(now: State, { initialState }: SyncInfo): object {
  const { random, ...plugins } = initialState.plugins;
  const hasDrawn = valueAt(now.plugins, ["random", "data", "prngstate"]) !== undefined;
  const opening = now._stateID === 0 ? { G: initialState.G as unknown, plugins } : {};
  return { ...opening, seed: hasDrawn ? valueAt(random, ["data", "seed"]) : undefined };
}

function blanked(args: unknown[], paths: Path[]): unknown[] {
  const copy = plainCopy(args);
  for (const path of paths)
    Object.assign(valueAt(copy, path.slice(0, -1)) as object, { [String(path.at(-1))]: null });
  return copy;
}
