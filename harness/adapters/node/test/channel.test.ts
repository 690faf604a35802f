/** `serve` in a process of its own, on a socket as misplay offers it. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, type Socket, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { type TestContext, after, test } from "node:test";

import { HELLO, type Reply, START, UP } from "./counting.js";

const cwd = realpathSync(mkdtempSync(join(tmpdir(), "misplay-")));
after(() => rmSync(cwd, { recursive: true }));

const LIBRARY = `import { Dialogue, oneOf, serve } from ${JSON.stringify(import.meta.resolve("misplay"))};`;
const TOKEN = "c0ffee";
const limit = { timeout: 60_000 };

const serving = (options = ""): string =>
  `await serve({ game: "count", start: () => 0, play: (n) => n + 1, view: (n) => ({ n }), ${options} });`;

async function listener() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  return { server, env: { ...process.env, MISPLAY_SOCKET: `127.0.0.1:${port}`, MISPLAY_TOKEN: TOKEN } };
}

async function started(t: TestContext, source: string, more = {}) {
  const { server, env } = await listener();
  writeFileSync(join(cwd, "engine.mjs"), source);
  const program = spawn(process.execPath, ["engine.mjs"], { cwd, env: { ...env, ...more } });
  t.after(() => (server.close(), program.kill()));
  program.stdin.write(`${JSON.stringify(HELLO)}\n`);
  const ended = Promise.all([text(program.stdout), text(program.stderr), once(program, "close")]);
  const [socket] = (await once(server, "connection")) as [Socket];
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  assert.equal((await lines.next()).value, TOKEN);
  return {
    /** All are sent at once. It stops at the end of the stream, or after `most` replies. */
    ask: async (requests: object[], most = requests.length): Promise<Reply[]> => {
      socket.write(requests.map((request) => `${JSON.stringify(request)}\n`).join(""));
      const replies: Reply[] = [];
      while (replies.length < most) {
        const line = await lines.next();
        if (line.done) break;
        replies.push(JSON.parse(line.value) as Reply);
      }
      return replies;
    },
    end: async () => {
      socket.end();
      const [stdout, stderr] = await ended;
      return { stdout, stderr, status: program.exitCode };
    },
  };
}

test("what is written to descriptor 1 is only log, and the variables are gone", limit, async (t) => {
  const start = 'start: () => (writeSync(1, "{}\\n"), Object.keys(process.env).filter((it) => /^MISPLAY_(SOC|TOK)/.test(it)))';
  const { ask, end } = await started(t, `import { writeSync } from "node:fs"; ${LIBRARY} ${serving(start)}`);
  const [hello, state] = await ask([HELLO, START]);
  assert.deepEqual([hello?.game, state], ["count", { view: { n: [] } }]);
  assert.deepEqual(await end(), { stdout: "{}\n", stderr: "", status: 0 });
});

test("the end of the stream ends a program that has a timer", limit, async (t) => {
  const { end } = await started(t, `${LIBRARY} setInterval(() => {}, 1000); ${serving()} console.log("tidied");`);
  assert.deepEqual(await end(), { stdout: "tidied\n", stderr: "", status: 0 });
});

test("a long reply is whole before the next play hangs", limit, async (t) => {
  const { ask } = await started(t, LIBRARY + serving('start: () => "x".repeat(12e6), play() { for (;;); }'));
  assert.deepEqual((await ask([START, UP], 1)).map(Object.keys), [["view"]]);
});

const STRAYS = {
  "a promise that nobody awaits": 'play(n) { if (n === 1) Promise.reject(new Error("stray")); return n + 1; }',
  "a callback": 'play(n) { if (n === 1) process.nextTick(() => { throw new Error("stray"); }); return n + 1; }',
  "an engine with a question open": `async start() {
      const dialogue = new Dialogue();
      const ask = () => dialogue.ask(oneOf(0, "way", { up: 0 }));
      await dialogue.start(async () => { await ask(); await ask(); ask(); throw new Error("stray"); });
      return dialogue;
    }, play: (dialogue) => dialogue.play("0 up"), view: () => ({})`,
};

for (const [where, options] of Object.entries(STRAYS)) {
  test(`an error in ${where} fails its own play, though a logger handles it`, limit, async (t) => {
    const logger = 'process.on("unhandledRejection", () => {}).on("uncaughtException", () => {});';
    const { ask, end } = await started(t, LIBRARY + logger + serving(options));
    assert.equal((await ask([START, UP, UP, UP])).length, 2);
    const { status, stderr } = await end();
    assert.deepEqual([status, stderr.split("\n")[0]], [1, "Error: stray"]);
  });
}

test("with --cover, an engine is loaded twice only if it is imported before the library", limit, async (t) => {
  const rules = join(cwd, "rules.mjs");
  writeFileSync(rules, 'console.log("loading");');
  const [engine, restart] = ['import "./rules.mjs";', '\n{"restarting":true}\n'];
  for (const [imports, first] of [[LIBRARY + engine, ""], [engine + LIBRARY, "loading\n"]] as const) {
    const { ask, end } = await started(t, imports + serving(), { MISPLAY_COVER: JSON.stringify([rules]) });
    const [hello, cover] = await ask([{ ...HELLO, cover: [rules] }, { op: "cover" }]);
    assert.deepEqual([hello?.can, cover?.ran], [["cover"], { [rules]: [1] }]);
    assert.equal((await end()).stdout, `${first}${restart}loading\n`);
  }
});
