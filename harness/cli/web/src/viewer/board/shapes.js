// The shapes in which a view may hold a board. Each reads a value as a grid, if it can be read so.

import { isObject, isScalar } from "#viewer/skin.js";
import { lettersOf } from "#viewer/spelling.js";

/**
 * @typedef {object} Cell
 * @property {string} name What a reader calls its square.
 * @property {Json | undefined} value
 * @property {Path} path From the board to the smallest value that holds it. A string holds many cells.
 * @property {boolean} [isText] It is a piece of a string.
 */
/** @typedef {{ rows: string[], columns: string[], cells: Cell[][] }} Grid */
/** @typedef {(value: Json | undefined) => Grid | undefined} Shape */

/** Past this, a square would be too small to read. */
const LONGEST_SIDE = 40;
const FILE_AND_RANK = /^([a-z])(0|[1-9]\d?)$/i;
const TWO_NUMBERS = /^[([]?(-?\d+)(?:, ?|[ :;_])(-?\d+)[)\]]?$/;

/** @type {(first: number, last: number) => number[]} */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** @type {(rows: Omit<Cell, "name">[][]) => Grid | undefined} Counted from 0, as paths are. */
function numbered(rows) {
  const width = rows[0]?.length ?? 0;
  const fits = Math.min(width, rows.length) > 1 && Math.max(width, rows.length) <= LONGEST_SIDE;
  if (!fits || rows.some((row) => row.length !== width)) return undefined;
  return {
    rows: rows.map((_, row) => String(row)),
    columns: range(0, width - 1).map(String),
    cells: rows.map((cells, row) => cells.map((cell, column) => ({ ...cell, name: `${row}.${column}` }))),
  };
}

/** @type {Shape} A cell may be a stack, but not a row, or several boards would pass for one. */
export function listOfLists(value) {
  if (!Array.isArray(value) || !value.every((row) => Array.isArray(row))) return undefined;
  const lengths = new Set(value.flat().map((cell) => (Array.isArray(cell) ? cell.length : 0)));
  if (lengths.size === 1 && Math.min(...lengths) > 2) return undefined;
  return numbered(value.map((cells, row) => cells.map((value, at) => ({ value, path: [String(row), String(at)] }))));
}

/** @type {(value: Json | undefined) => string[] | undefined} */
export function linesOf(value) {
  if (Array.isArray(value)) return value.every((row) => typeof row === "string") ? value : undefined;
  if (typeof value !== "string") return undefined;
  return value.replace(/^\n+|[\r\n]+$/g, "").split(value.includes("\n") ? /\r?\n/ : "/");
}

/** @type {(split: (line: string, all: string[]) => string[]) => Shape} A list of strings, or one with line breaks. */
const rowsOfText = (split) => (value) => {
  const rows = linesOf(value)?.map((line, row, all) =>
    split(line, all).map((text) => ({ value: text, path: isScalar(value) ? [] : [String(row)], isText: true })),
  );
  return rows && numbered(rows);
};

export const rowsOfWords = rowsOfText((line) => {
  const inner = line.replace(/^\s*\||\|\s*$/g, "");
  return /[|,]/.test(inner) ? inner.split(/[|,]/).map((word) => word.trim()) : inner.trim().split(/\s+/);
});

export const rowsOfLetters = rowsOfText(lettersOf);

/** A list of rows whose last spaces were left off. A string of such rows reads well as it is. */
export const raggedRows = rowsOfText((line, all) => {
  const [letters, width] = [lettersOf(line), Math.max(...all.map((row) => lettersOf(row).length))];
  return [...letters, ...Array.from({ length: width - letters.length }, () => " ")];
});

/** @type {(width?: number) => Shape} One list or string, row after row. With no `width`, it must make a square. */
export const flat = (width) => (value) => {
  const isText = typeof value === "string";
  const items = isText && !/[\n/]/.test(value) ? lettersOf(value) : value;
  if (!Array.isArray(items) || items.some((item) => Array.isArray(item) && item.length > 2)) return undefined;
  const side = width ?? Math.sqrt(items.length);
  if (side < 3 || !Number.isInteger(side) || items.length % side !== 0) return undefined;
  const starts = range(0, items.length / side - 1).map((row) => row * side);
  if (starts.length < 2 || Math.max(side, starts.length) > LONGEST_SIDE) return undefined;
  /** @type {(at: number) => Cell} */
  const cell = (at) => ({ name: String(at), value: items[at], path: isText ? [] : [String(at)], isText });
  return {
    rows: starts.map(String),
    columns: range(0, side - 1).map((column) => `+${column}`),
    cells: starts.map((start) => range(start, start + side - 1).map(cell)),
  };
};

/** @type {(keys: string[]) => Shape | undefined} For a table that has some of these keys at any one time. */
export function keyedBySquare(keys) {
  const layout = layoutOf(keys);
  if (!layout || Math.max(layout.rows.length, layout.columns.length) > LONGEST_SIDE) return undefined;
  const { rows, columns, nameOf } = layout;
  const spelt = new Map(keys.map((key) => [plainName(key), key]));
  if (spelt.size < keys.length) return undefined;
  return (value) => {
    if (!isObject(value)) return undefined;
    /** @type {(name: string) => Cell} */
    const cell = (name) => {
      const key = spelt.get(name) ?? name;
      return { name: key, value: value[key], path: [key] };
    };
    return { rows, columns, cells: rows.map((row) => columns.map((column) => cell(nameOf(row, column)))) };
  };
}

/** @type {(key: string) => string} `e4` or `3,4` */
const plainName = (key) => key.replace(TWO_NUMBERS, "$1,$2").toLowerCase();

/** @type {(keys: string[]) => Omit<Grid, "cells"> & { nameOf: (row: string, column: string) => string } | undefined} */
function layoutOf(keys) {
  /** @type {(pattern: RegExp, part: number, read?: (text: string) => number) => number[]} */
  const parts = (pattern, part, read = Number) => keys.map((key) => read(pattern.exec(key)?.[part] ?? ""));
  /** @type {(numbers: number[]) => number[]} At least three. It stops past the limit, since they may be huge. */
  const span = (numbers) => {
    const least = Math.min(...numbers);
    return range(least, Math.min(Math.max(...numbers, least + 2), least + LONGEST_SIDE));
  };
  if (keys.length === 0 || keys.length > LONGEST_SIDE ** 2) return undefined;
  if (keys.every((key) => TWO_NUMBERS.test(key))) {
    // Nothing says whether x or the row comes first, so each heading shows which half of the key it is.
    const rows = span(parts(TWO_NUMBERS, 1)).map((row) => `${row},`);
    const columns = span(parts(TWO_NUMBERS, 2)).map((column) => `,${column}`);
    return { rows, columns, nameOf: (row, column) => row + column.slice(1) };
  }
  if (!keys.every((key) => FILE_AND_RANK.test(key))) return undefined;
  const files = parts(FILE_AND_RANK, 1, (letter) => Number.parseInt(letter, 36));
  const letters = span([10, ...files]).map((file) => file.toString(36));
  const ranks = span([1, ...parts(FILE_AND_RANK, 2)]);
  // Go has no file i, so its 9, 13 or 19 files end one letter later.
  const skipsI = !files.includes(18) && letters.length > 9 && ["j", "n", "t"].includes(letters.at(-1) ?? "");
  const columns = letters.filter((letter) => !skipsI || letter !== "i");
  return { rows: ranks.map(String).reverse(), columns, nameOf: (rank, file) => file + rank };
}
