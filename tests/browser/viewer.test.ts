import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import type { Page, Route } from "playwright-core";

import { MARKUP, assertUsable, browse, folderOf, inWorkspace, nodeCommand, serve } from "./support.js";

const open = await browse();
const CASE = readFileSync(inWorkspace("corpus/secret-chamber-then-moat.toml"), "utf8");
const titled = (title: string) => CASE.replace(/^title = .*/m, `title = ${JSON.stringify(title)}`);
const atStep = (page: Page, step: number) => page.getByRole("status").getByText(`Step ${step} of`).waitFor();
const heading = (page: Page, name: string) => page.getByRole("heading", { name, exact: true }).waitFor();

test("a failure opens at its step, with the difference marked on both sides", async (t) => {
  const page = await open(t, await serve(t, folderOf(t, { "a.toml": CASE }), "--fault", "one-reaction-drops-all"));
  await atStep(page, 2);
  assert.match(await page.getByRole("region", { name: "Failure" }).innerText(), /differ at players\.1\.reactions/);
  assert.deepEqual(await page.locator(".compare .differs > *").allInnerTexts(), ["reactions≠", "Moat", "empty"]);
  assert.deepEqual(await page.locator(".compare mark").allInnerTexts(), ["Moat", "empty"]);
  assert(await page.getByRole("button", { name: "1 react Moat" }).isDisabled());
  await assertUsable(page);

  await page.keyboard.press("ArrowLeft");
  await atStep(page, 1);
  assert.equal(await page.locator(".compare mark").count(), 0);
  const inside = await page.getByRole("region", { name: "Inside the engine" }).innerText();
  assert.match(inside, /Seat 1\s+Choice queue\s+Witch\s+GainCard\s+attack.*Reaction window\s+Moat\s+Secret Chamber/s);
});

test("keys, clicks and the address all choose the step and the case", async (t) => {
  const page = await open(t, await serve(t, folderOf(t, { "a.toml": titled("First"), "b #.toml": titled("Second") })));
  await atStep(page, 0);
  for (const [key, step] of Object.entries({ ArrowRight: 1, End: 4, ArrowLeft: 3, Home: 0 })) {
    await page.keyboard.press(key);
    await atStep(page, step);
  }
  await page.keyboard.press("j");
  await heading(page, "Second");
  await page.getByRole("button", { name: "0 play Witch" }).click();
  await atStep(page, 1);
  assert((await page.locator(".compare .changed").allInnerTexts()).includes("Witch"));
  await page.getByRole("button", { name: "Next step" }).click();
  await page.reload();
  await heading(page, "Second");
  await atStep(page, 2);

  await page.getByRole("link", { name: "passes First" }).waitFor();
  await page.getByRole("searchbox").fill("FIRST");
  assert.equal(await page.getByRole("navigation", { name: "Cases" }).getByRole("link").count(), 1);
});

test("markup stays text in a title, a file name and an error", async (t) => {
  const files = { "<b id='injected'>.toml": titled(MARKUP), "bad.toml": CASE.replace("0 play Witch", MARKUP) };
  const page = await open(t, await serve(t, folderOf(t, files)));
  await heading(page, MARKUP);
  assert.equal(await page.locator("#injected").count(), 0);
  await page.getByRole("link", { name: "unreadable bad.toml" }).click();
  assert.match(await page.getByRole("alert").innerText(), /bad\.toml:\d+.*<img src=x onerror='throw 1'>/s);
  assert.equal(await page.locator("#injected").count(), 0);
});

test("a file from elsewhere opens as Windows saves it, and one too large is refused", async (t) => {
  const page = await open(t, await serve(t, folderOf(t)));
  await page.getByRole("heading", { name: "No cases in" }).waitFor();
  const choose = (text: string) =>
    page.locator("input[type=file]").setInputFiles({ name: "x.toml", mimeType: "", buffer: Buffer.from(text) });
  await choose(`\uFEFF${titled("Chosen").replaceAll("\n", "\r\n")}`);
  await heading(page, "Chosen");
  await atStep(page, 0);
  await choose("#".repeat(2 ** 20 + 1));
  await page.getByRole("alert").getByText("the limit is 1,048,576 bytes").waitFor();
});

test("a long case keeps its last steps, with their true numbers, and opens at its end", async (t) => {
  const text = `format = 1\ngame = "showing"\nsetup = {}\n${'[[step]]\nplay = "wait"\n'.repeat(5003)}`;
  const engine = nodeCommand("tests/browser/showing.js", "0");
  const page = await open(t, await serve(t, folderOf(t, { "long.toml": text }), "--engine", engine));
  await page.locator(".stepper").getByText("Step 5003 of 5003").waitFor();
  assert.equal(await page.locator(".plays [aria-current] .number").innerText(), "5003");
  await page.keyboard.press("Home");
  assert.equal(await page.locator(".stepper [role=status]").innerText(), "Step 3 of 5003 After 3 steps");
});

test("a file from elsewhere is still there after a reload, and another tab is told why it is not", async (t) => {
  const page = await open(t, await serve(t, folderOf(t, { "a.toml": CASE })));
  await atStep(page, 0);
  await page.locator("input[type=file]").setInputFiles(join(folderOf(t, { "x.toml": titled("Chosen") }), "x.toml"));
  await heading(page, "Chosen");
  await page.keyboard.press("End");
  await page.reload();
  await heading(page, "Chosen");
  await atStep(page, 4);
  const other = await open(t, page.url());
  assert.match(
    await other.getByRole("alert").innerText(),
    /^x\.toml was opened from outside the folder.*Open it again/,
  );
});

test("two files of one name both stay, and the same file is not listed twice", async (t) => {
  const page = await open(t, await serve(t, folderOf(t), "--engine", nodeCommand("tests/browser/showing.js", "0")));
  await page.getByRole("heading", { name: "No cases in" }).waitFor();
  for (const title of ["First", "Second", "First"]) {
    const buffer = Buffer.from(`format = 1\ngame = "showing"\ntitle = "${title}"\n`);
    await page.locator("input[type=file]").setInputFiles({ name: "x.toml", mimeType: "", buffer });
    await heading(page, title);
  }
  await page.reload();
  await page.getByRole("link", { name: "passes Second x (2).toml" }).waitFor();
  await page.getByRole("link", { name: "passes First x.toml" }).waitFor();
  assert.equal(await page.locator(".case-list a").count(), 2);
});

test("a case that is broken on the disk, or gone, loses its tick", async (t) => {
  const folder = folderOf(t, { "a.toml": titled("First"), "b.toml": titled("Second"), "c.toml": titled("Third") });
  const page = await open(t, await serve(t, folder));
  await page.getByRole("link", { name: "passes Third" }).waitFor();
  writeFileSync(join(folder, "b.toml"), "format = <");
  rmSync(join(folder, "c.toml"));
  for (const name of ["Second", "Third"]) {
    await page.getByRole("link", { name }).click();
    await page
      .getByRole("alert")
      .getByText(name === "Second" ? "b.toml:1" : "no such case")
      .waitFor();
  }
  assert.deepEqual(await page.locator(".case-list .sign").allInnerTexts(), ["✓", "?", "?"]);
});

test("a slow case says that it is being replayed", async (t) => {
  const page = await open(t, await serve(t, folderOf(t, { "a.toml": titled("Slow") })));
  await heading(page, "Slow");
  const held = new Promise<Route>((hold) => void page.route("**/api/cases/a.toml", hold));
  await page.reload();
  await page.getByRole("status").getByText("Replaying a.toml…").waitFor();
  await assertUsable(page);
  await (await held).continue();
  await heading(page, "Slow");
});

test("where it is the model that disagrees with a case, the page says so", async (t) => {
  const withStep = (step: string) => `format = 1\ngame = "domination"\nsetup.players = 2\nstep = [{ ${step} }]`;
  const files = { "a.toml": withStep('play = "1 end"'), "b.toml": withStep('play = "0 end", illegal = true') };
  const page = await open(t, await serve(t, folderOf(t, files)));
  const failure = page.getByRole("region", { name: "Failure" });
  assert.match(await failure.innerText(), /\nThe model forbids this play, so the case is more likely wrong/);
  await page.keyboard.press("j");
  await failure.getByText("The case marks this play as illegal, but the model allows it.").waitFor();
});
