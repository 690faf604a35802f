import java.math.BigInteger;
import java.util.*;
import misplay.Misplay;
import misplay.Misplay.*;

/** A game of a user's own types, for ../test_java.py. Its setup names a mistake to make. */
public final class OwnTypes {
    enum Suit { HEARTS, SPADES { @Override public String toString() { return "♠"; } } }

    record Cell(int x, int y) {}

    record Pair<A, B>(A first, List<B> rest) {}

    static final class Piece {
        public final String name;
        public int steps;
        public transient int cached = 1;
        private final int secret = 2;

        Piece(String name, int steps) {
            this.name = name;
            this.steps = steps;
        }
    }

    sealed interface Move {}

    record Pass() implements Move {}

    record Step(Cell to, Optional<Suit> suit) implements Move {
        Step {
            if (to.x() < 0) throw new IllegalArgumentException("off the board");
        }
    }

    record Push(Piece piece) implements Move {}

    enum Trouble implements Move { OVERFLOW, ASSERT, WRAPPED }

    record Everything(Suit suit, char letter, Character[][] board, Map<Cell, Suit> byPlace, EnumMap<Suit, int[]> hands,
            Map<Integer, Boolean> flags, Deque<Byte> deck, List<Set<Suit>> seen, List<Move> log, Pair<Short, Cell> pair,
            Optional<Cell> none, OptionalInt some, BigInteger huge, float half, Piece piece) {}

    record Setup(String mistake, Everything everything) {}

    record View(Everything everything, Piece piece, List<Move> made, Object odd) {}

    private final Setup setup;
    private final Piece piece = new Piece("pawn", 0);
    private final List<Move> made = new ArrayList<>();

    private OwnTypes(Setup setup) {
        this.setup = setup;
    }

    private static Setup generate(long seed) {
        return new Setup(null, new Everything(Suit.SPADES, 'é', new Character[][] {{'x', null}},
                Map.of(new Cell(1, -2), Suit.HEARTS), new EnumMap<>(Map.of(Suit.HEARTS, new int[] {3, 1})),
                Map.of(7, true), new ArrayDeque<>(List.of((byte) 2, (byte) 1)), List.of(Set.of(Suit.SPADES, Suit.HEARTS)),
                List.of(new Pass(), Trouble.ASSERT), new Pair<>((short) 1, List.of(new Cell(0, 0))), Optional.empty(),
                OptionalInt.of(4), BigInteger.TEN.pow(30), 0.5f, new Piece("king", 3)));
    }

    private Object odd() {
        var cycle = new ArrayList<Object>();
        cycle.add(cycle);
        return switch (String.valueOf(setup.mistake())) {
            case "NaN" -> List.of(1.0, Double.NaN);
            case "opaque" -> Map.of("dice", new Random());
            case "cycle" -> cycle;
            case "surrogate" -> "\ud83c";
            case "keys" -> Map.of(1, 0, "1", 0);
            default -> null;
        };
    }

    private static int ping(int depth) { return pong(depth + 1) + List.of(depth).size(); }

    private static int pong(int depth) { return ping(String.valueOf(depth).length()); }

    private void play(Move move) throws Exception {
        if (move == Trouble.OVERFLOW) ping(0);
        if (move == Trouble.ASSERT) throw new AssertionError("never");
        if (move == Trouble.WRAPPED) throw new Exception("outer", new IllegalStateException("inner"));
        if (move instanceof Push push) push.piece().steps++;
        made.add(move);
    }

    private static Object judge(View before, Move move, View after) {
        Misplay.assume(move instanceof Step);
        return switch (((Step) move).to().y()) {
            case 1 -> false;
            case 2 -> throw new AssertionError("too far");
            case 3 -> before.made().get(9);
            default -> after.everything() == null || after.everything().pair().rest().get(0).x() == 0;
        };
    }

    interface Figure {}

    record Rook(int x) implements Figure {}

    record Knight(int x) implements Figure {}

    static class Tile { public int x; }

    static final class Lava extends Tile {}

    record Board(List<Figure> figures, List<Tile> tiles, Map<Rook, Integer> byRook) {}

    record Misspelt(int figurs) {}

    record MisspeltWithin(List<Cell> figures) {}

    /** It has no `equals`, and JSON shows only its card. */
    static final class Buy {
        public final String card;
        private final Object[] hidden;

        Buy(String card, int price) {
            this.card = card;
            hidden = new Object[] {this, Optional.of(Map.of("pieces", Set.of(new Piece("pawn", price))))};
        }
    }

    private static Adapter<Board, Board, Buy> board() {
        return new Adapter<Board, Board, Buy>("board", Board.class, Buy.class)
                .generate(seed -> new Board(List.of(new Rook(1), new Knight(1)), List.of(new Tile(), new Lava()),
                        Map.of(new Rook(2), 3)))
                .start(board -> board)
                .play((board, buy) -> {})
                .plays(board -> List.of(new Buy("same", 1), new Buy("same", 1), new Buy("other", 1), new Buy("other", 2),
                        new Buy("banned", 1)))
                .illegal(board -> List.of(new Buy("banned", 2)))
                .view(board -> board)
                .rule("sound", Board.class, (before, buy, after) -> before.figures().equals(after.figures()))
                .rule("misspelt", Misspelt.class, (before, buy, after) -> before.equals(after))
                .rule("misspelt within", MisspeltWithin.class, (before, buy, after) -> before.equals(after));
    }

    public static void main(String[] args) {
        if (args.length > 0) Misplay.serve(board());
        Misplay.serve(new Adapter<OwnTypes, Setup, Move>("own types", Setup.class, Move.class)
                .generate(OwnTypes::generate)
                .start(OwnTypes::new)
                .play(OwnTypes::play)
                .plays(game -> Set.of(new Push(game.piece), new Pass()))
                .view(game -> new View(game.setup.everything(), game.piece, game.made, game.odd()))
                .rule("meddles", View.class, (before, move, after) -> {
                    after.piece().steps = 99;
                    Misplay.assume(false);
                    return null;
                })
                .rule("a push is one step", View.class, (before, move, after) -> {
                    Misplay.assume(move instanceof Push);
                    int steps = before.piece().steps;
                    return ((Push) move).piece().steps == steps && after.piece().steps == steps + 1;
                })
                .rule("steps", View.class, OwnTypes::judge));
    }
}
