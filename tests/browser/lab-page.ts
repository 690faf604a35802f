// Works the lab page, and reads it.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";

import type { Locator, Page } from "playwright-core";

import { inWorkspace, misplay } from "./support.js";

export const tick = (page: Page, name: string) => page.getByRole("checkbox", { name, exact: true }).check();
export const state = (page: Page, text: string) => page.getByRole("status").getByText(text).waitFor();

export async function run(page: Page, games: number, seed = 0): Promise<void> {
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

export async function assertSameTable(page: Page, rowCount: number, ...words: string[]): Promise<void> {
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
export function plotted(page: Page, counter: string): Promise<[string, string][]> {
  return page.evaluate(`(({ labels, datasets }) => datasets.map(({ label, data }) =>
    [label, data.reduce((sum, share, bin) => sum + share * labels[bin], 0).toFixed(2)]
  ))(Chart.getChart(document.querySelector('[aria-label="The distribution of ${counter}"]')).data)`);
}

export const cells = (page: Page, key: string) => page.locator(`[data-key=${key}]`).allInnerTexts();
export const panel = (page: Page, name: string) => page.getByRole("region", { name });

/** Leaves just these ticked, among the bots or the rule sets. */
export async function choose(page: Page, group: "Bots" | "Rule sets", ...names: string[]): Promise<void> {
  for (const box of await page.getByRole("group", { name: group, exact: true }).getByRole("checkbox").all()) {
    const isWanted = names.includes((await box.getAttribute("value")) ?? "");
    if (isWanted !== (await box.isChecked())) await box.click();
  }
}

export async function finish(page: Page, games: number): Promise<void> {
  await run(page, games);
  await state(page, "Finished");
}

/** Opens a link of the table, which leads to a new tab. */
export async function follow(page: Page, link: Locator): Promise<Page> {
  const [viewer] = await Promise.all([page.waitForEvent("popup"), link.click()]);
  viewer.setDefaultTimeout(120_000);
  return viewer;
}

export async function downloaded(page: Page, label: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText(label).click()]);
  return download.path();
}

/** Gives the page's command to a shell, as a user would. */
export async function assertCommandGivesTable(page: Page): Promise<void> {
  const command = (await panel(page, "Run it again").locator(".command").textContent()) ?? "";
  const games = (await cells(page, "games"))[0]?.replaceAll(",", "");
  assert.match(command, new RegExp(`--games ${games ?? ""} `));
  const csv = execSync(`exec "$MISPLAY"${command.replace(/^misplay/, "")} --csv`, {
    cwd: inWorkspace(""),
    encoding: "utf8",
    timeout: 120_000,
  });
  assert.equal(csv, readFileSync(await downloaded(page, "Download CSV"), "utf8"), command);
}
