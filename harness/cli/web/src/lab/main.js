// The lab page. A run is one response that the server writes line by line; closing it cancels the run.

import { button, counted, fill, grouped, h } from "#dom.js";
import { drawForm, readForm } from "#lab/form.js";
import { Results } from "#lab/results.js";
import { download, errorBox, pageData, request, topBar } from "#shell.js";

/**
 * The newest whole line, each time that there is one. Each replaces all before it, so none is parsed in vain.
 * @param {Response} response
 * @returns {AsyncGenerator<Progress | Halted>}
 */
async function* newestLines({ body }) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk; (chunk = (await reader?.read())?.value) !== undefined;) {
    unfinished += chunk;
    if (!chunk.includes("\n")) continue;
    const [line = "", rest = ""] = unfinished.split("\n").slice(-2);
    unfinished = rest;
    yield JSON.parse(line);
  }
}

/** @param {Catalogue} catalogue */
function drawLab(catalogue) {
  const results = new Results(catalogue);
  const state = h("span", { role: "status" }, "Pick bots and rule sets, then run.");
  const [count, notes] = [h("span", { class: "faint count" }), h("div", { class: "stack" })];
  const bar = h("progress", { "aria-label": "Games played", value: 0 });
  const start = h("button", { class: "primary" }, "Run");
  let running = new AbortController();
  const cancel = button("Cancel", () => running.abort(), { disabled: true });
  const form = drawForm(catalogue, h("div", { class: "pair" }, start, cancel));
  const main = h(
    "main",
    {},
    h("header", { class: "heading" }, h("h1", {}, "Lab"), state, count),
    bar,
    notes,
    results.element,
  );

  /** @type {(asked: LabRequest, signal: AbortSignal) => Promise<string>} Resolves to how the run ended. */
  async function follow(asked, signal) {
    const response = await request("/api/lab/run", asked, signal);
    fill(state, "Running");
    for await (const line of newestLines(response)) {
      if ("error" in line) {
        const { error, case: text } = line;
        fill(
          notes,
          errorBox(error),
          text &&
            h(
              "p",
              {},
              button("Download that game", () => download("halted.toml", text)),
            ),
        );
        return "Halted";
      }
      const games = `${line.complete ? "" : `${grouped(line.games)} of `}${counted(line.planned_games, "game")}`;
      fill(count, `${games} in ${line.seconds.toFixed(1)} s`);
      fill(notes, ...line.notes.map((note) => h("p", { class: "callout" }, note)));
      bar.value = line.games / line.planned_games;
      const drawn = results.show(asked, line);
      if (line.complete) return drawn.then(() => "Finished");
    }
    throw new Error("the server ended the run early");
  }

  async function run() {
    const { signal } = (running = new AbortController());
    setRunning(true);
    // The server plays one run at a time.
    fill(state, "Waiting for the server");
    [count, notes].forEach((element) => fill(element));
    bar.value = 0;
    results.clear();
    const ending = await follow(readForm(form), signal).catch((error) => {
      if (signal.aborted) return "Cancelled";
      fill(notes, errorBox(error));
      return "Failed";
    });
    fill(state, ending);
    setRunning(false);
  }

  /** @param {boolean} isRunning */
  function setRunning(isRunning) {
    const [wanted, spent] = isRunning ? [cancel, start] : [start, cancel];
    wanted.disabled = false;
    if (document.activeElement === spent) wanted.focus({ preventScroll: true });
    spent.disabled = true;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void run();
  });
  return h("div", { class: "columns" }, h("div", { class: "side" }, form), main);
}

const data = /** @type {LabData} */ (pageData());
document.body.append(topBar("Lab", data.game, data.subject), drawLab(data.catalogue));
