// One way of playing a case: its steps, and the position at the chosen one.

import { button, counted, fill, grouped, h, markCurrent, panel } from "#dom.js";
import { drawChance, gistOfDraws } from "#viewer/chance.js";
import { comparisonOf, drawLegend } from "#viewer/compare.js";
import { drawInside } from "#viewer/inside.js";
import { pinning } from "#viewer/pinned.js";

/**
 * @typedef {object} Stepper
 * @property {(steps: number) => void} move
 * @property {(step: number) => void} go A step out of range is taken as the nearest one.
 * @property {() => void} showTheDifference Scrolls to the next row that differs.
 */

const JUMP = "Show the difference";

/** @type {(stage: HTMLElement, skin: Skin, run: Run, onStep: (step: number) => void) => Stepper} */
export function showRun(stage, skin, run, onStep) {
  const { frames, length, skipped: first } = run;
  const last = first + frames.length - 1;
  const lines = [{ play: first > 0 ? `After ${counted(first, "step")}` : "Start", illegal: false }, ...run.steps];
  const drawComparison = comparisonOf(skin, run);
  const failing = run.fails ? frames.at(-1) : undefined;
  const pin = failing && pinning(drawComparison(failing, undefined));
  let step = first;

  const plays = lines.map((line, index) =>
    fill(
      button("", () => go(first + index), { disabled: first + index > last }),
      h("span", { class: "number", "aria-hidden": "true" }, index > 0 && String(first + index)),
      drawLine(line, run.fails && first + index === Math.max(first, last)),
      gistOfDraws(frames[index]?.drew[1] ?? []),
    ),
  );
  const list = h(
    "ol",
    { class: "plays" },
    plays.map((play) => h("li", {}, play)),
  );
  const [caption, table] = [h("p", { role: "status" }), h("div")];
  const [chance, inside] = [h("div", { class: "chance" }), h("div", { class: "inside" })];
  const back = [
    control("⇤", "First step", "Home", () => first),
    control("←", "Previous step", "ArrowLeft", () => step - 1),
  ];
  const on = [control("→", "Next step", "ArrowRight", () => step + 1), control("⇥", "Last step", "End", () => last)];

  const jump = button("≠", showTheDifference, { class: "jump", "aria-label": JUMP, title: `${JUMP} (d)` });
  /** Which of the rows that differ was shown last. */
  let shown = -1;

  function showTheDifference() {
    const rows = table.querySelectorAll("tr.differs");
    shown = (shown + 1) % Math.max(rows.length, 1);
    const row = rows[shown];
    (row?.querySelector("mark") ?? row)?.scrollIntoView({ block: "center" });
  }

  /** @type {(sign: string, label: string, key: string, target: () => number) => HTMLElement} */
  function control(sign, label, key, target) {
    const attributes = { "aria-label": label, "aria-keyshortcuts": key, title: `${label} (${key})` };
    return button(sign, () => go(target()), attributes);
  }

  /** @type {Stepper["go"]} */
  function go(wanted) {
    step = Math.max(first, Math.min(last, wanted));
    const index = step - first;
    const [frame, line] = [frames[index], lines[index]];
    if (!frame || !line) return;
    const comparison = drawComparison(frame, frames[index - 1]);
    fill(table, pin?.(comparison) ?? comparison);
    shown = -1;
    jump.ariaDisabled = String(table.querySelector("tr.differs") === null);
    fill(chance, drawChance(skin, run, frame));
    fill(inside, drawInside(skin, frame.inside));
    fill(caption, h("span", { class: "faint" }, `Step ${step} of ${length}`), " ", h("strong", {}, said(line)));
    // Not `disabled`, which would drop the keyboard's focus.
    for (const control of back) control.ariaDisabled = String(step === first);
    for (const control of on) control.ariaDisabled = String(step === last);
    // The list is one stop for Tab, and the arrow keys move within it.
    plays.forEach((play, its) => (play.tabIndex = its === index ? 0 : -1));
    if (list.contains(document.activeElement)) plays[index]?.focus({ preventScroll: true });
    markCurrent(list, plays, plays[index]);
    onStep(step);
  }

  const controls = h("div", { class: "controls" }, back, on, run.fails && jump);
  const stepper = h("div", { class: "stepper" }, controls, caption, drawLegend(run));
  fill(
    stage,
    first > 0 && h("p", { class: "callout" }, `This game is long, so its first ${grouped(first)} steps are not shown.`),
    h(
      "div",
      { class: "beside" },
      lines.length > 1 && panel("Plays", list),
      frames.some((frame) => frame.drew.flat().length > 0) && panel("Chance", chance),
      frames.some((frame) => frame.inside !== null) && panel("Inside the engine", inside),
    ),
    frames.length > 0 && h("section", { class: "panel position", "aria-label": "Position" }, stepper, table),
  );
  return { move: (steps) => go(step + steps), go, showTheDifference };
}

/** @type {(line: Line, fails: boolean) => (HTMLElement | false | undefined)[]} */
const drawLine = ({ play, illegal, detour, declined, twin }, fails) => [
  h("span", { class: "play" }, quoted(play)),
  illegal && h("span", { class: "badge" }, "illegal"),
  detour && h("span", { class: "badge warn" }, declined ? "declined" : "detour"),
  fails && h("span", { class: "badge bad" }, "fails"),
  twin && h("span", { class: "remark" }, `in the twin: ${said(twin)}`),
];

/** @type {(line: Line) => string} */
function said({ play, illegal, declined, twin }) {
  const remark = illegal ? " (must be refused)" : declined ? ", which the engine declined" : "";
  return quoted(play) + remark + (twin ? `; in the twin: ${said(twin)}` : "");
}

/** @type {(play: string) => string} Outer spaces are part of a play, and would not be seen. */
const quoted = (play) => (play === play.trim() ? play : JSON.stringify(play));
