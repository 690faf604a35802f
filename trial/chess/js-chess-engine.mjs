// With --history, the view has the length of `getHistory()`.
import { Game } from "js-chess-engine";
import { Refused, serve } from "misplay";

import { spell } from "./plays.mjs";
import { symmetries } from "./symmetries.mjs";

const withHistory = process.argv.includes("--history");

function plays(game) {
  const { pieces } = game.exportJson();
  const moves = Object.entries(game.moves());
  return [...new Set(moves.flatMap(([from, targets]) => targets.map((to) => spell(pieces[from], from, to))))];
}

await serve({
  game: "chess",
  name: "js-chess-engine",
  start: (fen) => new Game(fen),
  play(game, play) {
    if (!plays(game).includes(play)) throw new Refused("not a listed move");
    game.move(...play.split(" ").slice(1));
  },
  view(game) {
    const [board, turn, castling, , clock, move] = game.exportFEN().split(" ");
    const { check, checkMate, staleMate } = game.exportJson();
    const played = withHistory ? game.getHistory().length : undefined;
    return { board, turn, castling, clock, move, check, mate: checkMate, stalemate: staleMate, played };
  },
  plays,
  allPlays: true,
  partial: true,
  symmetries,
  // A saved game has no history.
  reload: withHistory ? undefined : (game) => new Game(game.exportJson()),
});
