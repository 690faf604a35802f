// The lab page on a game of the user's own, which is edited while the server runs.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type TestContext, test } from "node:test";

import type { Page } from "playwright-core";

import { assertCommandGivesTable, cells, choose, finish, follow, panel, tick } from "./lab-page.js";
import { MARKUP, NARROW, assertUsable, browse, folderOf, inWorkspace, nodeCommand, serve } from "./support.js";

const open = await browse();

/** Each of two seats opens a door. Seat 0 wins, but under `prize` seat 1 does if it opens the first door. */
const ADAPTER = `
import { randomBot, serve, withLab } from "${pathToFileURL(inWorkspace("harness/adapters/node/dist/index.js")).href}";
import { counter, doors, ruleSets, tells } from "./rules.mjs";

const plays = ({ opened }) => (opened.length < 2 ? doors.map((door) => "open " + door) : []);
const adapter = {
  game: "doors",
  start: ({ prize }) => ({ prize, opened: [] }),
  plays,
  play: (game, play) => (plays(game).includes(play) ? { ...game, opened: [...game.opened, play] } : game),
  view: (game) => game,
  describe: (play) => ({ verb: "open", arguments: [play.slice(5)] }),
};
await serve(withLab(adapter, {
  ruleSets: ruleSets.map((name) => ({ name, players: 2, setup: () => ({ prize: name === "prize" }) })),
  bots: [randomBot],
  counters: [{ key: counter, add: (_before, play) => play.length }],
  sight: (game) => game,
  toAct: ({ opened }) => opened.length,
  winners: tells ? ({ prize, opened }) => [Number(prize && opened[1] === "open " + doors[0])] : undefined,
}));`;

const USUAL = { counter: "letters", doors: ["gold", "<b id='injected'>"], ruleSets: ["plain", "prize"], tells: true };
const rules = (changes: Partial<typeof USUAL>) =>
  `export const { counter, doors, ruleSets, tells } = ${JSON.stringify({ ...USUAL, ...changes })};`;

async function served(t: TestContext) {
  const folder = folderOf(t, { "adapter.mjs": ADAPTER, "rules.mjs": rules({}) });
  const url = await serve(t, folder, "--engine", nodeCommand(join(folder, "adapter.mjs")), "--timeout", "120");
  const edit = (changes: Partial<typeof USUAL>) => {
    writeFileSync(join(folder, "rules.mjs"), rules(changes));
  };
  return { url, folder, edit };
}

const sheet = (page: Page, title: string) =>
  panel(page, title)
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => Array.from(row.children, (cell) => cell.textContent)));

test("a comparison opens with what changed, in sight on a phone, and tells seats, copies and choices", async (t) => {
  const page = await open(t, `${(await served(t)).url}lab`, { viewport: { ...NARROW, height: 560 } });
  await finish(page, 60);
  assert.equal(await page.locator("main h2").first().innerText(), "What changed");
  assert.deepEqual((await sheet(page, "What changed"))[0]?.slice(0, 3), ["prize", "seat 0", "wins"]);
  const first = await panel(page, "What changed").locator("td.leads").first().boundingBox();
  const isInSight = first && first.y > 0 && first.y + first.height < 560 && first.x + first.width < NARROW.width;
  assert.ok(isInSight, JSON.stringify(first));

  assert.deepEqual((await cells(page, "wins")).slice(0, 2), ["50.0%", "50.0%"]);
  assert.deepEqual((await sheet(page, "Wins by seat"))[0], ["plain", "seat 0", "100.0%", "94.0%", "100.0%", "0.0%"]);
  assert.deepEqual(await page.locator(".key li").allInnerTexts(), ["plain · random #1", "plain · random #2"]);
  const standingOut = (await sheet(page, "Choices")).slice(0, 2).map(([ruleSet, , play]) => [ruleSet, play]);
  assert.deepEqual(standingOut.sort(), [
    ["prize", "open <b id='injected'>"],
    ["prize", "open gold"],
  ]);
  assert.equal(await page.locator("#injected").count(), 0);
  await assertUsable(page);

  await choose(page, "Rule sets", "prize");
  await tick(page, "search");
  await page.getByLabel("Budget of search").fill("8");
  await finish(page, 24);
  // Its wins less seat 0's are twice its wins in seat 1, less its 12 games there. Chance gives 12 once in 4,096 runs.
  const games = (share = "") => Math.round((parseFloat(share) / 100) * 24);
  const ofSearch = (await cells(page, "wins"))[1];
  const ofSeat0 = (await sheet(page, "Wins by seat"))[0]?.find((cell) => cell.endsWith("%"));
  assert.equal(games(ofSearch) - games(ofSeat0), 12, "search wins every game in seat 1");
  await page.getByText("--budget 8").waitFor();
  await assertCommandGivesTable(page);
});

test("an edit to a file that the adapter imports reaches the form, the plots, watch and the cases", async (t) => {
  const { url, folder, edit } = await served(t);
  const text = 'format = 1\ngame = "doors"\n[setup]\n[[step]]\nplay = "open iron"\n';
  writeFileSync(join(folder, "iron.toml"), text);
  const verdict = async () => (await fetch(`${url}api/verdicts/iron.toml`)).text();
  const page = await open(t, `${url}lab`);
  await finish(page, 4);
  assert.match(await verdict(), /refused-legal/);

  edit({ counter: "strokes", doors: ["iron", "mahogany"], ruleSets: ["plain", "prize", MARKUP], tells: false });
  assert.doesNotMatch(await verdict(), /refused-legal/);
  const stale = await follow(page, page.getByText("watch").first());
  await stale.getByRole("heading", { name: "the engine was edited" }).waitFor();

  await finish(page, 8);
  await page.getByRole("checkbox", { name: MARKUP, exact: true }).waitFor();
  await panel(page, "Distributions").getByRole("img", { name: "strokes" }).waitFor();
  assert.deepEqual(new Set(await cells(page, "wins")), new Set(["unknown"]));
  await page.getByText("Wins are unknown").waitFor();
  const viewer = await follow(page, page.getByText("watch").first());
  await viewer.getByText(/Step \d of 2/).waitFor();
  assert.equal(await viewer.getByText("refused-legal").count(), 0);

  edit({ ruleSets: ["new"] });
  await page.evaluate("dispatchEvent(new Event('focus'))");
  await page.getByRole("checkbox", { name: "new", exact: true }).waitFor();
  await page.reload();
  await page.getByText("the engine has changed").waitFor();
});
