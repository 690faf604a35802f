import { type Adapter, type Failure, Impossible, Refused, Unsupported, Unusable, checkSpelling } from "./adapter.js";
import { following } from "./follow.js";
import { bySeat, className, draws, oddsBeside, seat, setups, weightsBeside } from "./hints.js";
import { OwnPlays } from "./own-plays.js";
import { playOut, traceOf } from "./playout.js";
import { read } from "./read.js";
import { type Detour, detour, detours, isOver, stateAfter } from "./steps.js";
import { mended } from "./values.js";
import { Writer } from "./write.js";

const PROTOCOL = 1;
const OMISSIBLE = ["illegal", "weights", "position", "inspect", "knows", "shown"] as const;
/** V8 reports on Node's own code too, which takes as long as this many plays of a small game. */
const COVER_COST = 16;

/** Answers the requests of one process, one at a time. */
export class Session<State, Setup, Play = string> {
  readonly #adapter: Adapter<State, Setup, unknown>;
  readonly #writer = new Writer();
  readonly #cover: (() => object) | undefined;
  #own = new OwnPlays();
  /** The keys that this game's states may leave out. */
  #omit = new Set<unknown>();
  #game: { state: State } | undefined;

  constructor(adapter: Adapter<State, Setup, Play>, cover?: () => object) {
    this.#cover = cover;
    this.#adapter = adapter as Adapter<State, Setup, unknown>;
  }

  /** Never rejects: whatever goes wrong becomes the reply. */
  async answer(line: string): Promise<string> {
    try {
      const request = read(line);
      if (request.engine && (request.op === "start" || request.op === "play"))
        return await following(request.engine, () => this.#dispatch(request));
      return await this.#dispatch(request);
    } catch (error) {
      this.#game = undefined;
      if (error instanceof Unsupported) return JSON.stringify({ unsupported: mended(error.message) });
      if (error instanceof Impossible) return JSON.stringify({ impossible: mended(error.message) });
      if (error instanceof Unusable) return JSON.stringify({ unusable: mended(error.message) });
      return JSON.stringify({ crash: mended(traceOf(error)) });
    }
  }

  async #dispatch(request: Record<string, unknown>): Promise<string> {
    const [adapter, writer] = [this.#adapter, this.#writer];
    const op = String(request.op);
    if (op === "play") return writer.state(await this.#play(request.play));
    if (op === "start") {
      writer.newGame();
      this.#own = new OwnPlays();
      this.#omit = new Set(request.omit as unknown[] | undefined);
      return writer.state(this.#enter(await adapter.start(request.setup as Setup)));
    }
    if (op === "playout" && !adapter.ops?.playout) {
      this.#game = undefined;
      return writer.state({ ...(await playOut(adapter, request)) });
    }
    if (op === "hello") return writer.reply("handshake", this.#hello());
    if (op === "cover" && this.#cover) return JSON.stringify(this.#cover());
    if (op === "generate" && adapter.generate)
      return writer.reply(op, { setup: adapter.generate(request.seed as number) });
    if (op === "describe" && adapter.describe) return writer.reply(op, adapter.describe(request.play));
    if (op === "simpler" && adapter.simpler)
      return writer.reply(op, { setups: setups(adapter.simpler(request.setup as Setup)) });
    if (op === "classify" && adapter.classify)
      return writer.reply(op, { class: className(adapter.classify(request.failure as Failure)) });
    if (detours(adapter).includes(op as Detour)) return writer.state(await this.#detour(op as Detour, request));
    const extra = adapter.ops && Object.hasOwn(adapter.ops, op) ? adapter.ops[op] : undefined;
    if (!extra) throw new Error(`this program does not answer \`${op}\``);
    return writer.reply(op, await extra(request, this.#game?.state));
  }

  #hello(): object {
    const adapter = this.#adapter;
    checkSpelling(adapter);
    if (adapter.invent && !adapter.position)
      throw new Unusable("`invent` needs `position`, which gives the positions to edit");
    if (adapter.weights && !adapter.plays)
      throw new Unusable("`weights` needs `plays`, which lists the plays to weigh");
    if (adapter.odds && !adapter.plays) throw new Unusable("`odds` needs `plays`, which lists the outcomes");
    const can: string[] = [...(["describe", "simpler", "classify"] as const).filter((op) => adapter[op]), ...detours(adapter)];
    if (this.#cover) can.push("cover");
    return {
      protocol: PROTOCOL,
      game: adapter.game,
      name: adapter.name,
      refuses_illegal: adapter.refusesIllegal,
      supports: adapter.supports,
      generate: adapter.generate !== undefined,
      all_plays: adapter.allPlays === true,
      omits: OMISSIBLE.some((key) => adapter[key]) || undefined,
      playouts: adapter.ops?.playout ? undefined : true,
      partial: adapter.partial,
      strict: adapter.strict,
      guesses_over: adapter.plays && !adapter.over ? true : undefined,
      tolerance: adapter.tolerance,
      any_order: adapter.anyOrder,
      goals: adapter.goals,
      invent: adapter.invent,
      can: can.length > 0 ? can : undefined,
      cover_cost: this.#cover && COVER_COST,
      undo_rewinds_chance: adapter.undoRewindsChance === false ? false : undefined,
      follows_chance: adapter.followsChance ? true : undefined,
      must_end: adapter.mustEnd ? true : undefined,
      ...adapter.handshake,
    };
  }

  async #play(play: unknown): Promise<Record<string, unknown>> {
    if (!this.#game) throw new Error("`play` came with no game in progress");
    const before = this.#game.state;
    let after: State;
    try {
      play = this.#own.find(play);
      after = stateAfter(before, await this.#adapter.play(before, play), this.#adapter.pure);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // The view is taken afresh, so that misplay sees what a refusal changed.
      // A pure refusal drew nothing, though its state may still hold the draws that led to it.
      return { refused: error.message, ...this.#enter(before, !this.#adapter.pure) };
    }
    const reply = this.#enter(after);
    reply.reached = list("reached", this.#adapter.reached?.(before, play, after));
    return reply;
  }

  async #detour(op: Detour, request: Record<string, unknown>): Promise<Record<string, unknown>> {
    if (!this.#game) throw new Error(`\`${op}\` came with no game in progress`);
    let kept: State;
    try {
      kept = await detour(this.#adapter, this.#game.state, op, request, this.#own);
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      return { unsupported: mended(error.message) };
    }
    // The record may hold old draws that came back, or those of a copy that shares it.
    return this.#enter(kept, false);
  }

  #enter(state: State, tellsDraws = true): Record<string, unknown> {
    this.#game = { state };
    const [adapter, omit] = [this.#adapter, this.#omit];
    // First, so that a view of the whole state never holds the record.
    const drew = draws(adapter.drew?.(state));
    const plays = list("plays", adapter.plays?.(state));
    // A play that is not text can be handed to the engine only if one of the two lists has it.
    const omitsIllegal = omit.has("illegal") && OwnPlays.areText(plays);
    const illegal = omitsIllegal ? undefined : list("illegal", adapter.illegal?.(state));
    this.#own.note(illegal ? [...(plays ?? []), ...illegal] : (plays ?? []));
    const reply: Record<string, unknown> = {
      view: adapter.view(state),
      plays: this.#own.written(plays),
      // Frozen, so that the callback cannot reorder what its weights stand beside.
      weights:
        plays?.length && !omit.has("weights")
          ? weightsBeside(plays, adapter.weights?.(state, Object.freeze(plays)))
          : undefined,
      all_plays: typeof adapter.allPlays === "function" ? adapter.allPlays(state) : undefined,
      illegal: this.#own.written(illegal),
      over: isOver(adapter, state, plays),
      broken: list("broken", adapter.broken?.(state)),
      position: omit.has("position") ? undefined : adapter.position?.(state),
      inspect: omit.has("inspect") ? undefined : adapter.inspect?.(state),
    };
    // Most games have none of these, and even a key that is `undefined` takes time to pass over.
    if (drew && tellsDraws) reply.drew = drew;
    if (adapter.odds && plays?.length) reply.odds = oddsBeside(plays, adapter.odds(state));
    if (adapter.knows && !omit.has("knows")) reply.knows = bySeat("knows", adapter.knows(state));
    if (adapter.shown && !omit.has("shown")) reply.shown = bySeat("shown", adapter.shown(state));
    if (adapter.toAct) reply.to_act = seat(adapter.toAct(state));
    return reply;
  }
}

function list<Item>(callback: string, items: Iterable<Item> | undefined): Item[] | undefined {
  if (items instanceof Promise) throw new Unusable(`\`${callback}\` returned a Promise, and may not be async`);
  return items && [...items];
}
