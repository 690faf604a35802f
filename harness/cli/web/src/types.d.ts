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

interface Frame {
  model: Json;
  engine: Json;
  differences: Difference[];
  inside: Json;
}

type Status = "passes" | "fails" | "known" | "fixed" | "unproven" | "unsupported";

interface Viewed {
  title: string;
  status: Status;
  reason: string | null;
  /** Why the game was given up before its end. */
  stuck: string | null;
  failure: Failure | null;
  played: number;
  met_in: number | null;
  command: string | null;
  /** How many steps the case has, and how many of them come before `steps` and the first frame. */
  length: number;
  skipped: number;
  steps: { play: string; illegal: boolean }[];
  frames: Frame[];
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

interface RunReport {
  seed: string;
  cases: Viewed[];
  summary: {
    cases: number;
    plays: number;
    ended: number;
    longest: number;
    seconds: number | import("#shell.js").Numeral;
    skipped: number;
    interrupted: boolean;
    warnings: string[];
    failures: unknown[];
    fixed: string[];
    never_compared: string[];
    unreached: string[];
    goals: Record<string, number>;
  };
}

type ViewerData = { game: Game; subject: string } & ({ report: RunReport } | { folder: string; most_bytes: number });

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
  sections(frame: Frame, frames: Frame[]): Section[];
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
