// Serves a game to misplay, as `misplay init` shows. It takes GAME, `--fault NAME`, and `--both` to serve the model
// too. Without a fault, it is the model.
import { parseArgs } from "node:util";

import { Unsupported, serve } from "misplay";

import { GAMES } from "./games.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { fault: { type: "string", default: "" }, both: { type: "boolean", default: false } },
});
const [name] = positionals;
const Rules = GAMES[name];
if (!Rules) throw new Error(`the games are ${Object.keys(GAMES).join(", ")}`);
if (values.fault && !(values.fault in Rules.faults)) {
  throw new Error(`the faults of ${name} are ${Object.keys(Rules.faults).join(", ")}`);
}

/**
 * The same calls as the peers make in pair.js. `make` trusts its caller.
 * @param {string} fault
 * @returns {import("misplay").Adapter<import("./games.js").Game, { seed?: number }>}
 */
const adapter = (fault) => ({
  game: name,
  generate: (seed) => ({ seed }),
  start(setup) {
    if (Object.keys(setup).some((key) => key !== "seed")) throw new Unsupported("not an opening of this game");
    return Rules.opening(setup.seed ?? 0, fault);
  },
  plays: (game) => game.moves(),
  allPlays: true,
  play: (game, move) => void game.make(move),
  refusesIllegal: false,
  view: (game) => game.view(),
  over: (game) => game.isOver(),
});

await serve(adapter(values.fault), values.both ? { model: adapter("") } : {});
