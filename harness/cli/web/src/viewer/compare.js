// One moment of a case, with model and engine side by side.

import { h } from "#dom.js";
import { drawEntries, drawValue, liesWithin } from "#viewer/values.js";

/** @type {(skin: Skin, frames: Frame[], frame: Frame, before: Frame | undefined) => HTMLElement} */
export function drawComparison(skin, frames, frame, before) {
  const hasModel = frames.some(({ model }) => model !== null);
  const differing = new Set(frame.differences.map(({ path }) => path));
  const sides = [
    { name: "Model", view: frame.model, other: frame.engine, before: before?.model ?? null },
    { name: "Engine", view: frame.engine, other: frame.model, before: before?.engine ?? null },
  ].slice(hasModel ? 0 : 1);

  /** @type {(row: Section["rows"][number]) => HTMLElement} */
  function drawRow({ label, paths }) {
    const cells = sides.map((side) => {
      const [context, [path, ...more]] = [{ skin, differing, ...side }, paths];
      if (side.view === null) return h("td", { class: "faint" }, "no view");
      return h("td", {}, path && more.length === 0 ? drawValue(context, path) : drawEntries(context, paths));
    });
    // Where two lists differ in length, the rows of their equal items stay unmarked.
    const differs =
      cells.some((cell) => cell.querySelector("mark")) ||
      paths.some((path) => [...differing].some((inner) => liesWithin(inner, path.join("."))));
    const sign = differs && h("span", { class: "sign", role: "img", "aria-label": "differs" }, "≠");
    return h("tr", { class: differs && "differs" }, h("th", { scope: "row" }, label, sign), cells);
  }

  /** @type {(section: Section) => HTMLElement} */
  function drawSection({ title, badges, rows }) {
    const remarks = badges.map((badge) => h("span", { class: "badge" }, badge));
    const heading = h("th", { scope: "rowgroup", colspan: sides.length + 1 }, title, remarks);
    return h("tbody", {}, h("tr", { class: "section" }, heading), rows.map(drawRow));
  }

  const headings = sides.map(({ name }) => h("th", { scope: "col" }, name));
  const sections = skin.sections(frame, frames).filter(({ rows }) => rows.length > 0);
  return h("table", { class: "compare" }, h("thead", {}, h("tr", {}, h("td"), headings)), sections.map(drawSection));
}
