import { type Adapter, type Failure, Impossible, Refused, Unmodelled, Unsupported, Unusable } from "./adapter.js";
import { detached } from "./copies.js";
import { following } from "./follow.js";
import { handshake } from "./handshake.js";
import { bySeat, className, draws, list, oddsBeside, seat, setups, weightsBeside } from "./hints.js";
import { OwnPlays } from "./own-plays.js";
import { Referee } from "./rules.js";
import { SimplifiedModel } from "./simplified.js";
import { loadedFiles } from "./sources.js";
import { type Detour, detour, detours, firstState, isOver, stateAfter } from "./steps.js";
import { type AnySymmetry, image } from "./symmetry.js";
import { traceOf } from "./trace.js";
import { mended } from "./values.js";
import { Writer } from "./write.js";

export type Table = Record<string, unknown>;
export type AnyAdapter = Adapter<unknown, unknown, unknown>;
/** Sees a state before it is written, and may add to it. */
type Then = (state: Table) => void;

const OF_A_GAME = new Set<unknown>(["start", "adopt", "play"]);
const STRAY_UNMODELLED = "only a rule, a symmetry or a model with `adopt` may throw `Unmodelled`";

/** Answers the requests for one side, one at a time. */
export class Session {
  readonly adapter: AnyAdapter;
  /** The legal plays of the last state, as the adapter listed them. */
  plays: unknown[] | undefined;
  /** The model that the same program serves. */
  readonly #model: AnyAdapter | undefined;
  readonly #writer = new Writer();
  readonly #cover: (() => object) | undefined;
  readonly #simplified: SimplifiedModel | undefined;
  #own = new OwnPlays();
  #referee: Referee | undefined;
  #symmetry: AnySymmetry | undefined;
  /** The keys that this game's states may leave out. */
  #without = new Set<unknown>();
  #game: { state: unknown } | undefined;

  constructor(adapter: AnyAdapter, model?: AnyAdapter, cover?: () => object) {
    this.adapter = adapter;
    this.#model = model;
    this.#cover = cover;
    this.#simplified = adapter.adopt && new SimplifiedModel(adapter, this.#writer);
  }

  /** Never rejects: whatever goes wrong becomes the reply. */
  async answer(request: Table, then?: Then): Promise<string> {
    try {
      if (request.engine && OF_A_GAME.has(request.op))
        return await following(request.engine, () => this.#dispatch(request, then));
      return await this.#dispatch(request, then);
    } catch (error) {
      this.#game = undefined;
      if (error instanceof Unsupported) return JSON.stringify({ unsupported: mended(error.message) });
      if (error instanceof Impossible) return JSON.stringify({ impossible: mended(error.message) });
      if (error instanceof Unusable) return JSON.stringify({ unusable: mended(error.message) });
      if (error instanceof Unmodelled) return JSON.stringify({ unusable: STRAY_UNMODELLED });
      return JSON.stringify({ crash: mended(traceOf(error)) });
    }
  }

  endGame(): void {
    this.#game = undefined;
  }

  async #dispatch(request: Table, then: Then | undefined): Promise<string> {
    const op = String(request.op);
    if (this.#simplified && OF_A_GAME.has(op)) return this.#simplified.answer(request);
    let reply: Table;
    if (op === "play") reply = await this.#play(request);
    else if (op === "start") reply = await this.#start(request);
    else if (detours(this.adapter).includes(op as Detour)) reply = await this.#detour(op as Detour, request);
    else return this.#aside(op, request);
    if ("view" in reply) {
      if (!reply.applied) this.#referee?.see(reply.view);
      then?.(reply);
    }
    return this.#writer.state(reply);
  }

  /** A request that is no step of a game. */
  async #aside(op: string, request: Table): Promise<string> {
    const [adapter, model, writer] = [this.adapter, this.#model, this.#writer];
    if (op === "hello")
      return writer.reply("handshake", { ...handshake(adapter, !!this.#cover), model: model && handshake(model, false) });
    if (op === "cover" && this.#cover) return JSON.stringify(this.#cover());
    if (op === "sources") return JSON.stringify({ files: await loadedFiles() });
    if (op === "generate" && adapter.generate)
      return writer.reply(op, { setup: adapter.generate(request.seed as number) });
    if (op === "describe" && adapter.describe) return writer.reply(op, adapter.describe(request.play));
    if (op === "simpler" && adapter.simpler)
      return writer.reply(op, { setups: setups(adapter.simpler(request.setup)) });
    if (op === "classify" && adapter.classify)
      return writer.reply(op, { class: className(adapter.classify(request.failure as Failure)) });
    if (op === "picture" && adapter.picture) return JSON.stringify(this.#picture());
    const extra = adapter.ops && Object.hasOwn(adapter.ops, op) ? adapter.ops[op] : undefined;
    if (!extra) throw new Error(`this program does not answer \`${op}\``);
    return writer.reply(op, await extra(request, this.#game?.state));
  }

  /** An error is no crash, since the game must go on. */
  #picture(): Table {
    try {
      const picture: unknown = this.#game && this.adapter.picture?.(this.#game.state);
      if (typeof picture === "string") return { picture: mended(picture) };
      return picture === undefined || picture === null ? {} : { error: "`picture` must return a string" };
    } catch (error) {
      return { error: mended(traceOf(error)) };
    }
  }

  async #start(request: Table): Promise<Table> {
    this.#writer.newGame();
    this.#own = new OwnPlays();
    this.#without = new Set(request.without as unknown[] | undefined);
    this.#referee = Referee.of(this.adapter);
    this.#symmetry = typeof request.symmetry === "number" ? this.adapter.symmetries?.[request.symmetry] : undefined;
    const setup = this.#symmetry && detached(request.setup);
    const reply = this.#enter(await firstState(this.adapter, request.setup));
    if (this.#symmetry) reply.image = await image(this.#symmetry, { setup }, reply.view, this.plays);
    return reply;
  }

  async #play(request: Table): Promise<Table> {
    if (!this.#game) throw new Error("`play` came with no game in progress");
    const before = this.#game.state;
    let play: unknown;
    let asMade: unknown;
    let after: unknown;
    try {
      play = typeof request.chosen === "number" ? this.plays?.[request.chosen] : this.#own.find(request.play);
      asMade = (this.#symmetry ?? this.#referee) && detached(play);
      after = stateAfter(before, await this.adapter.play(before, play), this.adapter.pure);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // The view is taken afresh, so that misplay sees what a refusal changed.
      // A pure refusal drew nothing, though its state may still hold the draws that led to it.
      return { refused: error.message, ...this.#enter(before, !this.adapter.pure) };
    }
    const reply = this.#enter(after);
    reply.reached = list("reached", this.adapter.reached?.(before, play, after));
    if (this.#referee) reply.applied = await this.#referee.judge(asMade, reply.view);
    if (this.#symmetry) reply.image = await image(this.#symmetry, { play: asMade }, reply.view, this.plays);
    return reply;
  }

  async #detour(op: Detour, request: Table): Promise<Table> {
    if (!this.#game) throw new Error(`\`${op}\` came with no game in progress`);
    let kept: unknown;
    try {
      kept = await detour(this.adapter, this.#game.state, op, request, this.#own);
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      return { unsupported: mended(error.message) };
    }
    // The record may hold old draws that came back, or those of a copy that shares it.
    return this.#enter(kept, false);
  }

  #enter(state: unknown, tellsDraws = true): Table {
    this.#game = { state };
    const [adapter, without] = [this.adapter, this.#without];
    // First, so that a view of the whole state never holds the record.
    const drew = draws(adapter.drew?.(state));
    const plays = (this.plays = list("plays", adapter.plays?.(state)));
    // A play that is not text can be handed to the engine only if one of the two lists has it.
    const sparesIllegal = without.has("illegal") && OwnPlays.areText(plays);
    const illegal = sparesIllegal ? undefined : list("illegal", adapter.illegal?.(state));
    this.#own.note(illegal ? [...(plays ?? []), ...illegal] : (plays ?? []));
    const reply: Table = {
      view: adapter.view(state),
      plays: this.#own.written(plays),
      // Frozen, so that the callback cannot reorder what its weights stand beside.
      weights:
        plays?.length && !without.has("weights")
          ? weightsBeside(plays, adapter.weights?.(state, Object.freeze(plays)))
          : undefined,
      all_plays: typeof adapter.allPlays === "function" ? adapter.allPlays(state) : undefined,
      illegal: this.#own.written(illegal),
      over: isOver(adapter, state, plays),
      broken: list("broken", adapter.broken?.(state)),
      position: without.has("position") ? undefined : adapter.position?.(state),
      inspect: without.has("inspect") ? undefined : adapter.inspect?.(state),
    };
    // Most games have none of these, and even a key that is `undefined` takes time to pass over.
    if (drew && tellsDraws) reply.drew = drew;
    if (adapter.odds && plays?.length) reply.odds = oddsBeside(plays, adapter.odds(state));
    if (adapter.knows && !without.has("knows")) reply.knows = bySeat("knows", adapter.knows(state));
    if (adapter.shown && !without.has("shown")) reply.shown = bySeat("shown", adapter.shown(state));
    if (adapter.toAct) reply.to_act = seat(adapter.toAct(state));
    return reply;
  }
}
