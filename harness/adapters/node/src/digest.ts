/** A 32-bit hash of a value, in which the order of keys does not count. It is much quicker than writing the value. */
import { Walk } from "./values.js";

/** Deeper values, and so cycles, are left to the walk. */
const DEEPEST = 32;
const MOST_KEPT = 1 << 16;
const enum Tag {
  Text = 1,
  Whole,
  List,
  Table,
}

export function digestOf(value: unknown, depth = 0): number {
  if (typeof value === "string") {
    let digest: number = Tag.Text;
    for (let at = 0; at < value.length; at++) digest = Math.imul(digest ^ value.charCodeAt(at), 0x01000193);
    return mixed(digest, value.length);
  }
  if (typeof value === "number" && (value | 0) === value) return mixed(Tag.Whole, value);
  if (typeof value === "boolean") return mixed(-1, Number(value));
  if (value === null || value === undefined) return mixed(-1, 2);
  if (Array.isArray(value) && depth < DEEPEST) {
    let digest: number = Tag.List;
    for (const item of value) digest = mixed(digest, digestOf(item, depth + 1));
    return digest;
  }
  if (Object.getPrototypeOf(value) === Object.prototype && depth < DEEPEST) {
    let sum = 0;
    for (const key in value) {
      const part = (value as Record<string, unknown>)[key];
      if (part !== undefined) sum = (sum + mixed(digestOfKey(key), digestOf(part, depth + 1))) | 0;
    }
    return mixed(Tag.Table, sum);
  }
  return ~digestOf(new Walk("view", "sorted").write(value) ?? "");
}

const ofKeys = new Map<string, number>();

/** Every view has much the same keys, and to look one up is quicker than to read it. */
function digestOfKey(key: string): number {
  let digest = ofKeys.get(key);
  if (digest !== undefined) return digest;
  if (ofKeys.size === MOST_KEPT) ofKeys.clear();
  ofKeys.set(key, (digest = digestOf(key)));
  return digest;
}

export function mixed(digest: number, next: number): number {
  const spread = Math.imul((Math.imul(digest, 0x9e3779b1) + next) | 0, 0x85ebca6b);
  return Math.imul(spread ^ (spread >>> 15), 0xc2b2ae35) ^ (spread >>> 13);
}
