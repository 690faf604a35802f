import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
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
  return { cwd, save, seed: 1, cases: 100, args: ["--jobs=1"] };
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
  assert.match(await check({ ...search(t), engine }), /ok: .*100 cases/);
});

test("the engine alone finds a lost seed", async (t) => {
  const options = search(t);
  await assert.rejects(check({ ...options, engine: `${engine} --fault capture` }), /no seed is made or lost/);
  assertOneCaseOfOnePlay(options.save);
});
