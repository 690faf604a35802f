// Serves a game to misplay, as `misplay init` shows. It takes GAME, `--fault NAME` and `--invent`, which also offers
// `position` and `invent`. Without a fault, it is the model.
import { parseArgs } from "node:util";

import { Refused, Unsupported, serve } from "misplay";

import { GAMES } from "./games.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { fault: { type: "string", default: "" }, invent: { type: "boolean", default: false } },
});
const [{ fault, invent }, [name]] = [values, positionals];
const Rules = GAMES[name];
if (!Rules) throw new Error(`the games are ${Object.keys(GAMES).join(", ")}`);
if (fault && !(fault in Rules.faults)) {
  throw new Error(`the faults of ${name} are ${Object.keys(Rules.faults).join(", ")}`);
}

/**
 * @param {any} setup
 * @returns {import("./games.js").Game}
 */
function start(setup) {
  if (Object.keys(setup).every((key) => key === "seed")) return Rules.opening(setup.seed ?? 0, fault);
  try {
    const game = new Rules(setup, fault);
    if (!Object.values(game).includes(undefined) && game.isPossible()) return game;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  throw new Unsupported("not a position of this game");
}

await serve({
  game: name,
  generate: (seed) => ({ seed }),
  start,
  plays: (game) => game.moves(),
  allPlays: true,
  play(game, move) {
    // These games have no validator: `make` trusts its caller. So the list stands in for one.
    if (!game.moves().includes(move)) throw new Refused("not a legal move");
    game.make(move);
  },
  view: (game) => game.view(),
  over: (game) => game.isOver(),
  position: invent ? (game) => (game.isOver() ? undefined : game.save()) : undefined,
  invent,
});
