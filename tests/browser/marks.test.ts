// What is marked where model and engine differ, and how it is spelt.

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";

import { browse, nodeCommand, reportOf } from "./support.js";

const open = await browse();

/** For each key: the model's value, the engine's, and what is marked of each. */
type Rows = Record<string, [unknown, unknown, string[], string[]]>;

async function assertMarks(t: TestContext, rows: Rows) {
  const [model = "", engine = ""] = [0, 1].map((side) => {
    const view = Object.fromEntries(Object.entries(rows).map(([key, row]) => [key, row[side]]));
    return nodeCommand("tests/browser/showing.js", JSON.stringify(view));
  });
  const page = await open(t, reportOf(t, 1, "--model", model, "--engine", engine).url);
  await page.locator(".compare").waitFor();
  for (const table of [".failure", ".compare"]) {
    for (const side of [0, 1] as const) {
      const marks = await page.locator(`${table} td:nth-child(${side + 2}) mark`).allInnerTexts();
      const expected = Object.values(rows).flatMap((row) => (side === 0 ? row[2] : row[3]));
      assert.deepEqual(marks, expected, `${table}, column ${side}`);
    }
  }
}

test("values that differ never look the same", (t) =>
  assertMarks(t, {
    a: [
      [1, 2],
      ["1", "2"],
      ["1", "2"],
      ['"1"', '"2"'],
    ],
    b: [
      [true, null],
      ["true", "null"],
      ["true", "null"],
      ['"true"', '"null"'],
    ],
    c: [1, [1], ["1"], ["[1]"]],
    d: [[], {}, ["[]"], ["{}"]],
    e: [
      ["x y", "x y"],
      ["x  y", "x\u00a0y"],
      ["x y", "x y"],
      ['"x  y"', '"x\\u00a0y"'],
    ],
  }));

const ids = (...numbers: number[]) => numbers.map((id) => ({ id, kind: "pawn" }));

test("in any order, only the items that the other side lacks are marked", (t) =>
  assertMarks(t, {
    bag: [ids(1, 2, 3), ids(2, 1, 4), ["3"], ["4"]],
    // Order counts for the list of them, and not within each.
    hands: [[["a", "b", "c"]], [["b", "a", "d"]], ["c"], ["d"]],
  }));

test("in order, items out of place are marked too, but not those that one more has only pushed along", (t) =>
  assertMarks(t, {
    a: [
      ["a", "b", "c"],
      ["b", "a", "c", "d"],
      ["a", "b"],
      ["b", "a", "d"],
    ],
    b: [["x", "y", "x", "z"], ["y", "x", "z"], ["x"], []],
    c: [[{ id: 1 }, { id: 2 }], [{ id: 0 }, { id: 1 }, { id: 2 }], [], ["0"]],
  }));
