import type { Ctx, Game, PlayerID } from "boardgame.io";

import { type Adapter, Unusable } from "../adapter.js";
import { isPlain } from "../copies.js";
import type { Setup } from "./setups.js";

type Listed = { move: string; args?: unknown } | { event: string; args?: unknown } | { payload: unknown };
type Lister<G> = (G: G, ctx: Ctx, playerID: PlayerID) => Iterable<Listed>;

export interface Options<G> extends Pick<Adapter<unknown, Setup, string, { G: G; ctx: Ctx }>, "rules" | "symmetries"> {
  /** The legal moves and events of one active player, in place of the game's `ai.enumerate`. */
  enumerate?: Lister<G>;
  /** As `enumerate`, but it may list illegal ones too. Each is tried, and those that the game accepts are legal. */
  candidates?: Lister<G>;
  /** Whether the list is complete. misplay then makes up other plays, which the game must refuse. */
  allPlays?: boolean;
  /** By default, each number from `minPlayers` to `maxPlayers`, or else 2. */
  numPlayers?: number | readonly number[];
  /** The values of `setupData` to start games with. */
  setupData?: readonly unknown[];
  /** The invariants that do not hold. */
  broken?: (state: { G: G; ctx: Ctx }) => Iterable<string | { name: string; detail?: string }>;
  /** What the rules let this player know now. By default, whatever `playerView` shows, and `ctx`. */
  knows?: (state: { G: G; ctx: Ctx; playerID: PlayerID }) => unknown;
  /** False to look past the first state and the seed, which boardgame.io sends to every client unfiltered. */
  initialState?: boolean;
}

const isFunction = (value: unknown): boolean => typeof value === "function";
const isFlag = (value: unknown): boolean => typeof value === "boolean";
const isFilled = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > 0;
const isCount = (value: unknown): boolean => Number.isInteger(value) && Number(value) > 0;

const FORMS: Record<keyof Options<unknown>, [string, (value: unknown) => boolean]> = {
  enumerate: ["a function", isFunction],
  candidates: ["a function", isFunction],
  allPlays: ["true or false", isFlag],
  numPlayers: ["a number from 1 up, or a list of them", (n) => (isFilled(n) ? n.every(isCount) : isCount(n))],
  setupData: ["a list of the values to try", isFilled],
  broken: ["a function", isFunction],
  knows: ["a function", isFunction],
  initialState: ["true or false", isFlag],
  rules: ["a list of functions, or an object that has them by name", isPlain],
  symmetries: ["a list", Array.isArray],
};

/** Throws `Unusable` for a game or options that cannot be run. */
export function checkInput(game: unknown, options: object): void {
  const { setup, moves, phases, turn, ai } = Object(game) as Game;
  if (typeof game !== "object" || !(setup ?? moves ?? phases ?? turn))
    throw new Unusable("`adapter` takes a boardgame.io game: the object that has `setup` and `moves`");
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(FORMS, name))
      throw new Unusable(`there is no option \`${name}\`; there are: ${Object.keys(FORMS).join(", ")}`);
    const [form, fits] = FORMS[name as keyof typeof FORMS];
    if (value !== undefined && !fits(value)) throw new Unusable(`the option \`${name}\` must be ${form}`);
  }
  const { enumerate, candidates } = options as Options<unknown>;
  if (enumerate && candidates) throw new Unusable("give `enumerate` or `candidates`, and not both");
  if (!(enumerate ?? candidates ?? ai?.enumerate))
    throw new Unusable(
      "the game has no `ai.enumerate`, so list the moves to try, legal or not: " +
        '`adapter(game, { candidates: (G, ctx, playerID) => [{ move: "place", args: [0] }] })`',
    );
}
