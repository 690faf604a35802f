// Draws a board, with its coordinates, and marks the squares that differ.

import { h } from "#dom.js";
import { at } from "#viewer/skin.js";
import { isSame, jsonOf, lettersOf, textOf } from "#viewer/spelling.js";

/** @typedef {import("#viewer/board/shapes.js").Cell} Cell */
/** @typedef {import("#viewer/board/shapes.js").Grid} Grid */
/** @typedef {import("#viewer/board/guess.js").Board} Board */

/** @type {(a: Grid, b: Grid | undefined) => b is Grid} */
const haveOneSize = (a, b) => a.rows.length === b?.rows.length && a.columns.length === b.columns.length;

/** @type {(board: Board, ours: Json, theirs: Json) => [Cell, Cell][]} */
export function differingSquares({ read }, ours, theirs) {
  const [grid, other] = [read(ours), read(theirs)];
  if (!grid || !haveOneSize(grid, other)) return [];
  const others = other.cells.flat();
  return grid.cells.flat().flatMap((cell, index) => {
    const its = others[index];
    return its && !isSame(cell.value, its.value) ? [/** @type {[Cell, Cell]} */ ([cell, its])] : [];
  });
}

/**
 * Gives nothing where a board would hide the difference, as when that is only in the spaces between its squares.
 * @param {import("#viewer/values.js").Context} context
 * @param {Path} path
 * @param {Board} board
 */
export function drawBoard(context, path, board) {
  const [own = null, other = null, earlier = null] = [context.view, context.other, context.before].map((view) =>
    at(view, path),
  );
  const grid = board.read(own);
  if (!grid) return undefined;
  const marked = differingSquares(board, own, other).filter(([cell]) => context.touches([...path, ...cell.path]));
  const opposite = new Map(marked.map(([cell, its]) => [cell.name, its]));
  const changed = new Set(differingSquares(board, own, earlier).map(([cell]) => cell.name));
  if (context.touches(path) && marked.length === 0) return undefined;
  /** @type {Map<string, string>} */
  const legend = new Map();
  let letters = 1;

  /** @param {Cell} cell */
  function drawSquare(cell) {
    const [{ text, label, style }, its] = [board.faceOf(cell), opposite.get(cell.name)];
    const isSpeltOut = its !== undefined && board.faceOf(its).text === text && style === "vacant";
    if (text !== label && style !== "vacant") legend.set(text, label);
    letters = Math.max(letters, lettersOf(text).length);
    const classes = ["square", style, its && context.mayDiffer && "apart", changed.has(cell.name) && "changed"];
    return h(
      its && !context.mayDiffer ? "mark" : "span",
      { class: classes.filter(Boolean).join(" "), role: "cell", title: `${cell.name}: ${jsonOf(cell.value)}` },
      h("span", {}, isSpeltOut ? textOf(cell.value) : text),
    );
  }

  /** @type {(role: string, text: string) => HTMLElement} */
  const heading = (role, text) => h("span", { class: "coordinate", role }, text);
  const rows = [
    [h("span", { role: "cell" }), ...grid.columns.map((name) => heading("columnheader", name))],
    ...grid.cells.map((cells, row) => [heading("rowheader", grid.rows[row] ?? ""), ...cells.map(drawSquare)]),
  ];
  const meanings = [...legend].sort().map(([text, label]) => h("span", {}, h("b", {}, text), ` ${label}`));
  const element = h(
    "div",
    { class: "board" },
    h(
      "div",
      { role: "table", "aria-label": `The board ${path.join(".")}`.trim() },
      rows.map((row) => h("div", { role: "row" }, row)),
    ),
    meanings.length > 0 && h("p", { class: "flow" }, meanings),
  );
  element.style.setProperty("--columns", String(grid.columns.length));
  element.style.setProperty("--letters", String(letters));
  return element;
}
