// The table of a run, cut into the same sections as in the terminal. The server's list of columns decides all of it.

import { fill, h, panel } from "#dom.js";

/** @typedef {Column & { at: number }} Placed */

const MOST_COLUMNS = 12;
const MOST_GROUPS = 5;

/** @type {(baseline: string) => Partial<Record<string, [title: string, hint: string]>>} */
const headings = (baseline) => ({
  outcome: ["Outcomes", "Low and high bound a 95% interval. Tick the rows to plot."],
  counter: ["Counters", "Per game, with the 10th and 90th percentiles."],
  difference: ["Differences", `Against the baseline, “${baseline}”, on the same seeds, with 95% margins.`],
});

/** Draws some rows once, and from then on only changes their text, so that focus and scrolling stay put. */
export class Tables {
  /** @type {((rows: Row[]) => void)[]} */
  #updates = [];
  #addressOfGame;
  /** @type {Map<string, HTMLElement>} By section. */
  panels = new Map();

  /**
   * @param {Progress} progress
   * @param {number[]} shown The rows to draw.
   * @param {(row: number) => HTMLElement} drawPicker
   * @param {(row: number, game: number) => string} addressOfGame
   */
  constructor({ columns, rows: [first], legend }, shown, drawPicker, addressOfGame) {
    this.#addressOfGame = addressOfGame;
    const sections = Map.groupBy(
      columns.map((column, at) => ({ ...column, at })),
      (column) => column.section,
    );
    const labels = sections.get("label") ?? [];
    sections.delete("label");
    for (const [section, own] of sections) {
      const [title, hint] = headings(first?.cells[0] ?? "")[section] ?? [section, ""];
      const isFirst = this.panels.size === 0;
      const tables = cutBetweenGroups(own).map((part, index) => {
        const hasControls = isFirst && index === 0;
        const rows = shown.map((row) => {
          const picker = hasControls && h("td", {}, drawPicker(row));
          const watch = hasControls && h("td", {}, this.#linkToGame(row, 0, "watch"));
          const line = h("tr", {}, picker, this.#cells(row, [...labels, ...part]), watch);
          // As in the terminal, the first rule set has no row among the differences.
          this.#updates.push((rows) => (line.hidden = own.every(({ at }) => rows[row]?.cells[at] === null)));
          return line;
        });
        const head = drawHead([...labels, ...part], hasControls);
        const table = h("table", { class: "results" }, head, h("tbody", {}, rows));
        return h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": title }, table);
      });
      const names = isFirst ? legend.map((line) => h("p", { class: "hint" }, line)) : [];
      this.panels.set(section, panel(title, h("p", { class: "hint" }, hint), tables, names));
    }
  }

  /** @param {Row[]} rows */
  update(rows) {
    for (const update of this.#updates) update(rows);
  }

  /** @type {(row: number, columns: Placed[]) => HTMLElement[]} */
  #cells(row, columns) {
    return columns.map(({ key, section, group, at }, index) => {
      const style = section !== "label" && columns[index - 1]?.group !== group && "opens";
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

/** @type {(columns: Placed[]) => Placed[][]} */
const groupsOf = (columns) => [...Map.groupBy(columns, ({ section, group }) => `${section} ${group}`).values()];

/** @type {(columns: Placed[]) => Placed[][]} Parts that fit the page without scrolling sideways. */
function cutBetweenGroups(columns) {
  /** @type {Placed[][]} */
  const parts = [];
  for (const group of groupsOf(columns)) {
    const last = parts.at(-1);
    if (last && groupsOf(last).length < MOST_GROUPS && last.length + group.length <= MOST_COLUMNS) last.push(...group);
    else parts.push(group);
  }
  return parts;
}

/** @type {(columns: Placed[], hasControls: boolean) => HTMLElement} */
function drawHead(columns, hasControls) {
  const groups = groupsOf(columns);
  const titles = groups.map((members) => {
    const style = members[0]?.section === "label" ? "text" : "opens";
    return h("th", { scope: "col", colspan: members.length, class: style }, members[0]?.group);
  });
  const labels = groups.flatMap((members) =>
    members.map(({ label, section }, index) =>
      h(label ? "th" : "td", { class: index === 0 && section !== "label" && "opens" }, label),
    ),
  );
  const gap = () => hasControls && h("td");
  return h("thead", {}, h("tr", {}, gap(), titles, gap()), h("tr", {}, gap(), labels, gap()));
}
