/** `check` and `replay`, with a stand-in for the binary. */
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { CannotRun, type CheckOptions, check, replay } from "../src/index.js";
import { quote } from "../src/quote.js";

const cwd = mkdtempSync(join(tmpdir(), "misplay-"));
after(() => rmSync(cwd, { recursive: true }));

// Node takes the subcommand for the name of a script.
process.env.MISPLAY = process.execPath;
function standIn(source: string): void {
  for (const name of ["check", "replay"]) writeFileSync(join(cwd, name), source);
}

test("a run that was not done in full is no pass, and keeps its report", async () => {
  for (const [status, why] of [[130, "was interrupted"], [2, "could not run"]] as const) {
    standIn(`console.log('{"failures":[],"error":"unproven"}'); process.exitCode = ${status};`);
    const failure = { name: "CannotRun", message: new RegExp(`${why}.*unproven`, "s") };
    await assert.rejects(check({ cwd }), failure);
    await assert.rejects(replay("cases", { cwd }), failure);
  }
});

test("nothing is tested in the place of what was meant", async () => {
  standIn("");
  await assert.rejects(check({ cwd, modle: "node model.js" } as CheckOptions), /no option `modle`/);
  await assert.rejects(replay([], { cwd }), CannotRun);
});

test("words are quoted by the rules of Windows", () => {
  const samples = [
    ["C:\\Program Files\\node.exe", '"C:\\Program Files\\node.exe"'],
    ["it's", `"it's"`],
    ["", '""'],
    ["a b\\", '"a b\\\\"'],
    ['say "a\\"', '"say \\"a\\\\\\""'],
  ];
  for (const [word = "", quoted = ""] of samples) assert.equal(quote(["node", word], "win32"), `node ${quoted}`);
});
