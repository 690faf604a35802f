/** Applies an adapter's rules to each accepted play. misplay judges what is not plainly as a rule expects. */
import { isDeepStrictEqual, types } from "node:util";

import { type Rule, Unmodelled, Unusable } from "./adapter.js";
import { explained, isAnAssertion } from "./assertions.js";
import { detached, isPlain } from "./copies.js";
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

/** For one game. */
export class Referee {
  readonly #rules: Map<string, AnyRule>;
  #view: unknown;

  private constructor(rules: Map<string, AnyRule>) {
    this.#rules = rules;
  }

  /** `undefined` for an adapter with no rules. */
  static of(adapter: AnyAdapter): Referee | undefined {
    const rules = namedRules(adapter);
    return rules.size > 0 ? new Referee(rules) : undefined;
  }

  /** Call it for a state that no accepted play led to. */
  see(view: unknown): void {
    this.#view = detached(view);
  }

  /** One for each rule that applied. */
  async judge(play: unknown, view: unknown): Promise<Ruling[]> {
    const [before, rulings] = [this.#view, [] as Ruling[]];
    this.see(view);
    const after = this.#view;
    for (const [name, rule] of this.#rules) {
      try {
        const returned = rule(detached(before), play, detached(after));
        // Even to await nothing takes as long as a small rule.
        rulings.push(rulingOf(name, types.isPromise(returned) ? await returned : returned, after));
      } catch (error) {
        if (error instanceof Unmodelled) continue;
        const failed = explained(error);
        rulings.push(failed ? { name, failed: mended(failed) } : { name, error: mended(traceOf(error)) });
      }
    }
    return rulings;
  }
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
