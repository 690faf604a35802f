// One case: its outcome, its plays, and the position at the chosen step.

import { button, counted, fill, grouped, h, markCurrent, panel } from "#dom.js";
import { download } from "#shell.js";
import { drawComparison } from "#viewer/compare.js";
import { drawOutcome } from "#viewer/failure.js";
import { drawInside } from "#viewer/inside.js";

/**
 * @typedef {object} Stepper
 * @property {() => number} step
 * @property {(step: number) => void} go A step out of range is taken as the nearest one.
 */

/**
 * @param {HTMLElement} main
 * @param {Skin} skin
 * @param {string} name
 * @param {Viewed} viewed
 * @param {(step: number) => void} onStep
 * @returns {Stepper}
 */
export function showCase(main, skin, name, viewed, onStep) {
  const { frames, steps, failure, played, length, skipped: first } = viewed;
  const last = first + frames.length - 1;
  const start = first > 0 ? `After ${counted(first, "step")}` : "Start";
  let step = first;

  const plays = [{ play: start, illegal: false }, ...steps].map(({ play, illegal }, index) =>
    fill(
      button("", () => go(first + index), { disabled: first + index > last }),
      h("span", { class: "number", "aria-hidden": "true" }, index > 0 && String(first + index)),
      h("span", { class: "play" }, quoted(play)),
      illegal && h("span", { class: "badge" }, "illegal"),
      failure && first + index === played && h("span", { class: "badge bad" }, "fails"),
    ),
  );
  const list = h(
    "ol",
    { class: "plays" },
    plays.map((play) => h("li", {}, play)),
  );
  const [caption, table, inside] = [h("p", { role: "status" }), h("div"), h("div", { class: "inside" })];
  const back = [
    control("⇤", "First step", "Home", () => 0),
    control("←", "Previous step", "ArrowLeft", () => step - 1),
  ];
  const on = [control("→", "Next step", "ArrowRight", () => step + 1), control("⇥", "Last step", "End", () => last)];

  /** @type {(sign: string, label: string, key: string, target: () => number) => HTMLElement} */
  function control(sign, label, key, target) {
    const attributes = { "aria-label": label, "aria-keyshortcuts": key, title: `${label} (${key})` };
    return button(sign, () => go(target()), attributes);
  }

  /** @type {Stepper["go"]} */
  function go(wanted) {
    step = Math.max(first, Math.min(last, wanted));
    const index = step - first;
    const frame = frames[index];
    if (!frame) return;
    fill(table, drawComparison(skin, frames, frame, frames[index - 1]));
    fill(inside, drawInside(skin, frame.inside));
    const play = steps[index - 1];
    const said = play ? `${quoted(play.play)}${play.illegal ? " (must be refused)" : ""}` : start;
    fill(caption, h("span", { class: "faint" }, `Step ${step} of ${length}`), " ", h("strong", {}, said));
    // Not `disabled`, which would drop the keyboard's focus.
    for (const control of back) control.ariaDisabled = String(step === first);
    for (const control of on) control.ariaDisabled = String(step === last);
    // The list is one stop for Tab, and the arrow keys move within it.
    plays.forEach((play, number) => (play.tabIndex = number === index ? 0 : -1));
    if (list.contains(document.activeElement)) plays[index]?.focus({ preventScroll: true });
    markCurrent(list, plays, plays[index]);
    onStep(step);
  }

  const differs = frames.some((frame) => frame.differences.length > 0) && h("mark", {}, "differs");
  const legend = h("p", { class: "legend" }, h("span", { class: "changed" }, "changed"), differs);
  const stepper = h("div", { class: "stepper" }, h("div", { class: "controls" }, back, on), caption, legend);
  const hasInside = frames.some((frame) => frame.inside !== null);
  fill(
    main,
    drawHeading(name, viewed),
    viewed.stuck !== null && h("p", { class: "callout" }, `The game is stuck: ${viewed.stuck}`),
    drawOutcome(skin, viewed),
    viewed.notice && h("p", { class: "callout" }, viewed.notice),
    first > 0 && h("p", { class: "callout" }, `This case is long, so its first ${grouped(first)} steps are not shown.`),
    h(
      "div",
      { class: "case" },
      h(
        "div",
        { class: "beside" },
        steps.length > 0 && panel("Plays", list),
        hasInside && panel("Inside the engine", inside),
      ),
      frames.length > 0 && h("section", { class: "panel position", "aria-label": "Position" }, stepper, table),
    ),
    drawSource(name, viewed),
  );
  return { step: () => step, go };
}

/** @type {(play: string) => string} Outer spaces are part of a play, and would not be seen. */
const quoted = (play) => (play === play.trim() ? play : JSON.stringify(play));

/** @type {(name: string, viewed: Viewed) => HTMLElement} */
function drawHeading(name, { title, status, stuck, played }) {
  const [style, word] = stuck === null ? ["good", "passes"] : ["warn", "stuck"];
  const badge = status === "passes" && h("span", { class: `badge ${style}` }, `${word}, ${counted(played, "play")}`);
  return h("header", { class: "heading" }, h("h1", {}, title || name), badge);
}

/** @type {(name: string, viewed: Viewed) => HTMLElement | false} */
function drawSource(name, { command, toml }) {
  const file = `${name.replace(/^.*\/|\.toml$/gi, "")}.toml`;
  return (
    Boolean(command ?? toml) &&
    panel(
      "Run it again",
      command && h("pre", { class: "command" }, command),
      toml &&
        h(
          "details",
          {},
          h("summary", {}, "Case file"),
          h("pre", {}, toml),
          button("Download", () => download(file, toml)),
        ),
    )
  );
}
