// Spells values so that two which differ never look the same.

import { Numeral } from "#shell.js";
import { isScalar } from "#viewer/skin.js";

/** Text that would pass for a number, for another value, or for other text. */
const MISLEADING = /^(-?\d[\d.eE+-]*|true|false|null|empty|absent|["[{].*|)$|^ | $| {2}/s;
/** Characters that are not seen, or pass for a space. A joiner is part of many an emoji. */
const UNSEEN = /(?![ \u200d])[\p{Cc}\p{Cf}\p{Z}]/gu;

/** @type {(value: Json) => string} */
export function kindOf(value) {
  if (value === null) return "null";
  return Array.isArray(value) ? "list" : value instanceof Numeral ? "number" : typeof value;
}

/** @type {(a: Json | undefined, b: Json | undefined) => boolean} */
export const isSame = (a, b) => identity(a) === identity(b);

/** @type {(value: Json | undefined) => string} The same text for equal values, such as 1 and 1.0. */
export const identity = (value) =>
  jsonOf(value, (text) => (/[.eE]/.test(text) && Number.isInteger(Number(text)) ? String(BigInt(Number(text))) : text));

/** @type {(value: Json | undefined, spell?: (number: string) => string) => string} Numbers stay as written. */
export function jsonOf(value, spell = String) {
  if (value instanceof Numeral) return spell(value.text);
  if (typeof value === "number") return spell(String(value));
  if (isScalar(value)) return JSON.stringify(value)?.replace(UNSEEN, escaped) ?? "absent";
  if (Array.isArray(value)) return `[${value.map((item) => jsonOf(item, spell)).join(", ")}]`;
  const entries = Object.entries(value).map(([key, part]) => `${jsonOf(key)}: ${jsonOf(part, spell)}`);
  return `{${entries.join(", ")}}`;
}

/** @type {(character: string) => string} */
const escaped = (character) =>
  character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** @type {(value: Json | undefined) => string} Text has quotes only where it could be misread without them. */
export const textOf = (value) =>
  typeof value === "string" && !MISLEADING.test(value) && value.search(UNSEEN) < 0 ? value : jsonOf(value);

/** @type {(value: Json | undefined) => value is string} Whether it is several lines, with nothing else unseen. */
export const isLines = (value) =>
  typeof value === "string" && value.trim().includes("\n") && value.replaceAll("\n", "").search(UNSEEN) < 0;

const SEGMENTER = new Intl.Segmenter();

/** @type {(text: string) => string[]} As a reader counts them, so an emoji is one. */
export const lettersOf = (text) =>
  /^[ -~]*$/.test(text) ? text.split("") : Array.from(SEGMENTER.segment(text), ({ segment }) => segment);
