import { setImmediate } from "node:timers";

import type { Adapter, AnyView } from "./adapter.js";
import { openChannel } from "./channel.js";
import { recorderIfCounting, relaunch, relaunchIfAsked, toCover } from "./cover/relaunch.js";
import { eachLine } from "./lines.js";
import { Server } from "./server.js";
import type { AnyAdapter } from "./session.js";
import { traceOf } from "./trace.js";

/**
 * Answers misplay's requests until it has no more. What the program prints goes to its log.
 * With a `model`, this one program serves both sides, and `--engine` alone runs them in lockstep.
 */
export async function serve<
  State,
  Setup,
  Play = string,
  ModelState = unknown,
  ModelSetup = Setup,
  ModelPlay = Play,
  View = AnyView,
  ModelView = AnyView,
>(
  adapter: Adapter<State, Setup, Play, View>,
  options: { model?: Adapter<ModelState, ModelSetup, ModelPlay, ModelView> } = {},
): Promise<void> {
  // With a misspelt `model`, the engine would run alone, and might pass.
  const unknown = Object.keys(options).find((key) => key !== "model");
  if (unknown) throw new TypeError(`\`serve\` has no option \`${unknown}\`; a model is given as \`{ model }\``);
  relaunchIfAsked();
  // Node ends by itself on these, unless a logger has a handler that would swallow the fault.
  process.on("uncaughtException", die).on("unhandledRejection", die);
  const { input, send } = await openChannel();
  const { recorder, owesHello } = await recorderIfCounting();
  const server = new Server(adapter as AnyAdapter, options.model as AnyAdapter | undefined, recorder && (() => recorder.take()));
  const reply = async (lines: string): Promise<void> => {
    // Only now does Node tell of a promise that nobody awaited, and the fault belongs to this request.
    await new Promise((resolve) => setImmediate(resolve));
    await send(lines);
  };
  if (owesHello) await server.answer('{"op":"hello"}', reply);
  let mayRelaunch = !recorder && input === process.stdin;
  await eachLine(input, async (line) => {
    if (mayRelaunch && toCover(line).length > 0) relaunch(toCover(line), true);
    mayRelaunch = false;
    if (line.trim()) await server.answer(line, reply);
  });
}

function die(error: unknown): never {
  console.error(traceOf(error));
  process.exit(1);
}
