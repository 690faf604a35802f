// The small tables beside the main one. The server has spelt every cell, as it does for the terminal.

import { fill, h, panel } from "#dom.js";

/** Longer text gives way before the figures are pushed out of sight. */
const LONGEST_UNBROKEN = 14;

/** Keeps its box from one update to the next, so that scrolling stays put. */
export class SheetPanel {
  #hint = h("p", { class: "hint" });
  #table = h("table", { class: "sheet" });
  #scroller;
  element;

  /** @param {Sheet} sheet */
  constructor({ title }) {
    this.#scroller = h("div", { class: "scroller tall", tabindex: 0, role: "group", "aria-label": title }, this.#table);
    this.element = panel(title, this.#hint, this.#scroller);
  }

  /** @param {Sheet} sheet */
  update({ hint, headings, labels, rows }) {
    /** @type {(tag: "th" | "td", text: string, at: number) => HTMLElement} */
    const cell = (tag, text, at) => {
      const style = at < labels ? `text${text.length > LONGEST_UNBROKEN ? " long" : ""}` : at === labels && "leads";
      return h(tag, { class: style, scope: tag === "th" && "col" }, text);
    };
    /** @type {(tag: "th" | "td", texts: string[]) => HTMLElement} */
    const line = (tag, texts) => h("tr", {}, ...texts.map((text, at) => cell(tag, text, at)));
    fill(this.#hint, hint);
    fill(this.#table, h("thead", {}, line("th", headings)), h("tbody", {}, ...rows.map((row) => line("td", row))));
    this.#scroller.hidden = rows.length === 0;
  }
}
