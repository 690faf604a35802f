// The lab page. A run is one response that the server writes line by line; closing it cancels the run.

import { button, h } from "#dom.js";
import { drawForm, fieldsOf, readForm, restoreFields } from "#lab/form.js";
import { Memory } from "#lab/memory.js";
import { Results } from "#lab/results.js";
import { Status } from "#lab/status.js";
import { pageData, request, topBar } from "#shell.js";

/**
 * The newest whole line, each time that there is one. Each replaces all before it, so none is parsed in vain.
 * @param {Response} response
 * @returns {AsyncGenerator<Bulletin>}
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

/** @type {(line: Bulletin | undefined) => string} How a run ended, if this line was the last to be read. */
const endingAt = (line) => (line && "error" in line ? "Halted" : line?.complete ? "Finished" : "Cancelled");

/** @param {LabData} data */
function drawLab(data) {
  const [status, results, memory] = [new Status(), new Results(data.catalogue), new Memory(data)];
  const start = h("button", { class: "primary" }, "Run");
  let running = new AbortController();
  const cancel = button("Cancel", () => running.abort(), { disabled: true });
  const form = drawForm(data.catalogue, h("div", { class: "pair" }, start, cancel));
  /** @type {{ asked: LabRequest, line: Bulletin } | undefined} */
  let latest;

  /** @type {(asked: LabRequest, line: Bulletin, look?: Look) => void} */
  function show(asked, line, look) {
    latest = { asked, line };
    const progress = "error" in line ? line.before : line;
    if (progress) {
      status.show(progress);
      results.show(asked, progress, look);
    }
    if ("error" in line) status.halt(line);
  }

  /** @type {(asked: LabRequest, signal: AbortSignal) => Promise<void>} */
  async function follow(asked, signal) {
    const response = await request("/api/lab/run", asked, signal);
    status.say("Running");
    for await (const line of newestLines(response)) {
      show(asked, line);
      if ("error" in line || line.complete) return;
    }
    throw new Error("the server ended the run early");
  }

  async function run() {
    const { signal } = (running = new AbortController());
    setRunning(true);
    // The server plays one run at a time.
    status.say("Waiting for the server");
    status.clear();
    results.clear();
    latest = undefined;
    const hasFailed = await follow(readForm(form), signal).catch((error) => {
      if (!signal.aborted) status.fail(error);
      return !signal.aborted;
    });
    await end(hasFailed ? "Failed" : undefined);
  }

  async function end(ending = endingAt(latest?.line)) {
    await results.drawn();
    status.say(ending);
    setRunning(false);
  }

  /** @param {import("#lab/memory.js").Remembered} remembered */
  function restore({ fields, run, isTooLarge }) {
    restoreFields(form, fields);
    if (isTooLarge) status.warn("The last table was too large for the browser to keep. Run it again.");
    if (!run) return;
    show(run.asked, run.line, run.look);
    for (const [file, edition] of Object.entries(results.editions())) {
      if (data.editions[file] !== edition) status.warn(`${file} has changed since this table was made. Run it again.`);
    }
    void end();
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
  const remembered = memory.recall();
  if (remembered) restore(remembered);
  if (data.trouble) status.fail(data.trouble);
  memory.keep(() => ({ fields: fieldsOf(form), run: latest && { ...latest, look: results.look() } }));
  // A page that is kept whole for Back would otherwise keep the server's games going.
  addEventListener("pagehide", () => running.abort());
  const main = h("main", {}, status.elements, results.element);
  return h("div", { class: "columns" }, h("div", { class: "side" }, form), main);
}

const data = /** @type {LabData} */ (pageData());
document.body.append(topBar("Lab", data.game, data), drawLab(data));
