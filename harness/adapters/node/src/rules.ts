/** Applies an adapter's rules to each accepted play. misplay judges what is not plainly as a rule expects. */
import { isDeepStrictEqual, types } from "node:util";

import { type Rule, Unmodelled, Unusable } from "./adapter.js";
import { explained, isAnAssertion } from "./assertions.js";
import { areEqual, detached, isPlain } from "./copies.js";
import type { AnyAdapter } from "./session.js";
import { traceOf } from "./trace.js";
import { Walk, isMap, mended } from "./values.js";

type AnyRule = Rule<unknown, unknown>;

/** It has only a name if the rule plainly holds. */
export interface Ruling {
  name: string;
  expects?: unknown;
  failed?: string;
  error?: string;
}

/** Most rules end so on most plays, and a new error's trace would take longer than the play. */
const DOES_NOT_APPLY = new Unmodelled();

/** Ends a rule, a symmetry or a simplified model's callback where it does not apply. */
export function assume(condition: unknown): asserts condition {
  if (!condition) throw DOES_NOT_APPLY;
}

export function namedRules({ rules }: AnyAdapter): Map<string, AnyRule> {
  const given: unknown = rules ?? [];
  if (!isPlain(given) || Object.values(given).some((rule) => typeof rule !== "function"))
    throw new Unusable("`rules` must be an array of functions, or an object that has them by name");
  if (!Array.isArray(given)) return new Map(Object.entries(given as Record<string, AnyRule>));
  const named = new Map<string, AnyRule>();
  for (const rule of given as AnyRule[]) {
    const own = rule.name.replace(/^bound /, "") || `rule ${named.size + 1}`;
    let name = own;
    for (let number = 2; named.has(name); number++) name = `${own} ${number}`;
    named.set(name, rule);
  }
  return named;
}

/** So many calls must leave its own copies as they were before a rule shares them with others. */
const TRIAL = 1000;

interface Entry {
  name: string;
  rule: AnyRule;
  /** The calls that are left of its trial. `Infinity` for a rule that changes its views. */
  trial: number;
}

/** They outlast a game, which is often shorter than a trial. */
const entriesOf = new WeakMap<AnyAdapter, Entry[]>();

/** Two copies of a view, so that a change to the one that rules share shows. */
interface Seen {
  kept: unknown;
  shared: unknown;
}

/** For one game. A rule may change its views, but few do, and copies for each would take most of the time. */
export class Referee {
  readonly #entries: Entry[];
  #seen: Seen = { kept: undefined, shared: undefined };

  private constructor(entries: Entry[]) {
    this.#entries = entries;
  }

  /** `undefined` for an adapter with no rules. */
  static of(adapter: AnyAdapter): Referee | undefined {
    const entries = entriesOf.get(adapter) ?? [...namedRules(adapter)].map(([name, rule]) => ({ name, rule, trial: TRIAL }));
    entriesOf.set(adapter, entries);
    return entries.length > 0 ? new Referee(entries) : undefined;
  }

  /** Call it for a state that no accepted play led to. */
  see(view: unknown): void {
    this.#seen = { kept: detached(view), shared: undefined };
  }

  /** One for each rule that applied. */
  async judge(play: unknown, view: unknown): Promise<Ruling[]> {
    const [before, rulings] = [this.#seen, [] as Ruling[]];
    this.see(view);
    const after = this.#seen;
    for (const entry of this.#entries) {
      const { name, rule, trial } = entry;
      const [one, other] = [lend(before, trial === 0), lend(after, trial === 0)];
      try {
        const returned = rule(one, play, other);
        // Even to await nothing takes as long as a small rule.
        const isAsync = typeof returned === "object" && types.isPromise(returned);
        rulings.push(rulingOf(name, isAsync ? await returned : returned, after.kept));
      } catch (error) {
        if (!(error instanceof Unmodelled)) rulings.push(rulingOfError(name, error));
      }
      if (trial > 0 && trial < Infinity) entry.trial = areEqual(one, before.kept) && areEqual(other, after.kept) ? trial - 1 : Infinity;
    }
    if (isIntact(before) && isIntact(after)) return rulings;
    // A rule may have misled the later ones. A new trial gives each its own copies, and shows which it was.
    for (const entry of this.#entries) entry.trial ||= TRIAL;
    this.see(before.kept);
    return this.judge(play, after.kept);
  }
}

const lend = (seen: Seen, shares: boolean): unknown => (shares ? (seen.shared ??= detached(seen.kept)) : detached(seen.kept));
const isIntact = ({ kept, shared }: Seen): boolean => shared === undefined || areEqual(shared, kept);

function rulingOfError(name: string, error: unknown): Ruling {
  const failed = explained(error);
  return failed ? { name, failed: mended(failed) } : { name, error: mended(traceOf(error)) };
}

function rulingOf(name: string, returned: unknown, view: unknown): Ruling {
  if (returned === false) return { name, failed: "it returned false" };
  if ((returned ?? true) === true || isAnAssertion(returned) || hasFields(view, returned)) return { name };
  // A NaN is most often a misspelt key, so it is this rule's error, and comes with a case.
  new Walk(name, "exact").write(returned);
  return { name, expects: withNulls(detached(returned), view) };
}

function hasFields(view: unknown, fields: unknown): boolean {
  if (!isPlain(view) || !isPlain(fields) || Array.isArray(fields) || Object.keys(fields).length === 0)
    return isDeepStrictEqual(view, fields);
  return Object.keys(fields).every((key) => hasFields(view[key], fields[key]));
}

/** JSON would leave out a field that must be `undefined`, and any value would then pass. */
function withNulls(fields: unknown, view: unknown): unknown {
  if (!isPlain(fields) || view === undefined || view === null) return fields;
  for (const key of Object.keys(fields)) {
    const part = isMap(view) ? view.get(key) : (view as Record<string, unknown>)[key];
    if (part !== undefined) fields[key] = withNulls(fields[key], part) ?? null;
  }
  return fields;
}
