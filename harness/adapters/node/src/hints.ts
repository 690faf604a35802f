/** Checks what the optional callbacks returned, and gives it the protocol's form. */
import { inspect, types } from "node:util";

import { Unusable } from "./adapter.js";
import { isMap } from "./values.js";

const MOST_SETUPS = 1000;

export function list<Item>(callback: string, items: Iterable<Item> | undefined): Item[] | undefined {
  if (items instanceof Promise) throw mistake(callback, items, "a list");
  return items && [...items];
}

export function weightsBeside(plays: readonly unknown[], returned: unknown, callback = "weights"): number[] | undefined {
  if (returned === undefined || returned === null) return undefined;
  const weights = inOrder(callback, plays, returned);
  if (weights.length !== plays.length) {
    const count = weights.length > plays.length ? "more" : weights.length;
    throw new Unusable(`\`${callback}\` must return one weight for each play: ${plays.length}, and not ${count}`);
  }
  return plays.map((play, index) => weight(callback, play, weights[index]));
}

export function oddsBeside(plays: readonly unknown[], returned: unknown): number[] | undefined {
  if (!isMap(returned) && !isTable(returned)) return weightsBeside(plays, returned, "odds");
  const odds = isMap(returned) ? returned : new Map<unknown, unknown>(Object.entries(returned));
  const keys = isMap(returned) ? plays : plays.map(named);
  const lacking = keys.find((key) => odds.get(key) === undefined);
  if (lacking !== undefined) throw new Unusable(`\`odds\` lacks \`${named(lacking)}\`, which \`plays\` lists`);
  const listed = new Set(keys);
  for (const [key, its] of odds) {
    if (its !== undefined && !listed.has(key))
      throw new Unusable(`\`odds\` has \`${named(key)}\`, which \`plays\` does not list`);
  }
  return keys.map((key) => weight("odds", key, odds.get(key)));
}

export function bySeat(callback: string, returned: unknown): unknown[] {
  if (!isList(returned)) throw mistake(callback, returned, "a list with an item for each seat");
  return [...returned];
}

export function seat(returned: unknown): number | undefined {
  if (returned === undefined || returned === null) return undefined;
  if (typeof returned === "number" && Number.isSafeInteger(returned) && returned >= 0) return returned;
  throw mistake("toAct", returned, "a seat's number or nothing");
}

export function draws(returned: unknown): unknown[] | undefined {
  if (returned === undefined || returned === null) return undefined;
  if (!isList(returned)) throw mistake("drew", returned, "a list of draws");
  const record = [...returned];
  for (const draw of record) {
    if (!(isTable(draw) && typeof draw.label === "string" && Array.isArray(draw.among) && draw.outcome !== undefined))
      throw mistake("drew", draw, "draws, each with a `label`, an array `among` and an `outcome`");
  }
  return record.length > 0 ? record : undefined;
}

export function setups(returned: unknown): unknown[] {
  if (!isIterable(returned) || isMap(returned)) throw mistake("simpler", returned, "a list of setups");
  return first(MOST_SETUPS, returned);
}

export function className(returned: unknown): string | null {
  if (returned === undefined || returned === null || typeof returned === "string") return returned ?? null;
  throw mistake("classify", returned, "a name or nothing");
}

function inOrder(callback: string, plays: readonly unknown[], returned: unknown): unknown[] {
  if (isMap(returned)) return plays.map((play) => returned.get(play) ?? 1);
  // A Set would have dropped the weights that are equal.
  if (isIterable(returned) && !types.isSet(returned)) return first(plays.length + 1, returned);
  if (!isTable(returned)) throw mistake(callback, returned, "a list, a Map or an object");
  return plays.map(named).map((play) => (Object.hasOwn(returned, play) ? (returned[play] ?? 1) : 1));
}

function named(play: unknown): string {
  return typeof play === "string" ? play : inspect(play);
}

function weight(callback: string, play: unknown, value: unknown): number {
  if (typeof value === "number" && value >= 0 && value < Infinity) return value;
  throw mistake(callback, value, `a finite number from 0 up for \`${named(play)}\``);
}

function first(most: number, items: Iterable<unknown>): unknown[] {
  const taken: unknown[] = [];
  for (const item of items) if (taken.push(item) === most) break;
  return taken;
}

/** Text can be iterated too, but is one value. */
function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

function isList(value: unknown): value is Iterable<unknown> {
  return isIterable(value) && !isMap(value) && !types.isSet(value);
}

function isTable(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

function mistake(callback: string, value: unknown, wanted: string): Unusable {
  if (types.isPromise(value)) return new Unusable(`\`${callback}\` returned a Promise, and may not be async`);
  const shown = inspect(value, { depth: 0, maxArrayLength: 6, maxStringLength: 60, breakLength: Infinity });
  return new Unusable(`\`${callback}\` must return ${wanted}, and not ${shown}`);
}
