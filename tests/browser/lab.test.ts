import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertCommandGivesTable, assertSameTable, downloaded, follow, plotted, run, state, tick } from "./lab-page.js";
import { MARKUP, assertUsable, browse, folderOf, inWorkspace, misplay, nodeCommand, serve } from "./support.js";

const open = await browse();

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

  assert.equal(readFileSync(await downloaded(page, "Download CSV"), "utf8"), misplay(0, "lab", ...words, "--csv"));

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

test("rows fill in during a run, and Cancel leaves their command and frees the server", async (t) => {
  const page = await open(t, `${await serve(t)}lab`);
  await tick(page, "random");
  await run(page, 100_000_000);
  const games = page.locator("[data-key=games]").first();
  await games.filter({ hasText: /[1-9]/ }).waitFor();
  await games.filter({ hasNotText: new RegExp(`^${await games.innerText()}$`) }).waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await state(page, "Cancelled");
  assert.match(await page.locator("[data-key=wins]").first().innerText(), /%$/);
  await assertCommandGivesTable(page);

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

  const viewer = await follow(page, page.getByText("watch").last());
  await viewer.getByRole("heading", { name }).waitFor();
  await viewer.getByRole("button", { name: "Last step" }).click();
  assert.match(await viewer.locator(".compare").innerText(), /phase over/);
});

test("a fault halts the run, and its game can be saved", async (t) => {
  const fault = "--fault=tie-ignores-turn-order";
  const page = await open(t, `${await serve(t, fault)}lab`);
  await run(page, 1000);
  await page.getByRole("alert").getByText("differ at winners").waitFor();
  assert.match(misplay(1, "replay", await downloaded(page, "Download that"), fault), /differ at winners/);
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
