import type { Adapter } from "./adapter.js";
import { recorderIfCounting, relaunch, toCover } from "./cover/relaunch.js";
import { eachLine } from "./lines.js";
import { Session } from "./session.js";
import { claimStdout } from "./stdout.js";

/** Answers misplay's requests until standard input closes. From now on, printing goes to standard error. */
export async function serve<State, Setup, Play = string>(adapter: Adapter<State, Setup, Play>): Promise<void> {
  const write = claimStdout();
  const recorder = await recorderIfCounting();
  const session = new Session(adapter, recorder && (() => recorder.take()));
  let isGreeted = recorder !== undefined;
  if (isGreeted) write(`${await session.answer('{"op":"hello"}')}\n`);
  if (process.stdin.isTTY)
    console.error("Waiting for requests. Give this command to `misplay check --engine`.");
  await eachLine(process.stdin, async (line) => {
    if (!isGreeted && toCover(line).length > 0) relaunch(toCover(line));
    isGreeted = true;
    if (line.trim()) write(`${await session.answer(line)}\n`);
  });
}
