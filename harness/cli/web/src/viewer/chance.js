// What the engine drew for a step.

import { h } from "#dom.js";
import { textOf } from "#viewer/spelling.js";
import { drawAlone } from "#viewer/values.js";

const MOST_IN_A_GIST = 4;

/** @type {(draws: Draw[]) => HTMLElement | false} Short enough for the list of plays. */
export function gistOfDraws(draws) {
  const words = draws
    .slice(0, MOST_IN_A_GIST)
    .map(({ label, outcome, shuffle }) => `${label}: ${shuffle ? "shuffled" : textOf(outcome)}`);
  if (draws.length > MOST_IN_A_GIST) words.push(`${draws.length - MOST_IN_A_GIST} more`);
  return words.length > 0 && h("span", { class: "remark drew" }, words.join(", "));
}

/** @type {(skin: Skin, run: Run, frame: Frame) => HTMLElement[]} */
export function drawChance(skin, { columns, frames }, { drew }) {
  if (drew.flat().length === 0) return [h("p", { class: "faint" }, "Nothing was drawn for this step.")];
  const bothDraw = frames.some((frame) => frame.drew[0].length > 0);
  return drew.flatMap((draws, side) => draws.map((draw) => drawOne(skin, draw, bothDraw && columns[side])));
}

/** @type {(skin: Skin, draw: Draw, column: string | false | undefined) => HTMLElement} */
function drawOne(skin, { label, among, outcome, shuffle, possible }, column) {
  const title = [
    `${label}:`,
    drawAlone(skin, outcome),
    column && h("span", { class: "badge" }, column),
    !possible && h("span", { class: "badge bad" }, "impossible"),
  ];
  const source = [h("span", { class: "faint" }, shuffle ? "shuffled from" : "among"), drawAlone(skin, among)];
  return h("div", { class: "draw" }, h("p", { class: "flow" }, title), h("p", { class: "flow" }, source));
}
