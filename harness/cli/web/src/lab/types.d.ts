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
  defaults: { bots: string[]; rule_sets: string[]; games: number; seed: number };
  limits: { games: number; players: number };
}

interface LabData {
  game: string;
  subject: string;
  catalogue: Catalogue;
}

interface LabRequest {
  bots: string[];
  rule_sets: (string | { kingdom?: string[]; ending?: string; players?: number })[];
  games: number;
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
  /** By counter. A bin is its low edge and its number of games. */
  distributions: Partial<Record<string, { width: number; bins: [number, number][] }>>;
}

interface Progress {
  games: number;
  planned_games: number;
  complete: boolean;
  seconds: number;
  notes: string[];
  columns: Column[];
  rows: Row[];
  csv: string;
  command: string;
}

/** A run that a fault ended, with the case file of that game if it had started. */
interface Halted {
  error: string;
  case: string | null;
}
