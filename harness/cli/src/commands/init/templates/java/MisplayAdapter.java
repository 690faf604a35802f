import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import misplay.Misplay;
import misplay.Misplay.Adapter;
import misplay.Misplay.Refused;

/** Serves a game to `misplay check`. Import your own engine instead of the sample. */
public final class MisplayAdapter {
    /** The sample: two seats take one to three stones in turn. */
    static final class Game {
        int stones;
        int turn;

        Game(int stones, int turn) {
            this.stones = stones;
            this.turn = turn;
        }

        List<String> moves() {
            return IntStream.rangeClosed(1, Math.min(3, stones)).mapToObj(count -> "take " + count).toList();
        }

        void make(String move) throws IllegalMove {
            int count = List.of("take 1", "take 2", "take 3").indexOf(move) + 1;
            if (count == 0 || count > stones) throw new IllegalMove("cannot " + move);
            stones -= count;
            turn = 1 - turn;
        }
    }

    @SuppressWarnings("serial")
    static final class IllegalMove extends Exception {
        IllegalMove(String why) {
            super(why);
        }
    }

    /** A position, or the seed of all the game's randomness. A key that shrinking drops is null or 0. */
    record Setup(long seed, Integer stones, int turn) {}

    /** What is compared and shown. Rules get copies of it. */
    record View(int stones, int turn) {}

    static Game start(Setup setup) {
        if (setup.stones() != null) return new Game(setup.stones(), setup.turn());
        return new Game(5 + new Random(setup.seed()).nextInt(16), 0);
    }

    static void play(Game game, String move) {
        // misplay also sends illegal moves, which the engine must refuse. Do not filter them with
        // `game.moves()`. If your engine does not validate moves, call `.refusesIllegal(false)`.
        try {
            game.make(move);
        } catch (IllegalMove error) {
            throw new Refused(error.getMessage());
        }
    }

    public static void main(String[] args) {
        // A play may be text, a number, an enum, a record, or a sealed interface of records.
        Misplay.serve(new Adapter<Game, Setup, String>("my-game", Setup.class, String.class)
                .generate(seed -> new Setup(seed, null, 0))
                .start(MisplayAdapter::start)
                .plays(Game::moves)
                .allPlays(true)
                .play(MisplayAdapter::play)
                // Records, enums, maps, collections, arrays, Optionals and objects with public fields will do.
                .view(game -> new View(game.stones, game.turn))
                .over(game -> game.stones == 0)
                // The names of the invariants that do not hold.
                .broken(game -> game.stones < 0 ? List.of("no pile is negative") : List.of())
                // A rule of the game, which every accepted play must keep. `assume` ends it where it does not apply.
                .rule("the turn passes", View.class, (before, move, after) -> {
                    Misplay.assume(after.stones() > 0);
                    return after.turn() != before.turn();
                })
                // A setup that starts a game from this state. With it, failures shrink to fewer plays.
                .position(game -> new Setup(0, game.stones, game.turn))
                // Checks that a game which starts from a position plays like the one that gave it.
                .wholePosition(true));
    }
}
