/** Connects a boardgame.io game: `await serve(adapter(game))`. */
import type { Ctx, Game } from "boardgame.io";

import { type Adapter, Unusable } from "../adapter.js";
import { describe } from "./actions.js";
import { loadFramework } from "./framework.js";
import { Match } from "./match.js";
import { type Options, checkInput } from "./options.js";
import { lister } from "./plays.js";
import { hasSecrets, knows, shown } from "./secrets.js";
import { Server } from "./server.js";
import { type Setup, Setups } from "./setups.js";

export type { Options };

/** An adapter for the game. If there can be none, it says why on standard error, and exits with status 2. */
export function adapter<G, PluginAPIs extends Record<string, unknown>>(
  game: Game<G, PluginAPIs>,
  options: Options<G> = {},
): Adapter<{ readonly G: G; readonly ctx: Ctx }> {
  try {
    checkInput(game, options);
    return connect(game as Game, options) as unknown as Adapter<{ G: G; ctx: Ctx }>;
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    console.error(`misplay/boardgame-io: ${error.message}`);
    process.exit(2);
  }
}

function connect<G>(game: Game, options: Options<G>): Adapter<Match<G>, Setup> {
  const server = new Server(loadFramework(), game);
  const setups = new Setups(server, game, options);
  const rules = { server, list: lister(server, game, options), hasSecrets: hasSecrets(game, options) };
  return {
    game: game.name ?? "default",
    generate: (seed) => setups.generate(seed, rules.hasSecrets),
    start: (setup) => new Match(rules, setups.open(setup)),
    play: (match, play) => match.play(play),
    view: (match) => match.view(),
    plays: (match) => match.plays().legal.keys(),
    allPlays: options.allPlays,
    illegal: (match) => match.plays().illegal,
    describe,
    over: ({ ctx }) => ctx.gameover !== undefined,
    broken: (match) => [...match.broken(), ...(options.broken?.({ G: match.G, ctx: match.ctx }) ?? [])],
    drew: (match) => match.takeDraws(),
    undo: game.disableUndo ? undefined : (match) => match.undo(),
    reload: (match) => match.reload(),
    copy: (match) => match.copy(),
    knows: rules.hasSecrets ? (match) => knows(match, options) : undefined,
    shown: rules.hasSecrets ? (match) => shown(match, options) : undefined,
    rules: options.rules,
    symmetries: options.symmetries,
    handshake: { tries: options.knows ? ["undo"] : ["undo", "knows"] },
  };
}
