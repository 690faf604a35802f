const LONG_INTEGER = /(?<![.\d])\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
/** A lone surrogate, so that no string from misplay starts with it. */
const MARK = "\ud800";

/** Parses a request. What holds the game's own values is parsed exactly. */
export function read(line: string): Record<string, unknown> {
  const request = JSON.parse(line) as Record<string, unknown>;
  const own = request.setup ?? request.failure ?? request.engine ?? request.view;
  if (own === undefined || !LONG_INTEGER.test(line)) return request;
  return parseExactly(line) as Record<string, unknown>;
}

/**
 * An integer that a Number would round becomes a BigInt. Node 20 does not show a reviver the source text, so such
 * integers pass through `JSON.parse` as marked strings.
 */
export function parseExactly(json: string): unknown {
  if (!LONG_INTEGER.test(json)) return JSON.parse(json);
  const marked = json.replace(STRING_OR_NUMBER, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${MARK}${token}"` : token,
  );
  return JSON.parse(marked, (_key, value: unknown) =>
    typeof value === "string" && value.startsWith(MARK) && /^.-?\d+$/.test(value) ? BigInt(value.slice(1)) : value,
  );
}
