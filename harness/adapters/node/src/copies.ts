/** Copies and compares the values that callbacks return. `structuredClone` is slower, and drops classes. */
import { types } from "node:util";

import { isMap, isRawJSON, isSet } from "./values.js";

type Table = Record<string, unknown>;

/** A deeper value may hold a cycle. */
const DEEPEST = 32;

/** An array or an object literal, of any realm. */
export function isPlain(value: unknown): value is Table {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || Array.isArray(value) || !prototype || !Object.getPrototypeOf(prototype);
}

/** A deep copy. An instance keeps its class, unless its `toJSON` needs what is private: it is then what that returns. */
export const detached = <Value>(value: Value): Value => new Copier(true).copy(value, 0) as Value;

/** A copy of the plain objects and arrays in a value. Anything else is shared. */
export const plainCopy = <Value>(value: Value): Value => new Copier(false).copy(value, 0) as Value;

class Copier {
  readonly #copiesAll: boolean;
  /** Kept only once a cycle is likely, since that takes longer than to copy. */
  #copies: Map<object, unknown> | undefined;

  constructor(copiesAll: boolean) {
    this.#copiesAll = copiesAll;
  }

  copy(value: unknown, depth: number): unknown {
    if (typeof value !== "object" || value === null) return value;
    if (depth > DEEPEST) this.#copies ??= new Map();
    if (this.#copies?.has(value)) return this.#copies.get(value);
    if (Array.isArray(value)) {
      const list = this.#note(value, (value as unknown[]).slice());
      for (let at = 0; at < list.length; at++) if (typeof list[at] === "object") list[at] = this.copy(list[at], depth + 1);
      return list;
    }
    if (!isPlain(value)) return this.#copiesAll ? this.#instance(value, depth) : value;
    if (this.#copiesAll && typeof value.toJSON === "function") return this.#instance(value, depth);
    return isRawJSON?.(value) ? value : this.#fields(this.#note(value, { ...value }), depth);
  }

  #note<Copy>(value: object, copy: Copy): Copy {
    this.#copies?.set(value, copy);
    return copy;
  }

  #fields(table: Table, depth: number): Table {
    for (const key in table) if (typeof table[key] === "object") table[key] = this.copy(table[key], depth + 1);
    return table;
  }

  #instance(value: { toJSON?: unknown }, depth: number): unknown {
    if (isMap(value)) {
      const map = this.#note(value, new Map());
      for (const [key, part] of value) map.set(key, this.copy(part, depth + 1));
      return map;
    }
    if (isSet(value)) {
      const set = this.#note(value, new Set());
      for (const item of value) set.add(this.copy(item, depth + 1));
      return set;
    }
    if (types.isDate(value)) return new Date(value);
    // A Buffer's own `slice` would share its bytes.
    if (types.isTypedArray(value)) return Uint8Array.prototype.slice.call(value);
    if (types.isBoxedPrimitive(value) || types.isRegExp(value) || types.isPromise(value)) return value;
    const { toJSON } = value;
    // What `toJSON` leaves out is often a link back to the game.
    if (toJSON) this.#copies ??= new Map();
    const copy = this.#fields(this.#note(value, { ...value }), depth);
    Object.setPrototypeOf(copy, Object.getPrototypeOf(value) as object);
    if (typeof toJSON !== "function" || writesItself(copy)) return copy;
    return this.#note(value, this.copy(toJSON.call(value), depth + 1));
  }
}

/** A copy lacks private fields, and a `toJSON` that is no method may be a closure over the original. */
function writesItself(copy: Table): boolean {
  try {
    (copy.toJSON as () => unknown)();
    return !Object.hasOwn(copy, "toJSON");
  } catch {
    return false;
  }
}

/** Whether two states are surely equal. `isDeepStrictEqual` would say so of any two that differ in private fields. */
export function areEqual(one: unknown, other: unknown, depth = 0): boolean {
  if (typeof one !== "object" || typeof other !== "object" || !one || !other || one === other) return Object.is(one, other);
  if (depth > DEEPEST) return false;
  if (Array.isArray(one)) {
    if (!Array.isArray(other) || one.length !== other.length) return false;
    for (let at = 0; at < one.length; at++) {
      if (one[at] !== other[at] && !areEqual(one[at], other[at], depth + 1)) return false;
    }
    return true;
  }
  if (one.constructor === Object && other.constructor === Object) return haveEqualFields(one as Table, other as Table, depth);
  if (isPlain(one) && isPlain(other)) return !Array.isArray(other) && haveEqualFields(one, other, depth);
  return ((isMap(one) && isMap(other)) || (isSet(one) && isSet(other))) && areEqual([...one], [...other], depth + 1);
}

function haveEqualFields(one: Table, other: Table, depth: number): boolean {
  let keys = 0;
  for (const key in one) {
    const own = one[key];
    if (own !== other[key] ? !areEqual(own, other[key], depth + 1) : own === undefined && !Object.hasOwn(other, key)) return false;
    keys++;
  }
  return keys === Object.keys(other).length;
}
