import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { type TestContext, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { MARKUP, assertUsable, browse, folderOf, misplay, nodeCommand, reportOf, serve, start } from "./support.js";

const open = await browse();
const TOWER = nodeCommand("tests/browser/tower.js", MARKUP);
const showing = (...words: string[]) => nodeCommand("tests/browser/showing.js", ...words);

/** Runs `misplay check`, and opens its report from the disk with the network off. */
async function check(t: TestContext, status: number, ...words: string[]) {
  const { summary, url } = reportOf(t, status, ...words);
  return { summary, page: await open(t, url, { offline: true }) };
}

test("a report steps through each failure of the run, and lists its goals", async (t) => {
  const faults = ["--fault", "action-in-buy-phase,throne-room-copies-card"];
  const { summary, page } = await check(t, 1, "--seed", "1", "--cases", "500", "--keep-going", ...faults);
  assert(summary.failures.length >= 2);
  for (const [index, { title, plays }] of summary.failures.entries()) {
    await page.waitForURL(new RegExp(`failure-${index + 1}&step=${plays.length}$`));
    assert.equal(await page.locator("h1").innerText(), title.replaceAll("`", ""));
    assert.deepEqual(await page.locator(".plays .play").allInnerTexts(), ["Start", ...plays]);
    await page.keyboard.press("j");
  }
  await page.getByRole("link", { name: "The run and its goals" }).click();
  await page.getByRole("heading", { name: `${summary.failures.length} faults found` }).waitFor();
  const shown = await page.locator(".goals span").allInnerTexts();
  for (const [goal, count] of Object.entries(summary.goals)) {
    assert.equal(shown[shown.indexOf(goal) + 1], count > 0 ? count.toLocaleString("en-US") : "unreached");
  }
});

test("a clean run's report opens at its goals, the unreached first", async (t) => {
  const { page } = await check(t, 0, "--seed", "18446744073709551615", "--cases", "3", "--engine", TOWER);
  await page.getByRole("heading", { name: "No fault found" }).waitFor();
  await page.getByText("whose seed was 18446744073709551615").waitFor();
  assert.deepEqual((await page.locator(".goals span").allInnerTexts()).slice(0, 3), ["roof", "unreached", MARKUP]);
  await assertUsable(page);
});

test("any game's view is shown, and its markup stays text", async (t) => {
  const { page } = await check(t, 1, "--seed", "1", "--model", TOWER, "--engine", `${TOWER} --faulty`);
  await page.getByRole("status").getByText(`Step 2 of 2 build ${MARKUP}`).waitFor();
  // Order counts among the rooms, but not in the bag. The engine also has a lift too many.
  const marked = await page
    .locator(".compare .differs")
    .evaluateAll((rows) =>
      rows.map((row) => Array.from(row.querySelectorAll("mark"), (mark) => mark.textContent).join(" ")),
    );
  assert.deepEqual(marked, ["2 3", "a b b a", "absent 7"]);
  await page.getByRole("row", { name: `${MARKUP} ${MARKUP} ${MARKUP}`, exact: true }).waitFor();
  await page.getByRole("region", { name: "Inside the engine" }).getByText("at 2").waitFor();
  assert.equal(await page.locator("#injected").count(), 0);
  await assertUsable(page);
});

test("numbers are shown as they were written, in a report and from the server", async (t) => {
  const model =
    '{"big":1152921504606846980,"huge":123456789012345678901234567890,"list":[1.0,9007199254740993],"x":0.3}';
  const engine =
    '{"big":1152921504606846984,"huge":123456789012345678901234567891,"list":[1,9007199254740992],"x":-0.0}';
  const programs = ["--model", showing(model), "--engine", showing(engine)];
  const folder = folderOf(t, { "a.toml": 'format = 1\ngame = "showing"\n' });
  for (const page of [(await check(t, 1, ...programs)).page, await open(t, await serve(t, folder, ...programs))]) {
    await page.getByRole("region", { name: "Position" }).waitFor();
    const marks = [
      ...["1152921504606846980", "1152921504606846984"],
      ...["123456789012345678901234567890", "123456789012345678901234567891"],
      ...["9007199254740993", "9007199254740992", "0.3", "-0.0"],
    ];
    assert.deepEqual(await page.locator(".compare mark").allInnerTexts(), marks);
    assert.deepEqual(await page.locator(".failure mark").allInnerTexts(), marks);
    await page.locator(".compare").getByText("1.0", { exact: true }).waitFor();
  }
});

test("a key that one side lacks is told from null", async (t) => {
  const programs = ["--model", showing('{"a":null,"b":null}'), "--engine", showing('{"b":" x","c":1}')];
  const { page } = await check(t, 1, "--strict", ...programs);
  await page.getByRole("region", { name: "Failure" }).waitFor();
  const cells = await page.locator(".failure tbody td").allInnerTexts();
  assert.deepEqual(cells, ["null", "no such key", "null", '" x"', "no such key", "1"]);
});

test("a report shows the run's warnings", async (t) => {
  const { summary, page } = await check(t, 0, "--cases", "3", "--engine", showing('{"a":1}'));
  assert(summary.warnings.length > 0, "no game ended");
  for (const warning of summary.warnings)
    await page.locator(".callout").getByText(warning.replaceAll("`", "")).waitFor();
  const longest = summary.longest.toLocaleString("en-US");
  const figures = new RegExp(`games ended\\s+0\\s+most plays in a case\\s+${longest}\\s`, "i");
  assert.match(await page.locator(".figures").innerText(), figures);
});

/** Ends a run once it is under way, and opens its report. A clean run has written that file before. */
async function cutShort(t: TestContext, signal: NodeJS.Signals) {
  const folder = folderOf(t);
  const [file, played] = [join(folder, "report.html"), join(folder, "played")];
  const words = ["check", "--jobs", "1", "--save", folder, "--report", file];
  misplay(0, ...words, "--cases", "1");
  const run = start([...words, "--time", "120", "--engine", showing('{"a":1}', played)]);
  const ended = once(run, "exit");
  while (!existsSync(played) && run.exitCode === null) await setTimeout(20);
  run.kill(signal);
  await ended;
  return open(t, pathToFileURL(file).href);
}

test("an interrupted run does not read as a pass", async (t) => {
  const page = await cutShort(t, "SIGTERM");
  assert.equal(await page.locator("h1").innerText(), "Interrupted");
  assert.doesNotMatch(await page.locator("body").innerText(), /No fault/);
  await assertUsable(page);
});

test("a run that fails by --require-goals says so", async (t) => {
  const { summary, page } = await check(t, 1, "--seed", "1", "--cases", "20", "--require-goals");
  assert.equal(await page.locator("h1").innerText(), `Failed: ${summary.unreached.length} goals unreached`);
  await page.getByRole("link", { name: "fails The run and its goals" }).waitFor();
  assert.doesNotMatch(await page.locator("body").innerText(), /No fault/);
});

test("a run that left a check undone does not read as a pass", async (t) => {
  const { page } = await check(t, 2, "--cases", "3", "--engine", `env CAN=Undo ${showing("1")}`);
  assert.equal(await page.locator("h1").innerText(), "Not all was tested");
  assert.match(await page.locator(".callout.bad").innerText(), /unknown request/);
  assert.doesNotMatch(await page.locator("body").innerText(), /No fault|built-in/);
});

test("every page says first that its game is the built-in one", async (t) => {
  const { page } = await check(t, 0, "--cases", "3");
  assert.match(await page.locator("main > *").first().innerText(), /the built-in game/);
  await assertUsable(page);
  const url = await serve(t, folderOf(t));
  for (const address of [url, new URL("/lab", url).href]) {
    await (await open(t, address)).locator(".top").getByText("built-in game").waitFor();
  }
});

test("a run that ends in an error leaves no pass in its report, not even an earlier run's", async (t) => {
  const folder = folderOf(t);
  const file = join(folder, "report.html");
  const run = ["check", "--cases", "3", "--engine", TOWER, "--save", folder, "--report", file];
  for (const [words, cause] of [
    [["--junit", join(file, "junit.xml")], /cannot write/],
    [["--model", "./no-such-model"], /no-such-model.*cannot be started/],
  ] as const) {
    misplay(0, ...run);
    misplay(2, ...run, ...words);
    const page = await open(t, pathToFileURL(file).href);
    assert.equal(await page.locator("h1").innerText(), "Ended in an error");
    assert.match(await page.locator(".callout.bad").innerText(), cause);
  }
});

test("a run that is killed leaves no earlier pass in its report", async (t) => {
  const page = await cutShort(t, "SIGKILL");
  assert.equal(await page.locator("h1").innerText(), "Unfinished");
});

test("a case downloads under the name that its command replays", async (t) => {
  const { summary, page } = await check(t, 1, "--model", showing("1"), "--engine", showing("2"));
  const file = summary.failures[0]?.file ?? "";
  assert((await page.locator(".command").innerText()).includes(`replay ${file} `));
  await page.getByText("Case file").click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download").click()]);
  assert.equal(download.suggestedFilename(), basename(file));
});

test("with no model the engine stands alone, beside what the case expects", async (t) => {
  const files = { "a.toml": `format = 1\ngame = ${JSON.stringify(MARKUP)}\nexpect.height = 1\n` };
  const page = await open(t, await serve(t, folderOf(t, files), "--engine", TOWER));
  await page.getByText("height is not what the case expects").waitFor();
  assert.deepEqual(await page.locator(".compare thead th").allInnerTexts(), ["Engine"]);
  assert.deepEqual(await page.locator(".failure :is(th, mark)").allInnerTexts(), [
    "expected",
    "found",
    "height",
    "1",
    "0",
  ]);
});

test("the report of a diff opens at its review, and calls the sides old and new", async (t) => {
  const file = join(folderOf(t), "review.html");
  const program = (name: string) => nodeCommand("tests/browser/counter.js", name);
  const sides = ["--base-engine", program("plain"), "--engine", program(MARKUP)];
  misplay(1, "diff", ...sides, "--plays=200", "--save", folderOf(t), "--report", file);
  const page = await open(t, pathToFileURL(file).href, { offline: true });
  await page.getByRole("heading", { name: "1 change to the game since the base engine" }).waitFor();
  assert((await page.locator("main pre").first().innerText()).includes(MARKUP.slice(0, 30)));
  await assertUsable(page);
  await page.getByRole("link", { name: "Step through it" }).click();
  await page.getByRole("heading", { name: /^mark: "plain" ->/ }).waitFor();
  assert.match(await page.locator("main").innerText(), /\bOld\b[^]*\bNew\b/i);
  assert.doesNotMatch(await page.locator("main").innerText(), /\bmodel\b/i);
});
