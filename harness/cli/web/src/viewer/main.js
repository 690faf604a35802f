// The case viewer. Its cases come with the page in a report, and from the server otherwise.

import { button, counted, fill, grouped, h } from "#dom.js";
import { errorBox, pageData, parseExactly, request, topBar } from "#shell.js";
import { OUTSIDE, addressOf, labelOf, readAddress } from "#viewer/address.js";
import { showCase } from "#viewer/case.js";
import { drawRun, labelOfRun } from "#viewer/goals.js";
import { CaseList } from "#viewer/list.js";
import { keepOpened, opened } from "#viewer/opened.js";
import { prose } from "#viewer/prose.js";
import { drawReview } from "#viewer/review.js";
import { plainSkin } from "#viewer/skin.js";

const RUN = "run";
/** A case that comes sooner takes the place of the last one with no flicker between. */
const PATIENCE = 200;

const data = /** @type {ViewerData} */ (pageData(parseExactly));
const own = data.game.skin && /** @type {{ skin: (game: Game) => Skin }} */ (await import(data.game.skin));
const skin = own ? own.skin(data.game) : plainSkin;
const [caseList, main] = [new CaseList(), h("main")];
/** @type {Map<string, () => Promise<Viewed>>} How to get each case that is not in the server's folder. */
const held = new Map();
/** @type {ReturnType<typeof showCase> | undefined} Steps through the open case. */
let stepper;
/** @type {string | undefined} */
let firstName;
let visits = 0;

/** @type {(path: string, body?: unknown) => Promise<Viewed>} */
const requestCase = async (path, body) => parseExactly(await (await request(path, body)).text());

/** @type {(name: string, route: "cases" | "verdicts") => Promise<Viewed>} Also marks in the list how it stands. */
async function load(name, route) {
  try {
    const viewed = await (held.get(name)?.() ?? requestFile(name, route));
    if (!("report" in data)) caseList.put(name, viewed);
    return viewed;
  } catch (error) {
    if (caseList.has(name)) caseList.put(name, { title: labelOf(name), status: "unreadable" });
    throw error;
  }
}

/** @type {typeof load} */
function requestFile(name, route) {
  if (name === labelOf(name)) return requestCase(`/api/${route}/${encodeURIComponent(name)}`);
  throw new Error(`${labelOf(name)} was opened from outside the folder, and this tab does not have it. Open it again.`);
}

/** @type {<T>(text: string, work: Promise<T>) => Promise<T>} Says what the page waits for, until it moves on. */
function showingProgress(text, work) {
  const thisVisit = visits;
  const progress = h("p", { class: "loading", role: "status" }, text, h("progress", { "aria-hidden": "true" }));
  const timer = setTimeout(() => thisVisit === visits && fill(main, h("h1", {}, "Loading"), progress), PATIENCE);
  return work.finally(() => clearTimeout(timer));
}

/** Shows what the address names. */
async function visit() {
  const { name = firstName, ...place } = readAddress();
  const thisVisit = ++visits;
  if (name === undefined) return;
  stepper = undefined;
  caseList.select(name);
  const report = "report" in data ? data.report : undefined;
  if (report && !held.has(name))
    return void fill(main, report.review ? drawReview(report.review, report) : drawRun(report, data.built_in));
  const viewed = await showingProgress(`Replaying ${labelOf(name)}…`, load(name, "cases")).catch(drawError);
  if (thisVisit !== visits) return;
  if (viewed instanceof HTMLElement) return void fill(main, h("h1", {}, labelOf(name)), viewed);
  /** @type {(place: import("#viewer/address.js").Place) => void} */
  const onMove = (place) => history.replaceState(null, "", addressOf(name, place));
  stepper = showCase(main, { ...skin, anyOrder: viewed.any_order }, name, viewed, place, onMove, report?.told);
}

/** @param {RunReport} report */
function startReport(report) {
  document.title = "Report · misplay";
  const { title, status, detail } = labelOfRun(report);
  if (report.review) caseList.put(RUN, { title: "The review", status: "summary" }, report.review.title);
  else caseList.put(RUN, { title, status }, detail);
  report.cases.forEach((viewed, index) => {
    const name = `failure-${index + 1}`;
    held.set(name, () => Promise.resolve(viewed));
    const kind = viewed.failure?.kind ?? "";
    caseList.put(name, viewed, kind === "unfair" ? kind : `${kind}, ${counted(viewed.played, "play")}`);
  });
  firstName = report.summary?.failures.length ? "failure-1" : RUN;
  return visit();
}

/** @param {string} folder */
async function startFolder(folder) {
  /** @type {string[]} */
  const files = await (await showingProgress(`Reading ${folder}…`, request("/api/cases"))).json();
  for (const name of files) caseList.put(name, { title: name, status: "waiting" });
  const names = [...files, ...[...opened].map(([name, text]) => holdFile(name, text))];
  firstName = names[0];
  if (names.length === 0) {
    const advice =
      "misplay check saves the failures that it finds. Name a folder, as in misplay serve corpus, or open a file.";
    fill(main, h("h1", {}, `No cases in ${folder}`), h("p", { class: "faint" }, advice));
  }
  const labGame = new URLSearchParams(location.search).get("lab");
  if (labGame) firstName = hold("lab-game", () => requestCase("/api/lab/game", JSON.parse(labGame)));
  await visit();
  // One at a time, so that a case that is clicked never waits behind the others.
  for (const name of names) await load(name, "verdicts").catch(() => {});
}

/** @type {(label: string, get: () => Promise<Viewed>) => string} Shelves and names a case from elsewhere. */
function hold(label, get) {
  const name = OUTSIDE + label;
  held.set(name, get);
  caseList.put(name, { title: label, status: "waiting" });
  return name;
}

/** @type {(name: string, text: string) => string} */
const holdFile = (name, text) => hold(name, () => requestCase("/api/upload", { name, text }));

/** @type {(file: File, mostBytes: number) => Promise<void>} */
async function openFile(file, mostBytes) {
  if (file.size > mostBytes) throw new Error(`${file.name} is too large: the limit is ${grouped(mostBytes)} bytes`);
  const text = await file.text();
  history.pushState(null, "", addressOf(holdFile(keepOpened(file.name, text), text)));
  await visit();
}

/** @param {unknown} error */
function showError(error) {
  [stepper, visits] = [undefined, visits + 1];
  fill(main, drawError(error));
}

/** @param {unknown} error */
function drawError(error) {
  const box = errorBox(error);
  return fill(box, prose(box.textContent));
}

/** @type {Partial<Record<string, () => void>>} */
const KEYS = {
  ArrowLeft: () => stepper?.()?.move(-1),
  ArrowRight: () => stepper?.()?.move(1),
  Home: () => stepper?.()?.move(-Infinity),
  End: () => stepper?.()?.move(Infinity),
  d: () => stepper?.()?.showTheDifference(),
  j: () => caseList.move(1),
  k: () => caseList.move(-1),
};

addEventListener("hashchange", () => void visit());
addEventListener("keydown", (event) => {
  const action = KEYS[event.key];
  if (!action || event.target instanceof HTMLInputElement || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});

const kbd = (/** @type {string} */ key) => h("kbd", {}, key);
const keys = h("p", { class: "keys" }, kbd("←"), kbd("→"), " step ", kbd("j"), kbd("k"), " case");
document.body.append(
  topBar("report" in data ? "Report" : "Cases", data.game.name, data),
  h("div", { class: "columns" }, h("div", { class: "side" }, caseList.element), main),
);
if ("report" in data) {
  fill(caseList.footer, keys);
  startReport(data.report).catch(showError);
} else {
  const picker = h("input", { type: "file", accept: ".toml", multiple: true, hidden: true });
  picker.addEventListener("change", () => {
    for (const file of picker.files ?? []) openFile(file, data.most_bytes).catch(showError);
    picker.value = "";
  });
  fill(
    caseList.footer,
    button("Open a file…", () => picker.click()),
    picker,
    keys,
  );
  startFolder(data.folder).catch(showError);
}
