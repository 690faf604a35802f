/** What node:assert, chai, vitest and Jest throw and return. */
import { stripVTControlCharacters } from "node:util";

const FRAME = /^\s+at .*:\d+\)?$/gm;
const NOT_THE_USERS = /[ (]node:|[\\/]node_modules[\\/]/;

/** Its message, and its place in the user's file. `undefined` for an error that is no failed assertion. */
export function explained(error: unknown): string | undefined {
  const { name, message, stack } = Object(error) as Partial<Error>;
  if (name !== "AssertionError" && !("matcherResult" in Object(error))) return undefined;
  const frames = stack?.replace(message ?? "", "").match(FRAME);
  const place = frames?.find((frame) => !NOT_THE_USERS.test(frame))?.trim();
  return stripVTControlCharacters([message?.trim() || "an assertion failed", ...(place ? [place] : [])].join("\n"));
}

/** A chai assertion that holds returns itself, and an arrow function passes that on. */
export function isAnAssertion(returned: unknown): boolean {
  return typeof returned === "object" && returned !== null && "__flags" in returned;
}
