import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { text } from "node:stream/consumers";

import { packagedBinary } from "./binary.js";
import { quote } from "./quote.js";

/** A command line, or its words. No shell sees it. */
type Command = string | readonly string[];

export interface RunOptions {
  engine?: Command;
  model?: Command;
  /** The folder that misplay and the programs run in. */
  cwd?: string;
  /** Any other options of the command, such as `["--timeout", "30"]`. */
  args?: readonly string[];
}

export interface CheckOptions extends RunOptions {
  seed?: number;
  cases?: number;
  /** The most plays of the whole run. */
  plays?: number;
  /** The most plays of one case. */
  maxPlays?: number;
  /** In seconds. */
  time?: number;
  keepGoing?: boolean;
  /** A folder of cases that are marked as known, to look past. */
  known?: string;
  /** The folder for shrunk cases. */
  save?: string;
  /** Whether a goal that is not reached fails the test. True by default. */
  requireGoals?: boolean;
}

/** misplay found a failure. The message is its report. */
export class FaultFound extends Error {
  override name = "FaultFound";
}

/** The test was not done in full: the binary is missing, an input is bad, a check could not run, or it was interrupted. */
export class CannotRun extends Error {
  override name = "CannotRun";
}

const OPTIONS: Record<keyof CheckOptions, 0> = {
  ...{ engine: 0, model: 0, cwd: 0, args: 0, seed: 0, cases: 0, plays: 0, maxPlays: 0, time: 0 },
  ...{ keepGoing: 0, known: 0, save: 0, requireGoals: 0 },
};
const INTERRUPTED = 130;

/** Runs `misplay check`, and returns its report. Rejects with `FaultFound` or `CannotRun`. */
export function check(options: CheckOptions): Promise<string> {
  const { seed, cases, plays, maxPlays, time, known, save, keepGoing = false, requireGoals = true } = options;
  const switches = [...(keepGoing ? ["--keep-going"] : []), ...(requireGoals ? ["--require-goals"] : [])];
  const values = flags({ seed, cases, plays, "max-plays": maxPlays, time, known, save });
  return run(["check", ...values, ...switches], options);
}

/** Runs `misplay replay` on case files or folders of them. It rejects as `check` does. */
export async function replay(paths: string | readonly string[], options: RunOptions = {}): Promise<string> {
  // The command would replay its default folder in their place.
  if (paths.length === 0) throw new CannotRun("there are no cases to replay");
  return run(["replay", ...[paths].flat()], options);
}

async function run(words: string[], options: RunOptions): Promise<string> {
  // With a misspelt `engine` or `model`, something else would be tested, and might pass.
  const unknown = Object.keys(options).find((key) => !Object.hasOwn(OPTIONS, key));
  if (unknown) throw new CannotRun(`there is no option \`${unknown}\`; there are: ${Object.keys(OPTIONS).join(", ")}`);
  const { engine, model, cwd, args = [] } = options;
  if (cwd !== undefined && !existsSync(cwd))
    throw new CannotRun(`there is no folder \`${cwd}\` to run misplay in`);
  const named = process.env.MISPLAY || (packagedBinary() ?? "misplay");
  // A relative path is meant from here, and not from `cwd`.
  const binary = basename(named) === named ? named : resolve(named);
  const programs = flags({ engine: lineOf(engine), model: lineOf(model) });
  const child = spawn(binary, [...words, ...programs, ...args], { cwd, stdio: ["ignore", "pipe", "pipe"] });
  try {
    await once(child, "spawn");
  } catch (cause) {
    throw new CannotRun(`cannot run \`${binary}\`: put the misplay binary on PATH, or its path in $MISPLAY`, {
      cause,
    });
  }
  const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  const [report, status] = [output + errors, child.exitCode ?? String(child.signalCode)];
  if (status === 1) throw new FaultFound(`\n${report}`);
  if (status === INTERRUPTED) throw new CannotRun(`misplay was interrupted:\n${report}`);
  if (status !== 0) throw new CannotRun(`misplay could not run (status ${status}):\n${report}`);
  return output;
}

function flags(values: Record<string, string | number | undefined>): string[] {
  return Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : [`--${name}=${value}`],
  );
}

function lineOf(command: Command | undefined): string | undefined {
  return typeof command === "object" ? quote(command) : command;
}
