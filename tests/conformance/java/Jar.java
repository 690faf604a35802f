import static misplay.Misplay.assume;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import misplay.Misplay;
import misplay.Misplay.Adapter;
import misplay.Misplay.Refused;
import misplay.Misplay.Unsupported;

/** The game of the conformance suite, as ../README.md has it. */
public final class Jar {
    private static final List<Object> PLAYS = List.of("take 1", "take 2", Map.of("count", 3L, "verb", "scoop"));
    private static final String LABEL = "crème 糖 🍬 \"q\" \\ \n\t\u0001";
    private static String fault;

    record Setup(Integer left, int turn, String note) {}

    record Shelf(int[][] rows, Map<String, String> lid) {}

    record View(int left, int turn, String note, boolean empty, Optional<Integer> winner, double weight, long serial,
            String label, Shelf shelf) {}

    private int left;
    private int turn;
    private final String note;

    private Jar(Setup setup) {
        System.out.println("a new jar");
        left = Objects.requireNonNullElse(setup.left(), 9);
        turn = setup.turn();
        note = Objects.requireNonNullElse(setup.note(), "");
        if (left < 0 || left > 30 || turn < 0 || turn > 1) throw new Unsupported("no such jar");
    }

    private static void spill() {
        throw new IllegalStateException("the jar broke");
    }

    private void play(Object play) {
        int count = PLAYS.indexOf(play) + 1;
        if (fault.equals("accepts") && count == 2 && left == 1) count = 1;
        String striking = count == 2 && left == 5 ? fault : "sound";
        if (count == 0 || count > left || striking.equals("refuses")) throw new Refused("not in the jar");
        if (striking.equals("crash")) spill();
        if (striking.equals("exit")) Runtime.getRuntime().halt(3);
        left = striking.equals("invariant") ? 31 : left - count;
        if (!striking.equals("rule")) turn = 1 - turn;
    }

    private View view() {
        Optional<Integer> winner = left == 0 ? Optional.of(1 - turn) : Optional.empty();
        long serial = 9007199254740993L + left + (fault.equals("view") && left == 4 ? 1 : 0);
        var shelf = new Shelf(new int[][] {{left, -1}, {}}, Map.of());
        return new View(left, turn, note, left == 0, winner, left + 0.1, serial, LABEL, shelf);
    }

    public static void main(String[] args) {
        fault = args.length > 0 ? args[0] : "sound";
        Misplay.serve(new Adapter<Jar, Setup, Object>("jar", Setup.class, Object.class)
                .generate(seed -> new Setup((int) (8 + seed % 13), (int) (seed % 2), "née"))
                .start(Jar::new)
                .play(Jar::play)
                .view(Jar::view)
                .picture(jar -> "(" + "o".repeat(jar.left) + ")\n糖")
                .plays(jar -> PLAYS.subList(0, fault.equals("plays") && jar.left == 4 ? 2 : Math.min(jar.left, 3)))
                .illegal(jar -> PLAYS.subList(Math.min(jar.left, 3), 3))
                .allPlays(true)
                .over(jar -> jar.left == 0 && !fault.equals("over"))
                .broken(jar -> jar.left > 30 ? List.of("the jar holds at most 30") : List.of())
                .position(jar -> new Setup(jar.left, jar.turn, jar.note))
                .rule("a take passes the turn", View.class, (before, play, after) -> {
                    assume(play instanceof String);
                    return Map.of("turn", 1 - before.turn());
                }));
    }
}
