import type { Draw } from "./draws.js";

type Awaitable<T> = T | Promise<T>;

/** A view whose type is not known. With `unknown`, no rule could name the type of its own parameters. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- as said above
export type AnyView = any;

/** Throw it from `play` to refuse an illegal play. The message says why. */
export class Refused extends Error {
  override name = "Refused";
}

/**
 * Throw it from `start` for a setup that the engine cannot hold. The case is skipped and counted.
 * From `undo`, `reload` or `copy`, it skips that detour, and the game goes on.
 */
export class Unsupported extends Error {
  override name = "Unsupported";
}

/** Throw it from a model that follows chance, for an outcome that the rules do not allow. */
export class Impossible extends Error {
  override name = "Impossible";
}

/** Throw it from a simplified model that has no opinion. It is then asked to adopt the next view. */
export class Unmodelled extends Error {
  override name = "Unmodelled";
}

/** Return it from a simplified model's `play` or `adopt`: each of these states is allowed. `new` is optional. */
export interface AnyOf<State> {
  readonly states: readonly State[];
}

interface AnyOfMaker {
  new <State>(...states: State[]): AnyOf<State>;
  <State>(...states: State[]): AnyOf<State>;
}

export const AnyOf = function AnyOf(...states: unknown[]): unknown {
  if (states.length === 0) throw new RangeError("`AnyOf` needs a state; throw `Refused` for a play that has no outcome");
  return Object.assign(Object.create(AnyOf.prototype as object), { states });
} as AnyOfMaker;

/**
 * Gets a copy of the view before an accepted play, the play, and a copy of the view after. See `assume`.
 * It asserts, returns whether it holds, or returns the fields that `after` must have. It may be async.
 */
export type Rule<View = AnyView, Play = string> = (before: View, play: Play, after: View) => unknown;

/**
 * The game from `setup(s)`, with `play(p)` of each play, shows `view(v)` of each view, and lists `play(p)` of each
 * listed play. A function that is left out changes nothing.
 */
export interface Symmetry<Setup = unknown, Play = string, View = AnyView> {
  /** What reports call it. By default, its number. */
  name?: string;
  setup?: (setup: Setup) => Awaitable<Setup>;
  play?: (play: Play) => Awaitable<Play>;
  view?: (view: View) => unknown;
}

type SymmetryMaker = new <Setup = unknown, Play = string, View = AnyView>(
  parts: Symmetry<Setup, Play, View>,
) => Symmetry<Setup, Play, View>;

/** `new Symmetry(parts)` is as good as the plain object. It is no class, since linters want instances of one. */
export const Symmetry = function Symmetry(this: object, parts: object): void {
  Object.assign(this, parts);
} as unknown as SymmetryMaker;

/** The adapter's own mistake. It ends the run, and is not held against the engine. */
export class Unusable extends Error {
  override name = "Unusable";
}

/** One place where the two sides differ, such as `players.1.hand`. */
export interface Difference {
  path: string;
  expected: unknown;
  actual: unknown;
}

/** What `classify` is told. */
export interface Failure {
  /** Such as `views-differ` or `crash`. */
  kind: string;
  summary: string;
  differences: Difference[];
  detail: string;
  /** The failing play, or null if the game failed as it started. */
  play: string | null;
}

type ByPlay = ReadonlyMap<unknown, number> | Readonly<Record<string, number | undefined>>;
type Weights = Iterable<number> | ByPlay;

/** misplay also makes up plays, so text may be any text. */
type Made<Play> = Play extends string ? string : Play;

/** An engine or a model, as misplay sees it. A play is text, a number, an array or an object. */
export interface Adapter<State, Setup = unknown, Play = string, View = AnyView> {
  /** The game's name, as in its case files. */
  game: string;
  /**
   * Starts a game. Shrinking drops keys and lowers numbers, so throw `Unsupported` for what makes no sense.
   * Only a model with `adopt` may leave it out.
   */
  start?: (setup: Setup) => Awaitable<State>;
  /**
   * Returns the next state, or nothing if it changed `state` in place.
   * To refuse the play, return `state` itself or throw `Refused`.
   */
  // eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- a function that returns nothing is welcome
  play: (state: State, play: Made<Play>) => Awaitable<NoInfer<State | AnyOf<State>> | void>;
  /** What is compared after every play. With `partial`, a key may be left out or `undefined`. */
  view: (state: State) => unknown extends View ? object : View & object;

  /** The legal plays, or a sample. Required of a model, and of an engine that runs without one. */
  plays?: (state: State) => Iterable<Play>;
  /** Whether `plays` is complete, and so can be compared with the other side's. False by default. */
  allPlays?: boolean | ((state: State) => boolean);
  /**
   * How likely each of the given plays is to be chosen, from 0 (never) up, or nothing for this state. Either a
   * list in their order, or a Map or an object in which a missing play weighs 1. It needs `plays`.
   */
  weights?: (state: State, plays: readonly Made<Play>[]) => Weights | null | undefined;
  /** Nearly legal plays, which must be refused now. */
  illegal?: (state: State) => Iterable<Made<Play>>;
  /** Whether the game has ended. Without it, a game with no plays may be ended or stuck, and counts as neither. */
  over?: (state: State) => boolean;
  /** The invariants that do not hold. A `detail` says how, and is not part of the name. */
  broken?: (state: State) => Iterable<string | { name: string; detail?: string }>;
  /** The names of what a run must reach to mean anything. */
  goals?: readonly string[];
  /** The goals that an accepted play met. */
  reached?: (before: State, play: Made<Play>, after: State) => Iterable<string>;
  /** A setup that starts a game from right here, if there is one. It makes shrunk cases much shorter. */
  position?: (state: State) => NoInfer<Setup> | undefined;
  /** Whether `position` loses nothing. A game that starts from it must then look and play like this one. */
  wholePosition?: boolean;
  /** Lets misplay edit a `position` by its shape and start from it. Throw `Unsupported` for nonsense. */
  invent?: boolean;
  /** Simpler setups than this one, boldest first, in place of shrinking by shape. Up to 1,000 are read. */
  simpler?: (setup: NoInfer<Setup>) => Iterable<NoInfer<Setup>>;
  /** Names a failure's class, of which each is one fault. With nothing, misplay groups it by itself. */
  classify?: (failure: Failure) => string | null | undefined;
  /** Anything that helps to understand a state. It is shown in the case viewer, and never compared. */
  inspect?: (state: State) => unknown;
  /** The position drawn as lines of text. Only the case viewer asks for it, and an error in it fails nothing. */
  picture?: (state: State) => string | null | undefined;
  /** Makes a setup from a seed, the same each time. See `Random`. */
  generate?: (seed: number) => NoInfer<Setup>;
  /** What a play is made of. By default misplay guesses that from its text. */
  describe?: (play: Made<Play>) => { verb: string; seat?: number; arguments?: readonly unknown[] };

  /** Takes back the last legal play. Returns the new state, or nothing if it changed `state` in place. */
  // eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- as for `play`
  undo?: (state: State) => Awaitable<NoInfer<State> | void>;
  /** False if `undo` leaves the generator as it is. Plays that drew are then not undone. */
  undoRewindsChance?: boolean;
  /** Returns the game after saving and loading it. */
  reload?: (state: State) => Awaitable<NoInfer<State>>;
  /** Returns a copy, which plays on the original must not change, nor the reverse. */
  copy?: (state: State) => Awaitable<NoInfer<State>>;
  /** Whether `play` is a reducer that leaves its input alone. A state is then checked as its own `copy`. */
  pure?: boolean;

  /** By seat, what the rules let it know now. */
  knows?: (state: State) => Iterable<unknown>;
  /** By seat, all that the engine sends it: its view, its log, its prompts. */
  shown?: (state: State) => Iterable<unknown>;
  /** The seat that plays next, for plays that do not start with their seat's number. */
  toAct?: (state: State) => number | null | undefined;

  /** The draws since it was last asked, in order. See `Dice`, or `picked` and `shuffled`. */
  drew?: (state: State) => Iterable<Draw> | null | undefined;
  /** The odds of each listed play where the next play is chance, or else nothing. It needs `plays`. */
  odds?: (state: State) => Weights | null | undefined;
  /** Whether this model takes each outcome of chance from the engine. See `follow`. */
  followsChance?: boolean;
  /** Whether the game can always be brought to an end. It needs `over`. `position`, or else the view, must be all of it. */
  mustEnd?: boolean;

  /** What must hold after each accepted play. In an array, each goes by its function's name, or else its number. */
  rules?: NoInfer<readonly Rule<View, Made<Play>>[] | Readonly<Record<string, Rule<View, Made<Play>>>>>;
  /** The same game with the seats swapped, the board mirrored or the suits renamed. */
  symmetries?: readonly Symmetry<NoInfer<Setup>, NoInfer<Made<Play>>, NoInfer<View>>[];
  /**
   * Makes this a simplified model: its state for a view of the engine's, as JSON. See `Unmodelled` and `AnyOf`.
   * Its `plays` are then those that the engine must offer, its `illegal` those that it must not, and only `Refused` refuses.
   */
  adopt?: (view: AnyView) => Awaitable<AnyOf<State> | State | undefined>;

  /** What reports call this program. */
  name?: string;
  /** False if the engine trusts its caller. It is then sent legal plays only. */
  refusesIllegal?: boolean;
  /** Whether this side's view may lack keys, which are then not compared. By default that is a difference. */
  partial?: boolean;
  /** Whether plays are compared as text, so that the order of their comma-separated names counts. True by default. */
  strict?: boolean;
  /** Lets a float differ by this much, times the larger of 1 and the two numbers' sizes. */
  tolerance?: number;
  /** The view keys whose lists are compared as multisets. A `Set` needs no entry. */
  anyOrder?: readonly string[];
  /** Limits for the generator of a game that misplay knows. */
  supports?: Record<string, unknown>;

  /** More keys for the reply to `hello`. */
  handshake?: Record<string, unknown>;
  /** More requests, by their `op`. Each gets the request and the game in progress, and returns the reply. */
  ops?: Record<string, (request: Record<string, unknown>, state: State | undefined) => Awaitable<object>>;
}

const OPTIONS: Record<keyof Adapter<unknown>, 0> = {
  ...{ game: 0, start: 0, play: 0, view: 0, plays: 0, allPlays: 0, weights: 0, illegal: 0, over: 0, broken: 0 },
  ...{ goals: 0, reached: 0, position: 0, invent: 0, simpler: 0, classify: 0, inspect: 0, generate: 0, describe: 0 },
  ...{ undo: 0, undoRewindsChance: 0, reload: 0, copy: 0, pure: 0, knows: 0, shown: 0, toAct: 0, drew: 0, odds: 0 },
  ...{ followsChance: 0, mustEnd: 0, name: 0, refusesIllegal: 0, partial: 0, strict: 0, tolerance: 0, anyOrder: 0 },
  ...{ supports: 0, handshake: 0, ops: 0, wholePosition: 0, rules: 0, symmetries: 0, adopt: 0, picture: 0 },
};

/** Throws `Unusable` for a key such as `must_end`, whose check would not run. Other keys are the adapter's own. */
export function checkSpelling(adapter: object): void {
  for (const key of Object.keys(adapter)) {
    const letters = key.replace(/(?<=.)[_-]/g, "").toLowerCase();
    const meant = Object.keys(OPTIONS).find((option) => option.toLowerCase() === letters);
    if (meant && !(meant in adapter)) throw new Unusable(`in Node, the option \`${key}\` is spelt \`${meant}\``);
  }
}
