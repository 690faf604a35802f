// What `harness/cli/src/web/lab.rs` and the lab page send each other.

/** Set by the vendored script. */
declare const Chart: typeof import("chart.js").Chart;

interface Offered {
  name: string;
  summary: string;
}

interface Catalogue {
  bots: Offered[];
  rule_sets: Offered[];
  counters: { key: string; label: string; summary: string; format: string }[];
  /** Empty for a game that has only named rule sets. */
  cards: string[];
  endings: string[];
  defaults: {
    bots: string[];
    rule_sets: string[];
    games: number;
    games_with_a_search: number;
    budget: number;
    seed: number;
  };
  limits: { games: number; budget: number; players: number };
}

interface LabData {
  game: string;
  subject: string;
  built_in: string | null;
  catalogue: Catalogue;
  editions: Editions;
  /** Whether an edit may change the catalogue. */
  can_change: boolean;
  /** Why a bot file cannot be read now, or the engine cannot start. */
  trouble?: string;
}

/** For each bot file and for an outside engine, a word that changes when it does. */
type Editions = Record<string, string>;

interface LabRequest {
  bots: string[];
  rule_sets: (string | { kingdom?: string[]; ending?: string; players?: number })[];
  games: number;
  budget?: number;
  seed: number;
}

interface Column {
  key: string;
  section: string;
  group: string;
  label: string;
}

interface Row {
  /** By column, as the terminal prints them. `null` where there is nothing to measure. */
  cells: (string | null)[];
  first_stuck: number | null;
  /** In the order of the catalogue's counters. */
  values: Values[];
}

/** Ascending. Where a counter has many values, they are rounded down, more finely than any plot can show. */
type Values = [value: number, games: number][];

interface Bins {
  width: number;
  /** Whether each bin holds just one whole number. */
  isOneNumber: boolean;
  edges: number[];
  /** By row, then by bin. */
  shares: number[][];
}

interface Progress {
  games: number;
  planned_games: number;
  complete: boolean;
  seconds: number;
  notes: string[];
  columns: Column[];
  rows: Row[];
  /** What each shortened name stands for. */
  legend: string[];
  csv: string;
  /** It gives this very table, even if the run is not complete. */
  command: string;
  editions: Editions;
  sheets: Record<"differences" | "seats" | "choices", Sheet | null>;
  /** As it was when the run began. */
  catalogue: Catalogue;
}

interface Sheet {
  title: string;
  hint: string;
  headings: string[];
  /** How many of the first columns hold text. */
  labels: number;
  rows: string[][];
}

/** A run that a fault ended, with the case file of that game if it had started. */
interface Halted {
  error: string;
  case: string | null;
  /** The whole run as a command, and the games before that one. A run that could not start has neither. */
  command?: string;
  before?: Progress;
}

type Bulletin = Progress | Halted;

/** The plotted rows, each with the slot that gives it its look, and the page of rows. */
interface Look {
  slots: [row: number, slot: number][];
  page: number;
}

/** A run as it is kept over a reload. */
interface Kept {
  asked: LabRequest;
  line: Bulletin;
  look: Look;
}
