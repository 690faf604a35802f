import { Unusable } from "./adapter.js";
import { parseExactly } from "./read.js";
import { Walk } from "./values.js";

/** The record of one use of chance, as `drew` returns it. */
export interface Draw {
  label: string;
  /** Each item is equally likely, so list one twice to double its odds. */
  among: readonly unknown[];
  outcome: unknown;
  /** Whether the outcome is an order of `among`, and not one of its items. */
  shuffle?: boolean;
}

/** The draw of one of these equally likely items, for an engine with a generator of its own. */
export function picked<Item>(label: string, among: Iterable<Item>, outcome: Item): Draw {
  return { label, among: Array.from(among, snapshot), outcome: snapshot(outcome) };
}

/** The draw of an order of these items, for an engine with a generator of its own. */
export function shuffled<Item>(label: string, before: Iterable<Item>, after: Iterable<Item>): Draw {
  return { label, among: Array.from(before, snapshot), outcome: Array.from(after, snapshot), shuffle: true };
}

function snapshot(item: unknown): unknown {
  if (typeof item !== "object") return item ?? null;
  try {
    return parseExactly(new Walk("drew", "drawn").write(item) ?? "null");
  } catch (error) {
    // Any item may be drawn. One with no JSON form is a mistake only if the record is sent.
    if (error instanceof Unusable) return item;
    throw error;
  }
}
