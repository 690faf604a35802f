// Serves a game to `misplay check`. Import your own engine instead of the sample.
import { Random, Refused, serve } from "misplay";

// The sample: two seats take one to three stones in turn.
const moves = (game) => [1, 2, 3].filter((count) => count <= game.stones).map((count) => `take ${count}`);

class IllegalMove extends Error {}

function make(game, move) {
  const count = ["take 1", "take 2", "take 3"].indexOf(move) + 1;
  if (count === 0 || count > game.stones) throw new IllegalMove(`cannot ${move}`);
  game.stones -= count;
  game.turn = 1 - game.turn;
}

await serve({
  game: "my-game",
  generate: (seed) => ({ seed }),
  // A setup holds either a seed or a position. All randomness must come from the seed.
  start: ({ seed = 0, stones, turn = 0 }) => ({ stones: stones ?? 5 + new Random(seed).below(16), turn }),
  // A play may be text, a number, an array or an object.
  plays: moves,
  allPlays: true,
  play(game, move) {
    // misplay also sends illegal moves, which the engine must refuse. Do not filter them with
    // `moves(game)`. If your engine does not validate moves, set `refusesIllegal: false`.
    try {
      make(game, move);
    } catch (error) {
      throw error instanceof IllegalMove ? new Refused(error.message) : error;
    }
  },
  view: (game) => game,
  over: (game) => game.stones === 0,
  // The names of the invariants that do not hold.
  broken: (game) => (game.stones < 0 ? ["no pile is negative"] : []),
  // A setup that starts a game from this state. With it, failures shrink to fewer plays.
  position: ({ stones, turn }) => ({ stones, turn }),
  // Checks that a game which starts from a position plays like the one that gave it.
  wholePosition: true,
  // Each of these finds another kind of fault:
  // undo: (game) => { game.undo(); },
  // reload: (game) => load(save(game)),
  // copy: (game) => game.clone(),
  // knows, shown, drew, mustEnd: true,
});
