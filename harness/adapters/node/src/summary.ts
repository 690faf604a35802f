/** Plays many games for one request, and answers with one line that has no view. */
import { Refused, Unsupported } from "./adapter.js";
import { areEqual } from "./copies.js";
import { digestOf, mixed } from "./digest.js";
import { formOf } from "./own-plays.js";
import { plainJson } from "./plain.js";
import { Chooser, type Course, type Policy, Weights } from "./policy.js";
import { Differs, QuickSide, Stopped } from "./quick-side.js";
import { parseExactly } from "./read.js";
import type { AnyAdapter } from "./session.js";
import { firstState } from "./steps.js";
import { traceOf } from "./trace.js";
import { Walk, mended } from "./values.js";

interface Game extends Course {
  setup?: unknown;
  plays?: unknown[];
  passed?: number;
}

interface Request {
  games?: Game[];
  compare?: "nothing" | "view" | "plays";
  quick?: boolean;
  policy?: Policy;
  room?: number;
  interval?: number;
}

type Send = (line: string) => Promise<void>;

/** The first adapter leads. A second one follows it, and the two are compared here. */
export async function summarize(adapters: [AnyAdapter, AnyAdapter?], request: Request, send: Send): Promise<void> {
  let reply: string;
  try {
    reply = `{"games":[${(await new Batch(adapters, request, send).play()).join()}]}`;
  } catch (error) {
    reply = JSON.stringify({ crash: mended(traceOf(error)) });
  }
  return send(reply);
}

const exactly = (callback: string, value: unknown): string =>
  plainJson(value) ?? new Walk(callback, "exact").write(value) ?? "null";

class Batch {
  readonly #adapters: [AnyAdapter, AnyAdapter?];
  readonly #request: Request;
  readonly #send: Send;
  readonly #weights: Weights;
  readonly #interval: number;
  #signIsDue: number;

  constructor(adapters: [AnyAdapter, AnyAdapter?], request: Request, send: Send) {
    [this.#adapters, this.#request, this.#send] = [adapters, request, send];
    this.#weights = new Weights(adapters[0], request.policy);
    this.#interval = 1000 * (request.interval ?? Infinity);
    this.#signIsDue = Date.now() + this.#interval;
  }

  /** The summary of each game, as JSON. */
  async play(): Promise<string[]> {
    const summaries: string[] = [];
    let room = this.#request.room ?? Infinity;
    for (const game of this.#request.games ?? []) {
      const isGiven = "setup" in game;
      const setup = exactly("generate", isGiven ? game.setup : this.#adapters[0].generate?.(game.seed ?? 0));
      const chosen: unknown[] = [];
      const keys = await this.#run(setup, game, chosen).catch((error: unknown) => this.#doubt(error));
      summaries.push(`{${isGiven ? "" : `"setup":${setup},`}"plays":${exactly("plays", chosen)},${keys}}`);
      room -= (game.plays?.length ?? 0) + chosen.length;
      if (room <= 0 || !keys.startsWith('"over"')) break;
    }
    return summaries;
  }

  #doubt(error: unknown): string {
    if (error instanceof Unsupported) return `"unsupported":${JSON.stringify(mended(error.message))}`;
    // Two sides take turns here, and may have parted only because they share a generator.
    if (error instanceof Differs || (this.#adapters[1] && error instanceof Refused)) return '"differ":true';
    return `"stopped":${JSON.stringify(mended(error instanceof Stopped ? error.message : traceOf(error)))}`;
  }

  /** Returns the keys of a game that passed. Even to await nothing takes as long as a small game's play. */
  async #run(setup: string, game: Game, chosen: unknown[]): Promise<string> {
    const [{ plays: given = [], most = 0, passed = 0 }, { compare, quick }] = [game, this.#request];
    const withPlays = compare === "plays";
    // A side may change the setup that it is given.
    const start = async (adapter: AnyAdapter, lists: boolean): Promise<QuickSide> =>
      new QuickSide(adapter, await firstState(adapter, parseExactly(setup)), lists, passed);
    const leader = await start(this.#adapters[0], withPlays || "most" in game);
    const follower = this.#adapters[1] && (await start(this.#adapters[1], withPlays));
    const chooser = new Chooser(this.#weights, game);
    for (let [made, digest] = [0, 0]; ; made++) {
      const isLookedAt = !quick || made >= passed;
      let waiting = isLookedAt ? leader.look(made) : undefined;
      if (waiting) await waiting;
      waiting = isLookedAt ? follower?.look(made) : undefined;
      if (waiting) await waiting;
      if (isLookedAt && follower && !areAlike(leader, follower, withPlays)) throw new Differs();
      if (isLookedAt && !follower && compare !== "nothing") digest = mixed(digest, digestOfSide(leader, withPlays));

      let written = given[made];
      if (made < given.length) {
        waiting = leader.play(leader.find(written), isLookedAt);
      } else if (leader.isOver && leader.plays.length > 0) {
        throw new Stopped("the game is over, and a play is still listed");
      } else if (leader.isOver || chosen.length === most) {
        const reached = JSON.stringify(Object.fromEntries([...leader.reached, ...(follower?.reached ?? [])]));
        return `"over":${leader.isOver},"digest":${digest},"reached":${reached}`;
      } else if (leader.plays.length === 0) {
        throw new Stopped("stuck");
      } else {
        const at = chooser.choose(leader.written, leader.weights());
        // As it is now, since a play may hold a piece that the game goes on to change.
        written = leader.written[at];
        chosen.push(typeof written === "string" ? written : (written = formOf(written)));
        waiting = leader.play(leader.plays[at], true);
      }
      if (waiting) await waiting;
      waiting = follower?.play(follower.find(written), isLookedAt);
      if (waiting) await waiting;
      if (Date.now() > this.#signIsDue) {
        // The time limit is for one play, so a long batch shows that it is getting on.
        await this.#send("{}");
        this.#signIsDue = Date.now() + this.#interval;
      }
    }
  }
}

function areAlike(one: QuickSide, other: QuickSide, withPlays: boolean): boolean {
  const listAlike = !withPlays || (one.isOver === other.isOver && areEqual(one.written, other.written));
  // Two sides that share a `view` may fill the same object, which then holds only the later one's.
  const isShared = typeof one.view === "object" && one.view === other.view;
  if (listAlike && !isShared && areEqual(one.view, other.view)) return true;
  const ofOther = digestOfSide(other, withPlays);
  if (isShared) one.takeView();
  return digestOfSide(one, withPlays) === ofOther;
}

function digestOfSide({ view, written, isOver }: QuickSide, withPlays: boolean): number {
  let ofPlays = 0;
  if (withPlays) for (const play of written) ofPlays = (ofPlays + digestOf(play)) | 0;
  return mixed(digestOf(view), ofPlays + Number(withPlays && isOver));
}
