// What the lab's table and plots say, and what becomes of them later.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertCommandGivesTable, cells, finish, follow, panel, plotted, run, state, tick } from "./lab-page.js";
import { assertUsable, browse, folderOf, serve } from "./support.js";

const open = await browse();
const FIRST_GAME = "Cellar, Market, Merchant, Militia, Mine, Moat, Remodel, Smithy, Village, Workshop";

test("a game at the limit of plays opens at its end as stuck, and leaves the other rows their plots", async (t) => {
  const page = await open(t, `${await serve(t)}lab`);
  await tick(page, "long");
  await finish(page, 6);
  assert.deepEqual(await cells(page, "why_stuck"), ["-", "-", "10000-play limit", "10000-play limit"]);

  const means = await cells(page, "turns_mean");
  assert.deepEqual(await plotted(page, "turns"), [
    ["standard · big-money", means[0]],
    ["standard · smithy", means[1]],
  ]);
  assert.equal(await page.getByText("No spread").innerText(), "No spread to plot: attacks met, blocks, curses.");

  const viewer = await follow(page, page.getByText("watch").last());
  await viewer.getByText("Step 10000 of 10000").waitFor();
  await viewer.getByText("limit of 10000 plays").waitFor();
  assert.match(await viewer.locator("main .heading .badge").innerText(), /^stuck/);
});

test("kingdoms are labelled by what differs, and games that all agree still have a margin", async (t) => {
  const page = await open(t, `${await serve(t)}lab`);
  await page.getByRole("checkbox", { name: "standard" }).uncheck();
  await page.getByText("Rule sets of your own").click();
  await page.getByLabel("Kingdoms").fill(`${FIRST_GAME}\n${FIRST_GAME.replace("Mine", "Witch")}`);
  await page.getByText("The baseline is your first kingdom.").waitFor();
  await finish(page, 30);
  assert.deepEqual([...new Set(await cells(page, "rule_set"))], ["kingdom 1", "kingdom 1 +Witch -Mine"]);
  await panel(page, "Differences").getByText("the baseline, “kingdom 1”").waitFor();
  await page.getByText(`is ${FIRST_GAME.replaceAll(", ", "+")}`).waitFor();
  // No bot buys either card.
  assert.deepEqual([(await cells(page, "wins_change"))[2], (await cells(page, "wins_margin"))[2]], ["0.0%", "±11.4%"]);
});

test("an edited bot file is played at once, and an older table does not pass for its", async (t) => {
  const bot = (buys: string) => `format = 1\nname = "mine"\nbuy = ["Province", "Gold", ${buys}]\n`;
  const file = join(folderOf(t, { "a, b.toml": bot('"Silver"') }), "a, b.toml");
  const page = await open(t, `${await serve(t, "--bot-file", file)}lab`);
  const actions = async () => Number((await cells(page, "actions_played_mean"))[2]);
  await tick(page, "mine");
  await finish(page, 5);
  assert.equal(await actions(), 0);

  writeFileSync(file, bot('"Militia", "Silver"'));
  const viewer = await follow(page, page.getByText("watch").last());
  await viewer.getByRole("alert").getByText("a, b.toml has changed").waitFor();
  await page.reload();
  await page.getByText("a, b.toml has changed").waitFor();
  await finish(page, 5);
  assert.ok((await actions()) > 0);
  await assertCommandGivesTable(page);

  writeFileSync(file, bot('"Silvr"'));
  await run(page, 5);
  await page.getByRole("alert").getByText("a, b.toml:3: unknown card").waitFor();
  await page.reload();
  await page.getByRole("alert").getByText("a, b.toml:3: unknown card").waitFor();
});

test("the form says what Ending applies to, and all is still there after a reload or Back", async (t) => {
  const page = await open(t, `${await serve(t)}lab`);
  await tick(page, "witch");
  await page.getByText("Rule sets of your own").click();
  await page.getByRole("combobox", { name: "Ending" }).selectOption("short");
  await page.getByText(/Ending will apply to one more rule set.* not to “standard”/).waitFor();
  await page.getByLabel("Kingdoms").fill("Witch, Moat");
  await page.getByText(/Ending will apply to your kingdoms, and not to “standard”/).waitFor();
  await run(page, 9, 4);
  await state(page, "Finished");
  await page.getByRole("checkbox", { name: "Plot standard · smithy" }).uncheck();
  await page.locator(".swatch").nth(2).waitFor({ state: "detached" });

  const all = () => page.locator(".columns").ariaSnapshot();
  const before = await all();
  await page.reload();
  await state(page, "Finished");
  assert.equal(await all(), before);
  await page.getByRole("link", { name: "Cases" }).click();
  await page.getByRole("heading", { name: "No cases" }).waitFor();
  await page.goBack();
  await state(page, "Finished");
  assert.equal(await all(), before);
  await assertUsable(page);
});

test("a reload during a run keeps the games so far, and a full storage keeps the form", async (t) => {
  const page = await open(t, `${await serve(t)}lab`);
  await run(page, 100_000_000);
  await page.locator("[data-key=games]").first().filter({ hasText: /[1-9]/ }).waitFor();
  await page.reload();
  await state(page, "Cancelled");
  await assertCommandGivesTable(page);

  // Leaves 1,000 letters free.
  await page.evaluate(`sessionStorage.clear();
    sessionStorage.spare = "x".repeat(1000);
    for (let size = 1 << 23; size > 0; size >>= 1) try { sessionStorage[size] = "x".repeat(size); } catch {}
    delete sessionStorage.spare`);
  await page.reload();
  await page.getByText("too large for the browser to keep").waitFor();
  assert.equal(await page.getByRole("spinbutton", { name: "Games" }).inputValue(), "100000000");
});
