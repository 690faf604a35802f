/** Runs a game as boardgame.io's server does, and notes what it does against the framework's rules. */
import type { Game, LogEntry, Plugin, State, SyncInfo } from "boardgame.io";

import { Unsupported } from "../adapter.js";
import { plainCopy } from "../copies.js";
import type { Draw } from "../draws.js";
import type { Action } from "./actions.js";
import { type Framework, withErrors } from "./framework.js";
import { throughJson } from "./json.js";
import { Recorder } from "./random.js";

export interface Broken {
  name: string;
  detail?: string;
}

/** What came of a request. A refused one has a state too, since it may have left its mark. */
export interface Outcome {
  state: State;
  log: LogEntry[];
  draws: Draw[];
  broken: Broken[];
  refused?: string;
}

type Reducer = ReturnType<Framework["CreateGameReducer"]>;
type Master = InstanceType<Framework["Master"]>;
type Request = Parameters<Master["onUpdate"]>[0];

const MATCH = "misplay";
const MISUSED_EVENT = "events plugin declared action invalid:\n";

const request = ({ seat, isEvent, name, args }: Action): Request =>
  ({
    type: isEvent ? "GAME_EVENT" : "MAKE_MOVE",
    payload: { type: name, args: throughJson(args), playerID: String(seat) },
  }) as Request;

/** A state that shares nothing which boardgame.io changes in place. `G` is safe, since Immer guards it. */
export const forked = (state: State): State => ({
  ...state,
  ctx: plainCopy(state.ctx),
  plugins: plainCopy(state.plugins),
});

export class Server {
  readonly #framework: Framework;
  readonly #recorder = new Recorder();
  readonly #game: ReturnType<Framework["ProcessGameConfig"]>;
  readonly #reduce: Reducer;
  readonly #reduceOnClient: Reducer;
  #broken: Broken[] = [];

  constructor(framework: Framework, game: Game) {
    this.#framework = framework;
    const plugins = [this.#recorder.plugin(framework), this.#ctxGuard(), ...(game.plugins ?? [])];
    this.#game = framework.ProcessGameConfig({ ...game, plugins, processMove: undefined });
    this.#reduce = framework.CreateGameReducer({ game: this.#game });
    this.#reduceOnClient = framework.CreateGameReducer({ game: this.#game, isClient: true });
  }

  /** Also returns the order of each shuffle. Those in `deal` replace the generator's. */
  open(numPlayers: number, seed: string, setupData: unknown, deal?: unknown[]): Outcome & { orders: number[][] } {
    this.#begin(deal);
    const game = { ...this.#game, seed };
    const [match, errors] = withErrors(() =>
      this.#framework.createMatch({ game, numPlayers, setupData: plainCopy(setupData), unlisted: true }),
    );
    if ("setupDataError" in match)
      throw new Unsupported(`\`validateSetupData\` says: ${match.setupDataError} (see the option \`setupData\`)`);
    return { ...this.#accepted(match.initialState, [], errors), orders: this.#recorder.orders };
  }

  async act(state: State, action: Action): Promise<Outcome> {
    const unsent = this.#whyUnsent(action);
    if (unsent) return { state, log: [], draws: [], broken: [], refused: unsent };
    const before = action.isEvent ? forked(state) : undefined;
    const outcome = await this.#update(state, request(action));
    if (before && !outcome.refused && isIdle(before, outcome.state, outcome.log))
      return { ...outcome, state, refused: "the event does nothing now" };
    return outcome;
  }

  /** An undo or a redo, by the player whose move it is about. */
  rewind(state: State, type: "UNDO" | "REDO"): Promise<Outcome> {
    const entry = type === "UNDO" ? state._undo.at(-1) : state._redo[0];
    const payload = { type: null, args: null, playerID: entry?.playerID ?? state.ctx.currentPlayer };
    return this.#update(state, { type, payload } as unknown as Request);
  }

  /** The state that an action would lead to, or nothing if it would be refused. `state` stays as it is. */
  attempt(state: State, action: Action): State | undefined {
    if (this.#whyUnsent(action)) return undefined;
    this.#begin();
    const [after, errors] = withErrors(() => this.#reduce(forked(state), request(action)));
    throwMisuse(errors);
    if (after._stateID === state._stateID) return undefined;
    return action.isEvent && isIdle(state, after, after.deltalog ?? []) ? undefined : after;
  }

  /** A client makes its move on what it was sent, before it tells the server. Returns what that throws. */
  errorOnClient(sent: State, action: Action): string | undefined {
    this.#begin();
    try {
      withErrors(() => this.#reduceOnClient(sent, request(action)));
      return undefined;
    } catch (error) {
      return String(error);
    }
  }

  /** What a seat's client is sent when it connects. */
  sync(seat: number, state: State, log: LogEntry[], initialState: State): SyncInfo {
    const filter = this.#framework.getFilterPlayerView(this.#game);
    const info = { state, log, initialState, filteredMetadata: [] };
    return filter(String(seat), { type: "sync", args: [MATCH, info] }).args[1] as SyncInfo;
  }

  #whyUnsent({ isEvent, name }: Action): string | undefined {
    if (isEvent) return this.#game.flow.enabledEventNames.includes(name) ? undefined : "no such event is enabled";
    return this.#game.moveNames.includes(name) ? undefined : "the game has no such move";
  }

  async #update(before: State, action: Request): Promise<Outcome> {
    let [state, log] = [before, [] as LogEntry[]];
    const storage = Object.assign(Object.create(this.#framework.Sync.prototype) as Master["storageAPI"], {
      fetch: () => ({ state }),
      setState: (_match: string, stored: State, entries: LogEntry[] = []) => ([state, log] = [stored, entries]),
    });
    const master = new this.#framework.Master(this.#game, storage, { send() {}, sendAll() {} });
    this.#begin();
    const { playerID } = action.payload;
    // With storage that does not wait, all the work is done before the promise is returned.
    const [done, errors] = withErrors(() => master.onUpdate(action, before._stateID, MATCH, playerID));
    await done;
    if (state._stateID !== before._stateID) return this.#accepted(state, log, errors);
    throwMisuse(errors);
    // Only the start of the message, since the rest may quote secrets that no client is sent.
    const refused = errors.at(-1)?.split(/:| - /)[0] ?? "boardgame.io ignored it";
    return { state, log: [], draws: [], broken: this.#broken, refused };
  }

  #accepted(state: State, log: LogEntry[], errors: string[]): Outcome {
    throwMisuse(errors);
    const logged = errors.map((detail) => ({ name: "boardgame.io logs no error", detail }));
    return { state, log, draws: this.#recorder.draws, broken: [...this.#broken, ...logged] };
  }

  #begin(deal?: unknown[]): void {
    this.#recorder.begin(deal);
    this.#broken = [];
  }

  #ctxGuard(): Plugin {
    return {
      name: "misplay",
      fnWrap:
        (method, kind) =>
        (context, ...args: unknown[]) => {
          const before = JSON.stringify(context.ctx);
          const result: unknown = method(context, ...args);
          if (JSON.stringify(context.ctx) !== before)
            this.#broken.push({ name: "ctx is read-only", detail: `changed in ${kind}, from ${before}` });
          return result;
        },
    };
  }
}

/** Such as `endTurn` before `minMoves`, which boardgame.io passes over without a refusal. */
const isIdle = (before: State, after: State, log: LogEntry[]): boolean =>
  log.length === 0 && after.G === before.G && JSON.stringify(after.ctx) === JSON.stringify(before.ctx);

/** An event in a hook that may not call it is the game's mistake, though the server only drops the move. */
function throwMisuse(errors: string[]): void {
  const misuse = errors.find((error) => error.startsWith(MISUSED_EVENT))?.slice(MISUSED_EVENT.length);
  if (misuse === undefined) return;
  const [message = "", trace = ""] = misuse.split("\nError: Events Plugin Error");
  // The trace's first frame is the framework's, and the next is the call.
  const stack = `Error: ${message.replaceAll("\n", " ")}${trace.replace(/\n.*/, "")}`;
  throw Object.assign(new Error(message), { stack });
}
