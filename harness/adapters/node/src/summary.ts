/** Plays a whole case for one request, and answers with one line that has no view. */
import { inspect } from "node:util";

import { Unsupported } from "./adapter.js";
import type { Case } from "./case.js";
import { detached } from "./copies.js";
import { digestOf, mixed } from "./digest.js";
import { oddsBeside, weightsBeside } from "./hints.js";
import { OwnPlays, formOf } from "./own-plays.js";
import { Policy } from "./policy.js";
import { Referee } from "./rules.js";
import type { AnyAdapter } from "./session.js";
import { firstState, isOver, stateAfter } from "./steps.js";
import { traceOf } from "./trace.js";
import { mended } from "./values.js";

interface Summary extends Record<string, unknown> {
  plays?: unknown[];
  digest?: number;
  /** For each rule, the indices of its plays. */
  applied?: Record<string, number[]>;
}

/** The first adapter leads. A second one follows it, and the two are compared here. */
export async function summarize([leader, follower]: [AnyAdapter, AnyAdapter?], whole: Case): Promise<Summary> {
  // A side may change the setup that it is given.
  const setup: unknown = follower && structuredClone(whole.setup);
  const led = await playAlone(leader, whole);
  if (!follower || !led.plays) return led;
  const steps = [...(whole.steps ?? []), ...led.plays.map((play) => ({ play }))];
  const followed = await playAlone(follower, { setup, steps, summary: whole.summary ?? "view" });
  if (!followed.plays) return followed;
  const applied = (led.applied ?? followed.applied) && { ...led.applied, ...followed.applied };
  return { ...led, applied, differ: led.digest !== followed.digest };
}

async function playAlone(adapter: AnyAdapter, whole: Case): Promise<Summary> {
  let hasStarted = false;
  try {
    const state = await firstState(adapter, whole.setup);
    hasStarted = true;
    return await run(adapter, state, whole);
  } catch (error) {
    if (error instanceof Unsupported && !hasStarted) throw error;
    return { stopped: mended(traceOf(error)) };
  }
}

async function run(adapter: AnyAdapter, state: unknown, whole: Case): Promise<Summary> {
  const { steps = [], summary } = whole;
  const [own, policy, chosen] = [new OwnPlays(), new Policy(adapter, whole.policy), [] as unknown[]];
  // Only a list has the engine's own value for a play that is not text.
  const lists = whole.policy !== undefined || summary === "plays" || steps.some(({ play }) => typeof play !== "string");
  const [referee, applied] = [Referee.of(adapter), new Map<string, number[]>()];
  let play: unknown;
  // The game may change the play that it is given.
  let asMade: unknown;
  for (let [at, digest] = [0, 0]; ; at++) {
    adapter.drew?.(state);
    const view = adapter.view(state);
    const plays = lists ? [...(adapter.plays?.(state) ?? [])] : [];
    const over = isOver(adapter, state, plays) ?? false;
    for (const broken of adapter.broken?.(state) ?? []) return { stopped: mended(`broken: ${inspect(broken)}`) };
    if (at === 0) {
      referee?.see(view);
    } else if (referee) {
      for (const { name, expects, failed, error } of await referee.judge(asMade, view)) {
        const why = failed ?? error;
        if (why) return { stopped: `the rule \`${name}\`: ${why}` };
        if (expects !== undefined) return { differ: true };
        if (!applied.get(name)?.push(at - 1)) applied.set(name, [at - 1]);
      }
    }
    own.note(plays);
    const written = own.written(plays) ?? [];
    if (summary !== "nothing") digest = mixed(digest, digestOf(view));
    if (summary === "plays") digest = mixed(digest, written.reduce<number>((sum, play) => (sum + digestOf(play)) | 0, Number(over)));

    if (at < steps.length) {
      play = own.find(steps[at]?.play);
    } else if (over || policy.left === 0) {
      return { plays: chosen, digest, over, applied: referee && Object.fromEntries(applied) };
    } else if (plays.length === 0) {
      return { stopped: "stuck" };
    } else {
      const weights =
        (adapter.weights && weightsBeside(plays, adapter.weights(state, Object.freeze(plays)))) ??
        (adapter.odds && oddsBeside(plays, adapter.odds(state)));
      const index = policy.choose(written, weights);
      // As it is now, since a play may hold a piece that the game goes on to change.
      chosen.push(typeof written[index] === "string" ? written[index] : formOf(written[index]));
      play = plays[index];
    }
    asMade = referee && detached(play);
    const returned: unknown = adapter.play(state, play);
    // Even to await nothing takes as long as a small game's play.
    state = stateAfter(state, returned === undefined ? undefined : await Promise.resolve(returned), adapter.pure);
  }
}
