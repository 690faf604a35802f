// The symmetries of chess, for every Node adapter here. Each maps only the keys that a view has.
import { DEFAULT_POSITION } from "chess.js";
import { assume } from "misplay";

const reversed = (items) => [...items].reverse();
const swapCase = (text) => text.replace(/[a-z]/gi, (letter) => (letter < "a" ? letter.toLowerCase() : letter.toUpperCase()));

/** `fields` maps the fields of a FEN, which views have under the same names. */
function symmetry(name, square, fields) {
  const play = (text) => text.replace(/[a-h][1-8]/g, square);
  const view = (shown) =>
    Object.fromEntries(Object.entries(shown).map(([key, value]) => [key, fields[key]?.(value, shown) ?? value]));
  function setup(fen) {
    const [board, turn, castling, passant, clock, move] = (typeof fen === "string" ? fen : DEFAULT_POSITION).split(" ");
    return Object.values(view({ board, turn, castling, passant: play(passant), clock, move })).join(" ");
  }
  return { name, setup, play, view };
}

const colours = symmetry("colours", ([file, rank]) => file + (9 - rank), {
  board: (board) => swapCase(reversed(board.split("/")).join("/")),
  turn: (turn) => (turn === "w" ? "b" : "w"),
  castling: (rights) => [...swapCase(rights)].sort().join(""),
  // The number rises after Black's move, so the other game is always half a move ahead.
  move: (move, { turn }) => String(Number(move) + (turn === "b" ? 1 : 0)),
});

const files = symmetry("files", ([file, rank]) => "hgfedcba"["abcdefgh".indexOf(file)] + rank, {
  board: (board) => board.replace(/[^/]+/g, (row) => reversed(row).join("")),
  castling: (rights) => assume(rights === "-"),
});

// The opening has castling rights, so its files cannot be mirrored.
export const symmetries = process.argv.includes("--opening") ? [colours] : [colours, files];
