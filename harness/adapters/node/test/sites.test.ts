/** The lines and branches of a script. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { asWritten } from "../src/cover/origins.js";
import { sitesOf } from "../src/cover/sites.js";

const points = (...lines: string[]) => sitesOf(lines.join("\n"), asWritten("game.js")).map(({ point }) => point);

test("what only looks like a comment or a string hides no line", () => {
  for (const tricky of ["/\\/*$/", "/`/", "/[/*]/", "`${'`'}`", "`${`/*`}`", "b / c /* ` */"])
    assert.deepEqual(points(`a = ${tricky};`, "run();", "/** ` */", "end();"), [1, 2, 4], tricky);
});

test("the text of a template is no code, and its expressions are", () => {
  assert.deepEqual(points("a = `", "text", "${run()}", "`;"), [1, 3]);
});

test("each arm on a line is a branch, and nothing else is", () => {
  assert.deepEqual(points("a = b ? { c: d } : (e) + f;"), [1, [1, 11], [1, 21]]);
  assert.deepEqual(points("if (a) b(); else c(d ?? [], e);"), [1, [1, 8], [1, 18]]);
});

test("all that Node runs is read", () => {
  assert.deepEqual(points("#!/usr/bin/env node", "with (a) b(010);", "return c || d;"), [2, [2, 10], 3, [3, 13]]);
  assert.deepEqual(points('import a from "./a.json" assert { type: "json" };', "b = /\\/*$/;", "c();"), [1, 2, 3]);
});
