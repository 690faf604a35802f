// How a run is going, or how it ended: the heading, the bar and the notes above the table.

import { button, counted, fill, grouped, h } from "#dom.js";
import { download, errorBox } from "#shell.js";

export class Status {
  #state = h("span", { role: "status" }, "Pick bots and rule sets, then run.");
  #count = h("span", { class: "faint count" });
  #bar = h("progress", { "aria-label": "Games played", value: 0 });
  #notes = h("div", { class: "stack" });
  elements = [h("header", { class: "heading" }, h("h1", {}, "Lab"), this.#state, this.#count), this.#bar, this.#notes];

  /** @param {string} state */
  say(state) {
    fill(this.#state, state);
  }

  clear() {
    [this.#count, this.#notes].forEach((element) => fill(element));
    this.#bar.value = 0;
  }

  /** @param {Progress} progress */
  show({ complete, games, planned_games, seconds, notes }) {
    const played = `${complete ? "" : `${grouped(games)} of `}${counted(planned_games, "game")}`;
    fill(this.#count, `${played} in ${seconds.toFixed(1)} s`);
    this.#bar.value = games / planned_games;
    fill(this.#notes, notes.map(callout));
  }

  /** @param {Halted} halted */
  halt({ error, case: text, command }) {
    const save = text && button("Download that game", () => download("halted.toml", text));
    const again = command && [h("p", {}, "To meet it in a terminal:"), h("pre", { class: "command" }, command)];
    this.#notes.prepend(h("div", { class: "halt" }, errorBox(error), save && h("p", {}, save), again));
  }

  /** @param {unknown} error */
  fail(error) {
    this.#notes.prepend(errorBox(error));
  }

  /** @param {string} text */
  warn(text) {
    this.#notes.prepend(callout(text));
  }
}

/** @param {string} text */
function callout(text) {
  // The terminal's notes follow a label, and have neither a capital nor a full stop.
  const sentence = text.replace(/^[a-z]/, (letter) => letter.toUpperCase()).replace(/\.?$/, ".");
  const parts = sentence.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("code", {}, part) : part));
  return h("p", { class: "callout" }, parts);
}
