/** The package as a user gets it: packed, and installed outside the checkout. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";

import { CannotRun, FaultFound, check, replay } from "../src/index.js";

const PACKAGE = join(import.meta.dirname, "..");
const cwd = mkdtempSync(join(tmpdir(), "misplay-"));
const search = { cwd, seed: 1, cases: 20, args: ["--jobs=1"] };

function run(program: string, words: string[], input = ""): { stdout: string; stderr: string } {
  // With this variable, a nested test runner would skip its files.
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const done = spawnSync(program, words, { cwd, env, input, encoding: "utf8" });
  assert.equal(done.status, 0, done.stdout + done.stderr);
  return done;
}

function write(name: string, text: string): string {
  writeFileSync(join(cwd, name), text);
  return name;
}

before(() => {
  write("package.json", '{ "type": "module" }');
  // Its dependency is packed too, so that no registry is needed.
  const acorn = dirname(createRequire(import.meta.url).resolve("acorn/package.json"));
  const packed = run("npm", ["pack", "--silent", "--ignore-scripts", PACKAGE, acorn]).stdout.trim().split("\n");
  run("npm", ["install", "--offline", "--no-audit", "--no-fund", ...packed.map((name) => `./${name}`)]);
});
after(() => rmSync(cwd, { recursive: true }));

test("`require` and `import` give the same library", () => {
  const both = `const assert = require("node:assert");
    for (const name of ["misplay", "misplay/boardgame-io", "misplay/quiet"]) {
      const required = require(name);
      import(name).then((imported) => Object.keys(required).forEach((key) => assert.equal(imported[key], required[key])));
    }`;
  // Like Jest, Node then cannot require an ES module.
  const flags = ["--no-experimental-require-module"].filter((flag) => process.allowedNodeEnvironmentFlags.has(flag));
  run("node", [...flags, write("both.cjs", both)]);
  run("node", ["--import", import.meta.resolve("tsx"), "both.cjs"]);
});

test("the types are found, and follow the state from `start`", () => {
  const typed = `import { AnyOf, Symmetry, serve } from "misplay";
    void serve({ game: "count", start: () => ({ count: 0 }), play: ({ count }) => ({ count: count + 1 }),
      // @ts-expect-error -- no such field
      view: (state) => ({ count: state.cuont }) });
    void serve({ game: "count", start: () => 0, play: (count) => count + 1, view: (count) => ({ count }),
      symmetries: [new Symmetry({ view: ({ count }) => ({ count: -count }) }), { play: (play) => play.trim() }],
      rules: [(before, play, after) => after.count > before.count + play.length,
        // @ts-expect-error -- no such field
        (before) => before.cuont] },
      { model: { game: "count", adopt: ({ count }) => ({ at: Number(count) }), view: ({ at }) => ({ count: at.valueOf() }),
        play: ({ at }) => (at ? AnyOf({ at }) : new AnyOf({ at }, { at: at + 1 })) } });`;
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  run("node", [
    tsc,
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--lib",
    "es2023",
    write("typed.ts", typed),
    write("typed.cts", typed),
  ]);
});

test("the engine's printing goes to standard error", () => {
  write("banner.js", 'console.log("importing");');
  const noisy = `import "misplay/quiet"; import "./banner.js"; import { serve } from "misplay";
    serve({ game: "noise", start: () => console.log("starting"), view: () => ({ suit: "♥" }) });`;
  const { stdout, stderr } = run("node", [write("noisy.js", noisy)], '{"op":"start","setup":{}}\r\n\r\n');
  assert.deepEqual([stdout, stderr], ['{"view":{"suit":"♥"}}\n', "importing\nstarting\n"]);
});

test("a fault rejects, and its saved case replays", async () => {
  const counter = `import { serve } from "misplay";
    serve({ game: "count", start: () => 0, play: (count) => count + 1, view: (count) => ({ count }),
      plays: (count) => (count < 5 ? ["up"] : []), broken: (count) => (count < process.argv[2] ? [] : ["small"]) });`;
  const engine = ["node", write("it's a $counter.js", counter)];
  await assert.rejects(check({ ...search, engine: [...engine, "3"], save: "found" }), /small/);
  await assert.rejects(replay("found", { cwd, engine: [...engine, "3"] }), FaultFound);
  assert.match(await replay("found", { cwd, engine: [...engine, "9"] }), /0 failures/);
});

test("what cannot run is told apart from a fault", async () => {
  const failure = { name: CannotRun.name, message: /Cannot find module .*absent/ };
  await assert.rejects(check({ ...search, engine: "node absent.js" }), failure);
  await assert.rejects(check({ cwd: join(cwd, "absent") }), /there is no folder/);
});
