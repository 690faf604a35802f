// The first page of a report says all that the terminal does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import type { Page } from "playwright-core";

import { assertUsable, browse, folderOf, inWorkspace, misplay, nodeCommand, setting } from "./support.js";

const open = await browse();
const COUNTER = `import { serve } from ${JSON.stringify(inWorkspace("harness/adapters/node/dist/index.js"))};

function play(count) {
  if (count > 99) {
    return 0;
  }
  return count + 1;
}

const plays = (count) => (count < 3 ? ["up"] : []);
const view = (count) => ({ count, goal: 3 });
await serve({ game: "counter", start: () => 0, play, plays, view, refusesIllegal: false });
`;

async function assertCarries(page: Page, printed: string, labels: string[]) {
  const shown = await page.locator("main").innerText();
  const lines = [...printed.matchAll(/^([a-z ]+): (.*)$/gm)];
  for (const label of labels) assert(printed.includes(`\n${label}: `), `the terminal has no ${label}:\n${printed}`);
  for (const item of lines.flatMap(([, , text = ""]) => text.replaceAll("`", "").split("; "))) {
    assert(shown.includes(item), `the page lacks "${item}":\n${shown}`);
  }
  assert.doesNotMatch(shown, /`/);
}

test("a pass says first what was not checked, and has each line of the terminal and each option", async (t) => {
  const folder = folderOf(t, { "counter.mjs": COUNTER });
  const [config, report] = [join(folder, "misplay.toml"), join(folder, "report.html")];
  writeFileSync(config, `engine = ${JSON.stringify(nodeCommand("counter.mjs"))}\nmax-plays = 77\n`);
  const printed = misplay(0, "check", "--config", config, "--cases=9", "-j1", "--ignore=clock", "--report", report);
  const page = await open(t, pathToFileURL(report).href);
  await assertCarries(page, printed, ["not checked", "search", "never changed", "warning", "ok"]);
  const first = page.locator("main > :nth-child(2)").getByRole("region", { name: "Not checked" }).getByRole("listitem");
  assert.equal(await first.first().innerText(), "no model and no rules: results were not compared");
  assert((await page.locator(".callout code").allInnerTexts()).includes("over"));
  const again = await page.getByRole("region", { name: "Run it again" }).innerText();
  assert.match(again, new RegExp(`--ignore=clock.* --seed ${/seed (\d+)$/m.exec(printed)?.[1]}\\n[^]*--max-plays.77`));
  await assertUsable(page);
});

test("the review of a diff has each line of the terminal, and the source that was never reached", async (t) => {
  const folder = folderOf(t, { "counter.mjs": COUNTER });
  // The variables of a hook or of CI would lead git to another repository or branch.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(GIT|GITHUB|CI)_/.test(name)));
  const run = (program: string, ...words: string[]) =>
    execFileSync(program, words, { cwd: folder, env, stdio: "pipe", encoding: "utf8" });
  run("git", "init", "--quiet");
  run("git", "add", ".");
  run("git", "-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "--no-gpg-sign", "--message=Count");
  writeFileSync(join(folder, "counter.mjs"), COUNTER.replace("return 0", "return -7"));
  const report = join(folderOf(t), "review.html");
  const options = ["--engine", nodeCommand("counter.mjs"), "--plays=60", "-j1", "--report", report];
  const printed = run(setting("MISPLAY"), "diff", "HEAD", ...options);
  const page = await open(t, pathToFileURL(report).href);
  await assertCarries(page, printed, ["never reached", "ok"]);
  assert.deepEqual(await page.locator(".source mark").allTextContents(), ["5      return -7;\n"]);
});
