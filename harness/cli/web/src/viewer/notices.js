// The lines that the terminal printed about a run. The page adds none and drops none, and only lays them out.

import { h, panel } from "#dom.js";
import { prose } from "#viewer/prose.js";

const SCOPE = { checked: "Checked", "not checked": "Not checked" };

/** @type {(told: Told) => HTMLElement | false} What was checked beside what was not. */
export function drawScope({ notices }) {
  const lists = Object.entries(SCOPE).flatMap(([label, title]) => {
    const notice = notices.find((notice) => notice.label === label);
    const items = notice?.text
      .split("; ")
      .map((item, index) => h("li", {}, notice.warns && index === 0 ? h("strong", {}, item) : item));
    return items ? [panel(title, h("ul", { class: label.replace(" ", "-") }, items))] : [];
  });
  return lists.length > 0 && h("div", { class: "scope" }, lists);
}

/** @type {(notices: Notice[]) => HTMLElement[]} All the others: first those that warn. */
export function drawNotices(notices) {
  const others = notices.filter(({ label }) => !Object.hasOwn(SCOPE, label));
  /** @type {(notice: Notice) => string} */
  const styleOf = ({ label, warns }) => (label === "untested" ? "callout bad" : warns ? "callout" : "panel");
  return ["callout bad", "callout", "panel"].flatMap((style) => {
    const own = others.filter((notice) => styleOf(notice) === style);
    const lines = own.map(({ label, text }) => h("p", { class: "reason" }, h("strong", {}, `${label}: `), prose(text)));
    return lines.length > 0 ? [h("div", { class: `${style} notices` }, lines)] : [];
  });
}

/** @type {(told: Told) => HTMLElement} With all the options of the run. */
export const drawCommand = ({ command, config, seed }) =>
  panel(
    "Run it again",
    h("p", {}, `This repeats the whole run, whose seed was ${seed}.`),
    h("pre", { class: "command" }, command),
    config?.options && h("p", {}, "It takes these options from ", h("code", {}, config.file), ":"),
    config?.options && h("pre", {}, config.options),
  );
