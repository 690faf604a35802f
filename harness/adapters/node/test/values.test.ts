/** Values on their way to and from a line of JSON: exact, or refused by name. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { type Adapter, Refused, Unsupported } from "../src/index.js";
import { Served } from "./counting.js";

type Options = Partial<Adapter<unknown>>;

const START = '{"op":"start","setup":{}}';
const PLAY = '{"op":"play","play":"go"}';
const LONE = "a\ud800";

const session = (options: Options) =>
  new Served<unknown, unknown>({ game: "g", start: (setup) => setup, play() {}, view: () => ({}), ...options });

async function replies(options: Options, ...lines: string[]): Promise<Record<string, unknown>[]> {
  const serving = session(options);
  const all: Record<string, unknown>[] = [];
  for (const line of lines) all.push(JSON.parse(await serving.answer(line)) as Record<string, unknown>);
  return all;
}

const mapOf = (...keys: unknown[]) => new Map(keys.map((key) => [key, 0]));

class Card {
  constructor(readonly rank: number) {}
}

class Purse {
  #coins = 3;
  get coins() {
    return this.#coins;
  }
}

test("what cannot be written is named", async () => {
  const loop = new Map<string, unknown>();
  loop.set("inside", [loop]);
  const deep = Array.from({ length: 100_000 }).reduce<unknown>((inner) => [inner], []);
  const samples: [unknown, string][] = [
    [NaN, "NaN at `a.1`"],
    [{ "b.c": -Infinity }, '-Infinity at `a.1."b.c"`'],
    [loop, "a cycle at `a.1.inside.0`"],
    [LONE, 'a lone surrogate in "a\\ud800" at `a.1`'],
    [{ [LONE]: 1 }, 'a lone surrogate in "a\\ud800" at `a.1`'],
    [Symbol("x"), "a symbol at `a.1`"],
    [new WeakMap(), "an object of class WeakMap at `a.1`"],
    [Promise.resolve(), "an object of class Promise at `a.1`"],
    [new Purse(), "an object of class Purse at `a.1`"],
    [mapOf(1, "1"), "two keys that are the same as text at `a.1.1`"],
    [mapOf(new Card(1)), "an object as a key at `a.1`"],
    [deep, "a value that is nested too deeply at `a.1.0."],
  ];
  for (const [value, said] of samples) {
    const [reply] = await replies({ view: () => ({ a: [0, value] }) }, START);
    const expected = `\`view\` returned ${said}`;
    assert.equal(String(reply?.unusable).slice(0, expected.length), expected);
  }
});

test("what holds no data is refused, whatever the settings", async () => {
  const samples: [unknown, string][] = [
    [{ hp: 1, roll: Math.random }, "a function at `it.roll`"],
    [new Map([["roll", Math.random]]), "a function at `it.roll`"],
    [[Math.random], "a function at `it.0`"],
    [new Date(NaN), "an invalid Date at `it`"],
  ];
  for (const [it, said] of samples) {
    const unusable = `\`view\` returned ${said}, which cannot be written as JSON`;
    for (const settings of [{}, { strict: false, partial: true }])
      assert.deepEqual(await replies({ view: () => ({ it }), ...settings }, START), [{ unusable }]);
  }
});

test("a Map or a Set behind a Proxy is written as itself", async () => {
  const observed = (target: Map<unknown, unknown> | Set<unknown>) =>
    new Proxy(target, {
      get: (_, key): unknown => (key === Symbol.iterator ? () => target[Symbol.iterator]() : Reflect.get(target, key)),
    });
  const view = () => ({ map: observed(mapOf("a")), set: observed(new Set([1])) });
  assert.deepEqual(await replies({ view }, START), [{ view: { map: { a: 0 }, set: [1] }, sets: [["set"]] }]);
});

test("a toJSON that the program gave BigInt is not used", async (context) => {
  Object.defineProperty(BigInt.prototype, "toJSON", { value: () => "7n", configurable: true });
  context.after(() => Reflect.deleteProperty(BigInt.prototype, "toJSON"));
  assert.deepEqual(await replies({ view: () => [7n] }, START), [{ view: [7] }]);
});

test("the callback is named", async () => {
  for (const callback of ["plays", "illegal", "position", "inspect", "generate"]) {
    const line = callback === "generate" ? '{"op":"generate","seed":1}' : START;
    for (const value of [[NaN], Promise.resolve([])]) {
      const [reply] = await replies({ [callback]: () => value }, line);
      assert.match(String(reply?.unusable), new RegExp(`^\`${callback}\` returned (NaN|.*Promise)`));
    }
  }
});

test("values are exact", async () => {
  const samples: [unknown, string][] = [
    [[2n ** 64n, 2 ** 64, 2 ** 53 - 1, -0], "[18446744073709551616,1.8446744073709552e+19,9007199254740991,-0.0]"],
    [mapOf(1, [2, "a"], "__proto__"), '{"1":0,"2,a":0,"__proto__":0}'],
    [{ hp: undefined, mp: null }, '{"mp":null}'],
  ];
  for (const [it, written] of samples)
    assert.equal(await session({ view: () => ({ it }) }).answer(START), `{"view":{"it":${written}}}`);
});

test("all else is written as JSON.stringify writes it", async () => {
  const card = new Card(0.1 + 0.2);
  const { rawJSON = Number } = JSON as { rawJSON?: (text: string) => unknown };
  const view = {
    special: [rawJSON("1.50"), Object.assign(() => 0, { toJSON: () => "Smithy" })],
    'a"\\\n': ["\u0000\u007f😀", card, card, new Date(0), new Array(2), Uint8Array.of(7), new Uint8Array()],
    others: [Object(1), Object.create(null), { toJSON: (key: string) => key }, 1e-7],
  };
  assert.equal(await session({ view: () => view }).answer(START), JSON.stringify({ view }));
  const inspect = { roll: Math.random, purse: new Purse(), turn: Promise.resolve() };
  const [inspected] = await replies({ inspect: () => inspect }, START);
  assert.deepEqual(inspected?.inspect, { purse: {}, turn: {} });
  const seat = session({ describe: () => ({ verb: "v", seat: -0 }) }).answer('{"op":"describe"}');
  assert.equal(await seat, '{"verb":"v","seat":0}');
});

test("an integer that a Number would round arrives as a BigInt", async () => {
  let seen: unknown;
  const setup = '[9007199254740991,-9007199254740992,1e19,12345678901234567890.0,"\\" 9007199254740993",-0.0]';
  await session({ start: (it) => (seen = it) }).answer(`{"op":"start","setup":${setup}}`);
  assert.deepEqual(seen, [2 ** 53 - 1, -(2n ** 53n), 1e19, 1.2345678901234567e19, '" 9007199254740993', -0]);
});

test("sets are named once in a game", async () => {
  const view = () => ({ seats: [{ hand: new Set([2, 1]) }, { hand: new Set() }], by: new Map([[5, new Set()]]) });
  const [started, played, again] = await replies({ view, position: () => new Set() }, START, PLAY, START);
  const paths = [
    ["seats", null, "hand"],
    ["by", "5"],
  ];
  assert.deepEqual([started?.sets, played?.sets, again?.sets], [paths, undefined, paths]);
});

test("lone surrogates are replaced where only people read", async () => {
  const options = { inspect: () => ({ [LONE]: LONE }), broken: () => [{ name: "n", detail: LONE }] };
  const [, refused] = await replies({ ...options, play: () => Promise.reject(new Refused(LONE)) }, START, PLAY);
  assert.deepEqual([refused?.refused, refused?.inspect], ["a\uFFFD", { "a\uFFFD": "a\uFFFD" }]);
  assert.deepEqual(refused?.broken, [{ name: "n", detail: "a\uFFFD" }]);
  const failing = async (error: Error) => (await replies({ start: () => Promise.reject(error) }, START))[0];
  assert.deepEqual(await failing(new Unsupported(LONE)), { unsupported: "a\uFFFD" });
  assert.match(String((await failing(new Error(LONE)))?.crash), /^Error: a\uFFFD\n/);
});

test("the handshake has partial, strict and tolerance", async () => {
  const [hello] = await replies({ partial: true, strict: false, tolerance: 1e-9 }, '{"op":"hello"}');
  assert.deepEqual([hello?.partial, hello?.strict, hello?.tolerance], [true, false, 1e-9]);
});
