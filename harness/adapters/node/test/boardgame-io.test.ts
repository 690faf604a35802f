import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import type { Game } from "boardgame.io";

import { type Options, adapter } from "../src/boardgame-io/index.js";
import { type Draw, FaultFound, check } from "../src/index.js";
import { Served } from "./counting.js";

const cwd = mkdtempSync(join(tmpdir(), "misplay-"));
after(() => rmSync(cwd, { recursive: true }));

const search = (subject: string, cases: number): Promise<string> =>
  check({
    cwd,
    cases,
    seed: 1,
    engine: ["node", join(import.meta.dirname, "boardgame-games.js"), ...subject.split(" ")],
    args: ["--jobs=1", "--timeout=30", "--shrink-time=0.01"],
  });

const SOUND: Record<string, RegExp> = {
  row: /detours taken/,
  counted: /detours taken/,
  dice: /draws tested/,
  bids: /twins compared/,
  "bids knows": /twins compared/,
  places: /twins compared/,
};
for (const [subject, tested] of Object.entries(SOUND))
  test(`the sound game \`${subject}\` passes`, async () => assert.match(await search(subject, 5), tested));

const PLANTED: Record<string, RegExp> = {
  "row overwrites": /accepts an illegal `mark`/,
  "row listed": /refuses a legal `mark`/,
  "row stuck": /error\[stuck\]/,
  "row outside": /after a copy at G\.marks/,
  "row nan": /G\.bonus is NaN/,
  "row set": /not JSON-serial/,
  "row ctx": /ctx is read-only/,
  "row players": /no colour for a third player/,
  "row variant": /the short row is not ready/,
  "row stranger": /player 7 is active/,
  "row phase": /invalid phase: misspelt/,
  "row hook": /`endTurn` is disallowed.*\n.* at onEnd/,
  "row invariant": /few marks/,
  "row rule": /breaks the rule `a mark counts`/,
  "row symmetry": /error\[asymmetry\]/,
  "counted undo": /after an undo at plugins\.counter\.moves/,
  saved: /error\[round-trip\]/,
  "dice impure": /error\[unrepeatable\]/,
  "bids log": /secret at log\.0\.action\.payload\.args/,
  "bids metadata": /secret at log\.0\.metadata/,
  "bids view": /secret at G\.next/,
  "bids initial": /secret at initialState\.G/,
  "bids client": /open can run on its player's client/,
};
for (const [subject, message] of Object.entries(PLANTED))
  test(`the fault \`${subject}\` is found`, () =>
    assert.rejects(search(subject, 100), { name: FaultFound.name, message }));

interface Reply {
  view: { G: unknown };
  plays: string[];
  illegal: string[];
  drew: { label: string; among: unknown[]; outcome: unknown }[];
  shown: { initialState: { seed?: string } }[];
  refused?: string;
  unsupported?: string;
  unusable?: string;
}

function connected<G>(game: Game<G>, options: Options<G>): (request: object) => Promise<Reply> {
  const session = new Served(adapter(game, options));
  return async (request) => JSON.parse(await session.answer(JSON.stringify(request))) as Reply;
}

test("the draws are those that the game got, and follow from the setup's seed", async () => {
  const game: Game = {
    seed: "overridden",
    setup: ({ random }) => [random.D20(), ...random.Die(3, 2), random.Shuffle(["a", "b", "c", "d"])],
  };
  const ask = connected(game, { enumerate: () => [] });
  const start = (seed: number) => ask({ op: "start", setup: { seed } });
  const { view, drew } = await start(1);
  assert.deepEqual(
    view.G,
    drew.map(({ outcome }) => outcome),
  );
  assert.deepEqual(
    drew.map(({ label, among }) => `${label} ${among.length}`),
    ["D20 20", "D3 3", "D3 3", "Shuffle 4"],
  );
  assert.deepEqual((await start(1)).view, view);
  assert.notDeepEqual((await start(2)).view, view);
});

test("a setup may fix a shuffle, and nonsense is declined", async () => {
  const game: Game = {
    setup: ({ random }) => random.Shuffle(["a", "b", "c"]),
    validateSetupData: (_, players) => (players === 3 ? "two only" : undefined),
  };
  const ask = connected(game, { enumerate: () => [], numPlayers: [2, 3] });
  assert.deepEqual((await ask({ op: "start", setup: { shuffles: [[2, 0, 1]] } })).view.G, ["c", "a", "b"]);
  const nonsense = [
    { shuffles: [[0, 0, 1]] },
    { shuffles: [[0]] },
    { numPlayers: 4 },
    { numPlayers: 3 },
    { variant: 1 },
  ];
  for (const setup of nonsense) assert.ok((await ask({ op: "start", setup })).unsupported, JSON.stringify(setup));
});

test("candidates are sorted into legal and illegal, and arguments arrive as they were listed", async () => {
  const game: Game = {
    moves: { "say it": (_, ...args: unknown[]) => args },
    turn: { minMoves: 1 },
    events: { endGame: false },
  };
  const args = ["a, b", { at: [1, null] }];
  const ask = connected(game, {
    candidates: () => [{ move: "say it", args }, { event: "endTurn" }, { event: "endGame" }],
  });
  const said = '0 "say it" "a, b", {"at":[1,null]}';
  const first = await ask({ op: "start", setup: {} });
  assert.deepEqual([first.plays, first.illegal], [[said], ["0 events.endTurn", "0 events.endGame"]]);
  for (const play of [...first.illegal, said.replace("0", "1"), "0 toString", "0 say {"])
    assert.ok((await ask({ op: "play", play })).refused, play);
  const second = await ask({ op: "play", play: said });
  assert.deepEqual([second.view.G, second.plays], [args, [said, "0 events.endTurn"]]);
});

test("the seed counts as shown once the game has drawn from it", async () => {
  const game: Game = { moves: { roll: ({ random }) => [random.D6()] }, playerView: () => ({}) };
  const ask = connected(game, { enumerate: () => [{ move: "roll" }] });
  assert.equal((await ask({ op: "start", setup: { seed: 7 } })).shown[1]?.initialState.seed, undefined);
  assert.equal((await ask({ op: "play", play: "0 roll" })).shown[1]?.initialState.seed, "7");
});

test("every roll of a die with very many sides is told", async () => {
  const game: Game = { moves: { roll: ({ random }) => random.Die(1009, 1000) } };
  const ask = connected(game, { enumerate: () => [{ move: "roll" }] });
  await ask({ op: "start", setup: {} });
  const { drew } = (await ask({ op: "play", play: "0 roll" })) as unknown as { drew: Draw[] };
  assert.deepEqual([drew.length, new Set(drew.map(({ label }) => label)).size], [1000, 2]);
  assert.ok(drew.every(({ among, outcome }) => among.includes(outcome)));
});

test("a plugin's data that JSON loses is a fault, since it cannot be compared", async () => {
  const game: Game = { moves: {}, plugins: [{ name: "bag", setup: () => ({ tiles: new Set([1]) }) }] };
  const reply = await connected(game, { enumerate: () => [] })({ op: "start", setup: {} });
  assert.match(JSON.stringify(reply), /plugins\.bag\.tiles is an object of class Set/);
});

test("a list of something other than moves is the adapter's mistake", async () => {
  const ask = connected({ moves: {} }, { enumerate: () => ["roll" as never] });
  assert.match((await ask({ op: "start", setup: {} })).unusable ?? "", /`enumerate` listed 'roll'/);
});

test("bad input gets one line, and status 2", () => {
  // A copy, from which the checkout's boardgame.io cannot be found.
  for (const part of ["dist", "package.json"])
    cpSync(join(import.meta.dirname, "..", part), join(cwd, "node_modules/misplay", part), { recursive: true });
  const refuses = (input: string, message: RegExp) => {
    writeFileSync(join(cwd, "bad.mjs"), `import { adapter } from "misplay/boardgame-io"; adapter(${input});`);
    const { status, stderr } = spawnSync("node", ["bad.mjs"], { cwd, encoding: "utf8" });
    assert.deepEqual([status, stderr.trim().split("\n").length], [2, 1], stderr);
    assert.match(stderr, message);
  };
  const listed = "{ moves: {}, ai: { enumerate: () => [] } }";
  refuses("undefined", /takes a boardgame\.io game/);
  refuses("{ moves: {} }", /no `ai\.enumerate`.*candidates/);
  refuses(`${listed}, { players: 3 }`, /no option `players`.*numPlayers/);
  refuses(`${listed}, { numPlayers: 0 }`, /`numPlayers` must be/);
  refuses(listed, /not installed: run `npm install boardgame\.io`/);
  mkdirSync(join(cwd, "node_modules/boardgame.io"));
  writeFileSync(join(cwd, "node_modules/boardgame.io/package.json"), '{ "version": "0.49.13" }');
  refuses(listed, /0\.49\.13 is too old/);
});
