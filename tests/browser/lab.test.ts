import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { MARKUP, assertUsable, browse, folderOf, inWorkspace, misplay, nodeCommand, serve } from "./support.js";

const open = await browse();
const tick = (page: Page, name: string) => page.getByRole("checkbox", { name, exact: true }).check();
const state = (page: Page, text: string) => page.getByRole("status").getByText(text).waitFor();

async function run(page: Page, games: number, seed = 0): Promise<void> {
  await page.getByRole("spinbutton", { name: "Games" }).fill(String(games));
  await page.getByRole("spinbutton", { name: "Seed" }).fill(String(seed));
  await page.getByRole("button", { name: "Run" }).click();
}

/** The page and the terminal cut the table in different places, so each row's pieces are joined again. */
function joined(lines: string[][]): string[][] {
  const rows = new Map<string, string[]>();
  for (const [ruleSet = "", bot = "", ...cells] of lines) {
    const key = `${ruleSet} ${bot}`;
    rows.set(key, [...(rows.get(key) ?? [ruleSet, bot]), ...cells]);
  }
  return [...rows.values()];
}

async function assertSameTable(page: Page, rowCount: number, ...words: string[]): Promise<void> {
  const lines = await page
    .locator(".results tbody tr:visible")
    .evaluateAll((rows) => rows.map((row) => Array.from(row.querySelectorAll("[data-key]"), (it) => it.textContent)));
  const shown = joined(lines);
  assert.equal(shown.length, rowCount);
  const printed = misplay(0, "lab", "--jobs", "1", ...words).split("\n");
  const cells = printed.map((line) => line.split(/ {2,}/));
  assert.deepEqual(shown, joined(cells.filter(([first]) => shown.some(([ruleSet]) => ruleSet === first))));
}

/** Each line of the plot of a counter: its name, and the mean of what is drawn. */
function plotted(page: Page, counter: string): Promise<[string, string][]> {
  return page.evaluate(`(({ labels, datasets }) => datasets.map(({ label, data }) =>
    [label, data.reduce((sum, share, bin) => sum + share * labels[bin], 0).toFixed(2)]
  ))(Chart.getChart(document.querySelector('[aria-label="The distribution of ${counter}"]')).data)`);
}

test("the page has the terminal's table and CSV, and plots them", async (t) => {
  const page = await open(t, `${await serve(t)}lab`);
  await tick(page, "witch");
  await page.getByText("Rule sets of your own").click();
  await page.getByLabel("Kingdoms").fill("smithy ,WITCH");
  await page.getByLabel("Add a card").selectOption("Moat");
  await run(page, 50, 7);
  await state(page, "Finished");
  const words = ["--bots=big-money,smithy,witch", "--rules=standard", "--kingdom=Smithy,Witch,Moat"];
  words.push("--games=50", "--seed=7");
  await assertSameTable(page, 6, ...words);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download CSV").click()]);
  assert.equal(readFileSync(await download.path(), "utf8"), misplay(0, "lab", ...words, "--csv"));

  const means = await page.locator("[data-key=turns_mean]").allInnerTexts();
  const lines = await plotted(page, "turns");
  assert.deepEqual(lines[1], ["standard · smithy", means[1]]);
  await page.getByRole("checkbox", { name: "Plot standard · smithy" }).uncheck();
  await page
    .locator(".swatch")
    .nth(lines.length - 1)
    .waitFor({ state: "detached" });
  await assertUsable(page);
  assert.deepEqual(await plotted(page, "turns"), lines.toSpliced(1, 1));
});

test("rows fill in during a run, and Cancel frees the server for the next", async (t) => {
  const page = await open(t, `${await serve(t)}lab`);
  await tick(page, "random");
  await run(page, 100_000_000);
  const games = page.locator("[data-key=games]").first();
  await games.filter({ hasText: /[1-9]/ }).waitFor();
  await games.filter({ hasNotText: new RegExp(`^${await games.innerText()}$`) }).waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await state(page, "Cancelled");
  assert.match(await page.locator("[data-key=wins]").first().innerText(), /%$/);

  // The server starts no run while another has threads, and the first would take hours.
  await run(page, 3);
  await state(page, "Finished");
  assert.equal(await games.innerText(), "3");
});

test("a mistake names the nearest card, markup stays text, and a game opens in the viewer", async (t) => {
  const name = "<b id='injected'></script>";
  const bot = `format = 1\nname = "${name}"\nsummary = "${MARKUP}"\nbuy = ["Province", "Gold", "Silver"]\n`;
  const page = await open(t, `${await serve(t, "--bot-file", join(folderOf(t, { "a.toml": bot }), "a.toml"))}lab`);
  await page.getByText(MARKUP).waitFor();
  await tick(page, name);
  await page.getByText("Rule sets of your own").click();
  await page.getByLabel("Kingdoms").fill("Smity");
  await run(page, 5);
  await page.getByRole("alert").getByText("`Smithy`").waitFor();

  await page.getByLabel("Kingdoms").fill("");
  await run(page, 5);
  await state(page, "Finished");
  assert.equal(await page.getByRole("alert").count(), 0);
  await page.getByRole("region", { name: "Distributions" }).getByText(name).waitFor();
  assert.equal(await page.locator("#injected").count(), 0);

  const [viewer] = await Promise.all([page.waitForEvent("popup"), page.getByText("watch").last().click()]);
  await viewer.getByRole("heading", { name }).waitFor();
  await viewer.getByRole("button", { name: "Last step" }).click();
  assert.match(await viewer.locator(".compare").innerText(), /phase over/);
});

test("a fault halts the run, and its game can be saved", async (t) => {
  const fault = "--fault=tie-ignores-turn-order";
  const page = await open(t, `${await serve(t, fault)}lab`);
  await run(page, 1000);
  await page.getByRole("alert").getByText("differ at winners").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download that").click()]);
  assert.match(misplay(1, "replay", await download.path(), fault), /differ at winners/);
});

test("an outside game brings its own rule sets and bots", async (t) => {
  const engine = ["--engine", nodeCommand("--import", "tsx", "examples/draft/src/main.ts")];
  const page = await open(t, `${await serve(t, ...engine)}lab`);
  await run(page, 4, 1);
  await state(page, "Finished");
  await assertSameTable(page, 30, ...engine, "--games=4", "--seed=1");
});

test("the vendored Chart.js is the pinned one", () => {
  const check = spawnSync(process.execPath, [inWorkspace("harness/cli/web/vendor.js"), "--check"]);
  assert.equal(check.status, 0, String(check.stderr));
});
