import { spawnSync } from "node:child_process";
import { writeSync } from "node:fs";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";

import type { Counting } from "./counting.js";
import type { Recorder } from "./recorder.js";

// An engine may move elsewhere while it is imported.
const FOLDER = process.cwd();

const counting = (): Counting | undefined =>
  Reflect.get(globalThis, Symbol.for("misplay.counting")) as Counting | undefined;

/** The paths that a `hello` asks to have covered. The session says what is wrong with a request. */
export function toCover(line: string): unknown[] {
  try {
    const { op, cover } = JSON.parse(line) as Record<string, unknown>;
    return op === "hello" && Array.isArray(cover) ? cover : [];
  } catch {
    return [];
  }
}

/** There is a recorder only in a program that was started once more. No other spends the time to load it. */
export async function recorderIfCounting(): Promise<{ recorder?: Recorder; owesHello?: boolean }> {
  const now = counting();
  return now ? { recorder: new (await import("./recorder.js")).Recorder(now), owesHello: now.owesHello } : {};
}

export function relaunchIfAsked(): void {
  const paths = JSON.parse(process.env.MISPLAY_COVER || "[]") as unknown[];
  if (paths.length > 0 && !counting()) relaunch(paths, false);
}

/**
 * Starts the program once more, since V8 counts only in code that it compiles after it was told to.
 * This one reads nothing while it waits, and ends as that one does.
 */
export function relaunch(paths: unknown[], hasReadHello: boolean): never {
  // It asks for the startup time again. A banner may have left its line open.
  writeSync(1, '\n{"restarting":true}\n');
  const preload = pathToFileURL(join(__dirname, `counting${extname(__filename)}`));
  const words = [...process.execArgv, `--import=${preload.href}`, ...process.argv.slice(1)];
  const env = { ...process.env, MISPLAY_COUNTING: JSON.stringify({ paths, owesHello: hasReadHello }) };
  // Its children would otherwise start twice too.
  Reflect.deleteProperty(env, "MISPLAY_COVER");
  const { status, signal, error } = spawnSync(process.execPath, words, { cwd: FOLDER, env, stdio: "inherit" });
  if (error) throw error;
  if (signal) process.kill(process.pid, signal);
  process.exit(status ?? 1);
}
