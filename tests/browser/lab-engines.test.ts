// The lab page on outside engines, with odd names and odd ways.

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";

import type { Page } from "playwright-core";

import { assertCommandGivesTable, cells, choose, downloaded, finish, follow, panel, run, state } from "./lab-page.js";
import { assertUsable, browse, misplay, nodeCommand, serve } from "./support.js";

const open = await browse();
const engine = (timeout: number, ...words: string[]) => [
  ...["--engine", nodeCommand("tests/browser/lab-engine.js", ...words)],
  ...["--timeout", String(timeout), "--startup-timeout", "120"],
];
const openLab = async (t: TestContext, options = engine(120)) => open(t, `${await serve(t, ...options)}lab`);
const alert = (page: Page) => page.getByRole("alert").innerText();

async function halt(page: Page): Promise<void> {
  await run(page, 20);
  await state(page, "Halted");
}

test("the command gives the table whatever the names hold, and long names keep what differs", async (t) => {
  const page = await openLab(t);
  const long = (word: string) => `The race as it is played with ${word} lanes and no passing at all`;
  await choose(page, "Rule sets", "fast, loose", "-minus", long("seven"), long("eleven"));
  await finish(page, 8);
  await assertCommandGivesTable(page);
  const labels = ["fast, loose", "-minus", "The race as …seven…", "The race as …eleven…"];
  assert.deepEqual([...new Set(await cells(page, "rule_set"))], labels);

  await choose(page, "Rule sets", "-minus");
  await choose(page, "Bots", "bot.toml");
  await finish(page, 8);
  await assertCommandGivesTable(page);
  // Its values are a ten-thousandth apart.
  await panel(page, "Distributions").getByRole("img", { name: "pace" }).waitFor();
});

test("a game with no legal play is told from one at the limit, and opens at its end", async (t) => {
  const page = await openLab(t);
  await choose(page, "Rule sets", "jams");
  await choose(page, "Bots", "plain");
  await finish(page, 8);
  assert.deepEqual(await cells(page, "why_stuck"), ["no legal play"]);
  const viewer = await follow(page, page.locator("[data-key=first_stuck] a"));
  await viewer.getByText("Step 2 of 2").waitFor();
  await viewer.getByText("The game is stuck").waitFor();
});

test("a crash halts the run with its log and the games before it, and the next run works", async (t) => {
  const page = await openLab(t);
  await choose(page, "Rule sets", "crashes");
  await halt(page);
  assert.match(await alert(page), /exited with status 3.*the axle broke.*Game 3 of seed 0, crashes/s);
  assert.equal((await cells(page, "games"))[0], "3");
  assert.match(await page.locator(".halt .command").innerText(), /--rules crashes --games 20 /);
  await assertCommandGivesTable(page);
  await assertUsable(page);

  await choose(page, "Rule sets", "calm");
  await finish(page, 4);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a hang halts the run, names the limit, and frees the server", async (t) => {
  const page = await openLab(t, engine(0.1));
  await choose(page, "Rule sets", "hangs");
  for (let runs = 0; runs < 2; runs += 1) {
    await halt(page);
    assert.match(await alert(page), /hung.*--timeout.*Game 0 of seed 0, hangs/s);
  }
  assert.equal(await panel(page, "Run it again").count(), 0);
});

test("an engine with no lab that crashes leaves a case, and one that hangs is named", async (t) => {
  const crashing = await openLab(t, engine(120, "crash"));
  await halt(crashing);
  assert.match(await alert(crashing), /exited with status 3.*the axle broke/s);
  const game = await downloaded(crashing, "Download that game");
  assert.match(misplay(1, "replay", game, ...engine(120, "crash")), /the axle broke/);

  const hanging = await openLab(t, engine(0.3, "hang"));
  await halt(hanging);
  assert.match(await alert(hanging), /hung/);
});
