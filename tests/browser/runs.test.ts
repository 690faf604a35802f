// The failures that need more than model and engine side by side.

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";

import type { Page } from "playwright-core";

import { assertUsable, browse, folderOf, nodeCommand, reportOf, serve } from "./support.js";

const open = await browse();
const bluff = (...quirks: string[]) => ["--engine", nodeCommand("tests/browser/bluff.js", ...quirks)];
const HEAD = 'format = 2\ngame = "bluff"\nsetup = { seed = 1, cards = ["Ace", "King"] }\n';
const TWIN = 'twin.setup = { seed = 1, cards = ["Ace", "Queen"] }\n';
const UNDO = `step = [
  { play = "0 bet low" }, { play = "1 throw" }, { detour = "reload" }, { detour = "undo" }, { play = "1 bet low" },
]`;

async function view(t: TestContext, text: string, ...quirks: string[]): Promise<Page> {
  const page = await open(t, await serve(t, folderOf(t, { "a.toml": HEAD + text }), ...bluff(...quirks)));
  await page.locator(".compare").waitFor();
  return page;
}

const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();
const caption = (page: Page) => page.locator(".stepper [role=status]").innerText();

test("twins stand side by side, with the leak marked and the secret told from it", async (t) => {
  const steps = (bet: string) => `[{ play = "0 bet low" }, { play = "1 bet ${bet}" }, { play = "0 throw" }]\n`;
  const page = await view(t, `${TWIN}step = ${steps("low")}twin.step = ${steps("high")}`, "peek");
  assert.deepEqual(await texts(page, ".compare thead th"), ["Game", "Twin"]);
  const sections = ["Shown to seat 0", "What seat 0 knows", "View", "Setup"];
  assert.deepEqual(await texts(page, ".compare .section th"), sections);
  assert.deepEqual(await texts(page, ".compare .differs > *"), ["hint≠", "King", "Queen"]);
  assert.deepEqual(await texts(page, ".compare mark"), ["King", "Queen"]);
  assert.deepEqual(await texts(page, ".compare .apart"), ["King", "Queen", "King", "Queen"]);
  await assertUsable(page);

  await page.keyboard.press("ArrowLeft");
  assert.equal(await caption(page), "Step 2 of 3 1 bet low; in the twin: 1 bet high");
  assert.deepEqual(await texts(page, ".compare mark"), []);
  await page.getByRole("button", { name: "The engine alone" }).click();
  await page.reload();
  await page.getByRole("button", { name: "The engine alone", pressed: true }).waitFor();
  assert.deepEqual(await texts(page, ".compare thead th"), ["Engine"]);
});

test("a leak by a refusal or by the legal plays is marked there", async (t) => {
  const step = 'step = [{ play = "0 fold", illegal = true }]\n';
  const page = await view(t, `${TWIN}${step}twin.${step}`, "blurt");
  assert.deepEqual(await texts(page, ".compare mark"), ["not against King", "not against Queen"]);
  const listed = await view(t, `${TWIN}twin.step = []`, "tempt");
  assert.deepEqual(await texts(listed, ".compare mark"), ["0 call"]);
});

test("a twin that fails by itself opens as a game of its own", async (t) => {
  const page = await view(t, 'step = [{ play = "0 bet low" }]\ntwin.step = [{ play = "0 throw" }]', "blank");
  await page.getByRole("button", { name: "The twin alone fails", pressed: true }).waitFor();
  assert.equal(await caption(page), "Step 1 of 1 0 throw");
});

test("detours stand among the plays, beside the game without them", async (t) => {
  const page = await view(t, UNDO, "forget");
  assert.match(await page.getByRole("region", { name: "Failure" }).innerText(), /after an undo at total, at step 4\n/);
  assert.deepEqual(await texts(page, ".plays .play"), [
    "Start",
    "0 bet low",
    "1 throw",
    "(reload)",
    "(undo)",
    "1 bet low",
  ]);
  assert.deepEqual(await texts(page, ".plays .badge"), ["detour", "detour", "detour", "fails"]);
  assert.equal(await caption(page), "Step 4 of 5 (undo)");
  assert.deepEqual(await texts(page, ".compare thead th"), ["Without detours", "With detours"]);
  assert.deepEqual(await texts(page, ".compare mark"), await texts(page, ".failure mark"));
  assert.equal(await page.locator(".compare .differs th").textContent(), "total≠");
  await assertUsable(page);
});

test("a detour that the engine declines is shown as that, and the case is no pass", async (t) => {
  const page = await view(t, UNDO, "decline");
  await page.getByText("This case passed, but the engine did not take its undo").waitFor();
  await page.keyboard.press("End");
  assert.equal(await caption(page), "Step 4 of 5 (undo), which the engine declined");
  assert.doesNotMatch(await page.locator("main").innerText(), /by chance|passes/);
});

test("each step shows what it drew, and an impossible draw says so", async (t) => {
  const steps = 'step = [{ play = "0 bet low" }, { play = "1 throw" }]';
  const sound = await view(t, steps);
  await sound.getByText("Nothing was drawn for this step.").waitFor();
  await sound.keyboard.press("End");
  const face = await sound.getByRole("row", { name: "total" }).getByRole("cell").innerText();
  assert.deepEqual(await texts(sound, ".plays .drew"), [`die: ${face}`]);
  assert.deepEqual(await texts(sound, ".draw p"), [`die:${face}`, "among123456"]);

  const page = await view(t, steps, "blank");
  assert.deepEqual(await texts(page, ".draw p"), ["die:0impossible", "among123456"]);
  await assertUsable(page);
});

test("an earlier game can be stepped through, and the case is shown alone and after it", async (t) => {
  const page = await view(
    t,
    'earlier = [{ setup = { seed = 7, cards = ["Two", "Ten"] }, plays = ["0 throw"] }]',
    "lasting",
  );
  assert.deepEqual(await texts(page, ".compare thead th"), ["Alone", "After"]);
  const [alone, after] = await texts(page, ".compare mark");
  assert.deepEqual([alone, after], await texts(page, ".failure mark"));
  await page.getByRole("button", { name: "The earlier game", exact: true }).click();
  assert.equal(await caption(page), "Step 1 of 1 0 throw");
  assert.deepEqual(await texts(page, ".plays .drew"), [`die: ${after ?? ""}`]);
  await page.getByRole("row", { name: "seed 7" }).waitFor();
  await assertUsable(page);
});

test("an unfair die is a plot of its counts, in a report that needs no network", async (t) => {
  const { summary, url } = reportOf(t, 1, "--seed", "1", ...bluff("loaded"));
  const page = await open(t, url, { offline: true });
  const rows = summary.failures[0]?.differences ?? [];
  assert.equal(rows.length, 6);
  const plotted = await page.waitForFunction(
    "window.Chart?.getChart(document.querySelector('canvas'))?.data.datasets.map(({ data }) => data)",
  );
  assert.deepEqual(await plotted.jsonValue(), [rows.map((row) => row.actual), rows.map((row) => row.expected)]);
  assert.deepEqual(
    await texts(page, ".counts tbody th + td"),
    rows.map((row) => String(row.actual)),
  );
  assert.doesNotMatch(await page.locator("body").innerText(), /as the game starts|0 plays/);
  assert.match(await page.locator(".command").innerText(), /^(npx )?misplay check .* --seed 1 --engine .*loaded/);
  await assertUsable(page);
});
