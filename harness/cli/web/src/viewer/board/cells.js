// What a square shows of the value that it holds.

import { isObject, isScalar } from "#viewer/skin.js";
import { lettersOf, textOf } from "#viewer/spelling.js";

/** @typedef {import("#viewer/board/shapes.js").Cell} Cell */
/**
 * @typedef {object} Face
 * @property {string} text What fits in the square.
 * @property {string} label In full.
 * @property {"vacant" | "piece" | "dark" | "light"} style The last two are for a game with two kinds of piece.
 */

const FILLER = /^(|[·+~□⬜0]|\.+|-+|_+|empty|none)$/i;
/** These only repeat where the square is. */
const COORDINATES = /^(x|y|row|col|column|square|pos|position)$/;
/** So many letters fit across a board, on a phone too. */
const LETTERS_ACROSS = 36;
const NEVER_SHORTENED = 3;

/** @type {(value: Json | undefined) => boolean} */
export const isEmpty = (value) => FILLER.test(labelOf(value));

/** @type {(value: Json | undefined) => string} A record by its values, and its flags by their keys. */
function labelOf(value) {
  if (value === undefined || value === null || value === false) return "";
  if (value === true) return "●";
  if (isScalar(value)) return typeof value === "string" ? value.trim() : textOf(value);
  const entries = Object.entries(value).filter(([key]) => !COORDINATES.test(key));
  const words = entries.map(([key, part]) => (part === true && isObject(value) ? key : labelOf(part)));
  return words.filter(Boolean).join(" ");
}

/** @type {(grids: import("#viewer/board/shapes.js").Grid[]) => (cell: Cell) => Face} The same in all those moments. */
export function facesOf(grids) {
  const all = new Set(grids.flatMap(({ cells }) => cells.flat().map(({ value }) => labelOf(value))));
  const pieces = [...all].filter((label) => !FILLER.test(label)).sort();
  const room = Math.max(NEVER_SHORTENED, LETTERS_ACROSS / (grids[0]?.columns.length ?? 1));
  const fits = (/** @type {string} */ label) => lettersOf(label).length <= room || !Number.isNaN(Number(label));
  const allFit = pieces.every(fits);
  /** @type {Map<string, string>} */
  const short = new Map();
  const taken = new Set(pieces);

  /** @param {string} label */
  function shortened(label) {
    const isShort = lettersOf(label).length <= NEVER_SHORTENED || !Number.isNaN(Number(label));
    if (isShort || (allFit && fits(label))) return label;
    const text = short.get(label) ?? abbreviation(label, taken);
    short.set(label, text);
    taken.add(text);
    return text;
  }

  pieces.forEach(shortened);
  const areStones = pieces.length <= 2 && pieces.every((label) => lettersOf(shortened(label)).length <= 2);
  const dark = pieces.find((label) => !/^[wo]/i.test(label));
  return ({ value }) => {
    const label = labelOf(value);
    if (FILLER.test(label)) return { text: label.length > 2 ? "" : label, label, style: "vacant" };
    return { text: shortened(label), label, style: areStones ? (label === dark ? "dark" : "light") : "piece" };
  };
}

/** @type {(label: string, taken: Set<string>) => string} Initials, with one more letter or a number if need be. */
function abbreviation(label, taken) {
  const words = label
    .split(/[\s_-]+/)
    .filter(Boolean)
    .map(lettersOf);
  const initials = words.length > 1 ? words.map((word) => word[0]) : words.flat();
  const start = initials.slice(0, words.length > 2 ? 3 : 2).join("");
  const more = words.length > 2 ? [] : (words.at(-1) ?? []).slice(words.length > 1 ? 1 : 2);
  let text = [start, ...more.map((letter) => start + letter)].find((text) => !taken.has(text));
  for (let number = 2; text === undefined || taken.has(text); number += 1) text = `${start}${number}`;
  return text;
}
