import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import {
  MARKUP,
  assertUsable,
  browse,
  folderOf,
  inWorkspace,
  misplay,
  nodeCommand,
  reportOf,
  serve,
} from "./support.js";

const open = await browse();

const COUNTER = `import { Refused, serve } from ${JSON.stringify(inWorkspace("harness/adapters/node/dist/index.js"))};

const plays = (count) => (count < 6 ? ["up", "rest"] : []);

function play(count, move) {
  if (!plays(count).includes(move)) throw new Refused("no such play");
  if (count === 2 && move === "up") {
    throw new Error("three"); // ${MARKUP}
  }
  return count + 1;
}

await serve({ game: "counter", start: () => 0, play, plays, view: (count) => ({ count }) });
`;

test("a report and the server show the first suspect as source, which stays text", async (t) => {
  const folder = folderOf(t, { "counter.mjs": COUNTER });
  const [file, cases] = [join(folder, "counter.mjs"), join(folder, "cases")];
  const subject = ["--engine", nodeCommand(file), "--cover", file];
  misplay(1, "check", "--seed", "1", "--save", cases, ...subject);
  for (const url of [reportOf(t, 1, "--seed", "1", ...subject).url, await serve(t, cases, ...subject)]) {
    const page = await open(t, url);
    const marked = await page.locator(".suspects mark").innerText();
    assert.equal(marked.trim(), `8      throw new Error("three"); // ${MARKUP}`);
    await page.locator(".suspects").getByText("counter.mjs:8").waitFor();
    assert.equal(await page.locator("#injected").count(), 0);
    await assertUsable(page);
  }
});

test("a report says what matters in a case", async (t) => {
  const page = await open(t, reportOf(t, 1, "--seed", "1", "--fault", "one-reaction-drops-all").url);
  assert.match(await page.locator(".matters").innerText(), /only with Secret Chamber.*may be any Attack/);
  assert.equal(await page.locator(".suspects").count(), 0);
});

test("a report shows the lines that were never reached, with their source", async (t) => {
  const unused = "export function unused() {\n  console.log(1);\n  console.log(2);\n}\n";
  const folder = folderOf(t, { "counter.mjs": COUNTER + unused, "other.mjs": unused });
  const subject = ["--engine", nodeCommand(join(folder, "counter.mjs")), "--cover", folder];
  const page = await open(t, reportOf(t, 1, "--seed", "1", "--cases", "20", "--keep-going", ...subject).url);
  await page.getByRole("link", { name: "The run and its goals" }).click();
  const shown = await page.getByRole("region", { name: "Never reached" }).innerText();
  const marked = await page.locator(".source mark").allTextContents();
  assert.deepEqual(marked.slice(-2), ["15    console.log(1);\n", "16    console.log(2);\n"]);
  assert.match(shown, /other\.mjs: never loaded/);
  await assertUsable(page);
});
