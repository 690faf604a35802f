// Reversi, with its model in the same program. With no argument it is sound.
//
// upleft   the engine turns nothing along the diagonal up and to the left, from the tenth move on
// forgets  its undo leaves the last disc on the board
// drawn    both sides draw a `picture`
// raises   the engine's picture fails at the start
// dies     the engine's picture ends the process
// log=FILE notes there each picture that is asked for

import { appendFileSync } from "node:fs";

import { Refused, serve } from "misplay";

const quirks = new Set(process.argv.slice(2));
const log = process.argv.find((word) => word.startsWith("log="))?.slice("log=".length);
const SQUARES = [..."abcdefgh"].flatMap((file) => [..."12345678"].map((rank) => file + rank));
const WAYS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y])).filter(([x, y]) => x || y);
const other = (side) => (side === "B" ? "W" : "B");
const beside = (square, [x, y]) => String.fromCharCode(square.charCodeAt(0) + x, square.charCodeAt(1) + y);

function turned(board, side, square, ways = WAYS) {
  return ways.flatMap((way) => {
    const line = [beside(square, way)];
    while (board[line.at(-1)] === other(side)) line.push(beside(line.at(-1), way));
    return board[line.pop()] === side ? line : [];
  });
}

const moves = (board, side) => SQUARES.filter((square) => !board[square] && turned(board, side, square).length > 0);

function picture({ board, past }, faults) {
  if (log) appendFileSync(log, "picture\n");
  if (faults.has("raises") && past.length === 0) throw new Error("no `last` disc");
  if (faults.has("dies")) process.exit(3);
  const row = (rank) => [..."abcdefgh"].map((file) => board[file + rank] ?? "·").join(" ");
  return ["<b id='injected'>", ...[..."87654321"].map((rank, at) => " ".repeat(at) + row(rank))].join("\n");
}

const side = (faults) => ({
  game: "reversi",
  start: () => ({ board: { d5: "B", e4: "B", d4: "W", e5: "W" }, turn: "B", past: [] }),
  plays: ({ board, turn }) => moves(board, turn),
  allPlays: true,
  over: ({ board, turn }) => moves(board, turn).length === 0,
  play(game, square) {
    const { board, turn } = game;
    if (!moves(board, turn).includes(square)) throw new Refused("it turns no disc");
    const isMissed = ([x, y]) => faults.has("upleft") && x < 0 && y > 0 && game.past.length > 8;
    const ways = WAYS.filter((way) => !isMissed(way));
    game.past.push({ board: { ...board }, turn, square });
    for (const own of [square, ...turned(board, turn, square, ways)]) board[own] = turn;
    if (moves(board, other(turn)).length > 0) game.turn = other(turn);
  },
  view: ({ board, turn }) => ({ board: Object.fromEntries(SQUARES.map((at) => [at, board[at] ?? null])), turn }),
  ...(quirks.has("drawn") && { picture: (game) => picture(game, faults) }),
  ...(faults.has("forgets") && {
    undo(game) {
      const { board, turn, square } = game.past.pop();
      Object.assign(game, { board: { ...board, [square]: turn }, turn });
    },
  }),
});

await serve(side(quirks), { model: side(new Set()) });
