import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type TestContext, test } from "node:test";

import { type CheckOptions, FaultFound, check, replay } from "misplay";

const cwd = import.meta.dirname;
const model = "python3 model.py";
const engine = "node --import tsx adapter.ts";

function search(t: TestContext): CheckOptions & { save: string } {
  const save = mkdtempSync(join(tmpdir(), "kalah-"));
  t.after(() => rmSync(save, { recursive: true }));
  return { cwd, save, seed: 1, plays: 6000, args: ["--jobs=1"] };
}

function assertOneCaseOfOnePlay(folder: string): void {
  const cases = readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8"));
  assert.deepEqual(
    cases.map((text) => text.match(/^play = /gm)?.length),
    [1],
  );
}

test("the engine agrees with the model, and every goal is reached", async (t) => {
  assert.match(await check({ ...search(t), model, engine }), /goals: 5 of 5 reached/);
});

test("the written case passes", async () => {
  assert.match(await replay("cases", { cwd, model, engine }), /1 case replayed, 0 failures/);
});

test("the model finds a wrong lap, and the shrunk case fails until the fault is gone", async (t) => {
  const [options, faulty] = [search(t), `${engine} --fault lap`];
  await assert.rejects(check({ ...options, model, engine: faulty }), /views-differ/);
  assertOneCaseOfOnePlay(options.save);
  await assert.rejects(replay(options.save, { cwd, model, engine: faulty }), FaultFound);
  await replay(options.save, { cwd, model, engine });
});

test("the engine alone passes its own checks", async (t) => {
  assert.match(await check({ ...search(t), engine }), /ok: .* 6,\d{3} plays/);
});

test("the engine alone finds a lost seed", async (t) => {
  const options = search(t);
  await assert.rejects(check({ ...options, engine: `${engine} --fault capture` }), /no seed is made or lost/);
  assertOneCaseOfOnePlay(options.save);
});

for (const program of [model, engine]) {
  test(`\`${program}\` refuses made-up plays, and declines nonsense for a position`, () => {
    const plays = ["0 sow 7", "0 sow 0", "0 sow -1", "0 sow 01", "0 sow sow", "0 1 1", "2 sow 1", "0 SOW 1", "0 sow", ""];
    const withPit = (seeds: unknown) => ({ pits: [0, 1].map(() => [seeds, 1, 1, 1, 1, 1]) });
    const setups = [
      ...[-1, 1.5, 1e9, "1", true, [1]].map(withPit),
      ...[{ pits: [] }, { pits: [1, 2] }, { pits: 1 }, { stores: [0] }, { stores: [-1, 0] }, { turn: 2 }, { turn: true }],
    ];
    const requests = [
      { op: "start", setup: {} },
      ...plays.map((play) => ({ op: "play", play })),
      ...setups.map((setup) => ({ op: "start", setup })),
    ];
    const [command = "", ...words] = program.split(" ");
    const input = requests.map((request) => JSON.stringify(request)).join("\n");
    const replies = spawnSync(command, words, { cwd, input, encoding: "utf8" }).stdout.trim().split("\n");
    assert.deepEqual(
      replies.map((line) => Object.keys(JSON.parse(line) as object)[0]),
      ["view", ...plays.map(() => "refused"), ...setups.map(() => "unsupported")],
    );
  });
}

function misplay(...words: string[]): { status: number | null; report: Record<string, unknown> } {
  const run = spawnSync(process.env.MISPLAY ?? "misplay", [...words, "--json"], { cwd, encoding: "utf8" });
  return { status: run.status, report: JSON.parse(run.stdout) as Record<string, unknown> };
}

const caseOf = (pits: string, head = ""): string => `format = 1\ngame = "kalah"\n${head}\nsetup.pits = ${pits}\n`;

test("explore follows every line of an endgame, and finds the shortest way to a fault", (t) => {
  const { save } = search(t);
  const file = join(save, "endgame.toml");
  const explore = (engine: string) => misplay("explore", file, "--save", save, "--model", model, "--engine", engine);
  writeFileSync(file, caseOf("[[0, 0, 0, 1, 2, 1], [0, 0, 0, 0, 1, 1]]"));
  const { status, report } = explore(engine);
  assert.deepEqual([status, report.complete, Number(report.states) > 10], [0, true, true]);

  writeFileSync(file, caseOf("[[1, 0, 0, 0, 0, 2], [12, 0, 0, 0, 0, 1]]"));
  const [failure] = explore(`${engine} --fault lap`).report.failures as { plays: string[] }[];
  assert.deepEqual(failure?.plays, ["0 sow 6", "1 sow 1"]);
});

test("corpus minimize drops only a repeat, though the fault of a case is fixed", (t) => {
  const { save } = search(t);
  const add = (name: string, pits: string, play: string) => {
    const step = `[[step]]\nplay = "${play}"\n`;
    writeFileSync(join(save, `${name}.toml`), caseOf(pits, "generated = true") + step);
  };
  add("again", "[[1, 0, 0, 0, 0, 1], [1, 0, 0, 0, 0, 0]]", "0 sow 6");
  add("once-again", "[[1, 0, 0, 0, 0, 1], [1, 0, 0, 0, 0, 0]]", "0 sow 6");
  add("lap", "[[13, 0, 0, 0, 0, 1], [1, 0, 0, 0, 0, 0]]", "0 sow 1");
  add("longer-lap", "[[14, 0, 0, 0, 0, 10], [1, 0, 0, 0, 0, 0]]", "0 sow 1");
  const minimize = (engine: string) => misplay("corpus", "minimize", save, "--model", model, "--engine", engine);
  assert.equal(minimize(`${engine} --fault lap`).status, 0);
  assert.deepEqual(readdirSync(save), ["again.toml", "lap.toml", "longer-lap.toml"]);
  minimize(engine);
  assert.deepEqual(readdirSync(save), ["again.toml", "lap.toml", "longer-lap.toml"]);
});
