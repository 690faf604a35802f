import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";

import ts from "typescript";

import { FaultFound, check } from "../src/index.js";

const cwd = realpathSync(mkdtempSync(join(tmpdir(), "misplay cover-")));
after(() => rmSync(cwd, { recursive: true }));

const ENGINE = `import { Dialogue, oneOf, serve } from ${JSON.stringify(import.meta.resolve("misplay"))};
interface Unused {
  text: string;
}
function never(): string {
  // No line of code.
  return "never";
}
async function engine(dialogue: Dialogue): Promise<void> {
  for (let rights = 0; ; ) {
    if (await dialogue.ask(oneOf(0, "way", { left: 0, right: 1 }))) {
      rights++;
    } else {
      rights = rights > 0 ? 0 : -1;
    }
    if (rights === 2)
      throw new RangeError("too far");
  }
}
async function start(): Promise<Dialogue> {
  const dialogue = new Dialogue();
  await dialogue.start(() => engine(dialogue));
  return dialogue;
}
const plays = (it: Dialogue) => it.question?.plays();
await serve({ game: "ways", name: never.name, start, play: (it, play) => it.play(play), view: () => 0, plays });
`;
const source = join(cwd, "src", "ways.mts");
for (const folder of ["src", "dist"]) mkdirSync(join(cwd, folder));
writeFileSync(source, ENGINE);
const compilerOptions = { target: ts.ScriptTarget.ES2022, sourceMap: true, sourceRoot: "../src" };
const compiled = ts.transpileModule(ENGINE, { fileName: "ways.mts", compilerOptions });
writeFileSync(join(cwd, "dist", "ways.mjs"), compiled.outputText);
writeFileSync(join(cwd, "dist", "ways.mjs.map"), compiled.sourceMapText ?? "");

const COMMANDS = {
  "a loader": ["--import", import.meta.resolve("tsx"), source],
  "a compiler": ["--enable-source-maps", join(cwd, "dist", "ways.mjs")],
};

type Point = number | [number, number];

for (const [maker, words] of Object.entries(COMMANDS)) {
  test(`each play of an awaiting engine has its own lines, through the source map of ${maker}`, async (t) => {
    const program = spawn(process.execPath, words, { stdio: ["pipe", "pipe", "inherit"] });
    t.after(() => program.stdin.end());
    const replies = createInterface({ input: program.stdout })[Symbol.asyncIterator]();
    const ask = async (request: object): Promise<Record<string, Record<string, Point[]>>> => {
      program.stdin.write(`${JSON.stringify(request)}\n`);
      let line = "";
      while (["", '{"restarting":true}'].includes(line)) line = (await replies.next()).value as string;
      return JSON.parse(line) as Record<string, Record<string, Point[]>>;
    };
    const within = (points: Point[] = []) => [...new Set(points.flatMap((it) => (Array.isArray(it) ? it[0] : it)))];
    const played = async (play: string): Promise<Point[]> => {
      await ask({ op: "play", play });
      return (await ask({ op: "cover" })).ran?.[source] ?? [];
    };
    const ofTheEngine = (points: Point[]) => within(points).filter((line) => line > 11 && line < 20);

    assert.deepEqual((await ask({ op: "hello", cover: [join(cwd, "src")] })).can, ["cover"]);
    const { ran, lines } = await ask({ op: "cover" });
    const [all, atImport] = [within(lines?.[source]), within(ran?.[source])];
    assert.deepEqual([2, 3, 6, 7, 12, 26].filter((line) => all.includes(line)), [7, 12, 26]);
    assert.deepEqual([7, 12, 26].filter((line) => atImport.includes(line)), [26]);
    await ask({ op: "start", setup: {} });
    await ask({ op: "cover" });
    assert.deepEqual(ofTheEngine(await played("0 right")), [12, 16]);
    const [one, other] = [await played("0 left"), await played("0 left")];
    assert.ok(ofTheEngine(one).includes(14) && !ofTheEngine(one).includes(12));
    assert.deepEqual(within(one), within(other));
    assert.notDeepEqual(one, other, "the arms of `? :` are branches");
  });
}

test("a crash is suspected in the source", async () => {
  const args = ["--jobs=1", "--timeout=60", "--cover=src"];
  await assert.rejects(
    check({ cwd, seed: 1, engine: [process.execPath, ...COMMANDS["a compiler"]], args }),
    (error) => error instanceof FaultFound && /suspect \| src.ways\.mts:17\n/.test(error.message),
  );
});

test("a game of boardgame.io is covered", async () => {
  const game = join(import.meta.dirname, "boardgame-games.js");
  const args = ["--jobs=1", "--timeout=60", `--cover=${game}`];
  const report = await check({ cwd, seed: 1, cases: 3, engine: [process.execPath, game, "row"], args });
  assert.match(report, /never reached: .*boardgame-games\.js: \d/);
});
