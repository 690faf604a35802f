// One moment of a run, with its two columns side by side: model and engine, a game and its twin, or two runs of one.

import { h } from "#dom.js";
import { isNested, isObject, keysOf } from "#viewer/skin.js";
import { contextsOf, drawEntries, drawValue, liesWithin } from "#viewer/values.js";

/** @type {(skin: Skin, run: Run, frame: Frame, before: Frame | undefined) => HTMLElement} */
export function drawComparison(skin, { columns, frames, setup }, frame, before) {
  const hidden = frames.some(({ views }) => views[0] !== null) ? 0 : 1;

  /** @type {(section: Section, pair: Pair, before: Pair | undefined, lacking?: string) => HTMLElement | false} */
  function drawSection({ title, badges, rows }, pair, before, lacking = "none") {
    const contexts = contextsOf(skin, pair, before).slice(hidden);
    const remarks = badges.map((badge) => h("span", { class: "badge" }, badge));
    const heading = h("th", { scope: "rowgroup", colspan: contexts.length + 1 }, title, remarks);
    const drawn = rows.map((row) => drawRow(row, pair, contexts, lacking));
    return rows.length > 0 && h("tbody", {}, h("tr", { class: "section" }, heading), drawn);
  }

  const parts = (frame.parts ?? []).map(([title, pair]) => {
    const earlier = before?.parts?.find(([its]) => its === title)?.[1];
    return drawSection({ title, badges: [], rows: rowsOf(pair) }, pair, earlier);
  });
  const position = skin.sections(frame, frames).map((section) => drawSection(section, frame, before, "no view"));
  const headings = columns.slice(hidden).map((name) => h("th", { scope: "col" }, name));
  return h(
    "table",
    { class: "compare" },
    h("thead", {}, h("tr", {}, h("td"), headings)),
    parts,
    position,
    setup && drawSection({ title: "Setup", badges: [], rows: rowsOf(setup) }, setup, undefined),
  );
}

/** @type {(run: Run) => HTMLElement} What the marks of this run mean. */
export function drawLegend({ frames, setup }) {
  const pairs = [...frames, ...frames.flatMap((frame) => frame.parts?.map(([, pair]) => pair) ?? []), setup];
  const marked = pairs.filter((pair) => pair?.marks.flat().length);
  return h(
    "p",
    { class: "legend" },
    h("span", { class: "changed" }, "changed"),
    marked.some((pair) => pair?.may_differ) && h("span", { class: "apart" }, "may differ"),
    marked.some((pair) => !pair?.may_differ) && h("mark", {}, "differs"),
  );
}

/** @type {(pair: Pair) => Section["rows"]} A row for each key, or one for the whole. */
function rowsOf({ views }) {
  const keys = views.every((view) => view === null || isObject(view) || isNested(view)) ? keysOf(views) : [];
  return keys.length > 0 ? keys.map((key) => ({ label: key, paths: [[key]] })) : [{ label: "all", paths: [[]] }];
}

/**
 * @param {Section["rows"][number]} row
 * @param {Pair} pair
 * @param {import("#viewer/values.js").Context[]} contexts
 * @param {string} lacking What a column says that has no value at all.
 */
function drawRow({ label, paths }, { marks, may_differ }, contexts, lacking) {
  const [path, ...more] = paths;
  const cells = contexts.map((context) => {
    if (context.view === null) return h("td", { class: "faint" }, lacking);
    return h("td", {}, path && more.length === 0 ? drawValue(context, path) : drawEntries(context, paths));
  });
  const touches = (/** @type {Path} */ mark) => paths.some((path) => liesWithin(mark, path) || liesWithin(path, mark));
  const differs = !may_differ && marks.flat().some(touches);
  const sign = differs && h("span", { class: "sign", role: "img", "aria-label": "differs" }, "≠");
  return h("tr", { class: differs && "differs" }, h("th", { scope: "row" }, label, sign), cells);
}
