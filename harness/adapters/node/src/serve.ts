import { createInterface } from "node:readline";

import type { Adapter } from "./adapter.js";
import { Recorder } from "./cover/recorder.js";
import { relaunch, toCover } from "./cover/relaunch.js";
import { Session } from "./session.js";
import { claimStdout } from "./stdout.js";

/** Answers misplay's requests until standard input closes. From now on, printing goes to standard error. */
export async function serve<State, Setup, Play = string>(adapter: Adapter<State, Setup, Play>): Promise<void> {
  const write = claimStdout();
  const recorder = Recorder.ifCounting();
  const session = new Session(adapter, recorder && (() => recorder.take()));
  let isGreeted = recorder !== undefined;
  if (isGreeted) write(`${await session.answer('{"op":"hello"}')}\n`);
  if (process.stdin.isTTY)
    console.error("Waiting for requests. Give this command to `misplay check --engine`.");
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (!isGreeted && toCover(line).length > 0) relaunch(toCover(line));
    isGreeted = true;
    if (line.trim()) write(`${await session.answer(line)}\n`);
  }
}
