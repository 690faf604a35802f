/** A whole case that is answered with one line. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { digestOf } from "../src/digest.js";
import { Unsupported } from "../src/index.js";
import { DOWN, type Options, type Reply, UP, counter } from "./counting.js";

const SUMMARY = { op: "case", setup: {}, summary: "plays" };
const FOLLOW = { ...SUMMARY, steps: [UP, UP] };
const LEAD = { ...SUMMARY, policy: { most: 6 } };
const USUAL: Options = { plays: () => ["up", "on"] };

const digest = async (options: Options = {}) => (await counter({ ...USUAL, ...options })(FOLLOW)).digest;
const differ = async (options: Options) => (await counter({ ...USUAL, ...options }, USUAL)({ ...FOLLOW, side: "both" })).differ;

test("any state on the way changes the digest and parts two sides, and the order of its plays does not", async () => {
  const others: Options[] = [
    { view: ({ count }) => ({ count: count === 1 ? 9 : count }) },
    { plays: ({ count }) => (count === 1 ? ["up"] : ["up", "on"]) },
    { over: ({ count }) => count === 1 },
  ];
  for (const other of others) assert.deepEqual([(await digest(other)) === (await digest()), await differ(other)], [false, true]);
  const backwards = { plays: () => ["on", "up"] };
  assert.deepEqual([await digest(backwards), await differ(backwards)], [await digest(), false]);
});

test("values that differ have digests that differ", () => {
  const values = [0, 1, 0.5, 2 ** 32, 1n, "1", "", true, false, null, [], {}, [0], [0, 0], [0, 1], [1, 0], [[0], 1], [0, [1]]];
  const tables = [{ a: 0, b: 1 }, { a: 1, b: 0 }, { a: null }, new Map([["a", 2]]), new Map([["a", 3]]), new Set([1])];
  const all = [...values, ...tables];
  assert.equal(new Set(all.map((value) => digestOf(value))).size, all.length);
  assert.equal(digestOf({ a: 0, b: 1 }), digestOf({ b: 1, a: 0, c: undefined }));
});

test("it chooses as the case in full does", async () => {
  const [ask, whole] = [counter({ ...USUAL, play() {} }), { op: "case", setup: {}, policy: { most: 30 } }];
  const inFull = ((await ask(whole)).lines as Reply[]).slice(0, -2).map(({ next }) => ["up", "on"][next as number]);
  assert.deepEqual((await ask({ ...whole, ...SUMMARY })).plays, inFull);
});

test("trouble stops it", async () => {
  const decline = (): never => {
    throw new Unsupported("no");
  };
  assert.match(String((await counter()({ ...SUMMARY, steps: [DOWN] })).stopped), /Refused/);
  assert.deepEqual(await counter({ plays: () => [], over: () => false })(LEAD), { stopped: "stuck" });
  assert.deepEqual(await counter({ start: decline })(FOLLOW), { unsupported: "no" });
});

test("the leader stops where the game is over, whatever it lists", async () => {
  const { plays, over } = await counter({ plays: () => ["up"], over: ({ count }) => count >= 2 })(LEAD);
  assert.deepEqual([plays, over], [["up", "up"], true]);
});
