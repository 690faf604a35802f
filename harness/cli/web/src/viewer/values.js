// Draws any JSON value, and marks the parts that differ from the other side or from the step before.

import { h } from "#dom.js";
import { at, isScalar } from "#viewer/skin.js";

/**
 * @typedef {object} Context
 * @property {Skin} skin
 * @property {Json} view
 * @property {Json} other The other side's view.
 * @property {Json} before This side's view one step earlier, or `null`.
 * @property {Set<string>} differing The paths at which misplay found a difference. It alone decides that.
 */

/** @type {(context: Context, path: Path, differs?: boolean) => HTMLElement} */
export function drawValue(context, path, differs = false) {
  const value = at(context.view, path);
  differs ||= context.differing.has(path.join("."));
  if (Array.isArray(value) && value.length > 0 && value.every(isScalar)) {
    return drawList(context, path, value, differs);
  }
  const keys = typeof value === "object" && value ? Object.keys(value) : [];
  if (keys.length > 0) {
    const paths = keys.map((key) => [...path, key]);
    return drawEntries(context, paths, differs);
  }
  const text = isScalar(value) ? textOf(value) : "empty";
  const faint = typeof value === "object" || value === undefined;
  const changed = context.before !== null && !isSame(value, at(context.before, path));
  return marked(faint ? "faint" : "scalar", differs && !isSame(value, at(context.other, path)), changed, text);
}

/** @type {(context: Context, paths: Path[], differs?: boolean) => HTMLElement} Values with their keys. */
export function drawEntries(context, paths, differs = false) {
  const entries = paths.map((path) => {
    const key = path.at(-1) ?? "";
    const piece = context.skin.piece(key);
    const style = piece ? `chip ${piece.style}` : isScalar(at(context.view, path)) ? "entry" : "entry nested";
    const name = h("span", { class: "key" }, key);
    return h("span", { class: style, title: piece?.hint }, name, " ", drawValue(context, path, differs));
  });
  return h("span", { class: "flow" }, entries);
}

/** @type {(context: Context, path: Path, items: Json[], differs: boolean) => HTMLElement} */
function drawList(context, path, items, differs) {
  const [other, before] = [at(context.other, path), at(context.before, path)];
  const odd = differs ? oddOnesOut(items, other) : [];
  const arrived = context.before === null ? [] : missingFrom(items, before);
  /** @type {{ text: string, count: number, differs: boolean, changed: boolean }[]} */
  const stacks = [];
  items.forEach((item, index) => {
    const next = { text: textOf(item), count: 1, differs: odd[index] ?? false, changed: arrived[index] ?? false };
    const last = stacks.at(-1);
    if (last && context.skin.piece(next.text) && isSame({ ...last, count: 1 }, next)) last.count += 1;
    else stacks.push(next);
  });
  const chips = stacks.map(({ text, count, differs, changed }) => {
    const piece = context.skin.piece(text);
    const chip = marked(`chip ${piece?.style ?? ""}`, differs, changed, count > 1 ? `${text} ×${count}` : text);
    if (piece) chip.title = piece.hint;
    return chip;
  });
  return h("span", { class: "flow" }, chips);
}

/** @type {(items: Json[], others: Json | undefined) => boolean[]} What the others lack, or else have elsewhere. */
function oddOnesOut(items, others) {
  const missing = missingFrom(items, others);
  const onlyOrderDiffers = Array.isArray(others) && others.length === items.length && !missing.includes(true);
  return onlyOrderDiffers ? items.map((item, index) => item !== others[index]) : missing;
}

/** @type {(items: Json[], others: Json | undefined) => boolean[]} Each of the others answers for one item. */
function missingFrom(items, others) {
  /** @type {Map<Json, number>} */
  const left = new Map();
  for (const other of Array.isArray(others) ? others : []) left.set(other, (left.get(other) ?? 0) + 1);
  return items.map((item) => {
    const count = left.get(item) ?? 0;
    left.set(item, count - 1);
    return count <= 0;
  });
}

/** @type {(style: string, differs: boolean, changed: boolean, text: string) => HTMLElement} */
const marked = (style, differs, changed, text) =>
  h(differs ? "mark" : "span", { class: changed && !differs ? `${style} changed` : style }, text);

/** @type {(a: Json | undefined, b: Json | undefined) => boolean} */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {(value: Json | undefined) => string} */
function textOf(value) {
  if (value === undefined) return "absent";
  return typeof value === "string" && value !== "" ? value : JSON.stringify(value);
}

/** @type {(skin: Skin, view: Json) => HTMLElement} A value with nothing to compare it with. */
export const drawAlone = (skin, view) => drawValue({ skin, view, other: null, before: null, differing: new Set() }, []);
