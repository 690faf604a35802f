// What a run has shown so far. Drawing is cut into short pieces, and skips to the newest state when it falls behind.

import { button, fill, h, panel } from "#dom.js";
import { Plots } from "#lab/plots.js";
import { SheetPanel } from "#lab/sheets.js";
import { Tables } from "#lab/tables.js";
import { download } from "#shell.js";

/** A table of hundreds of rows takes too long to lay out several times a second. */
const ROWS_ON_A_PAGE = 40;
const MOST_PLOTTED_AT_FIRST = 6;

/** @returns {Promise<void>} Lets the browser handle clicks and paint. */
const breathe = () => new Promise((resolve) => setTimeout(resolve));

export class Results {
  element = h("div", { class: "stack" });
  /** @type {Plots | undefined} */
  #plots;
  /** @type {Map<string, SheetPanel>} By title. */
  #sheets = new Map();
  #sheetsAbove = h("div", { class: "stack" });
  #sheetsBelow = h("div", { class: "sheets" });
  #command = h("pre", { class: "command" });
  #caveat = h("p", { class: "hint" });
  #again;
  /** @type {{ progress: Progress, request: LabRequest } | undefined} */
  #run;
  /** @type {Tables | undefined} */
  #tables;
  /** @type {Map<number, number>} The plotted rows, each with the slot that gives it its look. */
  #slots = new Map();
  #page = 0;
  #isStale = false;
  /** @type {Promise<void> | undefined} */
  #drawing;

  constructor() {
    const csv = button("Download CSV", () => download("misplay-lab.csv", this.#run?.progress.csv ?? ""));
    this.#again = panel("Run it again", this.#command, this.#caveat, h("p", {}, csv));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => void this.#redraw());
  }

  clear() {
    [this.#run, this.#tables, this.#page] = [undefined, undefined, 0];
    this.#sheets.clear();
    for (const element of [this.element, this.#sheetsAbove, this.#sheetsBelow]) fill(element);
  }

  /** @type {(request: LabRequest, progress: Progress, look?: Look) => void} */
  show(request, progress, look) {
    if (!this.#run) {
      this.#slots = new Map(look?.slots ?? plottedAtFirst(progress.rows).map((_, row) => [row, row]));
      this.#page = look?.page ?? 0;
      // The engine may have been edited since the last run, and count other things now.
      this.#plots?.destroy();
      this.#plots = new Plots(progress.catalogue.counters);
    }
    this.#run = { request, progress };
    void this.#redraw();
  }

  /** Resolves once all that was shown is on the page. */
  async drawn() {
    await this.#drawing;
  }

  /** @returns {Look} */
  look() {
    return { slots: [...this.#slots], page: this.#page };
  }

  /** Those of the bot files and the engine that made the table. */
  editions() {
    return this.#run?.progress.editions ?? {};
  }

  #redraw() {
    this.#isStale = true;
    return (this.#drawing ??= this.#catchUp());
  }

  async #catchUp() {
    while (this.#isStale) {
      await breathe();
      this.#isStale = false;
      if (!this.#run || !this.#plots) break;
      const { progress, request } = this.#run;
      (this.#tables ??= this.#layOut(progress, request)).update(progress.rows);
      this.#updateSheets(progress.sheets);
      this.#updateCommand(progress);
      const series = [...this.#slots].flatMap(([index, slot]) => {
        const row = progress.rows[index];
        return row ? [{ name: nameOf(progress, index), slot, row }] : [];
      });
      for (const plots = this.#plots.draw(series); !plots.next().done;) await breathe();
    }
    this.#drawing = undefined;
  }

  /** @type {(progress: Progress, request: LabRequest) => Tables} */
  #layOut(progress, request) {
    const shown = [...progress.rows.keys()].slice(this.#page * ROWS_ON_A_PAGE).slice(0, ROWS_ON_A_PAGE);
    const { editions } = progress;
    const tables = new Tables(
      progress,
      shown,
      (row) => this.#drawPicker(row, nameOf(progress, row)),
      (row, game) => `/?${String(new URLSearchParams({ lab: JSON.stringify({ request, row, game, editions }) }))}`,
    );
    const [outcomes, ...others] = tables.panels.values();
    const first = [this.#sheetsAbove, this.#drawPager(progress.rows.length), outcomes, this.#sheetsBelow];
    fill(this.element, first, this.#plots?.element, others, this.#again);
    return tables;
  }

  /** @param {Progress["sheets"]} sheets */
  #updateSheets({ differences, seats, choices }) {
    for (const sheet of [differences, seats, choices]) {
      if (!sheet) continue;
      const box = this.#sheets.get(sheet.title) ?? new SheetPanel(sheet);
      const place = sheet === differences ? this.#sheetsAbove : this.#sheetsBelow;
      if (!this.#sheets.has(sheet.title)) place.append(box.element);
      this.#sheets.set(sheet.title, box);
      box.update(sheet);
    }
  }

  /** @param {Progress} progress */
  #updateCommand({ command, complete, games, editions }) {
    // No command plays no game.
    this.#again.hidden = games === 0;
    fill(this.#command, command);
    const files = Object.keys(editions);
    fill(
      this.#caveat,
      "In the server's folder, this gives the table above.",
      !complete && " It has only the games played so far.",
      files.length > 0 && ` An edit to ${files.join(" or ")} changes that.`,
    );
  }

  /** @type {(row: number, name: string) => HTMLElement} */
  #drawPicker(row, name) {
    const box = h("input", { type: "checkbox", checked: this.#slots.has(row), "aria-label": `Plot ${name}` });
    box.addEventListener("change", () => {
      const taken = new Set(this.#slots.values());
      let slot = 0;
      while (taken.has(slot)) slot += 1;
      if (box.checked) this.#slots.set(row, slot);
      else this.#slots.delete(row);
      void this.#redraw();
    });
    return box;
  }

  /** @type {(rows: number) => HTMLElement | false} */
  #drawPager(rows) {
    const pages = Array.from({ length: Math.ceil(rows / ROWS_ON_A_PAGE) }, (_, page) => {
      const range = `${page * ROWS_ON_A_PAGE + 1} to ${Math.min(rows, (page + 1) * ROWS_ON_A_PAGE)} of ${rows}`;
      return h("option", { selected: page === this.#page }, range);
    });
    const select = h("select", { id: "page" }, pages);
    select.addEventListener("change", () => {
      [this.#page, this.#tables] = [select.selectedIndex, undefined];
      void this.#redraw().then(() => document.getElementById("page")?.focus());
    });
    return pages.length > 1 && h("p", {}, h("label", { for: "page" }, "Rows"), " ", select);
  }
}

/** @type {(rows: Row[]) => Row[]} The bots under the first rule set, or a lone bot under each. */
function plottedAtFirst(rows) {
  const first = rows.filter(({ cells }) => cells[0] === rows[0]?.cells[0]);
  return (first.length > 1 ? first : rows).slice(0, MOST_PLOTTED_AT_FIRST);
}

/** @type {(progress: Progress, row: number) => string} Its labels, less those that every row has. */
function nameOf({ columns, rows }, row) {
  const cells = rows[row]?.cells ?? [];
  const tells = (/** @type {number} */ at) => rows.some((other) => other.cells[at] !== cells[at]);
  const label = (/** @type {string} */ key) => {
    const at = columns.findIndex((column) => column.key === key);
    return (key === "bot" || tells(at)) && cells[at];
  };
  const [bot, against] = [[label("bot"), label("copy")].filter(Boolean).join(" "), label("against")];
  return [label("rule_set"), bot, against && `against ${against}`].filter(Boolean).join(" · ");
}
