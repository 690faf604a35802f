// The lab page. A run is one response that the server writes line by line; closing it cancels the run.

import { button, fill, h } from "#dom.js";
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
  const [status, results, memory] = [new Status(), new Results(), new Memory(data)];
  const start = h("button", { class: "primary" }, "Run");
  let running = new AbortController();
  const cancel = button("Cancel", () => running.abort(), { disabled: true });
  const controls = h("div", { class: "pair" }, start, cancel);
  let [catalogue, form] = [data.catalogue, drawForm(data.catalogue, controls)];
  const side = h("div", { class: "side" }, form);
  const main = h("main", {}, status.elements, results.element);
  /** @type {{ asked: LabRequest, line: Bulletin } | undefined} */
  let latest;

  /** @param {Catalogue} fresh What the engine offers now. The user's choices are kept, as far as they still exist. */
  function offer(fresh) {
    if (JSON.stringify(fresh) === JSON.stringify(catalogue)) return;
    const fields = fieldsOf(form);
    [catalogue, form] = [fresh, drawForm(fresh, controls)];
    restoreFields(form, fields);
    fill(side, form);
  }

  async function lookForEdits() {
    if (!data.can_change) return;
    // A server that has stopped is told of by the next run.
    const response = await request("/api/lab").catch(() => undefined);
    const fresh = /** @type {LabData | undefined} */ (await response?.json());
    if (fresh && !fresh.trouble) offer(fresh.catalogue);
  }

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
      if ("catalogue" in line) offer(line.catalogue);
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
    // On a narrow screen the results are below the form.
    if (main.offsetTop > side.offsetTop) main.scrollIntoView();
    const hasFailed = await follow(readForm(form), signal).catch((error) => {
      if (!signal.aborted) status.fail(error);
      return !signal.aborted;
    });
    if (hasFailed) await lookForEdits();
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
      if (data.editions[file] !== edition) status.warn(`Run it again: ${file} has changed since this table was made.`);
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

  side.addEventListener("submit", (event) => {
    event.preventDefault();
    void run();
  });
  const remembered = memory.recall();
  if (remembered) restore(remembered);
  if (data.trouble) status.fail(data.trouble);
  memory.keep(() => ({ fields: fieldsOf(form), run: latest && { ...latest, look: results.look() } }));
  // A page that is kept whole for Back would otherwise keep the server's games going.
  addEventListener("pagehide", () => running.abort());
  // The user may be back from an editor.
  addEventListener("focus", () => void lookForEdits());
  return h("div", { class: "columns" }, side, main);
}

const data = /** @type {LabData} */ (pageData());
document.body.append(topBar("Lab", data.game, data), drawLab(data));
