import assert from "node:assert/strict";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { pathToFileURL } from "node:url";

import { MARKUP, assertUsable, browse, folderOf, misplay, nodeCommand, serve } from "./support.js";

interface Summary {
  failures: { title: string; plays: string[] }[];
  goals: Record<string, number>;
}

const open = await browse();
const TOWER = nodeCommand("tests/browser/tower.js", MARKUP);

/** Runs `misplay check`, and opens its report from the disk with the network off. */
async function check(t: TestContext, status: number, ...words: string[]) {
  const folder = folderOf(t);
  const file = join(folder, "report.html");
  const printed = misplay(status, "check", "--json", "--jobs", "1", "--save", folder, "--report", file, ...words);
  return { summary: JSON.parse(printed) as Summary, page: await open(t, pathToFileURL(file).href, { offline: true }) };
}

test("a report steps through each failure of the run, and lists its goals", async (t) => {
  const faults = ["--fault", "action-in-buy-phase,throne-room-copies-card"];
  const { summary, page } = await check(t, 1, "--seed", "1", "--cases", "500", "--keep-going", ...faults);
  assert(summary.failures.length >= 2);
  for (const [index, { title, plays }] of summary.failures.entries()) {
    await page.waitForURL(new RegExp(`failure-${index + 1}&step=${plays.length}$`));
    assert.equal(await page.locator("h1").innerText(), title);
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
  await page.getByText("18446744073709551615").waitFor();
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
