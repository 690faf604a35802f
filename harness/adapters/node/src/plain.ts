/** `JSON.stringify` for the values that it writes just as a `Walk` would, and several times faster. */

/** Deeper values, and so cycles, are left to the walk. */
const DEEPEST = 32;

/** `undefined` if the value needs a `Walk`. */
export function plainJson(value: unknown): string | undefined {
  if (value === undefined || !isPlain(value, 0)) return undefined;
  const json = JSON.stringify(value);
  // Only a lone surrogate is escaped so.
  return json.includes("\\ud") ? undefined : json;
}

function isPlain(value: unknown, depth: number): boolean {
  switch (typeof value) {
    case "string":
    case "boolean":
    case "undefined":
      return true;
    case "number":
      return Math.abs(value) <= Number.MAX_SAFE_INTEGER && !Object.is(value, -0);
    case "object":
      return value === null || (depth < DEEPEST && hasPlainParts(value, depth + 1));
    default:
      return false;
  }
}

function hasPlainParts(value: object, depth: number): boolean {
  if ((value as { toJSON?: unknown }).toJSON !== undefined) return false;
  if (Array.isArray(value)) {
    for (const item of value) if (!isPlain(item, depth)) return false;
    return true;
  }
  const isLiteral = Object.getPrototypeOf(value) === Object.prototype;
  if (!isLiteral && !isAnOpenInstance(value)) return false;
  for (const key in value) if (!isPlain((value as Record<string, unknown>)[key], depth)) return false;
  return true;
}

/** Not a built-in, nor one that keeps all it has behind getters. */
function isAnOpenInstance(value: object): boolean {
  return Object.prototype.toString.call(value) === "[object Object]" && Object.keys(value).length > 0;
}
