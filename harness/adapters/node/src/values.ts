import { types } from "node:util";

import { Unusable } from "./adapter.js";

const LONE_SURROGATES = /\p{Surrogate}/gu;
const NEEDS_CARE = /["\\\p{Control}\p{Surrogate}]/u;
/** Far more than misplay reads, and far less than overflows the stack. */
const DEEPEST = 500;
/** Node 20 lacks it. */
export const isRawJSON = (JSON as { isRawJSON?: unknown }).isRawJSON as ((value: unknown) => boolean) | undefined;

// Only `instanceof` sees through a Proxy, and only `types` into another realm.
export const isMap = (value: unknown): value is ReadonlyMap<unknown, unknown> => value instanceof Map || types.isMap(value);
export const isSet = (value: unknown): value is ReadonlySet<unknown> => value instanceof Set || types.isSet(value);

/** The text with U+FFFD for each lone surrogate. */
export const mended = (text: string): string => text.replace(LONE_SURROGATES, "\uFFFD");

/**
 * `exact` is for what is compared or sent back. In `prose`, which only people read, what would be refused as
 * hiding a difference is replaced or left out. `protocol` is exact, but has seats and counts, where -0 is 0.
 * `sorted` is exact, for where nothing says which lists are sets, so that equal Sets must be written alike.
 * `drawn` is sorted, for the items of a draw. They need only be told apart, so a card's functions are left out.
 */
export type Manner = "exact" | "prose" | "protocol" | "sorted" | "drawn";

/** Writes the value of one callback. `JSON.stringify` would round, drop or blank much without a word. */
export class Walk {
  /** The path of each Set as JSON, with null for any index. */
  readonly sets: string[] = [];
  readonly #callback: string;
  readonly #manner: Manner;
  readonly #sorts: boolean;
  readonly #verb: string;
  readonly #path: (string | number)[] = [];
  readonly #within: object[] = [];

  constructor(callback: string, manner: Manner, verb = "returned") {
    this.#callback = callback;
    this.#manner = manner;
    this.#sorts = manner === "sorted" || manner === "drawn";
    this.#verb = verb;
  }

  /** The JSON, or `undefined` for a value that is left out. Throws `Unusable`. */
  write(value: unknown): string | undefined {
    const wraps = typeof value === "object" ? value !== null : typeof value === "function";
    return this.#write(wraps ? this.#unwrap(value as { toJSON?: unknown }) : value);
  }

  #write(value: unknown): string | undefined {
    switch (typeof value) {
      case "string":
        return this.#string(value);
      case "number":
        return this.#number(value);
      case "boolean":
      case "bigint":
        return String(value);
      case "object":
        return value === null ? "null" : this.#compound(value);
      case "function": {
        const isLeftOut = this.#manner === "prose" || (this.#manner === "drawn" && this.#path.length > 0);
        return isLeftOut ? undefined : this.#refuse("a function");
      }
      default:
        return value === undefined || this.#manner === "prose" ? undefined : this.#refuse(`a ${typeof value}`);
    }
  }

  #unwrap(value: { toJSON?: unknown }): unknown {
    if (typeof value.toJSON !== "function") return value;
    if (this.#manner !== "prose" && types.isDate(value) && Number.isNaN(value.getTime()))
      this.#refuse("an invalid Date");
    return (value.toJSON as (key: string) => unknown)(String(this.#path.at(-1) ?? this.#callback));
  }

  #string(text: string): string {
    if (!NEEDS_CARE.test(text)) return `"${text}"`;
    const whole = mended(text);
    if (whole !== text && this.#manner !== "prose")
      this.#refuse(`a lone surrogate in ${JSON.stringify(text.slice(0, 60))}`);
    return JSON.stringify(whole);
  }

  #number(number: number): string {
    if (!Number.isFinite(number)) this.#refuse(String(number));
    if (Object.is(number, -0) && this.#manner !== "protocol") return "-0.0";
    // Its plain digits would read as an exact integer, and as another one than it is.
    return Math.abs(number) > Number.MAX_SAFE_INTEGER ? number.toExponential() : String(number);
  }

  #compound(value: object): string | undefined {
    if (this.#within.includes(value)) this.#refuse("a cycle");
    if (this.#within.length > DEEPEST) {
      this.#path.length = 8;
      this.#refuse("a value that is nested too deeply");
    }
    this.#within.push(value);
    const json = Array.isArray(value) ? this.#list(value) : this.#object(value);
    this.#within.pop();
    return json;
  }

  #object(value: object): string | undefined {
    if (Object.getPrototypeOf(value) === Object.prototype) return this.#table(value);
    if (isSet(value)) {
      if (this.#sorts) return this.#sorted([...value]);
      this.sets.push(JSON.stringify(this.#path.map((key) => (typeof key === "string" ? key : null))));
      return this.#list([...value]);
    }
    if (isMap(value)) return this.#table(this.#keyed(value));
    if (types.isBoxedPrimitive(value)) return this.#write(value.valueOf());
    if (isRawJSON?.(value)) return JSON.stringify(value);
    if (this.#manner === "prose" ? types.isPromise(value) && this.#path.length === 0 : isOpaque(value))
      this.#refuse(`an object of class ${value.constructor.name || "Iterator"}`);
    return this.#table(value);
  }

  #list(items: readonly unknown[]): string {
    let json = "";
    for (let index = 0; index < items.length; index++) {
      this.#path.push(index);
      json += (index > 0 ? "," : "") + (this.write(items[index]) ?? "null");
      this.#path.pop();
    }
    return `[${json}]`;
  }

  #sorted(items: readonly unknown[]): string {
    const parts = items.map((item, index) => {
      this.#path.push(index);
      const json = this.write(item) ?? "null";
      this.#path.pop();
      return json;
    });
    const areNumbers = items.every((item) => typeof item === "number");
    return `[${parts.sort(areNumbers ? (a, b) => Number(a) - Number(b) : undefined).join()}]`;
  }

  #table(table: object): string {
    let json = "";
    const keys = Object.keys(table);
    // The order of a Set's items must not depend on the order of their keys.
    if (this.#sorts) keys.sort();
    for (const key of keys) {
      const name = this.#string(key);
      this.#path.push(key);
      const part = this.write((table as Record<string, unknown>)[key]);
      if (part !== undefined) json += `${json && ","}${name}:${part}`;
      this.#path.pop();
    }
    return `{${json}}`;
  }

  #keyed(map: ReadonlyMap<unknown, unknown>): object {
    const table = Object.create(null) as Record<string, unknown>;
    for (const [key, part] of map) {
      const name = String(key);
      if (this.#manner !== "prose") {
        if (typeof key !== "string" && name.includes("[object Object]")) this.#refuse("an object as a key");
        if (name in table) {
          this.#path.push(name);
          this.#refuse("two keys that are the same as text");
        }
      }
      table[name] = part;
    }
    return table;
  }

  #refuse(what: string): never {
    const keys = this.#path.map((key) => (/^$|\./.test(String(key)) ? JSON.stringify(key) : key));
    const where = keys.length > 0 ? ` at \`${keys.join(".")}\`` : "";
    throw new Unusable(`\`${this.#callback}\` ${this.#verb} ${what}${where}, which cannot be written as JSON`);
  }
}

/** Whether it plainly holds something, and yet would be written as `{}`. */
function isOpaque(value: object): boolean {
  if (types.isPromise(value)) return true;
  const prototype: unknown = Object.getPrototypeOf(value);
  if (!prototype || types.isTypedArray(value) || Object.keys(value).length > 0) return false;
  if (Object.prototype.toString.call(value) !== "[object Object]") return true;
  const members = Object.entries(Object.getOwnPropertyDescriptors(prototype));
  return members.some(([name, member]) => "get" in member && name !== "__proto__");
}
