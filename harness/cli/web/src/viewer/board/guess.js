// Decides which parts of a view are boards. Two hands of five cards have a board's shape too, so it also goes by the
// key, by what the cells hold, and by whether the shape lasts through the case.

import { facesOf, isEmpty } from "#viewer/board/cells.js";
import {
  flat,
  keyedBySquare,
  linesOf,
  listOfLists,
  raggedRows,
  rowsOfLetters,
  rowsOfWords,
} from "#viewer/board/shapes.js";
import { at, isObject, isScalar, keysOf } from "#viewer/skin.js";
import { identity, lettersOf, textOf } from "#viewer/spelling.js";

/** @typedef {import("#viewer/board/shapes.js").Grid} Grid */
/** @typedef {import("#viewer/board/shapes.js").Shape} Shape */
/** @typedef {{ read: Shape, faceOf: ReturnType<typeof facesOf> }} Board */
/** @typedef {(path: Path) => Board | undefined} Boards */
/** @typedef {"board" | "boards" | "pieces" | "unknown" | "other"} Hint What a value's keys say that it is. */

/** @type {(words: string) => RegExp} */
const anyOf = (words) => new RegExp(`^(${words.trim().split(/\s+/).join("|")})(e?s)?$`);
const BOARD = anyOf("(chess|game|play)?board grid square cell (play|mine)?field goban maze map terrain");
const PIECES = anyOf("piece stone unit pawn tile");
/** Each has a part for a seat, which may well be a board. */
const SEATS = anyOf("player seat team side");
const OTHER = anyOf(`hand card deck discard pile stack rack bag trick meld supply market log history move plays
  event message name die dice roll score point count bid edge road link`);
const WIDTH = /^(board_?|n(um)?_?)?(width|cols|columns|w)$/i;
/** So many moments of a long case are looked at. */
const MOST_SAMPLES = 100;
/** Nearly every board has a moment at which this share of it is empty. */
const EMPTY_SHARE = 0.2;
const FEW_KINDS = 6;

/** @type {(views: Json[], anyOrder?: string[]) => Boards} `views` are those of all moments, so a board stays one. */
export function boardsIn(views, anyOrder = []) {
  /** @type {Map<string, Board | undefined>} */
  const known = new Map();
  return (path) => {
    const name = JSON.stringify(path);
    if (!known.has(name)) known.set(name, anyOrder.includes(path.at(-1) ?? "") ? undefined : guess(views, path));
    return known.get(name);
  };
}

/** @type {(views: Json[], path: Path) => Board | undefined} */
function guess(views, path) {
  const hint = hintOf(path);
  if (hint === "other") return undefined;
  const values = views.map((view) => at(view, path)).filter((value) => value !== undefined && value !== null);
  const stride = Math.ceil(values.length / MOST_SAMPLES);
  const samples = values.filter((_, index) => index % stride === 0 || index === values.length - 1);
  const outer = at(views.findLast(Boolean), path.slice(0, -1));
  for (const [read, fits] of candidates(values, hint, path, outer)) {
    const moments = samples.map((value) => ({ value, grid: read(value) }));
    const grids = moments.flatMap(({ grid }) => grid ?? []);
    // The fault may be that one of them has another shape.
    if (grids.length === 0 || grids.length < samples.length - 1 || !isSteady(grids, hint)) continue;
    if (moments.some(({ grid, value }) => grid && fits(grid, value))) return { read, faceOf: facesOf(grids) };
  }
  return undefined;
}

/** @typedef {(grid: Grid, value: Json) => boolean} Test Whether one moment looks like a board. */

/** @type {(values: Json[], hint: Hint, path: Path, outer: Json | undefined) => [Shape, Test][]} */
function candidates(values, hint, path, outer) {
  const isNamed = namesABoard(hint);
  if (values.every(isObject)) {
    const keys = keysOf(values);
    const read = keyedBySquare(keys);
    return read && (hint !== "unknown" || areSquares(keys, values)) ? [[read, () => true]] : [];
  }
  /** @type {Test} */
  const asText = (grid, value) =>
    isLarge(grid) && grid.rows.length < 3 * grid.columns.length && !isWordy(value) && (isNamed || isSparse(grid));
  /** @type {Test} */
  const asLists = (grid) => isNamed || (isLarge(grid) && (hint === "pieces" || isSparse(grid) || hasFewKinds(grid)));
  /** @type {Test} */
  const asFlat = (grid, value) => {
    if (isNamed) return !isScalar(value) || repeats(grid);
    const hasFlags = grid.cells.flat().some(({ value }) => typeof value === "boolean");
    const isAName = typeof value === "string" && (isWordy(value) || /^\w+$/.test(value));
    const kinds = kindsIn(grid);
    return isSparse(grid) && kinds > 1 && (kinds <= 3 || grid.rows.length > 3) && !hasFlags && !isAName;
  };
  const width = Object.entries(isObject(outer) ? outer : {}).find(([key]) => WIDTH.test(key))?.[1];
  // An item of a board that has no shape of these is a row of it, whatever its length.
  const isARow = isIndex(path.at(-1) ?? "") && hint !== "boards";
  /** @type {([Shape, Test] | false)[]} */
  const all = [
    [listOfLists, asLists],
    [rowsOfWords, (grid, value) => asText(grid, value) || (isNamed && isLarge(grid) && isSparse(grid))],
    [rowsOfLetters, (grid, value) => asText(grid, value) && repeats(grid)],
    isNamed && values.every(Array.isArray) && [raggedRows, (grid, value) => asText(grid, value) && repeats(grid)],
    !isARow && typeof width === "number" && [flat(width), asFlat],
    !isARow && [flat(), asFlat],
  ];
  return all.filter((candidate) => candidate !== false);
}

/** @type {(keys: string[], tables: JsonObject[]) => boolean} Not seats as `p1`, cards as `s7`, or counts of a `d6`. */
function areSquares(keys, tables) {
  const files = new Set(keys.flatMap((key) => /^[a-z]/.exec(key.toLowerCase()) ?? []));
  if (files.size === 0) return true;
  const areSuits = files.has("s") && [...files].every((file) => "shdc".includes(file));
  const areDice = files.size === 1 && files.has("d") && tables.flatMap(Object.values).every(Number.isInteger);
  return [...files].some((file) => file <= "h") && !areSuits && !areDice;
}

/** @type {(hint: Hint) => boolean} */
const namesABoard = (hint) => hint === "board" || hint === "boards";

/** @type {(key: string) => boolean} */
const isIndex = (key) => /^\d+$/.test(key);

/** @type {(path: Path) => Hint} The nearest key decides. One further out can only rule a board out, as `hands` does. */
function hintOf(path) {
  const keys = path.filter((key) => !isIndex(key)).map((key) => key.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase());
  const [own = [], outer = []] = keys.map((key) => key.split(/[^a-z]+/)).reverse();
  /** @type {(pattern: RegExp, words?: string[]) => boolean} */
  const has = (pattern, words = own) => words.some((word) => pattern.test(word));
  const last = own.slice(-1);
  // The last word says what it is, as in `card_grid`.
  if (has(SEATS, last) || has(/^score$/) || (has(OTHER) && !has(/^(board|grid)s?$/, last))) return "other";
  if (has(BOARD)) return has(/(board|grid|field|map)s$/) ? "boards" : "board";
  if (has(/(board|grid)s$/, outer)) return "boards";
  if (has(OTHER, outer)) return "other";
  return has(PIECES) ? "pieces" : "unknown";
}

/** @type {(grids: Grid[], hint: Hint) => boolean} Hands and logs grow and shrink. Few boards do. */
function isSteady(grids, hint) {
  const sizes = grids.map(({ rows, columns }) => `${rows.length} ${columns.length}`);
  return sizes.filter((size) => size !== sizes[0]).length <= 1 || (namesABoard(hint) && grids.every(isLarge));
}

/** @type {(grid: Grid) => boolean} */
const isLarge = ({ rows, columns }) => Math.min(rows.length, columns.length) >= 3;

/** @type {(grid: Grid) => number} */
const kindsIn = ({ cells }) => new Set(cells.flat().map(({ value }) => identity(value))).size;

/** @type {(grid: Grid) => boolean} The cards of a hand are mostly all different. */
const repeats = (grid) => kindsIn(grid) <= grid.cells.flat().length / 2;

/** @type {(grid: Grid) => boolean} Some games write an empty square as -1. */
function isSparse(grid) {
  const values = grid.cells.flat().map(({ value }) => value);
  // Among letters, as in `p01`, a 0 is only a digit.
  const hasLetters = values.some((value) => typeof value === "string" && /\p{L}/u.test(value));
  const empty = values.filter((value) => (isEmpty(value) || value === -1) && !(hasLetters && value === "0"));
  return repeats(grid) && empty.length >= EMPTY_SHARE * values.length;
}

/** @type {(grid: Grid) => boolean} Of signs or of records, and not of names. */
function hasFewKinds(grid) {
  const cells = grid.cells.flat();
  const isASign = (/** @type {Json | undefined} */ value) => !isScalar(value) || lettersOf(textOf(value)).length <= 2;
  return kindsIn(grid) <= Math.min(FEW_KINDS, cells.length / 3) && cells.every(({ value }) => isASign(value));
}

/** @type {(value: Json) => boolean} Whether most of its lines hold a word, as those of a log do. */
function isWordy(value) {
  const lines = linesOf(value) ?? [];
  const isAWord = (/** @type {string} */ run) => /[aeiou]/i.test(run) && new Set(run.toLowerCase()).size >= 3;
  return lines.filter((line) => line.match(/\p{L}+/gu)?.some(isAWord)).length > lines.length / 2;
}
