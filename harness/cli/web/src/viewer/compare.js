// One moment of a run, with its two columns side by side: model and engine, a game and its twin, or two runs of one.

import { h } from "#dom.js";
import { boardsIn } from "#viewer/board/guess.js";
import { drawPicture } from "#viewer/picture.js";
import { isNested, isObject, keysOf } from "#viewer/skin.js";
import { contextsOf, drawEntries, drawValue } from "#viewer/values.js";

/** @typedef {import("#viewer/board/guess.js").Boards} Boards */

/** @type {(frame: Frame, title: string) => Pair | undefined} */
const partOf = (frame, title) => frame.parts?.find(([its]) => its === title)?.[1];

/** @type {(skin: Skin, pairs: (Pair | null | undefined)[]) => Boards} */
export const boardsOf = (skin, pairs) =>
  boardsIn(
    pairs.flatMap((pair) => pair?.views ?? []),
    skin.anyOrder,
  );

/** @type {(skin: Skin, run: Run) => (frame: Frame, before: Frame | undefined) => HTMLElement} Draws its moments. */
export function comparisonOf(skin, { columns, frames, setup }) {
  const hidden = frames.some(({ views }) => views[0] !== null) ? 0 : 1;
  const names = columns.slice(hidden);
  const titles = new Set(frames.flatMap(({ parts = [] }) => parts.map(([title]) => title)));
  const pairsOf = (/** @type {string} */ title) => frames.map((frame) => partOf(frame, title));
  const ofParts = new Map([...titles].map((title) => [title, boardsOf(skin, pairsOf(title))]));
  const [ofViews, ofTheSetup] = [boardsOf(skin, frames), boardsOf(skin, [setup])];

  /** @type {(section: Section, pair: Pair, before?: Pair, boards?: Boards, lacking?: string) => HTMLElement | false} */
  function drawSection({ title, badges, rows }, pair, before, boards, lacking = "none") {
    const contexts = contextsOf(skin, pair, before, boards).slice(hidden);
    const remarks = badges.map((badge) => h("span", { class: "badge" }, badge));
    const heading = h("th", { scope: "rowgroup", colspan: contexts.length + 1 }, title, remarks);
    const drawn = rows.map((row) => drawValues(row, contexts, names, lacking));
    return rows.length > 0 && h("tbody", {}, h("tr", { class: "section" }, heading), drawn);
  }

  /** @type {(title: string, pair: Pair, before?: Pair, boards?: Boards) => HTMLElement | false} */
  const drawPart = (title, pair, before, boards) =>
    drawSection({ title, badges: [], rows: rowsOf(pair, boards) }, pair, before, boards);

  return (frame, before) => {
    const { pictures, parts = [] } = frame;
    const drawn = pictures && names.map((_, index) => drawPicture(pictures, hidden + index, frame));
    const sections = skin.sections(frame, frames, (path) => ofViews(path) !== undefined);
    const headings = names.map((name) => h("th", { scope: "col" }, name));
    return h(
      "table",
      { class: "compare" },
      h("thead", {}, h("tr", {}, h("td"), headings)),
      drawn && h("tbody", {}, drawRow("picture", drawn, names, false)),
      parts.map(([title, pair]) => drawPart(title, pair, before && partOf(before, title), ofParts.get(title))),
      sections.map((section) => drawSection(section, frame, before, ofViews, "no view")),
      setup && drawPart("Setup", setup, undefined, ofTheSetup),
    );
  };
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

/** @type {(pair: Pair, boards?: Boards) => Section["rows"]} A row for each key, or one for the whole. */
function rowsOf({ views }, boards) {
  const hasRows = views.every((view) => view === null || isObject(view) || isNested(view)) && !boards?.([]);
  const keys = hasRows ? keysOf(views) : [];
  return keys.length > 0 ? keys.map((key) => ({ label: key, paths: [[key]] })) : [{ label: "all", paths: [[]] }];
}

/**
 * @param {Section["rows"][number]} row
 * @param {import("#viewer/values.js").Context[]} contexts
 * @param {string[]} names Of the columns.
 * @param {string} lacking What a column says that has no value at all.
 */
function drawValues({ label, paths }, contexts, names, lacking) {
  const [path, ...more] = paths;
  const values = contexts.map((context) => {
    if (context.view === null) return h("span", { class: "faint" }, lacking);
    return path && more.length === 0 ? drawValue(context, path) : drawEntries(context, paths);
  });
  const differs = contexts.some(({ mayDiffer, touches }) => !mayDiffer && paths.some(touches));
  return drawRow(label, values, names, differs);
}

/** @type {(label: string, values: HTMLElement[], names: string[], differs: boolean) => HTMLElement} */
function drawRow(label, values, names, differs) {
  const sign = differs && h("span", { class: "sign", role: "img", "aria-label": "differs" }, "≠");
  const heading = h("th", { scope: "row" }, label, sign);
  const isWide = values.some((value) => value.matches(".board, .picture") || value.querySelector(".board, .picture"));
  const style = [differs && "differs", isWide && "wide"].filter(Boolean).join(" ");
  const cells = values.map((value, index) => h("td", { "data-column": isWide && names[index] }, value));
  return h("tr", { class: style || undefined }, heading, cells);
}
