// The table of a run, cut into the same sections as in the terminal. The server's list of columns decides all of it.

import { fill, h, panel } from "#dom.js";

/** @typedef {Column & { at: number }} Placed */

/** @type {Partial<Record<string, [title: string, hint: string]>>} */
const HEADINGS = {
  outcome: ["Outcomes", "Low and high bound a 95% interval. Tick the rows to plot."],
  counter: ["Counters", "Per game, with the 10th and 90th percentiles."],
  difference: ["Differences", "Against the first rule set, on the same seeds, with 95% margins."],
};

/** Draws some rows once, and from then on only changes their text, so that focus and scrolling stay put. */
export class Tables {
  /** @type {((rows: Row[]) => void)[]} */
  #updates = [];
  #addressOfGame;
  /** @type {Map<string, HTMLElement>} By section. */
  panels = new Map();

  /**
   * @param {Column[]} columns
   * @param {number[]} shown The rows to draw.
   * @param {(row: number) => HTMLElement} drawPicker
   * @param {(row: number, game: number) => string} addressOfGame
   */
  constructor(columns, shown, drawPicker, addressOfGame) {
    this.#addressOfGame = addressOfGame;
    const sections = Map.groupBy(
      columns.map((column, at) => ({ ...column, at })),
      (column) => column.section,
    );
    const labels = sections.get("label") ?? [];
    sections.delete("label");
    for (const [section, own] of sections) {
      const [title, hint] = HEADINGS[section] ?? [section, ""];
      const isFirst = this.panels.size === 0;
      const rows = shown.map((row) => {
        const watch = isFirst && h("td", {}, this.#linkToGame(row, 0, "watch"));
        const line = h("tr", {}, isFirst && h("td", {}, drawPicker(row)), this.#cells(row, [...labels, ...own]), watch);
        // As in the terminal, the first rule set has no row among the differences.
        const isBlank = (/** @type {Row[]} */ rows) => own.every(({ at }) => rows[row]?.cells[at] === null);
        if (!isFirst) this.#updates.push((rows) => (line.hidden = isBlank(rows)));
        return line;
      });
      const table = h("table", { class: "results" }, drawHead([...labels, ...own], isFirst), h("tbody", {}, rows));
      const scroller = h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": title }, table);
      this.panels.set(section, panel(title, h("p", { class: "hint" }, hint), scroller));
    }
  }

  /** @param {Row[]} rows */
  update(rows) {
    for (const update of this.#updates) update(rows);
  }

  /** @type {(row: number, columns: Placed[]) => HTMLElement[]} */
  #cells(row, columns) {
    return columns.map(({ key, section, group, at }, index) => {
      const style = columns[index - 1]?.group === group ? undefined : "opens";
      const cell = h(section === "label" ? "th" : "td", { class: style, "data-key": key });
      if (section === "label") cell.scope = "row";
      this.#updates.push((rows) => {
        const [text, stuck] = [rows[row]?.cells[at] ?? "-", rows[row]?.first_stuck ?? null];
        if (cell.textContent === text) return;
        fill(cell, key === "first_stuck" && stuck !== null ? this.#linkToGame(row, stuck, text) : text);
      });
      return cell;
    });
  }

  /** @type {(row: number, game: number, text: string) => HTMLElement} */
  #linkToGame(row, game, text) {
    const title = `Open game ${game} in the case viewer, in a new tab`;
    return h("a", { href: this.#addressOfGame(row, game), target: "_blank", title }, text);
  }
}

/** @type {(columns: Placed[], hasControls: boolean) => HTMLElement} */
function drawHead(columns, hasControls) {
  const groups = [...Map.groupBy(columns, ({ section, group }) => `${section} ${group}`).values()];
  const headings = groups.map((members) => {
    const style = members[0]?.section === "label" ? "opens text" : "opens";
    return h("th", { scope: "col", colspan: members.length, class: style }, members[0]?.group);
  });
  const labels = groups.flatMap((members) =>
    members.map(({ label }, index) => h(label ? "th" : "td", { class: index === 0 && "opens" }, label)),
  );
  const gap = () => hasControls && h("td");
  return h("thead", {}, h("tr", {}, gap(), headings, gap()), h("tr", {}, gap(), labels, gap()));
}
