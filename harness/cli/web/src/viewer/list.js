// The list of cases at the side.

import { fill, h, markCurrent } from "#dom.js";
import { addressOf, labelOf } from "#viewer/address.js";
import { prose } from "#viewer/prose.js";

/** @typedef {{ title: string, status: Status | "unreadable" | "waiting" | "summary", stuck?: string | null }} Label */

const SIGNS = {
  passes: "✓",
  fails: "✕",
  known: "!",
  fixed: "!",
  unproven: "~",
  unsupported: "–",
  stuck: "∞",
  unreadable: "?",
  waiting: "·",
  summary: "≡",
};

export class CaseList {
  /** @type {Map<string, HTMLElement>} */
  #links = new Map();
  #list = h("ul");
  #filter = h("input", { type: "search", placeholder: "Filter by title, file or status", "aria-label": "Filter" });
  /** For controls under the list. */
  footer = h("footer");
  element = h("nav", { class: "case-list", "aria-label": "Cases" }, this.#filter, this.#list, this.footer);

  constructor() {
    this.#filter.addEventListener("input", () => this.#links.forEach((link) => this.#sift(link)));
  }

  /** @type {(name: string, label: Label, detail?: string) => void} Adds a case, or relabels it. */
  put(name, { title, status: standing, stuck }, detail = labelOf(name)) {
    const status = standing === "passes" && typeof stuck === "string" ? "stuck" : standing;
    const link = this.#links.get(name) ?? h("a", { href: addressOf(name) });
    if (!this.#links.has(name)) this.#list.append(h("li", {}, link));
    // Titles come later than names and may take more lines, which must not push the open case out of sight.
    const current = this.#links.has(name) ? this.#list.querySelector("[aria-current]") : null;
    const top = current?.getBoundingClientRect().top ?? 0;
    this.#links.set(name, link);
    link.dataset.words = `${title} ${detail} ${status}`.toLowerCase();
    fill(
      link,
      h("span", { class: `sign ${status}`, role: "img", "aria-label": status, title: status }, SIGNS[status]),
      h("span", { class: "title" }, title ? prose(title) : labelOf(name)),
      h("span", { class: "detail" }, detail),
    );
    this.#sift(link);
    if (current) this.#list.scrollTop += current.getBoundingClientRect().top - top;
  }

  /** @param {string} name */
  has(name) {
    return this.#links.has(name);
  }

  /** @param {string} name */
  select(name) {
    markCurrent(this.#list, [...this.#links.values()], this.#links.get(name));
  }

  /** @param {1 | -1} direction Opens the next or the previous case that the filter lets through. */
  move(direction) {
    const links = [...this.#links.values()].filter((link) => !link.hidden);
    links[links.findIndex((link) => link.ariaCurrent) + direction]?.click();
  }

  /** @param {HTMLElement} link */
  #sift(link) {
    const wanted = this.#filter.value.toLowerCase().split(" ");
    link.hidden = !wanted.every((word) => link.dataset.words?.includes(word));
  }
}
