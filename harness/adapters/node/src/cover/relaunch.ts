import { spawnSync } from "node:child_process";
import { extname } from "node:path";

import type { Counting } from "./counting.js";
import type { Recorder } from "./recorder.js";

// An engine may move elsewhere while it is imported.
const FOLDER = process.cwd();

/** The paths that a `hello` asks to have covered. The session says what is wrong with a request. */
export function toCover(line: string): unknown[] {
  try {
    const { op, cover } = JSON.parse(line) as Record<string, unknown>;
    return op === "hello" && Array.isArray(cover) ? cover : [];
  } catch {
    return [];
  }
}

/** There is one only in a program that was started once more. No other spends the time to load it. */
export async function recorderIfCounting(): Promise<Recorder | undefined> {
  const counting = Reflect.get(globalThis, Symbol.for("misplay.counting")) as Counting | undefined;
  return counting && new (await import("./recorder.js")).Recorder(counting);
}

/**
 * Starts the program once more, since its engine was compiled before `hello` said what to cover.
 * The new one owes the reply to `hello`. This one reads nothing while it waits, and ends as that one does.
 */
export function relaunch(paths: unknown[]): never {
  const counting = new URL(`counting${extname(new URL(import.meta.url).pathname)}`, import.meta.url);
  const words = [...process.execArgv, `--import=${counting.href}`, ...process.argv.slice(1)];
  const env = { ...process.env, MISPLAY_COVER: JSON.stringify(paths) };
  const { status, signal, error } = spawnSync(process.execPath, words, { cwd: FOLDER, env, stdio: "inherit" });
  if (error) throw error;
  if (signal) process.kill(process.pid, signal);
  process.exit(status ?? 1);
}
