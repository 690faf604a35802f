/** One game in progress. */
import { isDeepStrictEqual } from "node:util";

import type { Ctx, LogEntry, State, SyncInfo } from "boardgame.io";

import { Refused, Unsupported } from "../adapter.js";
import type { Draw } from "../draws.js";
import { type Action, parse } from "./actions.js";
import { type Path, asJson, throughJson } from "./json.js";
import { type Plays, activePlayers, isSeat } from "./plays.js";
import { storedArguments } from "./secrets.js";
import { type Broken, type Outcome, type Server, forked } from "./server.js";

export interface Rules {
  server: Server;
  list: (state: State) => Plays;
  hasSecrets: boolean;
}

interface Step {
  action?: Action;
  log: LogEntry[];
  stored: Path[];
  previous?: Step;
}

/** The framework's own bookkeeping, which counts only through what it does to the game. */
const UNSEEN_PLUGINS = ["random", "log", "events", "plugin-immer", "plugin-serializable", "misplay"];

export class Match<G> {
  state: State;
  last: Step = { log: [], stored: [] };
  readonly #rules: Rules;
  #initial: State;
  #draws: Draw[];
  #broken: Broken[];
  #plays: Plays | undefined;
  #sent: SyncInfo[] | undefined;

  constructor(rules: Rules, { state, draws, broken }: Pick<Outcome, "state" | "draws" | "broken">) {
    this.#rules = rules;
    this.state = state;
    this.#initial = forked(state);
    this.#draws = draws;
    this.#broken = broken;
  }

  get G(): G {
    return this.state.G as G;
  }

  get ctx(): Ctx {
    return this.state.ctx;
  }

  plays(): Plays {
    return (this.#plays ??= this.#rules.list(this.state));
  }

  /** By seat, what its client is sent, with only the last step's part of the log. */
  sent(): SyncInfo[] {
    return (this.#sent ??= Array.from({ length: this.ctx.numPlayers }, (_, seat) =>
      this.#rules.server.sync(seat, this.state, this.last.log, this.#initial),
    ));
  }

  view(): object {
    const ctx = Object.entries(this.ctx).filter(([key]) => !key.startsWith("_"));
    return asJson({
      G: this.G,
      ctx: Object.fromEntries(ctx),
      plugins: this.#pluginData(),
      metadata: this.last.log[0]?.metadata as unknown,
    }) as object;
  }

  broken(): Broken[] {
    const broken = [...this.#broken];
    asJson({ G: this.G, ctx: this.ctx, plugins: this.#pluginData() }, (what, path) => {
      if (broken.length === 0) broken.push({ name: "the state is JSON", detail: `${path.join(".")} is ${what}` });
    });
    const stranger = activePlayers(this.ctx).find((player) => !isSeat(this.ctx, player));
    if (stranger !== undefined && this.ctx.gameover === undefined)
      broken.push({ name: "each active player has a seat", detail: `player ${stranger} is active` });
    return broken;
  }

  takeDraws(): Draw[] {
    return this.#draws.splice(0);
  }

  async play(play: string): Promise<void> {
    const action = parse(play);
    if (!action) throw new Refused("a play is a seat, a move, and arguments in JSON");
    const { server, hasSecrets } = this.#rules;
    const watched = hasSecrets && !action.isEvent && action.seat < this.ctx.numPlayers;
    const before = watched && {
      state: forked(this.state),
      sent: throughJson((this.sent()[action.seat] as SyncInfo).state),
      legal: [...this.plays().legal.values()],
    };
    const outcome = await server.act(this.state, action);
    this.#enter(outcome);
    if (outcome.refused) throw new Refused(outcome.refused);
    this.last = { action, log: outcome.log, stored: [], previous: this.last };
    if (!before || this.broken().length > 0) return;
    this.last.stored = storedArguments(server, before.state, this.state, action, before.legal);
    const error = server.errorOnClient(before.sent, action);
    if (error !== undefined) {
      const detail = `${error}; a move that needs what \`playerView\` hides must have \`client: false\``;
      this.#broken.push({ name: `${action.name} can run on its player's client`, detail });
    }
  }

  /** Where it may, it also redoes the move and undoes it again. */
  async undo(): Promise<void> {
    const { server } = this.#rules;
    const before = this.view();
    const undone = await server.rewind(this.state, "UNDO");
    if (undone.refused) throw new Unsupported(undone.refused);
    const redone = await server.rewind(undone.state, "REDO");
    this.#enter(redone);
    if (!redone.refused) {
      const isSame = isDeepStrictEqual(this.view(), before);
      this.#enter(await server.rewind(redone.state, "UNDO"));
      if (!isSame) this.#broken.push({ name: "a redo brings back what was undone" });
    }
    this.last = this.last.previous ?? this.last;
  }

  reload(): Match<G> {
    return this.#with(throughJson(this.state));
  }

  copy(): Match<G> {
    return this.#with(forked(this.state));
  }

  #pluginData(): object | undefined {
    const plugins = Object.entries(this.state.plugins)
      .filter(([name]) => !UNSEEN_PLUGINS.includes(name))
      .map(([name, { data }]): [string, unknown] => [name, data]);
    return plugins.length > 0 ? Object.fromEntries(plugins) : undefined;
  }

  #with(state: State): Match<G> {
    const match = new Match<G>(this.#rules, { state, draws: [], broken: [] });
    match.last = this.last;
    match.#initial = this.#initial;
    return match;
  }

  #enter({ state, draws, broken }: Outcome): void {
    [this.state, this.#draws, this.#broken] = [state, draws, broken];
    this.#plays = this.#sent = undefined;
  }
}
