// Draws any JSON value, and marks the parts that differ from the other column or from the step before.

import { h } from "#dom.js";
import { Numeral } from "#shell.js";
import { at, isScalar, keysOf } from "#viewer/skin.js";

/**
 * @typedef {object} Context
 * @property {Skin} skin
 * @property {Json} view
 * @property {Json} other The other column's view.
 * @property {Json} before This column's view one step earlier, or `null`.
 * @property {(path: Path) => boolean} isMarked Whether misplay found this part to differ. It alone decides that.
 * @property {boolean} mayDiffer A difference is no fault here.
 */

/** Text that would pass for a number, for another value, or for other text. */
const MISLEADING = /^(-?\d[\d.eE+-]*|true|false|null|empty|absent|["[{].*|)$|^ | $| {2}/s;
/** Characters that are not seen, or pass for a space. A joiner is part of many an emoji. */
const UNSEEN = /(?![ \u200d])[\p{Cc}\p{Cf}\p{Z}]/gu;

/** @type {(inner: Path, outer: Path) => boolean} Whether a path is the other, or leads through it. */
export const liesWithin = (inner, outer) => outer.every((key, index) => inner[index] === key);

/** @type {(skin: Skin, pair: Pick<Pair, "views" | "marks" | "may_differ">, before?: Pair) => Context[]} */
export function contextsOf(skin, { views, marks, may_differ = false }, before) {
  return views.map((view, side) => {
    const own = new Set(marks[side]?.map((path) => JSON.stringify(path)));
    /** @type {Context["isMarked"]} An item that only the other has is also marked where it is absent. */
    const isMarked = (path) =>
      [path, ...path.map((_, length) => path.slice(0, length))].some((outer) => own.has(JSON.stringify(outer))) ||
      (at(view, path) === undefined && (marks[1 - side] ?? []).some((mark) => liesWithin(path, mark)));
    const other = views[1 - side] ?? null;
    return { skin, view, other, before: before?.views[side] ?? null, isMarked, mayDiffer: may_differ };
  });
}

/** @type {(context: Context, path: Path) => HTMLElement} */
export function drawValue(context, path) {
  const [value, other] = [at(context.view, path), at(context.other, path)];
  const differs = context.isMarked(path);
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
    const style = piece ? `chip ${piece.style}` : isScalar(at(context.view, path)) ? "entry" : "entry nested";
    const name = h("span", { class: "key" }, key);
    return h("span", { class: style, title: piece?.hint }, name, " ", drawValue(context, path));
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

/** @type {(value: Json) => string} */
function kindOf(value) {
  if (value === null) return "null";
  return Array.isArray(value) ? "list" : value instanceof Numeral ? "number" : typeof value;
}

/** @type {(a: Json | undefined, b: Json | undefined) => boolean} */
const isSame = (a, b) => identity(a) === identity(b);

/** @type {(value: Json | undefined) => string} The same text for equal values, such as 1 and 1.0. */
const identity = (value) =>
  jsonOf(value, (text) => (/[.eE]/.test(text) && Number.isInteger(Number(text)) ? String(BigInt(Number(text))) : text));

/** @type {(value: Json | undefined, spell?: (number: string) => string) => string} Numbers stay as written. */
function jsonOf(value, spell = String) {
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

/** @type {(skin: Skin, view: Json) => HTMLElement} A value with nothing to compare it with. */
export const drawAlone = (skin, view) =>
  drawValue({ skin, view, other: null, before: null, isMarked: () => false, mayDiffer: false }, []);
