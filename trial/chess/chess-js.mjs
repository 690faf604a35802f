// chess.js, as the model of the other engines and as an engine alone.
// --queens is for an engine that always promotes to a queen; --opening starts every game from the opening.
// --no-history is for an engine that shows nothing of earlier moves.
import { Chess, DEFAULT_POSITION } from "chess.js";
import { Refused, serve } from "misplay";

import { spell } from "./plays.mjs";
import { generate, simpler } from "./positions.mjs";
import { symmetries } from "./symmetries.mjs";

const queensOnly = process.argv.includes("--queens");
const withHistory = !process.argv.includes("--no-history");
// A FEN rightly loses the earlier moves, so it is whole only if the view has neither `repeated` nor `played`.
const positions = { generate, simpler, position: ({ game }) => game.fen(), wholePosition: !withHistory };

const square = (index) => "abcdefgh"[index & 15] + (8 - (index >> 4));
const SPECIAL = 8 | 32 | 64; // en passant and the two castlings

function look(game, past) {
  const moves = new Map();
  // The public `moves({ verbose: true })` writes two FENs for each move, which is too slow for a model.
  for (const { piece, promotion, flags, ...indices } of game._moves()) {
    if (queensOnly && promotion && promotion !== "q") continue;
    const [from, to] = [square(indices.from), square(indices.to)];
    moves.set(spell(piece, from, to, queensOnly ? undefined : promotion), { piece, from, to, promotion, flags });
  }
  return { game, past, moves };
}

await serve({
  game: "chess",
  name: "chess.js",
  start: (fen) => look(new Chess(typeof fen === "string" ? fen : DEFAULT_POSITION), []),
  play({ game, past, moves }, play) {
    if (!moves.has(play)) throw new Refused("not a legal move");
    const move = game.move(moves.get(play));
    return look(game, [...past, { move, repeats: game.isThreefoldRepetition() }]);
  },
  view({ game, past }) {
    const [board, turn, castling, , clock, move] = game.fen().split(" ");
    const history = withHistory ? { repeated: past.some(({ repeats }) => repeats), played: past.length } : {};
    const ending = { mate: game.isCheckmate(), stalemate: game.isStalemate() };
    return { board, turn, castling, clock, move, check: game.isCheck(), ...ending, ...history };
  },
  plays: ({ moves }) => [...moves.keys()],
  allPlays: true,
  symmetries,
  over: ({ game }) => game.isCheckmate() || game.isStalemate(),
  // Even chances would seldom bring a repetition, a promotion or a special move.
  weights: ({ moves, past }, plays) =>
    plays.map((play) => {
      const { from, to, piece, flags } = moves.get(play);
      const last = past.at(-2)?.move;
      if (last?.from === to && last.to === from) return 40;
      if (flags & SPECIAL) return 20;
      return piece === "p" ? 3 : 1;
    }),
  undo({ game, past }) {
    game.undo();
    return look(game, past.slice(0, -1));
  },
  reload({ game, past }) {
    const loaded = new Chess();
    loaded.loadPgn(game.pgn());
    return look(loaded, past);
  },
  ...(process.argv.includes("--opening") ? {} : positions),
});
