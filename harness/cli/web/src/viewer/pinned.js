// In a tall view, the rows at which a run fails stand first at every step, just below the step controls.

import { h } from "#dom.js";

/** About so many lines fit on a screen below the failure. */
const LINES_IN_SIGHT = 16;
const LINES_OF_A_BOARD = 10;
const LETTERS_OF_A_LINE = 120;

/** @type {(table: HTMLElement) => HTMLElement[]} */
const rowsOf = (table) => [...table.querySelectorAll("tr")].filter((row) => row.matches(".section ~ tr"));

/** @type {(row: HTMLElement) => string} The title of its section, and its own label. */
const nameOf = (row) =>
  [row.parentElement?.querySelector("th"), row.querySelector("th")].map((it) => it?.firstChild?.textContent).join(": ");

/** @type {(row: HTMLElement) => number} A guess, which does not depend on the window, so rows stay where they are. */
const linesOf = (row) => (row.matches(".wide") ? LINES_OF_A_BOARD : 1 + row.textContent.length / LETTERS_OF_A_LINE);

/** @type {(failing: HTMLElement) => (table: HTMLElement) => HTMLElement} From the table of the step that fails. */
export function pinning(failing) {
  const rows = rowsOf(failing);
  const differing = rows.filter((row) => row.matches(".differs"));
  const above = differing[0] ? rows.slice(0, rows.indexOf(differing[0])) : [];
  if (above.reduce((lines, row) => lines + linesOf(row), 0) <= LINES_IN_SIGHT) return (table) => table;
  const names = new Set(differing.map(nameOf));
  return (table) => {
    const own = rowsOf(table).filter((row) => names.has(nameOf(row)));
    const first = table.querySelector("tbody:has(.section)");
    for (const row of own) row.querySelector("th")?.firstChild?.replaceWith(nameOf(row));
    const heading = h("th", { scope: "rowgroup", colspan: own[0]?.children.length }, "Where it fails");
    if (own.length > 0) first?.before(h("tbody", {}, h("tr", { class: "section" }, heading), own));
    for (const emptied of table.querySelectorAll("tbody:has(> .section:only-child)")) emptied.remove();
    return table;
  };
}
