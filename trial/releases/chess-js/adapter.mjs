// Any release of chess.js from 1.0.0-alpha.0, unpacked in ./package. A draw that must be claimed is played on.
import { createRequire } from "node:module";

import { Refused, serve, Unsupported } from "misplay";

const { main } = createRequire(import.meta.url)("./package/package.json");
const { Chess } = await import(`./package/${main}`);

const PIECES = { K: "king", Q: "queen", R: "rook", B: "bishop", N: "knight", O: "castle" };
// The opening, and four of the usual positions for testing a move generator.
const POSITIONS = [
  "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
  "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
  "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
  "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
  "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8",
];

const spell = (san) => `${PIECES[san[0]] ?? "pawn"} ${san}`;
const look = (game, past) => ({ game, past, plays: game.isInsufficientMaterial() ? [] : game.moves().map(spell) });

await serve({
  game: "chess",
  name: "chess.js",
  generate: (seed) => ({ position: seed % POSITIONS.length }),
  start({ position = 0 }) {
    if (!POSITIONS[position]) throw new Unsupported("no such position");
    return look(new Chess(POSITIONS[position]), []);
  },
  play({ game, past, plays }, play) {
    // The engine also takes other spellings of a listed move, which would be reported as unlisted plays.
    if (!plays.includes(play)) throw new Refused("not a legal move");
    return look(game, [...past.slice(-1), { ...game.move(play.split(" ")[1]) }]);
  },
  view: ({ game, past }) => ({
    fen: game.fen(),
    tags: game.header(),
    last: past.at(-1) ?? null,
    check: game.isCheck(),
    mate: game.isCheckmate(),
    stalemate: game.isStalemate(),
    insufficient: game.isInsufficientMaterial(),
    repetition: game.isThreefoldRepetition(),
    draw: game.isDraw(),
    over: game.isGameOver(),
  }),
  plays: ({ plays }) => plays,
  allPlays: true,
  over: ({ plays }) => plays.length === 0,
  // Even chances would seldom bring a repetition, so a move back is likelier.
  weights({ past }, plays) {
    const own = past.at(-2);
    const back = own && spell(own.piece.toUpperCase()).split(" ")[0];
    return plays.map((play) => (own && play.startsWith(back) && play.includes(own.from) ? 20 : 1));
  },
});
