/** Plays a whole game for one request, and sums up its states in a digest. */
import { inspect } from "node:util";

import { type Adapter, Unsupported } from "./adapter.js";
import { digestOf, mixed } from "./digest.js";
import { oddsBeside, weightsBeside } from "./hints.js";
import { OwnPlays } from "./own-plays.js";
import { isOver, stateAfter } from "./steps.js";
import { mended } from "./values.js";

const MULTIPLIER = 48271;
const MODULUS = 2 ** 31 - 1;

export interface Playout {
  setup?: unknown;
  plays?: unknown[];
  dice?: number;
  most?: number;
  digest?: "view" | "plays";
}

/** Follows the request's `plays`, or else chooses by its `dice`. */
export async function playOut<State, Setup>(adapter: Adapter<State, Setup, unknown>, request: Playout): Promise<object> {
  const [own, made] = [new OwnPlays(), [] as unknown[]];
  let [reply, hasStarted]: [object, boolean] = [{}, false];
  try {
    const state = await adapter.start(request.setup as Setup);
    hasStarted = true;
    reply = await run(adapter, state, request, own, made);
  } catch (error) {
    if (error instanceof Unsupported && !hasStarted) throw error;
    reply = { stopped: mended(traceOf(error)) };
  }
  own.note(made);
  return { ...reply, plays: own.written(made) };
}

export function traceOf(error: unknown): string {
  return (error instanceof Error && error.stack) || `thrown: ${inspect(error)}`;
}

async function run<State, Setup>(
  adapter: Adapter<State, Setup, unknown>,
  state: State,
  request: Playout,
  own: OwnPlays,
  made: unknown[],
): Promise<object> {
  const script = request.plays;
  const most = script?.length ?? request.most;
  // Only a list has the engine's own value for a play that is not text.
  const needsOwn = script?.some((play) => typeof play !== "string");
  const needsPlays = !script || request.digest === "plays" || needsOwn;
  let [dice, digest] = [request.dice ?? 1, 0];
  for (;;) {
    adapter.drew?.(state);
    const view = adapter.view(state);
    const plays = needsPlays ? [...(adapter.plays?.(state) ?? [])] : [];
    const over = isOver(adapter, state, plays);
    for (const broken of adapter.broken?.(state) ?? []) return { stopped: mended(`broken: ${inspect(broken)}`) };
    if (request.digest) digest = mixed(digest, digestOf(view));
    if (request.digest === "plays")
      digest = mixed(digest, plays.reduce<number>((sum, play) => (sum + digestOf(play)) | 0, Number(over)));
    if (!script && plays.length === 0 && !over) return { stopped: "stuck" };
    if (made.length === most || (!script && over)) return { digest };
    let play: unknown;
    if (script) {
      if (needsOwn) own.note(plays);
      play = own.find(script[made.length]);
    } else {
      dice = (dice * MULTIPLIER) % MODULUS;
      play = plays[chosen(adapter, state, plays, dice / MODULUS)];
    }
    made.push(play);
    const returned = adapter.play(state, play);
    // Even to await nothing takes as long as a small game's play.
    state = stateAfter(state, returned === undefined ? undefined : await returned, adapter.pure);
  }
}

function chosen<State, Setup>(adapter: Adapter<State, Setup, unknown>, state: State, plays: unknown[], share: number): number {
  const weights =
    (adapter.weights && weightsBeside(plays, adapter.weights(state, Object.freeze(plays)))) ??
    (adapter.odds && oddsBeside(plays, adapter.odds(state)));
  const total = weights?.reduce((sum, weight) => sum + weight, 0);
  if (!weights || !total) return Math.floor(share * plays.length);
  let sum = 0;
  return weights.findIndex((weight) => (sum += weight) > share * total);
}
