package misplay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.lang.invoke.MethodType;
import java.lang.reflect.*;
import java.math.BigInteger;
import java.net.Socket;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;
import java.util.regex.*;
import java.util.stream.*;

/** Serves a game to the {@code misplay} command. This file is the whole library, and needs only Java 17. */
public final class Misplay {
    private Misplay() {}

    /** Answers misplay's requests until it hangs up, and then ends the process. Whatever the game prints is log. */
    public static void serve(Adapter<?, ?, ?> adapter) {
        InputStream in = System.in;
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
        System.setOut(System.err);
        System.setIn(InputStream.nullInputStream());
        try (Socket socket = call(System.getenv("MISPLAY_SOCKET"), System.getenv("MISPLAY_TOKEN"))) {
            if (socket != null) {
                in = socket.getInputStream();
                out = socket.getOutputStream();
            }
            var requests = new BufferedReader(new InputStreamReader(in, UTF_8));
            var replies = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
            var session = new Session<>(adapter, replies);
            for (String line; (line = requests.readLine()) != null; ) session.answer(line);
        } catch (IOException error) {
            System.err.println("The channel to misplay is lost: " + error);
            System.exit(1);
        }
        // A thread of the engine's must not keep it alive.
        System.exit(0);
    }

    /** Ends a rule where it does not apply. */
    public static void assume(boolean condition) {
        if (!condition) throw DOES_NOT_APPLY;
    }

    /**
     * How a game starts, takes a play and looks. It needs {@link #start}, {@link #view}, and {@link #play} or
     * {@link #next}. An engine with no model also needs {@link #plays}.
     *
     * @param <State> a game in progress, of any class
     * @param <Setup> what a game starts from
     * @param <Play> a move
     */
    public static final class Adapter<State, Setup, Play> {
        private final Class<Setup> setupType;
        private final Class<Play> playType;
        private final Map<String, Object> handshake = new LinkedHashMap<>();
        private final Map<String, Rule<Object, Play>> rules = new LinkedHashMap<>();
        private Callback<Long, Setup> generate;
        private Callback<Setup, State> start;
        private Next<State, Play> next;
        private Callback<State, ?> view;
        private Lister<State, Play> plays, illegal;
        private Callback<State, Boolean> over;
        private Callback<State, ? extends Collection<?>> broken;
        private Callback<State, Setup> position;
        private Callback<State, String> picture = state -> null;

        /** Takes the game's name, and the classes that its setups and plays are built as when they arrive as JSON. */
        public Adapter(String game, Class<Setup> setupType, Class<Play> playType) {
            this.setupType = setupType;
            this.playType = playType;
            handshake("protocol", 1).handshake("game", game).handshake("cases", true).handshake("summaries", true);
        }

        /** Makes a setup, the same for the same seed. Without it, each game starts from the JSON {@code {}}. */
        public Adapter<State, Setup, Play> generate(Callback<Long, Setup> generate) {
            this.generate = generate;
            return handshake("generate", true);
        }

        /** The first state. It throws {@link Unsupported} for a setup that makes no sense, as shrinking tries some. */
        public Adapter<State, Setup, Play> start(Callback<Setup, State> start) {
            this.start = start;
            return this;
        }

        /** Makes a play by changing the state in place. It throws {@link Refused} for an illegal one. */
        public Adapter<State, Setup, Play> play(Change<State, Play> play) {
            return next((state, made) -> {
                play.apply(state, made);
                return state;
            });
        }

        /** In the place of {@link #play}, for an engine that returns the next state. */
        public Adapter<State, Setup, Play> next(Next<State, Play> next) {
            this.next = next;
            return this;
        }

        /** What is compared and shown. It is copied at once, so it may be a part of the state. */
        public Adapter<State, Setup, Play> view(Callback<State, ?> view) {
            this.view = view;
            return this;
        }

        /** The legal plays, or some of them. */
        public Adapter<State, Setup, Play> plays(Lister<State, Play> plays) {
            this.plays = plays;
            return this;
        }

        /** Says that {@link #plays} is complete, so that any other play must be refused. */
        public Adapter<State, Setup, Play> allPlays(boolean allPlays) {
            return handshake("all_plays", allPlays);
        }

        /** Plays that look legal, and must be refused now. */
        public Adapter<State, Setup, Play> illegal(Lister<State, Play> illegal) {
            this.illegal = illegal;
            return this;
        }

        /** With {@code false}, an engine that trusts its caller gets legal plays only. */
        public Adapter<State, Setup, Play> refusesIllegal(boolean refusesIllegal) {
            return handshake("refuses_illegal", refusesIllegal);
        }

        /** Whether the game has ended. It tells such a game from one that is stuck. */
        public Adapter<State, Setup, Play> over(Callback<State, Boolean> over) {
            this.over = over;
            return this;
        }

        /** The invariants that do not hold, each a name or a {@link Broken}. */
        public Adapter<State, Setup, Play> broken(Callback<State, ? extends Collection<?>> broken) {
            this.broken = broken;
            return this;
        }

        /** A setup that starts a game in just this state, or null. It makes failures short. */
        public Adapter<State, Setup, Play> position(Callback<State, Setup> position) {
            this.position = position;
            return this;
        }

        /** The position drawn as lines of text. Only the case viewer asks for it, and an exception fails nothing. */
        public Adapter<State, Setup, Play> picture(Callback<State, String> picture) {
            this.picture = picture;
            return handshake("can", List.of("picture"));
        }

        /** Says that {@link #position} loses nothing, so that a game which starts from it must play the same. */
        public Adapter<State, Setup, Play> wholePosition(boolean wholePosition) {
            return handshake("whole_position", wholePosition);
        }

        /** Adds a rule. It gets its own copies of the views, built as this class, whose fields must all be keys. */
        public <View> Adapter<State, Setup, Play> rule(String name, Class<View> viewType, Rule<View, Play> rule) {
            Rule<Object, Play> judge = (before, play, after) ->
                    rule.apply(Decoder.view(before, viewType), play, Decoder.view(after, viewType));
            if (rules.put(name, judge) != null) throw new IllegalArgumentException("two rules are named " + name);
            return handshake("rules", rules.keySet());
        }

        /** Sets another key of the protocol's handshake, such as {@code partial} or {@code any_order}. */
        public Adapter<State, Setup, Play> handshake(String key, Object value) {
            handshake.put(key, value);
            return this;
        }
    }

    /** A function that may throw. Any exception but this library's own is a crash. */
    public interface Callback<From, To> { To apply(From from) throws Exception; }

    /** Lists plays. */
    public interface Lister<State, Play> extends Callback<State, Collection<? extends Play>> {}

    /** Makes a play in place. */
    public interface Change<State, Play> { void apply(State state, Play play) throws Exception; }

    /** Returns the state after a play. */
    public interface Next<State, Play> { State apply(State state, Play play) throws Exception; }

    /**
     * Judges an accepted play. It returns whether it holds, or the fields that {@code after} must have, as a map or a
     * record. It also fails by an {@link AssertionError}, and holds if it returns null.
     */
    public interface Rule<View, Play> { Object apply(View before, Play play, View after) throws Exception; }

    /** An invariant that does not hold. Names tell faults apart, so keep what varies in the detail. */
    public record Broken(String name, String detail) {}

    /** Thrown for an illegal play. */
    @SuppressWarnings("serial")
    public static final class Refused extends Signal {
        /** Takes the reason. */
        public Refused(String why) { super(why); }
    }

    /** Thrown for a setup that makes no sense. */
    @SuppressWarnings("serial")
    public static final class Unsupported extends Signal {
        /** Takes the reason. */
        public Unsupported(String why) { super(why); }
    }

    /** Thrown for a mistake of the adapter's, and not of the engine's. It ends the run with status 2. */
    @SuppressWarnings("serial")
    public static final class Unusable extends Signal {
        /** Takes the reason. */
        public Unusable(String why) { super(why); }
    }

    /** It has no trace, which would take longer than most plays do. */
    @SuppressWarnings("serial")
    private static class Signal extends RuntimeException {
        Signal(String why) { super(Objects.toString(why, "no reason was given"), null, false, false); }
    }

    private static final Unusable DOES_NOT_APPLY = new Unusable("only a rule may call `assume`");

    private static Socket call(String address, String token) {
        if (address == null || token == null) return null;
        int colon = address.lastIndexOf(':');
        try {
            var socket = new Socket(address.substring(0, colon), Integer.parseInt(address.substring(colon + 1)));
            socket.setTcpNoDelay(true);
            socket.getOutputStream().write((token + "\n").getBytes(UTF_8));
            return socket;
        } catch (IOException error) {
            // A sandbox may pass on the variables, and have a network of its own.
            System.err.println("Using standard input and output, since misplay's socket is out of reach: " + error);
            return null;
        }
    }

    /** As Java prints it, down to the frame that this library called. */
    private static String trace(Throwable thrown) {
        var trace = new StringBuilder();
        var told = new ArrayList<Throwable>();
        for (var error = thrown; error != null && !told.contains(error); error = error.getCause()) {
            trace.append(told.isEmpty() ? "" : "\nCaused by: ").append(error);
            told.add(error);
            var frames = Stream.of(error.getStackTrace()).map(Object::toString)
                    .takeWhile(OWN_FRAME.asPredicate().negate()).toList();
            if (error instanceof StackOverflowError) frames = recursion(frames);
            frames.forEach(frame -> trace.append("\n\tat ").append(frame));
        }
        return trace.toString();
    }

    private static final Pattern OWN_FRAME = Pattern.compile("(^|/)" + Pattern.quote(Misplay.class.getName()) + "[.$]");

    /** The stack runs out at any frame, so only those that repeat, in a fixed order, tell one fault from another. */
    private static List<String> recursion(List<String> frames) {
        var repeated = frames.stream().distinct().filter(it -> Collections.frequency(frames, it) > 4).sorted().toList();
        return repeated.isEmpty() ? frames : repeated;
    }

    /** One game in progress. What it takes and returns is JSON, unless that has the adapter's types. */
    private static final class Game<State, Setup, Play> {
        private final Adapter<State, Setup, Play> adapter;
        private final List<?> without;
        private State state;
        /** As it was last looked at. */
        Object view;
        /** The legal plays by themselves and as JSON, or null until they are asked for. */
        private List<Play> own;
        private List<Object> listed;

        Game(Adapter<State, Setup, Play> adapter, Object setup, List<?> without) throws Exception {
            this.adapter = adapter;
            this.without = without;
            state = required("start", adapter.start.apply(Decoder.setup(setup, adapter.setupType)));
        }

        private static <T> T required(String callback, T returned) {
            if (returned == null) throw new Unusable("`" + callback + "` must not return null");
            return returned;
        }

        private List<Object> listed() throws Exception {
            if (listed != null) return listed;
            own = ordered("plays", adapter.plays);
            return listed = written("plays", own);
        }

        private List<Play> ordered(String callback, Lister<State, Play> lister) throws Exception {
            Collection<? extends Play> plays = lister == null ? List.of() : required(callback, lister.apply(state));
            var ordered = new ArrayList<Play>(plays);
            // A set may have another order in each process.
            if (plays instanceof Set)
                ordered.sort(Comparator.comparing(play -> Json.text(written(callback, List.of(play)))));
            return ordered;
        }

        private List<Object> written(String callback, List<Play> plays) {
            return new Encoder(callback).plays(plays, adapter.playType);
        }

        /** The very value that the adapter listed, or else one that is built from the JSON. */
        private Play find(Object play) throws Exception {
            if (adapter.playType == String.class && play instanceof String) return adapter.playType.cast(play);
            var alike = alike(play, listed(), own);
            boolean skipsIllegal = !alike.isEmpty() && without.contains("illegal");
            var illegal = ordered("illegal", skipsIllegal ? null : adapter.illegal);
            alike.addAll(alike(play, written("illegal", illegal), illegal));
            for (Play other : alike)
                if (!new Comparison().areSame(alike.get(0), other))
                    throw new Unusable("two listed plays differ, and both are " + Json.text(play) + " as JSON");
            return alike.isEmpty() ? Decoder.play(play, adapter.playType) : alike.get(0);
        }

        private List<Play> alike(Object play, List<Object> written, List<Play> plays) {
            var alike = new ArrayList<Play>();
            for (int at = 0; at < plays.size(); at++)
                if (Objects.equals(written.get(at), play)) alike.add(plays.get(at));
            return alike;
        }

        /** Makes a play without a look at the game, and returns the adapter's value for it. */
        Play make(Object written) throws Exception {
            try {
                Play play = find(written);
                state = required("next", adapter.next.apply(state, play));
                return play;
            } finally {
                // Even a refusal may have changed the game, and misplay must see that.
                listed = null;
            }
        }

        /** Throws Refused, or returns the new state with what the rules say of the play. */
        Map<String, Object> play(Object written) throws Exception {
            Object before = view;
            Play play = make(written);
            var reply = look();
            var applied = new ArrayList<Object>();
            adapter.rules.forEach((name, rule) -> {
                var ruling = judge(name, () -> rule.apply(before, asMade(play, written), view));
                if (ruling != null) applied.add(ruling);
            });
            if (!applied.isEmpty()) reply.put("applied", applied);
            return reply;
        }

        /** A play may hold a piece that the game has changed since. */
        @SuppressWarnings("unchecked")
        private Play asMade(Play play, Object written) {
            boolean isIntact = play == null || play == written || written("plays", List.of(play)).contains(written);
            return isIntact ? play : (Play) Decoder.play(written, play.getClass());
        }

        /** Null where the rule does not apply. */
        private Map<String, Object> judge(String name, Callable<Object> rule) {
            var ruling = Json.table("name", name);
            try {
                Object verdict = new Encoder(name).encode(rule.call());
                if (verdict instanceof Map) {
                    if (!Json.has(view, verdict)) ruling.put("expects", verdict);
                } else if (verdict != null && !verdict.equals(true)) {
                    if (!verdict.equals(false)) throw new Unusable("a rule returns a boolean, fields or null");
                    ruling.put("failed", "it returned false");
                }
            } catch (AssertionError error) {
                ruling.put("failed", error.getMessage() == null ? trace(error) : error.getMessage());
            } catch (Throwable error) {
                if (error == DOES_NOT_APPLY) return null;
                ruling.put("error", trace(error));
            }
            return ruling;
        }

        Map<String, Object> look() throws Exception {
            var encoder = new Encoder("view");
            var reply = Json.table("view", view = encoder.encode(adapter.view.apply(state)));
            if (!encoder.sets.isEmpty()) reply.put("sets", List.copyOf(encoder.sets));
            if (adapter.plays != null) reply.put("plays", listed());
            if (adapter.over != null) reply.put("over", adapter.over.apply(state));
            else if (adapter.plays != null) reply.put("over", listed.isEmpty());
            Collection<?> broken = adapter.broken == null ? null : adapter.broken.apply(state);
            if (broken != null && !broken.isEmpty()) reply.put("broken", new Encoder("broken").encode(broken));
            if (adapter.illegal != null && !without.contains("illegal"))
                reply.put("illegal", written("illegal", ordered("illegal", adapter.illegal)));
            if (adapter.position != null && !without.contains("position"))
                reply.put("position", new Encoder("position").encode(adapter.position.apply(state)));
            return reply;
        }
    }

    /** Compares by {@code equals}, or else field by field, private ones too, since many a class has none of its own. */
    private static final class Comparison {
        /** Taken for the same until they are found to differ, so that a cycle ends. */
        private final List<Object[]> pairs = new ArrayList<>();

        boolean areSame(Object one, Object two) {
            if (Objects.deepEquals(one, two) || pairs.stream().anyMatch(it -> it[0] == one && it[1] == two)) return true;
            if (one == null || two == null) return false;
            int count = pairs.size();
            pairs.add(new Object[] {one, two});
            if (haveSameParts(one, two)) return true;
            pairs.subList(count, pairs.size()).clear();
            return false;
        }

        private boolean haveSameParts(Object one, Object two) {
            if (one.getClass() != two.getClass() && !(Shape.isBuiltIn(one.getClass()) && Shape.isBuiltIn(two.getClass())))
                return false;
            List<?> these = parts(one), those = parts(two);
            if (these == null || those == null || these.size() != those.size()) return false;
            if (one instanceof Set || one instanceof Map)
                return these.stream().allMatch(it -> those.stream().anyMatch(other -> areSame(it, other)));
            return IntStream.range(0, these.size()).allMatch(at -> areSame(these.get(at), those.get(at)));
        }

        /** Null if they cannot be read. */
        private static List<?> parts(Object value) {
            if (value instanceof Object[] items) return Arrays.asList(items);
            if (value instanceof Collection<?> items) return new ArrayList<>(items);
            if (value instanceof Map<?, ?> map) return new ArrayList<>(map.entrySet());
            if (value instanceof Map.Entry<?, ?> it) return Arrays.asList(it.getKey(), it.getValue());
            if (value instanceof Optional<?> it) return it.stream().toList();
            if (Shape.isBuiltIn(value.getClass())) return null;
            var parts = new ArrayList<Object>();
            try {
                for (Field field : Shape.allFields(value.getClass()).toList()) {
                    field.trySetAccessible();
                    parts.add(field.get(value));
                }
            } catch (IllegalAccessException closed) {
                return null;
            }
            return parts;
        }
    }

    /** Answers the requests of one channel. */
    private static final class Session<State, Setup, Play> {
        private final Adapter<State, Setup, Play> adapter;
        private final Writer replies;
        private Game<State, Setup, Play> game;
        private long lastSent;

        Session(Adapter<State, Setup, Play> adapter, Writer replies) {
            this.adapter = adapter;
            this.replies = replies;
        }

        void answer(String line) throws IOException {
            lastSent = System.nanoTime();
            write(attempt(() -> dispatch(Json.map(new Parser(line).whole()))));
            replies.flush();
        }

        private int write(Object reply) throws IOException {
            String line = Json.text(reply);
            replies.append(line).append('\n');
            return line.length() + 1;
        }

        private boolean isDue(double interval) {
            long now = System.nanoTime();
            if (now - lastSent < interval * 1e9) return false;
            lastSent = now;
            return true;
        }

        /** Whatever goes wrong becomes the reply, and ends the game. */
        private Map<String, Object> attempt(Callable<Map<String, Object>> step) {
            try {
                return step.call();
            } catch (Throwable error) {
                game = null;
                if (error instanceof Unsupported) return Json.table("unsupported", error.getMessage());
                if (error instanceof Unusable) return Json.table("unusable", error.getMessage());
                return Json.table("crash", trace(error));
            }
        }

        private Map<String, Object> dispatch(Map<String, Object> request) throws Exception {
            String op = String.valueOf(request.get("op"));
            return switch (op) {
                case "hello" -> hello();
                case "generate" -> Json.table("setup", generate(request.get("seed")));
                case "start" -> start(request.get("setup"), Json.list(request.get("without"))).look();
                case "play" -> play(request.get("play"));
                case "picture" -> Json.table("picture", game == null ? null : adapter.picture.apply(game.state));
                case "case" -> playCase(request);
                case "summarize" -> summarize(request);
                default -> throw new Unusable("this program does not answer `" + op + "`");
            };
        }

        private Map<String, Object> hello() {
            if (adapter.start == null || adapter.next == null || adapter.view == null)
                throw new Unusable("an adapter needs `start`, `view`, and `play` or `next`");
            if (adapter.position == null && Boolean.TRUE.equals(adapter.handshake.get("whole_position")))
                throw new Unusable("`wholePosition` needs `position`, which gives the positions to start from");
            if (adapter.plays != null && adapter.over == null) adapter.handshake("guesses_over", true);
            return Json.map(new Encoder("handshake").encode(adapter.handshake));
        }

        private Object generate(Object seed) throws Exception {
            if (adapter.generate == null || seed == null) throw new Unusable("no setup has the seed " + seed);
            return new Encoder("generate").encode(adapter.generate.apply((Long) seed));
        }

        private Game<State, Setup, Play> start(Object setup, List<?> without) throws Exception {
            return game = new Game<>(adapter, setup, without);
        }

        private Map<String, Object> play(Object play) throws Exception {
            if (game == null) throw new IllegalStateException("`play` came with no game in progress");
            try {
                return game.play(play);
            } catch (Refused refusal) {
                var reply = game.look();
                reply.put("refused", refusal.getMessage());
                return reply;
            }
        }

        private Map<String, Object> playCase(Map<String, Object> request) throws IOException {
            var policy = Json.map(request.get("policy"));
            var chooser = new Chooser(policy, policy, new HashMap<>());
            var steps = Json.list(request.get("steps")).stream().map(Json::map).toList().iterator();
            double room = Json.number(request, "room", Double.MAX_VALUE), left = Json.number(policy, "most", 0);
            var step = Json.table("op", "start", "setup", request.get("setup"), "without", request.get("without"));
            while (step != null) {
                var asked = step;
                var state = attempt(() -> dispatch(asked));
                var plays = Json.list(state.get("plays"));
                boolean isExpected = state.containsKey("refused") == Json.says(asked, "illegal");
                if (!state.containsKey("view") || state.containsKey("broken") || !isExpected || room <= 0) {
                    step = null;
                } else if (steps.hasNext()) {
                    step = steps.next();
                } else if (left-- > 0 && !plays.isEmpty() && !Json.says(state, "over")) {
                    int at = chooser.choose(plays);
                    state.put("next", (long) at);
                    step = Json.table("op", "play", "play", plays.get(at));
                } else {
                    step = null;
                }
                room -= write(state);
                if (step != null && isDue(Json.number(request, "interval", 0))) replies.flush();
            }
            return Json.table("end", true);
        }

        private Map<String, Object> summarize(Map<String, Object> request) throws Exception {
            var summaries = new ArrayList<Object>();
            var weights = new HashMap<Object, Double>();
            double room = Json.number(request, "room", Double.MAX_VALUE);
            for (Object each : Json.list(request.get("games"))) {
                var course = Json.map(each);
                var chosen = new ArrayList<Object>();
                var summary = Json.table("plays", chosen);
                if (!course.containsKey("setup")) summary.put("setup", generate(course.get("seed")));
                var chooser = new Chooser(Json.map(request.get("policy")), course, weights);
                summary.putAll(attempt(() -> {
                    start(course.getOrDefault("setup", summary.get("setup")), List.of("illegal", "position"));
                    return rollOut(request, course, chooser, chosen);
                }));
                for (String key : List.of("crash", "unusable"))
                    if (summary.containsKey(key)) summary.put("stopped", summary.remove(key));
                summaries.add(summary);
                room -= Json.list(course.get("plays")).size() + chosen.size();
                if (room <= 0 || !summary.containsKey("digest")) break;
            }
            game = null;
            return Json.table("games", summaries);
        }

        /** Plays the game that has just started, and returns the keys of its summary. */
        private Map<String, Object> rollOut(Map<String, Object> request, Map<String, Object> course, Chooser chooser,
                List<Object> chosen) throws Exception {
            var given = Json.list(course.get("plays"));
            var reached = new TreeMap<String, List<Long>>();
            double passed = Json.number(course, "passed", 0), most = Json.number(course, "most", 0);
            double interval = Json.number(request, "interval", Double.MAX_VALUE);
            boolean withView = !"nothing".equals(request.get("compare"));
            boolean withPlays = "plays".equals(request.get("compare"));
            int made = 0, digest = 0;
            for (; Json.says(request, "quick") && made < Math.min(passed, given.size()); made++) {
                game.make(given.get(made));
                showProgress(interval);
            }
            for (var state = game.look(); ; made++) {
                var plays = Json.list(state.get("plays"));
                boolean isOver = Json.says(state, "over");
                if (state.containsKey("broken")) return Json.table("stopped", Json.text(state.get("broken")));
                for (Object each : Json.list(state.get("applied"))) {
                    var ruling = Json.map(each);
                    if (ruling.containsKey("expects")) return Json.table("differ", true);
                    if (ruling.size() > 1) return Json.table("stopped", "a rule: " + Json.text(ruling));
                    String name = (String) ruling.get("name");
                    if (made > passed) reached.computeIfAbsent(name, it -> new ArrayList<>()).add(made - 1L);
                }
                int ofPlays = withPlays ? plays.stream().mapToInt(Json::digest).sum() + (isOver ? 1 : 0) : 0;
                if (withView) digest = Json.mix(digest, Json.mix(Json.digest(game.view), ofPlays));
                if (made >= given.size()) {
                    if (isOver && !plays.isEmpty()) return Json.table("stopped", "a play is listed after the end");
                    if (isOver || chosen.size() >= most)
                        return Json.table("over", isOver, "digest", (long) digest, "reached", reached);
                    if (plays.isEmpty()) return Json.table("stopped", "stuck");
                    chosen.add(plays.get(chooser.choose(plays)));
                }
                state = game.play(made < given.size() ? given.get(made) : chosen.get(chosen.size() - 1));
                showProgress(interval);
            }
        }

        /** The time limit is for one play, so a long batch shows that it is getting on. */
        private void showProgress(double interval) throws IOException {
            if (isDue(interval)) replies.append("{}\n").flush();
        }
    }

    /** Chooses the plays of one game, as a policy says. */
    private static final class Chooser {
        private static final Pattern WORD =
                Pattern.compile("[\\p{L}_]{1,3}\\d+|[\\p{L}_]+(?:['-][\\p{L}_]+)*|\\d+\\p{L}*");
        private static final int LOOK_AHEAD = 4;
        private static final double LAPSE = 0.03;
        private final Map<String, Object> verbs;
        private final Map<Object, Double> weights;
        private final double[] ends;
        private final List<Object> made = new ArrayList<>();
        private final int seed, cycle;
        private List<?> prefer;
        private int rolls;

        /** The games of one request share their weights, which fill as plays are met. */
        Chooser(Map<String, Object> policy, Map<String, Object> course, Map<Object, Double> weights) {
            this.weights = weights;
            verbs = Json.map(policy.get("verbs"));
            ends = Json.list(policy.get("ends")).stream().mapToDouble(it -> ((Number) it).doubleValue()).toArray();
            cycle = (int) Json.number(policy, "cycle", 0);
            seed = course.get("seed") instanceof Number number ? number.intValue() : 0;
            prefer = Json.list(course.get("prefer"));
        }

        int choose(List<?> plays) {
            int at = preferred(plays);
            if (at < 0 && plays.size() == 1) at = 0;
            if (at < 0 && verbs.isEmpty()) at = (int) (roll() * plays.size());
            if (at < 0 && cycle > 0) at = again(plays);
            if (at < 0) at = byWeight(plays);
            made.add(plays.get(at));
            return at;
        }

        private int preferred(List<?> plays) {
            for (int ahead = 0; ahead < Math.min(LOOK_AHEAD, prefer.size()); ahead++) {
                int at = plays.indexOf(prefer.get(ahead));
                if (at < 0) continue;
                prefer = prefer.subList(ahead + 1, prefer.size());
                return at;
            }
            return -1;
        }

        private int again(List<?> plays) {
            if (roll() < LAPSE) return -1;
            int at = made.size() < cycle ? -1 : plays.indexOf(made.get(made.size() - cycle));
            if (at >= 0 || cycle < 2 || made.size() < cycle / 2) return at;
            var words = words(made.get(made.size() - cycle / 2));
            for (at = 0; at < plays.size() && words.size() > 1; at++) if (words(plays.get(at)).equals(words)) return at;
            return -1;
        }

        private int byWeight(List<?> plays) {
            var each = new ArrayList<Double>(plays.size());
            double lot = 0;
            for (Object play : plays) each.add(weights.computeIfAbsent(play, this::weigh));
            for (double weight : each) lot += weight;
            lot *= roll();
            int at = 0;
            while (at < each.size() && (lot -= each.get(at)) >= 0) at++;
            if (at == each.size()) at = 0;
            if (ends.length < 2) return at;
            double end = roll(), first = ends[0], last = ends[1];
            return end < first ? each.indexOf(each.get(at)) : end < first + last ? each.lastIndexOf(each.get(at)) : at;
        }

        private double weigh(Object play) {
            var words = words(play);
            var verb = Json.map(verbs.get(words.stream().filter(verbs::containsKey).findFirst().orElse("play")));
            var names = Json.map(verb.get("names"));
            double heaviest = words.stream().mapToDouble(word -> Json.number(names, word, -1)).max().orElse(-1);
            return heaviest < 0 ? Json.number(verb, "weight", 1) : heaviest;
        }

        private static Set<String> words(Object play) {
            var found = WORD.matcher(play instanceof String text ? text : Json.text(play)).results();
            return found.map(MatchResult::group).collect(Collectors.toCollection(LinkedHashSet::new));
        }

        /** From 0 up to 1. */
        private double roll() {
            return Integer.toUnsignedLong(Json.mix(Json.mix(seed, rolls++), 0)) / 0x1p32;
        }
    }

    /** JSON is held as null, Boolean, String, Long, BigInteger, Double, List and Map. A view is never changed. */
    private static final class Json {
        static Map<String, Object> table(Object... keysAndValues) {
            var table = new LinkedHashMap<String, Object>();
            for (int at = 0; at < keysAndValues.length; at += 2)
                table.put((String) keysAndValues[at], keysAndValues[at + 1]);
            return table;
        }

        @SuppressWarnings("unchecked")
        static Map<String, Object> map(Object json) { return json == null ? Map.of() : (Map<String, Object>) json; }

        static List<?> list(Object json) { return json == null ? List.of() : (List<?>) json; }

        static boolean says(Map<String, Object> table, String key) { return Boolean.TRUE.equals(table.get(key)); }

        static double number(Map<String, Object> table, String key, double otherwise) {
            return table.get(key) instanceof Number number ? number.doubleValue() : otherwise;
        }

        /** Whether a view plainly has these fields. misplay judges all that is less plain. */
        static boolean has(Object view, Object fields) {
            if (!(fields instanceof Map<?, ?> table) || table.isEmpty()) return Objects.equals(view, fields);
            var parts = new HashMap<Object, Object>(view instanceof Map<?, ?> map ? map : Map.of());
            if (view instanceof List<?> items) items.forEach(item -> parts.put(String.valueOf(parts.size()), item));
            return table.keySet().stream().allMatch(it -> parts.containsKey(it) && has(parts.get(it), table.get(it)));
        }

        /** A hash in which the order of keys does not count. */
        static int digest(Object json) {
            if (json instanceof String text) {
                int digest = 1;
                for (int at = 0; at < text.length(); at++) digest = (digest ^ text.charAt(at)) * 0x01000193;
                return mix(digest, text.length());
            }
            if (json instanceof Long whole && whole == whole.intValue()) return mix(2, whole.intValue());
            if (json instanceof List<?> items) {
                int digest = 3;
                for (Object item : items) digest = mix(digest, digest(item));
                return digest;
            }
            if (json instanceof Map<?, ?> table) {
                int sum = 0;
                for (var entry : table.entrySet()) sum += mix(digest(entry.getKey()), digest(entry.getValue()));
                return mix(4, sum);
            }
            if (json instanceof Number) return ~digest(json.toString());
            return mix(-1, json == null ? 2 : json.equals(true) ? 1 : 0);
        }

        static int mix(int digest, int next) {
            int spread = (digest * 0x9e3779b1 + next) * 0x85ebca6b;
            return (spread ^ spread >>> 15) * 0xc2b2ae35 ^ spread >>> 13;
        }

        static String text(Object json) { return write(json, new StringBuilder()).toString(); }

        private static StringBuilder write(Object json, StringBuilder out) {
            String comma = "";
            if (json instanceof String text) {
                out.append('"');
                for (int at = 0; at < text.length(); at++) {
                    char letter = text.charAt(at);
                    if (letter < ' ') out.append("\\u").append(HexFormat.of().toHexDigits(letter));
                    else out.append(letter == '"' || letter == '\\' ? "\\" : "").append(letter);
                }
                return out.append('"');
            }
            if (json instanceof List<?> items) {
                out.append('[');
                for (Object item : items) {
                    write(item, out.append(comma));
                    comma = ",";
                }
                return out.append(']');
            }
            if (!(json instanceof Map<?, ?> table)) return out.append(json);
            out.append('{');
            for (var entry : table.entrySet()) {
                write(entry.getValue(), write(entry.getKey(), out.append(comma)).append(':'));
                comma = ",";
            }
            return out.append('}');
        }
    }

    private static final class Parser {
        private final String text;
        private int at;

        Parser(String text) { this.text = text; }

        Object whole() {
            Object value = value();
            if (!text.substring(at).isBlank()) throw malformed();
            return value;
        }

        private Object value() {
            if (take("\"")) return restOfString();
            if (take("{")) {
                var table = Json.table();
                while (!take("}")) {
                    if (!table.isEmpty() && !take(",") || !take("\"")) throw malformed();
                    String key = restOfString();
                    if (!take(":")) throw malformed();
                    table.put(key, value());
                }
                return table;
            }
            if (take("[")) {
                var items = new ArrayList<Object>();
                while (!take("]")) {
                    if (!items.isEmpty() && !take(",")) throw malformed();
                    items.add(value());
                }
                return items;
            }
            if (take("null")) return null;
            if (take("true")) return true;
            if (take("false")) return false;
            int from = at;
            while (at < text.length() && "+-.0123456789Ee".indexOf(text.charAt(at)) >= 0) at++;
            String number = text.substring(from, at);
            if (number.isEmpty()) throw malformed();
            if (number.contains(".") || number.contains("e") || number.contains("E")) return Double.valueOf(number);
            return Encoder.whole(new BigInteger(number));
        }

        private String restOfString() {
            var string = new StringBuilder();
            for (char letter; (letter = letter()) != '"'; ) {
                if (letter != '\\') {
                    string.append(letter);
                } else if ((letter = letter()) == 'u') {
                    string.append((char) HexFormat.fromHexDigits(text, at, at += 4));
                } else {
                    int escape = "\"\\/bfnrt".indexOf(letter);
                    if (escape < 0) throw malformed();
                    string.append("\"\\/\b\f\n\r\t".charAt(escape));
                }
            }
            return string.toString();
        }

        private char letter() {
            if (at == text.length()) throw malformed();
            return text.charAt(at++);
        }

        private boolean take(String token) {
            while (at < text.length() && text.charAt(at) <= ' ') at++;
            boolean isNext = text.startsWith(token, at);
            if (isNext) at += token.length();
            return isNext;
        }

        private Unusable malformed() { return new Unusable("a request is not JSON, at character " + at); }
    }

    /** What JSON holds of a class: a record's components, or else its public fields. Each class is read once. */
    private static final class Shape {
        private static final Map<Class<?>, Shape> KNOWN = new HashMap<>();
        final List<Field> fields;
        final Class<?> boxed;
        final Class<?>[] variants;
        final boolean isVariant, isOpaque;
        /** It takes all the fields, or else nothing. */
        Constructor<?> constructor;

        static Shape of(Class<?> type) { return KNOWN.computeIfAbsent(type, Shape::new); }

        private Shape(Class<?> type) {
            var declared = Stream.of(type.getDeclaredFields()).filter(Shape::isData).toList();
            fields = type.isRecord() ? declared : Stream.of(type.getFields()).filter(Shape::isData).toList();
            boxed = MethodType.methodType(type).wrap().returnType();
            variants = type.isEnum() ? null : type.getPermittedSubclasses();
            boolean hasName = !type.isAnonymousClass() && !type.isSynthetic();
            isVariant = hasName && !Stream.concat(Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
                    .allMatch(Shape::isBuiltIn);
            boolean isOnlyAName = isVariant && allFields(type).noneMatch(Shape::isData);
            boolean isHidden = fields.isEmpty() && !type.isRecord() && !isOnlyAName;
            isOpaque = isHidden || !fields.stream().allMatch(Field::trySetAccessible);
            var types = fields.stream().map(Field::getType).toArray();
            for (var it : type.getDeclaredConstructors()) {
                boolean takesAll = Arrays.equals(it.getParameterTypes(), types);
                boolean fits = takesAll || constructor == null && it.getParameterCount() == 0;
                if (fits && !isOpaque && it.trySetAccessible()) constructor = it;
            }
        }

        static boolean isBuiltIn(Class<?> type) { return type.isArray() || type.getName().startsWith("java."); }

        /** Private and inherited ones too. */
        static Stream<Field> allFields(Class<?> type) {
            return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                    .flatMap(it -> Stream.of(it.getDeclaredFields())).filter(it -> !Modifier.isStatic(it.getModifiers()));
        }

        private static boolean isData(Field field) {
            return (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0 && !field.isSynthetic();
        }

        boolean has(String name) { return fields.stream().anyMatch(field -> field.getName().equals(name)); }
    }

    private static String place(List<Object> path) {
        return path.isEmpty() ? "" : path.stream().map(Object::toString).collect(Collectors.joining(".", " at `", "`"));
    }

    /** Copies a value of the adapter's into JSON. */
    private static final class Encoder {
        /** The path of each set, with null for any index. */
        final Set<List<Object>> sets = new LinkedHashSet<>();
        private final List<Object> path = new ArrayList<>(), within = new ArrayList<>();
        private final String callback;

        Encoder(String callback) { this.callback = callback; }

        static Object whole(BigInteger it) { return it.bitLength() < Long.SIZE ? (Object) it.longValue() : it; }

        /** Often each kind of move is a class, and only its name tells two apart. */
        List<Object> plays(List<?> plays, Class<?> type) {
            var written = new ArrayList<Object>(plays.size());
            for (Object play : plays) written.add(part(written.size(), play, play != null && play.getClass() != type));
            return written;
        }

        Object encode(Object value) { return encode(value, false); }

        private Object part(Object key, Object value, boolean isNamed) {
            path.add(key);
            Object json = encode(value, isNamed);
            path.remove(path.size() - 1);
            return json;
        }

        private Object encode(Object value, boolean isNamed) {
            if (value == null || value instanceof Boolean || value instanceof Long) return value;
            if (value instanceof String text) return checked(text);
            if (value instanceof Integer || value instanceof Short || value instanceof Byte)
                return ((Number) value).longValue();
            if (value instanceof Enum<?> constant) return constant.name();
            if (value instanceof Character) return checked(value.toString());
            if (value instanceof BigInteger number) return whole(number);
            if (value instanceof Double || value instanceof Float) {
                if (!Double.isFinite(((Number) value).doubleValue())) throw unfit(value.toString(), "");
                return ((Number) value).doubleValue();
            }
            if (value instanceof Optional<?> it) return encode(it.orElse(null), isNamed);
            if (value instanceof OptionalInt it) return it.isPresent() ? encode(it.getAsInt()) : null;
            if (value instanceof OptionalLong it) return it.isPresent() ? encode(it.getAsLong()) : null;
            if (value instanceof OptionalDouble it) return it.isPresent() ? encode(it.getAsDouble()) : null;
            for (Object outer : within) if (outer == value) throw unfit("a cycle", "");
            within.add(value);
            Object json = value.getClass().isArray() ? array(value)
                    : value instanceof Collection<?> items ? collection(items)
                    : value instanceof Map<?, ?> map ? map(map)
                    : object(value, isNamed);
            within.remove(within.size() - 1);
            return json;
        }

        private String checked(String text) {
            for (int at = 0; at < text.length(); at++)
                if (Character.isSurrogate(text.charAt(at)) && Character.isBmpCodePoint(text.codePointAt(at++)))
                    throw unfit("a lone surrogate", "");
            return text;
        }

        private Object array(Object array) {
            var list = new Object[Array.getLength(array)];
            for (int at = 0; at < list.length; at++)
                list[at] = part(at, array instanceof Object[] items ? items[at] : Array.get(array, at), false);
            return Arrays.asList(list);
        }

        private Object collection(Collection<?> items) {
            var list = new ArrayList<Object>(items.size());
            for (Object item : items) list.add(part(list.size(), item, false));
            if (!(items instanceof Set)) return list;
            sets.add(path.stream().map(key -> key instanceof Integer ? null : key).toList());
            list.sort(Comparator.comparing(Json::text));
            return list;
        }

        private Object map(Map<?, ?> map) {
            // Other maps may have another order in each process.
            Map<String, Object> table = map instanceof LinkedHashMap ? Json.table() : new TreeMap<>();
            map.forEach((own, value) -> {
                String key = key(encode(own));
                if (table.containsKey(key)) throw unfit("the key `" + key + "` twice", "");
                table.put(key, part(key, value, false));
            });
            return table;
        }

        private static String key(Object json) {
            Object parts = json instanceof Map<?, ?> table ? table.values() : json;
            if (!(parts instanceof Collection<?> items)) return String.valueOf(json);
            return items.stream().map(Encoder::key).collect(Collectors.joining(","));
        }

        private Object object(Object value, boolean isNamed) {
            Class<?> type = value.getClass();
            var shape = Shape.of(type);
            if (shape.isOpaque) throw unfit("a " + type.getName(), ": it is no record, and has no public fields");
            var table = isNamed || shape.isVariant ? Json.table("type", type.getSimpleName()) : Json.table();
            try {
                for (Field it : shape.fields) table.put(it.getName(), part(it.getName(), it.get(value), false));
            } catch (IllegalAccessException error) {
                throw unfit("a " + type.getName(), ": " + error.getMessage());
            }
            return table;
        }

        private Unusable unfit(String what, String why) {
            String returned = "`" + callback + "` returned " + what + place(path);
            return new Unusable(returned + ", which cannot be written as JSON" + why);
        }
    }

    /** Builds a value of the adapter's from JSON. */
    private static final class Decoder {
        private static final Type[] ANY = {Object.class, Object.class};
        private static final List<Supplier<Collection<Object>>> COLLECTIONS =
                List.of(ArrayList::new, LinkedHashSet::new, TreeSet::new, ArrayDeque::new, LinkedList::new, Stack::new);
        private static final List<Supplier<Map<Object, Object>>> MAPS = List.of(LinkedHashMap::new, TreeMap::new);
        private final List<Object> path = new ArrayList<>();
        private final Kind kind;

        /** A setup may lack keys, as shrinking drops them. A view may have more than its class, and a play has just those. */
        private enum Kind { SETUP, VIEW, PLAY }

        private Decoder(Kind kind) { this.kind = kind; }

        static <T> T setup(Object json, Class<T> type) { return build(json, type, Kind.SETUP, Unsupported::new); }

        static <T> T play(Object json, Class<T> type) { return build(json, type, Kind.PLAY, Refused::new); }

        static <T> T view(Object json, Class<T> type) { return build(json, type, Kind.VIEW, Unusable::new); }

        @SuppressWarnings("unchecked")
        private static <T> T build(Object json, Class<T> type, Kind kind, Function<String, Signal> signal) {
            try {
                if (json == null && kind == Kind.PLAY) throw new Signal("null is no play");
                return (T) new Decoder(kind).decode(json, type, Map.of());
            } catch (Signal misfit) {
                throw signal.apply(misfit.getMessage());
            }
        }

        private Object part(Object key, Object json, Type type, Map<Type, Type> bound) {
            path.add(key);
            try {
                return decode(json, type, bound);
            } finally {
                path.remove(path.size() - 1);
            }
        }

        /** A type, with what its variables stand for where it was written. */
        private record Bound(Type type, Map<Type, Type> bound) implements Type {}

        private static Class<?> raw(Type type, Map<Type, Type> bound) {
            if (type instanceof Class<?> it) return it;
            if (type instanceof Bound it) return raw(it.type, it.bound);
            if (type instanceof ParameterizedType it) return (Class<?>) it.getRawType();
            if (type instanceof GenericArrayType it) return raw(it.getGenericComponentType(), bound).arrayType();
            if (type instanceof WildcardType it) return raw(it.getUpperBounds()[0], bound);
            return raw(bound.getOrDefault(type, Object.class), bound);
        }

        private Object decode(Object json, Type generic, Map<Type, Type> bound) {
            if (generic instanceof Bound it) return decode(json, it.type, it.bound);
            if (generic instanceof WildcardType it) return decode(json, it.getUpperBounds()[0], bound);
            if (generic instanceof TypeVariable) return decode(json, bound.getOrDefault(generic, Object.class), bound);
            Class<?> declared = raw(generic, bound);
            var shape = Shape.of(declared);
            Class<?> type = shape.boxed;
            Type[] of = generic instanceof ParameterizedType it ? it.getActualTypeArguments() : ANY;
            if (type == Optional.class) return Optional.ofNullable(decode(json, of[0], bound));
            if (type == OptionalInt.class)
                return json == null ? OptionalInt.empty() : OptionalInt.of((int) decode(json, int.class, bound));
            if (type == OptionalLong.class)
                return json == null ? OptionalLong.empty() : OptionalLong.of((long) decode(json, long.class, bound));
            if (type == OptionalDouble.class)
                return json == null ? OptionalDouble.empty()
                        : OptionalDouble.of((double) decode(json, double.class, bound));
            if (json == null) return declared.isPrimitive() ? Array.get(Array.newInstance(declared, 1), 0) : null;
            if (shape.variants != null) return variant(json, type);
            if (json instanceof List<?> items) {
                if (type.isArray()) {
                    Class<?> each = type.componentType();
                    Type item = generic instanceof GenericArrayType it ? it.getGenericComponentType() : each;
                    Object array = Array.newInstance(each, items.size());
                    for (int at = 0; at < items.size(); at++)
                        Array.set(array, at, part(at, items.get(at), item, bound));
                    return array;
                }
                Collection<Object> list = empty(type, raw(of[0], bound), COLLECTIONS);
                if (list == null) throw misfit(json, type, "");
                for (int at = 0; at < items.size(); at++) list.add(part(at, items.get(at), of[0], bound));
                return list;
            } else if (json instanceof Map<?, ?> table) {
                Class<?> subclass = shape.has("type") ? null : subclass(type, table.get("type"));
                if (subclass != null) return object(table, subclass, ANY, bound);
                if (!shape.isOpaque) return object(table, type, of, bound);
                Class<?> keys = raw(of[0], bound);
                Map<Object, Object> map = empty(type, keys, MAPS);
                if (map == null) throw misfit(json, type, "");
                table.forEach((key, value) -> map.put(key((String) key, keys), part(key, value, of[1], bound)));
                return map;
            } else if (type.isInstance(json)) {
                return json;
            } else if (json instanceof String text) {
                if (type == Character.class && text.length() == 1) return text.charAt(0);
                if (type.isEnum())
                    for (Object it : type.getEnumConstants()) if (((Enum<?>) it).name().equals(text)) return it;
            } else if (json instanceof Number number) {
                if (type == Double.class) return number.doubleValue();
                if (type == Float.class) return number.floatValue();
                if (json instanceof Long whole) {
                    if (type == Integer.class && whole == whole.intValue()) return whole.intValue();
                    if (type == Short.class && whole == whole.shortValue()) return whole.shortValue();
                    if (type == Byte.class && whole == whole.byteValue()) return whole.byteValue();
                    if (type == BigInteger.class) return BigInteger.valueOf(whole);
                }
            }
            throw misfit(json, type, "");
        }

        /** The first kind of container that is of this type, or null. */
        @SuppressWarnings({"unchecked", "rawtypes"})
        private static <T> T empty(Class<?> type, Class keys, List<Supplier<T>> kinds) {
            if (type == EnumSet.class && kinds.equals(COLLECTIONS)) return (T) EnumSet.noneOf(keys);
            if (type == EnumMap.class && kinds.equals(MAPS)) return (T) new EnumMap(keys);
            for (var kind : kinds) {
                T container = kind.get();
                if (type.isInstance(container)) return container;
            }
            return null;
        }

        private Object key(String key, Class<?> type) {
            var parts = new ArrayDeque<>(type.isRecord() ? List.of(key.split(",", -1)) : List.of(key));
            Object json = takeKey(parts, type);
            if (!parts.isEmpty()) throw misfit(key, type, "");
            return decode(json, type, Map.of());
        }

        private Object takeKey(Deque<String> parts, Class<?> type) {
            if (type.isRecord()) {
                var shape = Shape.of(type);
                var table = shape.isVariant && !shape.has("type") ? Json.table("type", parts.poll()) : Json.table();
                for (Field it : shape.fields) table.put(it.getName(), takeKey(parts, it.getType()));
                return table;
            }
            String part = parts.poll();
            if (part == null) throw misfit(null, type, ": its key is too short");
            boolean isText = type.isInstance(part) || type.isEnum() || type == Character.class || type == char.class;
            return isText ? part : new Parser(part).whole();
        }

        /** A type that is not sealed does not list its subclasses, so one is sought within it, beside it and in its package. */
        private static Class<?> subclass(Class<?> type, Object name) {
            if (name == null || Modifier.isFinal(type.getModifiers()) || Shape.isBuiltIn(type)) return null;
            String own = type.getName();
            for (String place : List.of(own + "$", own.replaceAll("[^.$]+$", ""), own.replaceAll("[^.]+$", ""))) {
                try {
                    Class<?> found = Class.forName(place + name, false, type.getClassLoader());
                    if (found != type && type.isAssignableFrom(found) && Shape.of(found).constructor != null) return found;
                } catch (ClassNotFoundException | LinkageError absent) {
                    // It may be in the next place.
                }
            }
            return null;
        }

        private Object variant(Object json, Class<?> type) {
            for (Class<?> variant : Shape.of(type).variants) {
                boolean isNamed = json instanceof Map<?, ?> table && variant.getSimpleName().equals(table.get("type"));
                if (isNamed) return decode(json, variant, Map.of());
                try {
                    if (variant.isEnum() || variant.isSealed() || Shape.of(variant).has("type"))
                        return decode(json, variant, Map.of());
                } catch (Signal misfit) {
                    // It may be one of the other variants.
                }
            }
            throw misfit(json, type, "");
        }

        private Object object(Map<?, ?> table, Class<?> type, Type[] of, Map<Type, Type> outer) {
            var shape = Shape.of(type);
            var bound = new HashMap<Type, Type>();
            for (Type variable : type.getTypeParameters())
                bound.put(variable, new Bound(of == ANY ? Object.class : of[bound.size()], outer));
            for (Object key : table.keySet())
                if (kind == Kind.PLAY && !shape.has((String) key) && !key.equals("type")) throw misfit(table, type, "");
            var constructor = shape.constructor;
            if (constructor == null) throw misfit(table, type, ": no constructor takes nothing, or all its fields");
            var values = new Object[shape.fields.size()];
            for (int at = 0; at < values.length; at++) {
                Field field = shape.fields.get(at);
                String name = field.getName();
                boolean isGiven = field.getType().isPrimitive() ? table.get(name) != null : table.containsKey(name);
                boolean mayLack = kind == Kind.SETUP || kind == Kind.PLAY && field.getType() == Optional.class;
                if (!isGiven && !mayLack) throw misfit(table, type, ": it has no `" + name + "`");
                values[at] = part(name, table.get(name), field.getGenericType(), bound);
            }
            try {
                Object built = constructor.newInstance(Arrays.copyOf(values, constructor.getParameterCount()));
                for (int at = 0; at < values.length && !type.isRecord(); at++)
                    if (table.containsKey(shape.fields.get(at).getName())) shape.fields.get(at).set(built, values[at]);
                return built;
            } catch (ReflectiveOperationException error) {
                throw misfit(table, type, ": " + Objects.requireNonNullElse(error.getCause(), error));
            }
        }

        private Signal misfit(Object json, Class<?> type, String why) {
            String wanted = type.getSimpleName() + place(path);
            return new Signal("no " + wanted + " can be built from " + Json.text(json) + why);
        }
    }
}
