// Draws any JSON value, and marks the parts that differ from the other column or from the step before.

import { h } from "#dom.js";
import { drawBoard } from "#viewer/board/draw.js";
import { drawLines } from "#viewer/picture.js";
import { at, isScalar, keysOf } from "#viewer/skin.js";
import { identity, isLines, isSame, jsonOf, kindOf, textOf } from "#viewer/spelling.js";

/**
 * @typedef {object} Context
 * @property {Skin} skin
 * @property {Json} view
 * @property {Json} other The other column's view, or the one that was expected.
 * @property {Json} before This column's view one step earlier, or `null`.
 * @property {(path: Path) => boolean} isMarked Whether misplay found this part to differ. It alone decides that.
 * @property {(path: Path) => boolean} touches Whether either column has a mark on it, within it or around it.
 * @property {boolean} mayDiffer A difference is no fault here.
 * @property {Boards} boardAt
 */
/** @typedef {import("#viewer/board/guess.js").Boards} Boards */

/** @type {Boards} */
const NO_BOARDS = () => undefined;

/** @type {(inner: Path, outer: Path) => boolean} Whether a path is the other, or leads through it. */
const liesWithin = (inner, outer) => outer.every((key, index) => inner[index] === key);

/** @type {(skin: Skin, pair: Omit<Pair, "differences">, before?: Pair, boardAt?: Boards) => Context[]} */
export function contextsOf(skin, { views, marks, expected, may_differ = false }, before, boardAt = NO_BOARDS) {
  const all = marks.flat();
  /** @type {Context["touches"]} */
  const touches = (path) => all.some((mark) => liesWithin(mark, path) || liesWithin(path, mark));
  return views.map((view, side) => {
    const own = new Set(marks[side]?.map((path) => JSON.stringify(path)));
    /** @type {Context["isMarked"]} An item that only the other has is also marked where it is absent. */
    const isMarked = (path) =>
      [path, ...path.map((_, length) => path.slice(0, length))].some((outer) => own.has(JSON.stringify(outer))) ||
      (at(view, path) === undefined && (marks[1 - side] ?? []).some((mark) => liesWithin(path, mark)));
    const other = expected ?? views[1 - side] ?? null;
    const earlier = before?.views[side] ?? null;
    return { skin, view, other, before: earlier, isMarked, touches, mayDiffer: may_differ, boardAt };
  });
}

/** @type {(context: Context, path: Path) => HTMLElement} */
export function drawValue(context, path) {
  const [value, other] = [at(context.view, path), at(context.other, path)];
  const differs = context.isMarked(path);
  const board = typeof value === "string" || !isScalar(value) ? context.boardAt(path) : undefined;
  const drawn = board && drawBoard(context, path, board);
  if (drawn) return drawn;
  // A difference in the last spaces or line breaks would not be seen.
  if (isLines(value) && (!differs || (isLines(other) && value.trimEnd() !== other.trimEnd()))) {
    return drawLines(value, differs && isLines(other) ? other : undefined, context.mayDiffer);
  }
  // Without brackets and quotes, 1 would look like [1], and [] like {}.
  if (differs && value !== undefined && other !== undefined && kindOf(value) !== kindOf(other)) {
    return marked(context, "scalar", true, false, jsonOf(value));
  }
  if (Array.isArray(value) && value.length > 0 && value.every(isScalar)) return drawList(context, path, value);
  const keys = keysOf([value]);
  if (keys.length > 0) {
    const paths = keys.map((key) => [...path, key]);
    return drawEntries(context, paths);
  }
  const text = isScalar(value) ? textOf(value) : "empty";
  const faint = !isScalar(value) || value === null || value === undefined;
  const changed = context.before !== null && !isSame(value, at(context.before, path));
  return marked(context, faint ? "faint" : "scalar", differs, changed, text);
}

/** @type {(context: Context, paths: Path[]) => HTMLElement} Values with their keys. */
export function drawEntries(context, paths) {
  const entries = paths.map((path) => {
    const key = path.at(-1) ?? "";
    const piece = context.skin.piece(key);
    const value = drawValue(context, path);
    const isNested = !isScalar(at(context.view, path)) || value.matches(".board, .picture");
    const style = piece ? `chip ${piece.style}` : isNested ? "entry nested" : "entry";
    const name = h("span", { class: "key" }, key);
    return h("span", { class: style, title: piece?.hint }, name, " ", value);
  });
  return h("span", { class: "flow" }, entries);
}

/** @type {(context: Context, path: Path, items: Json[]) => HTMLElement} */
function drawList(context, path, items) {
  const newcomers = context.skin.anyOrder?.includes(path.at(-1) ?? "") ? missingFrom : outOfPlace;
  const arrived = context.before === null ? [] : newcomers(items, at(context.before, path));
  /** @type {{ text: string, count: number, differs: boolean, changed: boolean }[]} */
  const stacks = [];
  items.forEach((item, index) => {
    const differs = context.isMarked([...path, String(index)]);
    const next = { text: textOf(item), count: 1, differs, changed: arrived[index] ?? false };
    const last = stacks.at(-1);
    if (last && context.skin.piece(next.text) && isSame({ ...last, count: 1 }, next)) last.count += 1;
    else stacks.push(next);
  });
  const chips = stacks.map(({ text, count, differs, changed }) => {
    const piece = context.skin.piece(text);
    const chip = marked(
      context,
      `chip ${piece?.style ?? ""}`,
      differs,
      changed,
      count > 1 ? `${text} ×${count}` : text,
    );
    if (piece) chip.title = piece.hint;
    return chip;
  });
  return h("span", { class: "flow" }, chips);
}

/** @type {(items: Json[], others: Json | undefined) => boolean[]} Places only match in lists of one length. */
function outOfPlace(items, others) {
  const placesMatch = Array.isArray(others) && others.length === items.length;
  return placesMatch ? items.map((item, index) => !isSame(item, others[index])) : missingFrom(items, others);
}

/** @type {(items: Json[], others: Json | undefined) => boolean[]} Each of the others answers for one item. */
function missingFrom(items, others) {
  /** @type {Map<string, number>} */
  const left = new Map();
  for (const other of Array.isArray(others) ? others.map(identity) : []) left.set(other, (left.get(other) ?? 0) + 1);
  return items.map(identity).map((item) => {
    const count = left.get(item) ?? 0;
    left.set(item, count - 1);
    return count <= 0;
  });
}

/** @type {(context: Context, style: string, differs: boolean, changed: boolean, text: string) => HTMLElement} */
function marked({ mayDiffer }, style, differs, changed, text) {
  if (differs && !mayDiffer) return h("mark", { class: style }, text);
  return h("span", { class: [style, differs && "apart", changed && "changed"].filter(Boolean).join(" ") }, text);
}

/** @type {(skin: Skin, view: Json) => HTMLElement} A value with nothing to compare it with. */
export function drawAlone(skin, view) {
  const unmarked = { isMarked: () => false, touches: () => false, mayDiffer: false };
  return drawValue({ skin, view, other: null, before: null, ...unmarked, boardAt: NO_BOARDS }, []);
}
