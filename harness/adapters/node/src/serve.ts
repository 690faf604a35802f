import { setImmediate } from "node:timers";

import type { Adapter } from "./adapter.js";
import { openChannel } from "./channel.js";
import { recorderIfCounting, relaunch, relaunchIfAsked, toCover } from "./cover/relaunch.js";
import { eachLine } from "./lines.js";
import { traceOf } from "./playout.js";
import { Session } from "./session.js";

/** Answers misplay's requests until it has no more. What the program prints goes to its log. */
export async function serve<State, Setup, Play = string>(adapter: Adapter<State, Setup, Play>): Promise<void> {
  relaunchIfAsked();
  // Node ends by itself on these, unless a logger has a handler that would swallow the fault.
  process.on("uncaughtException", die).on("unhandledRejection", die);
  const { input, send } = await openChannel();
  const { recorder, owesHello } = await recorderIfCounting();
  const session = new Session(adapter, recorder && (() => recorder.take()));
  if (owesHello) await send(await session.answer('{"op":"hello"}'));
  let mayRelaunch = !recorder && input === process.stdin;
  await eachLine(input, async (line) => {
    if (mayRelaunch && toCover(line).length > 0) relaunch(toCover(line), true);
    mayRelaunch = false;
    if (!line.trim()) return;
    const reply = await session.answer(line);
    // Only now does Node tell of a promise that nobody awaited, and the fault belongs to this request.
    await new Promise((resolve) => setImmediate(resolve));
    await send(reply);
  });
}

function die(error: unknown): never {
  console.error(traceOf(error));
  process.exit(1);
}
