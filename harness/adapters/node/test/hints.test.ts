/** The options that guide the search, the shrinker and the grouping of failures. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { type Adapter, type Failure, check } from "../src/index.js";
import { Served } from "./counting.js";

type Options = Partial<Adapter<number>>;
type Reply = Record<string, unknown>;

const HELLO = { op: "hello", protocol: 1 };
const START = { op: "start", setup: {} };
const SIMPLER = { op: "simpler", setup: "abc" };
const FAILURE: Failure = { kind: "crash", summary: "it crashed", differences: [], detail: "", play: "O-O" };
const CLASSIFY = { op: "classify", failure: FAILURE };

const session = (options: Options): Served<number> =>
  new Served({
    game: "count",
    start: () => 0,
    play: (count, play) => (play === "a" ? count + 1 : count),
    view: (count) => ({ count }),
    ...options,
  });

async function ask(to: Options | Served<number>, request: object): Promise<Reply> {
  return JSON.parse(await (to instanceof Served ? to : session(to)).answer(JSON.stringify(request))) as Reply;
}

const weigh = (weights: unknown): Promise<Reply> =>
  ask({ plays: () => ["a", "constructor"], weights: () => weights as never }, START);

function* count(): Generator<number> {
  for (let next = 0; ; next++) yield next;
}

test("weights stand beside the plays", async () => {
  const forms = [[0, 1], new Float64Array([0, 1]), [-0, 1].values(), { a: 0, unlisted: 5 }, new Map([["a", 0]])];
  for (const weights of forms) assert.deepEqual((await weigh(weights)).weights, [0, 1]);
  for (const nothing of [undefined, null]) assert.deepEqual(Object.keys(await weigh(nothing)), ["view", "plays", "over"]);
});

test("weights follow a set or a generator of plays", async () => {
  for (const listed of [new Set(["bb", "a"]), ["bb", "a"].values()]) {
    const reply = await ask({ plays: () => listed, weights: (_, plays) => plays.map((it) => it.length / 2) }, START);
    assert.deepEqual(reply, { view: { count: 0 }, plays: ["bb", "a"], weights: [1, 0.5], over: false });
  }
});

test("a refusal has weights, and the end of the game has none", async () => {
  const game = session({ plays: (count) => ["a"].slice(count), weights: () => [3] });
  await ask(game, START);
  assert.deepEqual((await ask(game, { op: "play", play: "b" })).weights, [3]);
  assert.deepEqual(await ask(game, { op: "play", play: "a" }), { view: { count: 1 }, plays: [], over: true });
});

test("wrong weights are the adapter's mistake", async () => {
  const mistakes: [unknown, string][] = [
    [[1], "each play: 2, and not 1"],
    [count(), "each play: 2, and not more"],
    [[1, -1], "for `constructor`, and not -1"],
    [{ a: NaN }, "for `a`, and not NaN"],
    [[1, Infinity], "and not Infinity"],
    [[1, "2"], "and not '2'"],
    [new Set([1, 2]), "a list, a Map or an object"],
    [3, "a list, a Map or an object"],
    [Promise.resolve([1, 2]), "may not be async"],
  ];
  for (const [weights, why] of mistakes)
    assert.match(String((await weigh(weights)).unusable), new RegExp(`^\`weights\`.*${why}`));
});

test("the handshake offers only what is there", async () => {
  const all = { describe: () => ({ verb: "a" }), simpler: () => [], classify: () => null };
  const hello = await ask({ ...all, position: () => ({}), invent: true }, HELLO);
  assert.deepEqual([hello.invent, hello.can], [true, ["describe", "simpler", "classify"]]);
  const plain = await ask({ position: () => ({}) }, HELLO);
  assert.deepEqual([plain.invent, plain.can], [undefined, undefined]);
  for (const request of [SIMPLER, CLASSIFY]) assert.match(String((await ask({}, request)).crash), /does not answer/);
});

test("an option without the one it needs ends the handshake", async () => {
  assert.match(String((await ask({ invent: true }, HELLO)).unusable), /`invent` needs `position`/);
  assert.match(String((await ask({ weights: () => [] }, HELLO)).unusable), /`weights` needs `plays`/);
});

test("simpler setups keep their order, and are cut", async () => {
  const simpler = (setup: unknown): string[] => [1, 2].map((length) => String(setup).slice(0, length));
  assert.deepEqual(await ask({ simpler }, SIMPLER), { setups: ["a", "ab"] });
  assert.deepEqual(await ask({ simpler: count }, SIMPLER), { setups: [...Array(1000).keys()] });
});

test("what is no list of setups is the adapter's mistake", async () => {
  for (const setups of ["bc", { one: "setup" }, new Map(), undefined, [NaN], Promise.resolve([])])
    assert.match(String((await ask({ simpler: () => setups as never }, SIMPLER)).unusable), /^`simpler`/);
});

test("a failure gets a class or none", async () => {
  const classify = ({ play }: Failure): string | undefined => (play === "O-O" ? "castling" : undefined);
  assert.deepEqual(await ask({ classify }, CLASSIFY), { class: "castling" });
  assert.deepEqual(await ask({ classify }, { ...CLASSIFY, failure: { ...FAILURE, play: null } }), { class: null });
  assert.match(String((await ask({ classify: () => 7 as never }, CLASSIFY)).unusable), /^`classify`.* not 7/);
});

test("setups and differences are not rounded", async () => {
  const big = "9007199254740993";
  const game = session({
    simpler: (setup) => [setup],
    classify: ({ differences }) => String(differences[0]?.actual),
  });
  assert.equal(await game.answer(`{"op":"simpler","setup":[${big},-0.0]}`), `{"setups":[[${big},-0.0]]}`);
  const request = `{"op":"classify","failure":{"differences":[{"actual":${big}}]}}`;
  assert.equal(await game.answer(request), `{"class":"${big}"}`);
});

test("the limits on plays become flags", async () => {
  process.env.MISPLAY = "echo";
  assert.equal(await check({ plays: 900, maxPlays: 30, requireGoals: false }), "check --plays=900 --max-plays=30\n");
});
