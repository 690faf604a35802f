// The case viewer. Its cases come with the page in a report, and from the server otherwise.

import { button, counted, fill, grouped, h } from "#dom.js";
import { errorBox, pageData, parseExactly, request, topBar } from "#shell.js";
import { showCase } from "#viewer/case.js";
import { drawRun } from "#viewer/goals.js";
import { CaseList, addressOf } from "#viewer/list.js";
import { plainSkin } from "#viewer/skin.js";

const RUN = "run";

const data = /** @type {ViewerData} */ (pageData(parseExactly));
const own = data.game.skin && /** @type {{ skin: (game: Game) => Skin }} */ (await import(data.game.skin));
const skin = own ? own.skin(data.game) : plainSkin;
const [caseList, main] = [new CaseList(), h("main")];
/** @type {Map<string, Viewed>} The cases that are not in the server's folder. */
const held = new Map();
/** @type {import("#viewer/case.js").Stepper | undefined} */
let stepper;
/** @type {string | undefined} */
let firstName;
let visits = 0;

/** @type {(path: string, body?: unknown) => Promise<Viewed>} */
const requestCase = async (path, body) => parseExactly(await (await request(path, body)).text());
/** @type {(route: string, name: string) => Promise<Viewed>} */
const load = (route, name) => requestCase(`/api/${route}/${encodeURIComponent(name)}`);

/** Shows what the address names. */
async function visit() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [name, thisVisit] = [address.get("case") ?? firstName, ++visits];
  if (name === undefined) return;
  stepper = undefined;
  caseList.select(name);
  if ("report" in data && !held.has(name)) return void fill(main, drawRun(data.report));
  main.ariaBusy = "true";
  const viewed = held.get(name) ?? (await load("cases", name).catch(errorBox));
  if (thisVisit !== visits) return;
  main.ariaBusy = null;
  if (viewed instanceof HTMLElement) return void fill(main, h("h1", {}, name), viewed);
  if (!held.has(name)) caseList.put(name, viewed);
  stepper = showCase(main, { ...skin, anyOrder: viewed.any_order }, name, viewed, (step) =>
    history.replaceState(null, "", addressOf(name, step)),
  );
  const step = Number.parseInt(address.get("step") ?? "");
  const opensAtItsEnd = viewed.failure !== null || viewed.stuck !== null || viewed.skipped > 0;
  stepper.go(Number.isNaN(step) ? (opensAtItsEnd ? viewed.played : 0) : step);
}

/** @param {RunReport} report */
function startReport({ cases, summary }) {
  document.title = "Report · misplay";
  const detail = [
    summary.interrupted && "interrupted",
    summary.warnings.length > 0 && counted(summary.warnings.length, "warning"),
    counted(summary.cases, "case"),
    `${counted(summary.unreached.length, "goal")} unreached`,
  ];
  caseList.put(RUN, { title: "The run and its goals", status: "summary" }, detail.filter(Boolean).join(", "));
  cases.forEach((viewed, index) => {
    const name = `failure-${index + 1}`;
    held.set(name, viewed);
    caseList.put(name, viewed, `${viewed.failure?.kind ?? ""}, ${counted(viewed.played, "play")}`);
  });
  firstName = summary.failures.length > 0 ? "failure-1" : RUN;
  return visit();
}

/** @param {string} folder */
async function startFolder(folder) {
  /** @type {string[]} */
  const names = await (await request("/api/cases")).json();
  for (const name of names) caseList.put(name, { title: name, status: "waiting" });
  firstName = names[0];
  if (names.length === 0) {
    const advice =
      "misplay check saves the failures that it finds. Name a folder, as in misplay serve corpus, or open a file.";
    fill(main, h("h1", {}, `No cases in ${folder}`), h("p", { class: "faint" }, advice));
  }
  const labGame = new URLSearchParams(location.search).get("lab");
  if (labGame) {
    firstName = hold("lab-game", await requestCase("/api/lab/game", JSON.parse(labGame)));
  }
  await visit();
  // One at a time, so that a case that is clicked never waits behind the others.
  for (const name of names) {
    const unreadable = /** @type {const} */ ({ title: name, status: "unreadable" });
    caseList.put(name, await load("verdicts", name).catch(() => unreadable));
  }
}

/** @type {(label: string, viewed: Viewed) => string} Shelves a case from outside the folder, and names it. */
function hold(label, viewed) {
  // No name from the folder starts with a slash.
  const name = `/${label}`;
  held.set(name, viewed);
  caseList.put(name, viewed, label);
  return name;
}

/** @type {(file: File, mostBytes: number) => Promise<void>} */
async function openFile(file, mostBytes) {
  if (file.size > mostBytes) throw new Error(`${file.name} is too large: the limit is ${grouped(mostBytes)} bytes`);
  const viewed = await requestCase("/api/upload", { name: file.name, text: await file.text() });
  const name = hold(file.name, viewed);
  history.pushState(null, "", addressOf(name));
  await visit();
}

/** @param {unknown} error */
function showError(error) {
  stepper = undefined;
  fill(main, errorBox(error));
}

/** @type {Partial<Record<string, () => void>>} */
const KEYS = {
  ArrowLeft: () => stepper?.go(stepper.step() - 1),
  ArrowRight: () => stepper?.go(stepper.step() + 1),
  Home: () => stepper?.go(0),
  End: () => stepper?.go(Infinity),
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
  topBar("report" in data ? "Report" : "Cases", data.game.name, data.subject),
  h("div", { class: "columns" }, h("div", { class: "side" }, caseList.element), main),
);
if ("report" in data) {
  fill(caseList.footer, keys);
  startReport(data.report).catch(showError);
} else {
  const picker = h("input", { type: "file", accept: ".toml", hidden: true });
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
