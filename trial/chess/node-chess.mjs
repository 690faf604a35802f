// The npm package `chess`, through its algebraic client. --opening says that every game starts from the opening.
import chess from "chess";
import { Refused, serve } from "misplay";

import { spell } from "./plays.mjs";
import { symmetries } from "./symmetries.mjs";

const name = ({ file, rank }) => file + rank;

function notations(client) {
  const moves = Object.entries(client.getStatus().notatedMoves).map(([text, { src, dest }]) => [
    spell(src.piece.notation || "p", name(src), name(dest), text.match(/[BNQR]$/)?.[0]),
    text,
  ]);
  return new Map(moves);
}

await serve({
  game: "chess",
  name: "chess",
  start: (fen) => ({ client: typeof fen === "string" ? chess.fromFEN(fen) : chess.create(), made: [] }),
  play({ client, made }, play) {
    const notation = notations(client).get(play);
    if (!notation) throw new Refused("not a listed move");
    made.push(client.move(notation));
  },
  view({ client }) {
    const { isCheck, isCheckmate, isStalemate, isRepetition } = client.getStatus();
    const ending = { mate: isCheckmate, stalemate: isStalemate, repeated: isRepetition };
    return { board: client.getFen(), check: isCheck || isCheckmate, ...ending };
  },
  plays: ({ client }) => [...notations(client).keys()],
  allPlays: true,
  partial: true,
  symmetries,
  undo({ made }) {
    made.pop().undo();
  },
});
