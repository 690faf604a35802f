/** States as a database or a socket carries them. */
import { isPlain } from "../copies.js";

export type Path = readonly string[];

const isTable = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** The value after a trip through JSON. Whatever would not survive that becomes null, and `lost` is told. */
export function asJson(value: unknown, lost?: (what: string, path: Path) => void): unknown {
  const path: string[] = [];
  const within: object[] = [];
  const lose = (what: string): null => {
    lost?.(what, path);
    return null;
  };
  const part = (key: string, item: unknown): unknown => {
    path.push(key);
    const copied = copy(item);
    path.pop();
    return copied;
  };
  const copy = (item: unknown): unknown => {
    // Adding 0 turns -0 into 0, as JSON does.
    if (typeof item === "number") return Number.isFinite(item) ? item + 0 : lose(String(item));
    if (typeof item === "string" || typeof item === "boolean") return item;
    if (item === undefined || item === null) return null;
    if (typeof item !== "object") return lose(`a ${typeof item}`);
    if (!isPlain(item)) return lose(`an object of class ${item.constructor.name}`);
    if (within.includes(item)) return lose("a cycle");
    within.push(item);
    const table: Record<string, unknown> = {};
    const list = Array.isArray(item) ? Array.from(item, (each, index) => part(String(index), each)) : undefined;
    if (!list) for (const key in item) if (item[key] !== undefined) table[key] = part(key, item[key]);
    within.pop();
    return list ?? table;
  };
  return copy(value);
}

export const throughJson = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value)) as Value;

export const valueAt = (value: unknown, path: Path): unknown =>
  path.reduce((inner, key) => (isTable(inner) ? inner[key] : undefined), value);

/** The strings, numbers and booleans in a value that `before` does not have in the same place. */
export function* newLeaves(value: unknown, before?: unknown, path: Path = []): Generator<[Path, unknown]> {
  if (value === before || value === null || value === undefined) return;
  if (!isTable(value)) yield [path, value];
  else for (const key in value) yield* newLeaves(value[key], valueAt(before, [key]), [...path, key]);
}
