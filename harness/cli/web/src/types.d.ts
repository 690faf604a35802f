// What `harness/cli/src/web` sends to the viewer.

type Scalar = null | boolean | number | import("#shell.js").Numeral | string;
type Json = Scalar | Json[] | JsonObject;
interface JsonObject {
  [key: string]: Json | undefined;
}

interface Difference {
  path: string;
  expected: Json;
  actual: Json;
  /** The side that has no such key, which is not the same as holding `null`. */
  lacking?: "expected" | "actual";
}

interface Failure {
  kind: string;
  summary: string;
  differences: Difference[];
  detail: string;
  columns: [string, string];
}

type Two<T = Json> = [T, T];

/** For each of two values, the paths to its parts that differ from the other. */
type Marks = Two<Path[]>;

/** A value for each column, or `null` where it has none. */
interface Pair {
  views: Two;
  differences: Difference[];
  marks: Marks;
  /** It is no fault if they differ. */
  may_differ?: boolean;
  /** The view that a case or a rule expects, if that is what the marks are against. */
  expected?: Json;
}

/** What a side has drawn of its position, or why it could not. */
interface Picture {
  picture?: string;
  error?: string;
}

/** Lines of a file, each with its number. */
type Source = [number, string][];

interface Draw {
  label: string;
  among: Json[];
  outcome: Json;
  shuffle?: boolean;
  possible: boolean;
}

interface Frame extends Pair {
  /** What else the columns show, each with its title. */
  parts?: [string, Pair][];
  inside: Json;
  pictures?: Two<Picture | null>;
  /** In each column, for the step that led here. */
  drew: Two<Draw[]>;
}

interface Line {
  play: string;
  illegal: boolean;
  /** Only the run with detours takes it. */
  detour?: boolean;
  declined?: boolean;
  /** The twin's step, if that is another. */
  twin?: Line;
}

/** One way of playing a case. */
interface Run {
  title: string;
  columns: Two<string>;
  /** Whether the case's failure shows here, at the last frame. */
  fails: boolean;
  /** Unless it is the case's own. */
  setup: Pair | null;
  /** How many steps it has, and how many of them come before `steps` and the first frame. */
  length: number;
  skipped: number;
  steps: Line[];
  frames: Frame[];
}

type Status = "passes" | "fails" | "known" | "fixed" | "unproven" | "unsupported";

/** Its own steps and frames are those of model and engine. */
interface Viewed extends Pick<Run, "length" | "skipped" | "steps"> {
  title: string;
  status: Status;
  reason: string | null;
  /** Why the game was given up before its end. */
  stuck: string | null;
  /** Why the verdict says less than it seems to. */
  caveats: string[];
  failure: Failure | null;
  /** For each of its differences, from the top of that one's two values. */
  marks: Marks[];
  matters: string[];
  suspects: { file: string; line: number }[];
  /** The lines around the first of those. */
  source: Source;
  played: number;
  met_in: number | null;
  /** Whether its two sides are the old and the new engine. */
  is_a_change: boolean;
  command: string | null;
  /** The name of the file that the command replays. */
  file: string | null;
  frames: (Omit<Frame, "views"> & { model: Json; engine: Json })[];
  /** Those with an earlier game, with detours and with a twin. */
  runs: Run[];
  any_order: string[];
  notice: string | null;
  toml: string | null;
}

interface Game {
  name: string;
  /** The module that lays out its views, if it has one. */
  skin?: string;
  cards: Record<string, { cost: number; types: string[] }>;
}

interface Summary {
  cases: number;
  plays: number;
  ended: number;
  longest: number;
  seconds: number | import("#shell.js").Numeral;
  warnings: string[];
  untested: string[];
  failures: unknown[];
  unreached: string[];
  goals: Record<string, number>;
}

/** A line that the terminal printed. */
interface Notice {
  label: string;
  text: string;
  warns: boolean;
}

interface Listing {
  file: string;
  loaded: boolean;
  never_reached: number[];
  source: Source;
}

/** What `check` and `diff` both say of a run. */
interface Told {
  notices: Notice[];
  seed: string;
  /** It repeats the run. */
  command: string;
  config: { file: string; options: string } | null;
  listings: Listing[];
}

/** What `misplay diff` found. Each section is about the case at its own index. */
interface Review {
  title: string;
  sections: { heading: string; lines: string[] }[];
}

interface RunReport {
  /** Of `misplay diff`, in the place of a summary. */
  review?: Review;
  /** A run that did not get as far as its report has neither of these. */
  summary: Summary | null;
  told?: Told;
  cases: Viewed[];
  interrupted: boolean;
  requires_goals?: boolean;
  errors: string[];
}

/** `built_in` is the note that the built-in game stands in for the user's. */
type ViewerData = { game: Game; subject: string; built_in: string | null } & (
  | { report: RunReport }
  | { folder: string; most_bytes: number }
);

// How a game's views are laid out.

/** Keys and indices that lead into a view. */
type Path = string[];

interface Section {
  title: string;
  /** Short remarks beside the title, such as whose turn it is. */
  badges: string[];
  /** A row with several paths shows each with its key. */
  rows: { label: string; paths: Path[] }[];
}

interface Skin {
  /** The keys of the lists whose order means nothing. */
  anyOrder?: string[];
  /** `frames` is the whole case, so that rows stay in place from step to step. */
  sections(frame: Frame, frames: Frame[], isABoard: (path: Path) => boolean): Section[];
  /** The class and the tooltip of a name, if it is a piece of the game. Equal neighbours are then stacked. */
  piece(name: string): { style: string; hint: string } | undefined;
  /** Each seat's choices and reactions, if that is what the engine shows of its inner state. */
  queues?(inside: Json): { queue: Choice[]; window: string[] }[] | undefined;
}

interface Choice {
  card: string;
  kind: string;
  attack: boolean;
  text: string;
}
