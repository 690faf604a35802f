// One case: its outcome, each way in which it is played, and its file.

import { button, counted, fill, h, panel } from "#dom.js";
import { download } from "#shell.js";
import { labelOf } from "#viewer/address.js";
import { boardsOf } from "#viewer/compare.js";
import { drawOutcome } from "#viewer/failure.js";
import { drawCommand } from "#viewer/notices.js";
import { prose } from "#viewer/prose.js";
import { showRun } from "#viewer/run.js";

/** @typedef {import("#viewer/address.js").Place} Place */

/**
 * @param {HTMLElement} main
 * @param {Skin} skin
 * @param {string} name
 * @param {Viewed} viewed
 * @param {Place} place
 * @param {(place: Place) => void} onMove
 * @param {Told} [told] Of the search that found it.
 * @returns {() => import("#viewer/run.js").Stepper | undefined} That of the open run.
 */
export function showCase(main, skin, name, viewed, place, onMove, told) {
  const runs = runsOf(viewed);
  const failing = runs.find((run) => run.fails);
  const usual = failing ? runs.indexOf(failing) : 0;
  const tabs = runs.map((run, index) =>
    fill(
      button("", () => open({ run: index })),
      `${run.title} `,
      run.fails && h("span", { class: "badge bad" }, "fails"),
    ),
  );
  const stage = h("div", { class: "case" });
  /** @type {import("#viewer/run.js").Stepper | undefined} */
  let stepper;

  /** @param {Place} place */
  function open({ run: wanted = usual, step }) {
    const index = wanted in runs ? wanted : usual;
    const run = runs[index];
    if (!run) return;
    tabs.forEach((tab, its) => (tab.ariaPressed = String(its === index)));
    stepper = showRun(stage, skin, run, (step) => onMove({ run: index === usual ? undefined : index, step }));
    const opensAtItsEnd = viewed.failure !== null || viewed.stuck !== null || run.skipped > 0;
    stepper.go(step ?? (opensAtItsEnd ? Infinity : 0));
  }

  // The steps of a run with detours are more than those of its case.
  const failsAt =
    failing && viewed.runs.includes(failing) ? failing.skipped + failing.frames.length - 1 : viewed.played;
  const notices = [...viewed.caveats.map(asSentence), viewed.notice];
  fill(
    main,
    drawHeading(name, viewed),
    viewed.stuck !== null && h("p", { class: "callout" }, prose(`The game is stuck: ${viewed.stuck}`)),
    drawOutcome(skin, viewed, failsAt, boardsOf(skin, failing?.frames ?? [])),
    notices.map((notice) => notice && h("p", { class: "callout" }, prose(notice))),
    runs.length > 1 && h("div", { class: "tabs", role: "group", "aria-label": "Runs" }, tabs),
    runs.length > 0 && stage,
    told && viewed.failure?.kind === "unfair" ? drawCommand(told) : drawSource(name, viewed),
  );
  open(place);
  return () => stepper;
}

/** @type {(viewed: Viewed) => Run[]} Model and engine come last, after what only some cases have. */
function runsOf({ runs, frames, steps, length, skipped, failure, is_a_change }) {
  if (runs.length + frames.length + steps.length === 0) return [];
  const shots = frames.map(({ model, engine, ...rest }) => ({ ...rest, views: /** @type {Two} */ ([model, engine]) }));
  const title = frames.some(({ model }) => model !== null) ? "Model and engine" : "The engine alone";
  const fails = failure !== null && !runs.some((run) => run.fails);
  /** @type {Pick<Run, "title" | "columns">} */
  const names = is_a_change ? { title: "Old and new", columns: ["Old", "New"] } : { title, columns: ["Model", "Engine"] };
  return [...runs, { ...names, fails, setup: null, length, skipped, steps, frames: shots }];
}

/** @type {(text: string) => string} */
const asSentence = (text) =>
  `${text.replace(/^[a-z]+ /, (word) => word.charAt(0).toUpperCase() + word.slice(1))}.`;

/** @type {(name: string, viewed: Viewed) => HTMLElement} */
function drawHeading(name, { title, status, stuck, played }) {
  const [style, word] = stuck === null ? ["good", "passes"] : ["warn", "stuck"];
  const badge = status === "passes" && h("span", { class: `badge ${style}` }, `${word}, ${counted(played, "play")}`);
  return h("header", { class: "heading" }, h("h1", {}, title ? prose(title) : labelOf(name)), badge);
}

/** @type {(name: string, viewed: Viewed) => HTMLElement | false} */
function drawSource(name, { command, file, toml }) {
  const fileName = file ?? `${name.replace(/^.*\/|\.toml$/gi, "")}.toml`;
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
          button("Download", () => download(fileName, toml)),
        ),
    )
  );
}
