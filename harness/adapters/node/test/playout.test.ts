/** A whole game for one request. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { digestOf } from "../src/digest.js";
import { Unsupported } from "../src/index.js";
import { HELLO, type Options, counter } from "./counting.js";

const PLAYOUT = { op: "playout", setup: {}, digest: "plays" };
const LEAD = { ...PLAYOUT, dice: 1, most: 6 };
const FOLLOW = { ...PLAYOUT, plays: ["up", "up"] };

const digest = async (options: Options = {}) => (await counter({ plays: () => ["up", "on"], ...options })(FOLLOW)).digest;

test("the leader chooses by the dice", async () => {
  const plays = async (options: Options) => {
    const ask = counter({ plays: () => ["a", "b", "c"], play: () => undefined, ...options });
    assert.equal((await ask(HELLO)).playouts, true);
    return ((await ask(LEAD)).plays as string[]).join("");
  };
  assert.deepEqual([await plays({}), await plays({ weights: () => [0, 1, 4] })], ["aabcca", "bbcccb"]);
});

test("any state on the way changes the digest, and the order of its plays does not", async () => {
  const others: Options[] = [
    { view: ({ count }) => ({ count: count === 1 ? 2 : count }) },
    { plays: ({ count }) => (count === 1 ? ["up"] : ["up", "on"]) },
    { over: ({ count }) => count === 1 },
  ];
  for (const other of others) assert.notEqual(await digest(other), await digest());
  assert.equal(await digest({ plays: () => ["on", "up"] }), await digest());
});

test("values that differ have digests that differ", () => {
  const values = [0, 1, 0.5, 2 ** 32, 1n, "1", "", true, false, null, [], {}, [0], [0, 0], [0, 1], [1, 0], [[0], 1], [0, [1]]];
  const tables = [{ a: 0, b: 1 }, { a: 1, b: 0 }, { a: null }, new Map([["a", 2]]), new Map([["a", 3]]), new Set([1])];
  const all = [...values, ...tables];
  assert.equal(new Set(all.map((value) => digestOf(value))).size, all.length);
  assert.equal(digestOf({ a: 0, b: 1 }), digestOf({ b: 1, a: 0, c: undefined }));
});

test("trouble stops it with the plays so far", async () => {
  const refused = await counter()({ ...PLAYOUT, plays: ["up", "down", "up"] });
  assert.deepEqual([refused.plays, String(refused.stopped).includes("same state")], [["up", "down"], true]);
  assert.deepEqual(await counter({ plays: () => [], over: () => false })(LEAD), { plays: [], stopped: "stuck" });
  assert.match(String((await counter({ broken: () => ["safe"] })(FOLLOW)).stopped), /safe/);
  const start = () => {
    throw new Unsupported("no");
  };
  assert.deepEqual(await counter({ start })(FOLLOW), { unsupported: "no" });
});

test("the leader stops where the game is over, whatever it lists", async () => {
  assert.deepEqual((await counter({ plays: () => ["up"], over: ({ count }) => count === 2 })(LEAD)).plays, ["up", "up"]);
});
