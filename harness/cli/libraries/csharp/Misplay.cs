// Serves a game to misplay, by version 1 of its protocol. It needs only C# 9 and .NET Standard 2.1.
// SPDX-License-Identifier: MIT OR Apache-2.0
#nullable enable

namespace Misplay
{
    // These stand within the namespace, where a game's own `Action` or `Type` cannot hide what they bring.
    using System;
    using System.Collections;
    using System.Collections.Concurrent;
    using System.Collections.Generic;
    using System.Diagnostics;
    using System.Globalization;
    using System.IO;
    using System.Linq;
    using System.Net.Sockets;
    using System.Numerics;
    using System.Reflection;
    using System.Runtime.CompilerServices;
    using System.Text;
    using System.Text.RegularExpressions;
    using Table = System.Collections.Generic.Dictionary<string, Json>;

    /// <summary>An engine or a model, as misplay sees it. Set its properties, then call <see cref="Serve"/> or <see cref="Connect"/>.</summary>
    public sealed class Adapter<TState, TSetup, TPlay>
    {
        /// <summary>The game's name, as in its case files. Required.</summary>
        public string? Game { get; set; }
        /// <summary>Makes a setup from a seed, the same each time. Without it, each game starts from an empty one.</summary>
        public Func<uint, TSetup>? Generate { get; set; }
        /// <summary>Required. Shrinking drops keys and lowers numbers, so throw <see cref="Unsupported"/> for what makes no sense.</summary>
        public Func<TSetup, TState>? Start { get; set; }
        /// <summary>Changes the state in place, or throws <see cref="Refused"/>. Either this or <see cref="Next"/> is required.</summary>
        public Action<TState, TPlay>? Play { get; set; }
        /// <summary>Returns the state after a play. To refuse, throw <see cref="Refused"/> or return the very same object.</summary>
        public Func<TState, TPlay, TState>? Next { get; set; }
        /// <summary>What is compared after every play. Required.</summary>
        public Func<TState, object>? View { get; set; }
        /// <summary>The legal plays, or some. Required of a model, and of an engine that runs without one.</summary>
        public Func<TState, IEnumerable<TPlay>>? Plays { get; set; }
        /// <summary>Whether <see cref="Plays"/> is complete.</summary>
        public bool AllPlays { get; set; }
        /// <summary>Nearly legal plays, which must be refused now.</summary>
        public Func<TState, IEnumerable<TPlay>>? Illegal { get; set; }
        /// <summary>False if the engine trusts its caller. It is then sent legal plays only.</summary>
        public bool RefusesIllegal { get; set; } = true;
        /// <summary>Whether the game has ended. Without it, a game with no plays may be ended or stuck, and counts as neither.</summary>
        public Func<TState, bool>? Over { get; set; }
        /// <summary>The invariants that do not hold: each a name, or <c>new { name, detail }</c>.</summary>
        public Func<TState, IEnumerable<object>>? Broken { get; set; }
        /// <summary>A setup that starts a game from right here, or null. It makes shrunk cases much shorter.</summary>
        public Func<TState, TSetup?>? Position { get; set; }
        /// <summary>The position drawn as lines of text. Only the case viewer asks for it, and an exception in it fails nothing.</summary>
        public Func<TState, string>? Picture { get; set; }
        /// <summary>Whether <see cref="Position"/> loses nothing. A game that starts from it must then play like this one.</summary>
        public bool WholePosition { get; set; }
        /// <summary>
        /// By name, functions of the view before an accepted play, the play and the view after. Each returns whether it holds,
        /// or the fields that the view must have, or asserts and returns null. See <see cref="Assumptions.Assume"/>.
        /// </summary>
        public Dictionary<string, Func<Json, Json, Json, object?>> Rules { get; } = new();
        /// <summary>More keys for the protocol's handshake, such as <c>any_order</c>, <c>tolerance</c> or <c>must_end</c>.</summary>
        public Dictionary<string, object> Handshake { get; } = new();

        /// <summary>Answers misplay until it is done: on its socket, or else on standard input and output.</summary>
        public void Serve()
        {
            Console.SetError(new StreamWriter(Console.OpenStandardError(), Server.Utf8) { AutoFlush = true });
            Console.SetOut(Console.Error);
            Console.SetIn(TextReader.Null);
            Server? server = null;
            try { server = Connect(); }
            catch (SocketException error)
            {
                // A sandbox may pass on the variables, and have a network of its own.
                Console.Error.WriteLine($"Using standard input and output, since misplay's socket is out of reach: {error.Message}");
            }
            if (server == null && !Console.IsInputRedirected) Console.Error.WriteLine("Waiting for requests. Give this command to `misplay check --engine`.");
            using (server ??= new Server(NewSession(), Console.OpenStandardInput(), Console.OpenStandardOutput()))
                while (server.Receive()) { }
        }

        /// <summary>For a host with a main loop, which then calls <see cref="Server.Poll"/>. Null if misplay did not start this process.</summary>
        public Server? Connect() => Server.Call(NewSession());

        Action<string, TextWriter> NewSession() => new Session<TState, TSetup, TPlay>(this).Answer;
    }

    /// <summary>For <c>using static Misplay.Assumptions;</c></summary>
    public static class Assumptions
    {
        /// <summary>Ends a rule where it does not apply.</summary>
        public static void Assume(bool condition)
        {
            if (!condition) throw new Unmodelled();
        }
    }

    /// <summary>Throw it to refuse an illegal play.</summary>
    public sealed class Refused : Exception
    {
        /// <summary>With the reason.</summary>
        public Refused(string why) : base(why) { }
    }

    /// <summary>Throw it for a setup that the engine cannot hold. The case is skipped and counted.</summary>
    public sealed class Unsupported : Exception
    {
        /// <summary>With the reason.</summary>
        public Unsupported(string why) : base(why) { }
    }

    /// <summary>The adapter's own mistake. It ends the run, and is not held against the engine.</summary>
    public sealed class Unusable : Exception
    {
        /// <summary>With the reason.</summary>
        public Unusable(string why) : base(why) { }
    }

    sealed class Unmodelled : Exception { }

    /// <summary>The line to misplay. It starts no thread, so the game runs on the one that calls it.</summary>
    public sealed class Server : IDisposable
    {
        internal static readonly Encoding Utf8 = new UTF8Encoding(false);
        readonly Action<string, TextWriter> answer;
        readonly Stream requests;
        readonly StreamWriter replies;
        readonly Socket? socket;
        readonly MemoryStream line = new();
        readonly byte[] buffer = new byte[1 << 16];
        bool isOpen = true;

        internal Server(Action<string, TextWriter> answer, Stream requests, Stream replies, Socket? socket = null)
        {
            (this.answer, this.requests, this.socket) = (answer, requests, socket);
            this.replies = new StreamWriter(replies, Utf8, buffer.Length) { NewLine = "\n" };
        }

        internal static Server? Call(Action<string, TextWriter> answer)
        {
            var (address, token) = (Take("MISPLAY_SOCKET"), Take("MISPLAY_TOKEN"));
            if (address == "" || token == "") return null;
            var place = new Uri("tcp://" + address);
            var socket = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
            socket.Connect(place.Host, place.Port);
            socket.Send(Utf8.GetBytes(token + "\n"));
            var stream = new NetworkStream(socket, ownsSocket: true);
            return new Server(answer, stream, stream, socket);
        }

        // The variables are not meant for the engine's own children.
        static string Take(string variable)
        {
            var value = Environment.GetEnvironmentVariable(variable);
            Environment.SetEnvironmentVariable(variable, null);
            return value ?? "";
        }

        /// <summary>
        /// Call it once a frame. It answers requests for so many milliseconds, or longer to finish a whole case, so that
        /// each does not cost a frame. It returns false once misplay is done, and the host should then quit.
        /// </summary>
        public bool Poll(int milliseconds = 50)
        {
            var clock = Stopwatch.StartNew();
            int MicrosecondsLeft() => (int)Math.Clamp(1000 * (milliseconds - clock.ElapsedMilliseconds), 0, int.MaxValue);
            while (isOpen && socket!.Poll(MicrosecondsLeft(), SelectMode.SelectRead) && Receive() && MicrosecondsLeft() > 0) { }
            return isOpen;
        }

        /// <summary>Closes the line.</summary>
        public void Dispose()
        {
            isOpen = false;
            requests.Dispose();
        }

        // Reads once, and answers each line that is then whole.
        internal bool Receive()
        {
            var hosts = (CultureInfo.CurrentCulture, CultureInfo.CurrentUICulture);
            CultureInfo.CurrentCulture = CultureInfo.CurrentUICulture = CultureInfo.InvariantCulture;
            try
            {
                int count = requests.Read(buffer, 0, buffer.Length), start = 0;
                for (int end; (end = Array.IndexOf(buffer, (byte)'\n', start, count - start)) >= 0; start = end + 1)
                {
                    line.Write(buffer, start, end - start);
                    answer(Utf8.GetString(line.GetBuffer(), 0, (int)line.Length), replies);
                    replies.Flush();
                    line.SetLength(0);
                }
                line.Write(buffer, start, count - start);
                return isOpen = count > 0;
            }
            catch (IOException) { return isOpen = false; }
            finally { (CultureInfo.CurrentCulture, CultureInfo.CurrentUICulture) = hosts; }
        }
    }

    // Answers requests, for one game at a time.
    sealed class Session<TState, TSetup, TPlay>
    {
        readonly Adapter<TState, TSetup, TPlay> adapter;
        readonly HashSet<Type> playTypes = new();
        TState state = default!;
        bool isPlaying, givesPosition;
        // These are of the last state. The legal plays come first among those that are listed.
        readonly List<(TPlay Own, Json Written)> listed = new();
        Json view = Json.Null;

        public Session(Adapter<TState, TSetup, TPlay> adapter) => this.adapter = adapter;

        public void Answer(string line, TextWriter replies)
        {
            if (string.IsNullOrWhiteSpace(line)) return;
            Json request;
            try { request = Json.Parse(line); }
            catch (Exception error) when (error is FormatException or ArgumentException)
            {
                replies.WriteLine(new Json(new Table { ["crash"] = $"the request is not JSON: {error.Message}" }));
                return;
            }
            if (request.Get("op") == "case") PlayCase(request, replies);
            else replies.WriteLine(Guarded(() => request.Get("op") == "summarize" ? Summarize(request, replies) : Reply(request)));
        }

        Json Guarded(Func<Table> reply)
        {
            try { return new Json(reply()); }
            catch (Exception error)
            {
                isPlaying = false;
                return new Json(error switch
                {
                    Unsupported => new Table { ["unsupported"] = error.Message },
                    Unusable => new Table { ["unusable"] = error.Message },
                    Unmodelled => new Table { ["unusable"] = "only a rule may call `Assume`" },
                    _ => new Table { ["crash"] = TraceOf(error) },
                });
            }
        }

        // misplay takes the last line that is not indented for the message, so only the first may be.
        static string TraceOf(Exception error) => string.Join("\n  ", error.ToString().Split('\n')
            .Select(line => line.Trim()).Where(line => !Regex.IsMatch(line, @"^at (Misplay\.|System\.(Reflection|RuntimeMethodHandle)\.|InvokeStub_)")));

        Table Reply(Json request) => request.Get("op").Text switch
        {
            "hello" => Hello(),
            "generate" when adapter.Generate != null => new Table { ["setup"] = Generate(request.Get("seed")) },
            "start" => Start(request.Get("setup"), givesPosition: true),
            "play" => Play(request.Get("play")),
            "picture" when adapter.Picture != null => isPlaying ? new Table { ["picture"] = adapter.Picture(state) } : new Table(),
            var op => throw new NotSupportedException($"this program does not answer `{op}`"),
        };

        Table Hello()
        {
            if (adapter.Game == null || adapter.Start == null || adapter.View == null) throw new Unusable("an adapter needs `Game`, `Start` and `View`");
            if ((adapter.Play == null) == (adapter.Next == null)) throw new Unusable("an adapter needs either `Play` or `Next`");
            if (adapter.Play != null && typeof(TState).IsValueType) throw new Unusable("`Play` would change only a copy of a struct; use `Next`");
            if (adapter.WholePosition && adapter.Position == null) throw new Unusable("`WholePosition` needs `Position`");
            var reply = new Table
            {
                ["protocol"] = 1, ["game"] = adapter.Game, ["cases"] = true, ["summaries"] = true,
                ["generate"] = adapter.Generate != null, ["all_plays"] = adapter.AllPlays, ["refuses_illegal"] = adapter.RefusesIllegal,
                ["guesses_over"] = adapter.Plays != null && adapter.Over == null, ["whole_position"] = adapter.WholePosition,
                ["rules"] = Json.Of(adapter.Rules.Keys),
            };
            if (adapter.Picture != null) reply["can"] = Json.Of(new[] { "picture" });
            foreach (var (key, value) in adapter.Handshake) reply[key] = ValueWriter.Write("Handshake", value);
            return reply;
        }

        Json Generate(Json seed) => adapter.Generate == null ? new Json(new Table()) : ValueWriter.Write("Generate", adapter.Generate(seed.As<uint>()));

        Table Start(Json setup, bool givesPosition)
        {
            TSetup own;
            try { own = (TSetup)ValueReader.Lenient.Read(setup, typeof(TSetup))!; }
            catch (InvalidCastException error) { throw new Unsupported(error.Message); }
            (state, isPlaying, this.givesPosition) = (adapter.Start!(own), true, givesPosition);
            playTypes.Clear();
            return Look();
        }

        Table Play(Json play)
        {
            if (!isPlaying) throw new InvalidOperationException("`play` came with no game in progress");
            try
            {
                var own = Find(play);
                if (adapter.Next == null) adapter.Play!(state, own);
                else if (adapter.Next(state, own) is var next && !ReferenceEquals(next, state)) state = next;
                else throw new Refused("`Next` returned the same state");
            }
            catch (Refused refusal)
            {
                // The view is taken afresh, so that misplay sees what a refusal changed.
                return new Table(Look()) { ["refused"] = refusal.Message };
            }
            var (before, reply) = (view, Look());
            if (adapter.Rules.Count > 0) reply["applied"] = Json.List(adapter.Rules.Select(rule => Judge(rule.Key, rule.Value, before, play)).Where(it => !it.IsNull));
            return reply;
        }

        // The very value that was listed, or else one that is built like it.
        TPlay Find(Json play)
        {
            var alike = listed.FindAll(it => it.Written == play);
            if (alike.Skip(1).Any(it => !new Comparison().AreSame(it.Own, alike[0].Own))) throw new Unusable($"two listed plays differ, and both are {play} as JSON");
            if (alike.Count > 0) return alike[0].Own;
            foreach (var type in playTypes.Append(typeof(TPlay)).Where(type => type != typeof(object) || play.Value is string))
            {
                try
                {
                    if (ValueReader.Lenient.Read(play, type) is TPlay built && ValueWriter.WritePlay(built) == play) return built;
                }
                catch (InvalidCastException) { }
            }
            throw new Refused($"it is not listed, and no {typeof(TPlay).Name} can be built from it");
        }

        Table Look()
        {
            var writer = new ValueWriter("View");
            var reply = new Table { ["view"] = view = writer.Write(adapter.View!(state)) };
            if (writer.Sets.Count > 0) reply["sets"] = Json.List(writer.Sets);
            listed.Clear();
            if (adapter.Plays != null) reply["plays"] = List(adapter.Plays(state));
            if (adapter.Over != null || adapter.Plays != null) reply["over"] = adapter.Over?.Invoke(state) ?? listed.Count == 0;
            if (adapter.Illegal != null) reply["illegal"] = List(adapter.Illegal(state));
            if (adapter.Broken != null && ValueWriter.Write("Broken", adapter.Broken(state)) is { Count: > 0 } broken) reply["broken"] = broken;
            if (adapter.Position != null && givesPosition) reply["position"] = ValueWriter.Write("Position", adapter.Position(state));
            return reply;
        }

        Json List(IEnumerable<TPlay> plays)
        {
            var written = new List<Json>();
            // A set may have another order in each process.
            if (TypeShape.Of(plays.GetType()).IsSet) plays = plays.OrderBy(play => play is null ? "" : ValueWriter.WritePlay(play).ToString(), StringComparer.Ordinal);
            foreach (var play in plays)
            {
                if (play is null) throw new Unusable("a listed play is null");
                written.Add(ValueWriter.WritePlay(play));
                listed.Add((play, written[^1]));
                playTypes.Add(play.GetType());
            }
            return new Json(written);
        }

        // It has only a name if the rule plainly holds, and is null if the rule does not apply.
        Json Judge(string name, Func<Json, Json, Json, object?> rule, Json before, Json play)
        {
            var ruling = new Table { ["name"] = name };
            try
            {
                var returned = ValueWriter.Write(name, rule(before, play, view));
                if (returned == false) ruling["failed"] = "it returned false";
                else if (!returned.IsNull && returned != true && !HasFields(view, returned)) ruling["expects"] = returned;
            }
            catch (Unmodelled) { return Json.Null; }
            catch (Exception error) when (Regex.IsMatch(error.GetType().FullName!, "Assert|^Xunit|^Shouldly")) { ruling["failed"] = error.Message; }
            catch (Exception error) { ruling["error"] = TraceOf(error); }
            return new Json(ruling);
        }

        static bool HasFields(Json view, Json fields) => view.Value is Table has && fields.Value is Table { Count: > 0 } table
            ? table.All(field => has.ContainsKey(field.Key) && HasFields(has[field.Key], field.Value)) : view == fields;

        void PlayCase(Json request, TextWriter replies)
        {
            var (steps, policy) = (new Queue<Json>(request.Get("steps")), request.Get("policy"));
            var (chooser, pace) = (new PlayChooser(policy, policy, new()), new SendingPace(request.Get("interval").Or(0)));
            var (left, room, expectsRefusal) = (policy.Get("most").Or(0), request.Get("room").Or(double.MaxValue), false);
            for (Func<Table>? next = () => Start(request.Get("setup"), !request.Get("without").Contains("position")); next != null;)
            {
                var reply = Guarded(next);
                next = null;
                var goesOn = reply.Has("view") && !reply.Has("broken") && reply.Has("refused") == expectsRefusal && room > 0;
                if (goesOn && steps.TryDequeue(out var step))
                {
                    (next, expectsRefusal) = (() => Reply(step), step.Get("illegal") == true);
                }
                else if (goesOn && left-- > 0 && reply.Get("plays").Count > 0 && reply.Get("over") != true)
                {
                    var at = chooser.Choose(reply.Get("plays"));
                    ((Table)reply.Value!)["next"] = at;
                    (next, expectsRefusal) = (() => Play(reply.Get("plays")[at]), false);
                }
                var line = reply.ToString();
                room -= line.Length;
                replies.WriteLine(line);
                if (pace.IsDue()) replies.Flush();
            }
            replies.WriteLine("{\"end\":true}");
        }

        Table Summarize(Json request, TextWriter replies)
        {
            var (summaries, weights) = (new List<Json>(), new Dictionary<Json, double>());
            var (room, pace) = (request.Get("room").Or(double.MaxValue), new SendingPace(request.Get("interval").Or(double.MaxValue)));
            foreach (var game in request.Get("games"))
            {
                var (summary, chosen) = (new Table(), new List<Json>());
                var setup = game.Has("setup") ? game.Get("setup") : summary["setup"] = Generate(game.Get("seed"));
                var end = Guarded(() => RollOut(setup, game, request.Get("compare"), new PlayChooser(request.Get("policy"), game, weights), chosen, () =>
                {
                    // The time limit is for one play, so a long batch shows that it is getting on.
                    if (!pace.IsDue()) return;
                    replies.WriteLine("{}");
                    replies.Flush();
                }));
                foreach (var key in end.Keys) summary[key is "crash" or "unusable" ? "stopped" : key] = end[key];
                summary["plays"] = new Json(chosen);
                summaries.Add(new Json(summary));
                if ((room -= game.Get("plays").Count + chosen.Count) <= 0 || !end.Has("over")) break;
            }
            isPlaying = false;
            return new Table { ["games"] = new Json(summaries) };
        }

        Table RollOut(Json setup, Json game, Json compare, PlayChooser chooser, List<Json> chosen, Action afterPlay)
        {
            static Table Stopped(Json why) => new() { ["stopped"] = why.Text };
            var (given, most, passed) = (game.Get("plays"), game.Get("most").Or(0), game.Get("passed").Or(0));
            var (reply, reached) = (new Json(Start(setup, givesPosition: false)), new Dictionary<string, List<int>>());
            for (int made = 0, digest = 0; ; made++, afterPlay())
            {
                if (reply.Has("refused") || reply.Has("broken")) return Stopped(reply[reply.Has("broken") ? "broken" : "refused"]);
                foreach (var ruling in reply.Get("applied"))
                {
                    if (ruling.Has("expects")) return new Table { ["differ"] = true };
                    if (ruling.Count > 1) return Stopped(ruling);
                    if (made > passed && !reached.TryAdd(ruling["name"].Text, new() { made - 1 })) reached[ruling["name"].Text].Add(made - 1);
                }
                var (plays, isOver) = (reply.Get("plays"), reply.Get("over") == true);
                var ofPlays = compare == "plays" ? plays.Aggregate(isOver ? 1 : 0, (sum, play) => unchecked(sum + play.GetHashCode())) : 0;
                if (compare != "nothing") digest = Json.Mix(digest, Json.Mix(view.GetHashCode(), ofPlays));

                if (made < given.Count) reply = new Json(Play(given[made]));
                else if (isOver && plays.Count > 0) return Stopped("the game is over, and a play is still listed");
                else if (isOver || chosen.Count >= most) return new Table { ["over"] = isOver, ["digest"] = digest, ["reached"] = Json.Of(reached) };
                else if (plays.Count == 0) return Stopped("stuck");
                else
                {
                    chosen.Add(plays[chooser.Choose(plays)]);
                    reply = new Json(Play(chosen[^1]));
                }
            }
        }
    }

    // Compares by `Equals`, or else field by field, private ones too, since many a class has no `Equals` of its own.
    sealed class Comparison
    {
        const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.DeclaredOnly;
        // Taken for the same until they are found to differ, so that a cycle ends.
        readonly List<(object One, object Two)> pairs = new();

        public bool AreSame(object? one, object? two)
        {
            if (Equals(one, two) || pairs.Exists(it => it.One == one && it.Two == two)) return true;
            if (one is null or string or Pointer or MemberInfo || two is null || one.GetType().IsPrimitive) return false;
            var count = pairs.Count;
            pairs.Add((one, two));
            if (HaveSameParts(one, two)) return true;
            pairs.RemoveRange(count, pairs.Count - count);
            return false;
        }

        bool HaveSameParts(object one, object two)
        {
            if (ItemsOf(one) is List<object?> these && ItemsOf(two) is List<object?> those)
            {
                var isUnordered = TypeShape.Of(one.GetType()) is { IsSet: true } or { Pair: not null };
                return these.Count == those.Count && (isUnordered ? these.All(it => those.Any(other => AreSame(it, other))) : these.Zip(those, AreSame).All(it => it));
            }
            if (one.GetType() != two.GetType()) return false;
            for (var type = one.GetType(); type != null; type = type.BaseType)
                if (!type.GetFields(Declared).All(field => AreSame(field.GetValue(one), field.GetValue(two)))) return false;
            return true;
        }

        static List<object?>? ItemsOf(object value) => value is IEnumerable items && TypeShape.IsBuiltIn(value.GetType()) ? items.Cast<object?>().ToList() : null;
    }

    // Is due once in so many seconds.
    sealed class SendingPace
    {
        readonly Stopwatch clock = Stopwatch.StartNew();
        readonly double interval;

        public SendingPace(double interval) => this.interval = interval;

        public bool IsDue()
        {
            if (clock.Elapsed.TotalSeconds < interval) return false;
            clock.Restart();
            return true;
        }
    }

    // Chooses one game's plays as a policy says.
    sealed class PlayChooser
    {
        const double Lapse = 0.03;
        const int LookAhead = 4;
        static readonly Regex Word = new(@"[\p{L}_]{1,3}[0-9]+|[\p{L}_]+(?:['-][\p{L}_]+)*|[0-9]+\p{L}*");
        readonly Json verbs, ends;
        readonly int seed, cycle;
        readonly List<Json> prefer, made = new();
        readonly Dictionary<Json, double> weights;
        int rolls;

        // The games of one request share the weights.
        public PlayChooser(Json policy, Json game, Dictionary<Json, double> weights)
        {
            (verbs, ends, cycle, this.weights) = (policy.Get("verbs"), policy.Get("ends"), (int)policy.Get("cycle").Or(0), weights);
            (seed, prefer) = (unchecked((int)(long)game.Get("seed").Or(0)), game.Get("prefer").ToList());
        }

        public int Choose(Json listed)
        {
            var plays = (List<Json>)listed.Value!;
            var at = Preferred(plays);
            if (at < 0 && plays.Count == 1) at = 0;
            if (at < 0 && verbs.Count == 0) at = (int)(Roll() * plays.Count);
            if (at < 0 && cycle > 0) at = Again(plays);
            if (at < 0) at = ByWeight(plays);
            made.Add(plays[at]);
            return at;
        }

        int Preferred(List<Json> plays)
        {
            for (var ahead = 0; ahead < Math.Min(LookAhead, prefer.Count); ahead++)
            {
                var at = plays.IndexOf(prefer[ahead]);
                if (at < 0) continue;
                prefer.RemoveRange(0, ahead + 1);
                return at;
            }
            return -1;
        }

        int Again(List<Json> plays)
        {
            if (Roll() < Lapse) return -1;
            var at = made.Count >= cycle ? plays.IndexOf(made[^cycle]) : -1;
            if (at >= 0 || cycle < 2 || made.Count < cycle / 2) return at;
            var words = WordsOf(made[^(cycle / 2)]);
            return words.Count < 2 ? -1 : plays.FindIndex(play => WordsOf(play).ToHashSet().SetEquals(words));
        }

        int ByWeight(List<Json> plays)
        {
            var each = plays.ConvertAll(play => weights.TryGetValue(play, out var weight) ? weight : weights[play] = Weigh(WordsOf(play)));
            var lot = each.Sum() * Roll();
            var at = Math.Max(0, each.FindIndex(weight => (lot -= weight) < 0));
            if (ends.IsNull || (lot = Roll()) >= (double)ends[0] + (double)ends[1]) return at;
            return lot < (double)ends[0] ? each.IndexOf(each[at]) : each.LastIndexOf(each[at]);
        }

        double Weigh(List<string> words)
        {
            var verb = verbs.Get(words.Find(verbs.Has) ?? "play");
            return words.Where(verb.Get("names").Has).Max(word => (double?)verb.Get("names")[word].Or(0)) ?? verb.Get("weight").Or(1);
        }

        static List<string> WordsOf(Json play) => Word.Matches(play.Text).Select(word => word.Value).ToList();

        double Roll() => unchecked((uint)Json.Mix(Json.Mix(seed, rolls++), 0)) / 4294967296.0;
    }

    /// <summary>
    /// A JSON value, which never changes. Rules get these, and it may also be an adapter's type of setup or play.
    /// Cast it to a number, a <c>bool</c> or a <c>string</c>. It compares by content, also with an <c>int</c>, a <c>bool</c>, a <c>char</c> or text.
    /// </summary>
    public sealed class Json : IReadOnlyCollection<Json>, IEquatable<Json>
    {
        internal static readonly Json Null = new(null);
        static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;
        // Null, a bool, a long, a BigInteger that no long holds, a double, a string, a List<Json> or a Table.
        internal readonly object? Value;

        internal Json(object? value) => Value = value;

        /// <summary>Any value that could be a view, as JSON.</summary>
        public static Json Of(object? value) => ValueWriter.Write("Json.Of", value);
        /// <summary>A table's value. A missing key throws, or a misspelt one would make a rule hold. Ask with <see cref="Has"/>.</summary>
        public Json this[string key] => Has(key) ? Get(key) : throw new KeyNotFoundException(Lacks(key));
        /// <summary>A list's item.</summary>
        public Json this[int index] => (Value as List<Json> ?? throw new InvalidCastException($"{this} is no list"))[index];
        /// <summary>The number of a list's items, or of a table's keys.</summary>
        public int Count => (Value as ICollection)?.Count ?? 0;
        /// <summary>A table's keys.</summary>
        public IEnumerable<string> Keys => (Value as Table)?.Keys ?? Enumerable.Empty<string>();
        /// <summary>Whether it is null.</summary>
        public bool IsNull => Value == null;
        /// <summary>A string as it is, and any other value as JSON.</summary>
        public string Text => Value as string ?? ToString();
        /// <summary>Whether it is a table with this key.</summary>
        public bool Has(string key) => Value is Table table && table.ContainsKey(key);
        /// <summary>Builds a value of your own type, or throws <see cref="InvalidCastException"/>, as it does if a member has no key.</summary>
        public T As<T>() => (T)ValueReader.Strict.Read(this, typeof(T))!;
        /// <summary>A list's items, or a table's values.</summary>
        public IEnumerator<Json> GetEnumerator() => (Value as IEnumerable<Json> ?? (Value as Table)?.Values ?? Enumerable.Empty<Json>()).GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal static Json List(IEnumerable<Json> items) => new(items.ToList());
        internal Json Get(string key) => Value is Table table && table.TryGetValue(key, out var part) ? part : Null;
        internal string Lacks(string key) => $"there is no key `{key}` " + (Keys.Any() ? $"among `{string.Join("`, `", Keys)}`" : $"in {this}");
        internal double Or(double otherwise) => IsNull ? otherwise : (double)this;

#pragma warning disable CS1591 // The class's own comment tells of these.
        public static implicit operator Json(int number) => new((long)number);
        public static implicit operator Json(char letter) => new(letter.ToString());
        public static implicit operator Json(bool flag) => new(flag);
        public static implicit operator Json(string? text) => new(text);
        public static explicit operator int(Json json) => json.As<int>();
        public static explicit operator bool(Json json) => json.As<bool>();
        public static explicit operator long(Json json) => json.As<long>();
        public static explicit operator double(Json json) => json.As<double>();
        public static explicit operator string(Json json) => json.As<string>();
        public static bool operator ==(Json? one, Json? other) => (one ?? Null).Equals(other);
        public static bool operator !=(Json? one, Json? other) => !(one == other);
        public override bool Equals(object? obj) => obj is Json other && Equals(other);

        public bool Equals(Json? other) => (Value, other?.Value) switch
        {
            (List<Json> one, List<Json> two) => one.SequenceEqual(two),
            (Table one, Table two) => one.Count == two.Count && one.All(it => two.TryGetValue(it.Key, out var part) && it.Value == part),
            (long whole, double real) => real == whole && (long)real == whole,
            (double, long) => other!.Equals(this),
            var (one, two) => Equals(one, two),
        };

        // The same in every process, and whatever the order of keys, so that it serves as a digest.
        public override int GetHashCode() => unchecked(Value switch
        {
            null => Mix(-1, 2),
            bool flag => Mix(-1, flag ? 1 : 0),
            long whole => HashOf(whole),
            double real => HashOf(real == (long)real ? (long)real : BitConverter.DoubleToInt64Bits(real)),
            List<Json> items => items.Aggregate(3, (digest, item) => Mix(digest, item.GetHashCode())),
            Table table => Mix(4, table.Aggregate(0, (sum, it) => sum + Mix(HashOf(it.Key), it.Value.GetHashCode()))),
            _ => HashOf(Text),
        });

        public override string ToString() => Append(new StringBuilder()).ToString();
#pragma warning restore CS1591

        static int HashOf(long whole) => unchecked(Mix(whole == (int)whole ? 2 : Mix(5, (int)(whole >> 32)), (int)whole));

        static int HashOf(string text)
        {
            var digest = 1;
            foreach (var letter in text) digest = unchecked((digest ^ letter) * 0x01000193);
            return Mix(digest, text.Length);
        }

        internal static int Mix(int digest, int next)
        {
            var spread = unchecked(((uint)digest * 0x9e3779b1 + (uint)next) * 0x85ebca6b);
            return unchecked((int)(((spread ^ (spread >> 15)) * 0xc2b2ae35) ^ (spread >> 13)));
        }

        StringBuilder Append(StringBuilder text)
        {
            var comma = "";
            switch (Value)
            {
                case null: return text.Append("null");
                case bool flag: return text.Append(flag ? "true" : "false");
                case string words: return Quote(text, words);
                case double real:
                    // Mono's shortest form may lose a bit.
                    var digits = real.ToString("R", Invariant);
                    if (double.Parse(digits, Invariant) != real) digits = real.ToString("G17", Invariant);
                    return text.Append(digits).Append(digits.Contains('.') || digits.Contains('E') ? "" : ".0");
                case List<Json> items:
                    text.Append('[');
                    foreach (var item in items) (_, comma) = (item.Append(text.Append(comma)), ",");
                    return text.Append(']');
                case Table table:
                    text.Append('{');
                    foreach (var (key, part) in table) (_, comma) = (part.Append(Quote(text.Append(comma), key).Append(':')), ",");
                    return text.Append('}');
                default: return text.Append(((IFormattable)Value).ToString(null, Invariant));
            }
        }

        static StringBuilder Quote(StringBuilder text, string words)
        {
            text.Append('"');
            foreach (var letter in words)
            {
                if (letter >= ' ' && letter != '"' && letter != '\\') text.Append(letter);
                else if ("\"\\\b\f\n\r\t".IndexOf(letter) is var at and >= 0) text.Append('\\').Append("\"\\bfnrt"[at]);
                else text.Append("\\u").Append(((int)letter).ToString("x4", Invariant));
            }
            return text.Append('"');
        }

        internal static Json Parse(string text)
        {
            var at = 0;
            var all = Value();
            return text[at..].Trim() == "" ? all : throw Bad();

            FormatException Bad() => new($"it goes wrong at character {at}");

            bool Skip(char mark)
            {
                while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
                return at < text.Length && text[at] == mark && ++at > 0;
            }

            bool HasMore(char end, int count) => !Skip(end) && (count == 0 || Skip(',') ? true : throw Bad());

            Json Value()
            {
                if (Skip('['))
                {
                    var items = new List<Json>();
                    while (HasMore(']', items.Count)) items.Add(Value());
                    return new Json(items);
                }
                if (Skip('{'))
                {
                    var table = new Table();
                    while (HasMore('}', table.Count)) table[Value().Text] = Skip(':') ? Value() : throw Bad();
                    return new Json(table);
                }
                var isQuoted = Skip('"');
                var start = at;
                while (at < text.Length && (isQuoted ? text[at] != '"' : !",]} \t\r".Contains(text[at]))) at += text[at] == '\\' ? 2 : 1;
                var word = at <= text.Length ? text[start..at] : throw Bad();
                // Each escape of JSON means the same in a pattern.
                if (isQuoted) return Skip('"') ? Regex.Unescape(word) : throw Bad();
                return word is "null" or "true" or "false" ? new Json(word == "null" ? null : word == "true")
                    : long.TryParse(word, NumberStyles.Integer, Invariant, out var whole) ? new Json(whole)
                    : BigInteger.TryParse(word, NumberStyles.Integer, Invariant, out var big) ? new Json(big)
                    : double.TryParse(word, NumberStyles.Float, Invariant, out var real) ? new Json(real) : throw Bad();
            }
        }
    }

    // Turns a game's own values into JSON.
    sealed class ValueWriter
    {
        const int Deepest = 100;
        // The path of each set that was met, with null for any index.
        public readonly HashSet<Json> Sets = new();
        readonly string source;
        readonly List<(object Owner, object Key)> path = new();

        public ValueWriter(string source) => this.source = source;

        public static Json Write(string source, object? value) => new ValueWriter(source).Write(value);

        // Often each kind of play is a class, and only its name tells two apart.
        public static Json WritePlay(object play) => play is string text ? text : new ValueWriter("Plays").Write(play, namesType: true);

        public Json Write(object? value, bool namesType = false) => value switch
        {
            null => Json.Null,
            Json json => json,
            bool or long => new Json(value),
            int or uint or short or ushort or byte or sbyte => new Json(((IConvertible)value).ToInt64(null)),
            string text => IsWellFormed(text) ? new Json(text) : throw Bad("a lone surrogate"),
            char or Enum or Guid or TimeSpan => Write(value.ToString()),
            DateTime or DateTimeOffset => new Json(((IFormattable)value).ToString("O", null)),
            ulong whole => Write(new BigInteger(whole)),
            BigInteger big => big >= long.MinValue && big <= long.MaxValue ? new Json((long)big) : new Json(big),
            float real => Write((double)real),
            double real => double.IsFinite(real) ? new Json(real) : throw Bad(real.ToString(CultureInfo.InvariantCulture)),
            decimal exact when exact % 1 == 0 => Write(new BigInteger(exact)),
            decimal exact => (decimal)(double)exact == exact ? new Json((double)exact) : throw Bad("a decimal of over 15 digits"),
            _ => WriteParts(value, TypeShape.Of(value.GetType()), namesType),
        };

        Json WriteParts(object value, TypeShape shape, bool namesType)
        {
            foreach (var step in path) if (ReferenceEquals(step.Owner, value)) throw Bad("a cycle");
            if (path.Count > Deepest) throw Bad("a value with no end");
            if (value is Array { Rank: > 1 } grid) return Rows(grid, Array.Empty<int>());
            if (value is ITuple tuple) return Items(value, Enumerable.Range(0, tuple.Length).Select(at => tuple[at]));
            if (shape.IsSet)
            {
                Sets.Add(Json.List(path.Select(step => new Json(step.Key as string))));
                return Json.List(Items(value, (IEnumerable)value).OrderBy(item => item.ToString(), StringComparer.Ordinal));
            }
            var table = new Table();
            if (shape.Pair is (var keyOf, var valueOf))
            {
                foreach (var pair in (IEnumerable)value)
                {
                    var written = Write(keyOf.GetValue(pair));
                    var key = written.Value is List<Json> ? string.Join(",", written.Select(part => part.Text)) : written.Text;
                    if (!table.TryAdd(key, Part(value, key, valueOf.GetValue(pair)))) throw Bad($"two keys that are both `{key}`");
                }
                return new Json(table);
            }
            if (value is IEnumerable items) return Items(value, items);
            if (shape.IsOpaque) throw Bad($"a {value.GetType().Name}");
            if (shape.IsVariant || (namesType && !shape.IsAnonymous)) table["type"] = value.GetType().Name;
            foreach (var (name, get) in shape.Members) table[name] = Part(value, name, get(value));
            return new Json(table);
        }

        Json Items(object owner, IEnumerable items)
        {
            var list = new List<Json>();
            foreach (var item in items) list.Add(Part(owner, list.Count, item));
            return new Json(list);
        }

        Json Rows(Array grid, int[] place) => Json.List(Enumerable.Range(0, grid.GetLength(place.Length)).Select(at =>
        {
            var inner = place.Append(at + grid.GetLowerBound(place.Length)).ToArray();
            path.Add((grid, at));
            var row = inner.Length < grid.Rank ? Rows(grid, inner) : Write(grid.GetValue(inner));
            path.RemoveAt(path.Count - 1);
            return row;
        }));

        Json Part(object owner, object key, object? part)
        {
            path.Add((owner, key));
            var written = Write(part);
            path.RemoveAt(path.Count - 1);
            return written;
        }

        static bool IsWellFormed(string text)
        {
            for (var at = 0; at < text.Length; at++)
                if (char.IsSurrogate(text[at]) && !char.IsSurrogatePair(text, at++)) return false;
            return true;
        }

        Unusable Bad(string what)
        {
            var place = path.Count == 0 ? "" : $" at `{string.Join(".", path.Select(step => step.Key))}`";
            return new Unusable($"`{source}` returned {what}{place}, which cannot be written as JSON");
        }
    }

    // What reflection says of a type. Asking is slow, so it is done once.
    sealed class TypeShape
    {
        const BindingFlags Public = BindingFlags.Public | BindingFlags.Instance;
        static readonly Type[] Opaque = { typeof(Delegate), typeof(MemberInfo), typeof(IAsyncResult), typeof(Stream), typeof(StringBuilder) };
        static readonly ConcurrentDictionary<Type, TypeShape> Known = new();
        public readonly List<(string Name, Func<object, object?> Get)> Members = new();
        // The members that are not computed.
        public readonly List<string> Stored;
        public readonly (PropertyInfo Key, PropertyInfo Value)? Pair;
        public readonly bool IsSet, IsOpaque, IsVariant, IsAnonymous;

        public static TypeShape Of(Type type) => Known.GetOrAdd(type, it => new TypeShape(it));

        TypeShape(Type type)
        {
            if (PairOf(type) is Type pair) Pair = (pair.GetProperty("Key")!, pair.GetProperty("Value")!);
            IsSet = type.GetInterfaces().Any(it => it.Name is "ISet`1" or "IReadOnlySet`1");
            // Every record has an interface of .NET's, so those do not count.
            IsVariant = (type.IsClass && type.BaseType != typeof(object)) || !type.GetInterfaces().All(IsBuiltIn);
            IsAnonymous = type.IsDefined(typeof(CompilerGeneratedAttribute));
            foreach (var field in type.GetFields(Public).OrderBy(it => it.MetadataToken)) Members.Add((field.Name, field.GetValue));
            // A struct's property of its own type, such as a vector's `normalized`, would have no end.
            foreach (var property in type.GetProperties(Public).OrderBy(it => it.MetadataToken))
                if (property.GetGetMethod() is MethodInfo get && get.GetParameters().Length == 0 && !get.ReturnType.IsByRefLike && !(type.IsValueType && get.ReturnType == type))
                    Members.Add((property.Name, owner => get.Invoke(owner, BindingFlags.DoNotWrapExceptions, null, null, null)));
            Stored = type.GetMembers(Public).Where(it => it is FieldInfo || (it as PropertyInfo)?.GetGetMethod()?.IsDefined(typeof(CompilerGeneratedAttribute)) == true)
                .Select(it => it.Name).ToList();
            IsOpaque = (Members.Count == 0 && type.GetFields(BindingFlags.NonPublic | BindingFlags.Instance).Length > 0)
                || type.Name is "Memory`1" or "ReadOnlyMemory`1" || Opaque.Any(it => it.IsAssignableFrom(type));
        }

        public static bool IsBuiltIn(Type type) => type.IsArray || type.Namespace?.Split('.')[0] == "System";

        public static Type? ItemOf(Type type) => type.GetInterfaces().Append(type).FirstOrDefault(it => it.Name == "IEnumerable`1")?.GenericTypeArguments[0];

        public static Type? PairOf(Type type) => type.GetInterfaces().Append(type).Any(it => it.Name is "IDictionary`2" or "IReadOnlyDictionary`2") ? ItemOf(type) : null;
    }

    // Builds a game's own values from JSON.
    sealed class ValueReader
    {
        const BindingFlags Members = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;
        // Shrinking drops keys of a setup, but a key that a rule misses is misspelt.
        public static readonly ValueReader Lenient = new(), Strict = new() { needsEachKey = true };
        bool needsEachKey;

        public object? Read(Json json, Type type)
        {
            if (type == typeof(Json)) return json;
            if (type == typeof(object)) return json.Value is ICollection ? json : json.Value;
            if (json.IsNull && (!type.IsValueType || Nullable.GetUnderlyingType(type) != null)) return null;
            type = Nullable.GetUnderlyingType(type) ?? type;
            // Shrinking makes values that a constructor may well reject.
            try { return Build(json, type) ?? throw new InvalidCastException($"no {type.Name} can be built from {json}"); }
            catch (Exception error) when (error is not InvalidCastException)
            {
                throw new InvalidCastException($"no {type.Name} can be built from {json}: {error.GetBaseException().Message}");
            }
        }

        object? Build(Json json, Type type) => json.Value switch
        {
            null => null,
            var same when same.GetType() == type && same is not ICollection => same,
            string text when type.IsEnum => Enum.Parse(type, text),
            string text when type == typeof(char) => char.Parse(text),
            string text when type == typeof(Guid) => Guid.Parse(text),
            string text when type == typeof(TimeSpan) => TimeSpan.Parse(text, CultureInfo.InvariantCulture),
            string text when type == typeof(DateTime) => DateTime.Parse(text, CultureInfo.InvariantCulture, DateTimeStyles.RoundtripKind),
            string text when type == typeof(DateTimeOffset) => DateTimeOffset.Parse(text, CultureInfo.InvariantCulture),
            long whole when type == typeof(BigInteger) => new BigInteger(whole),
            long or double or BigInteger when !type.IsEnum && Type.GetTypeCode(type) is >= TypeCode.SByte and <= TypeCode.Decimal =>
                json.Value is double real && real % 1 != 0 && Type.GetTypeCode(type) < TypeCode.Single ? null
                : Convert.ChangeType(json.Value is BigInteger ? json.Text : json.Value, type, CultureInfo.InvariantCulture),
            List<Json> when type.IsArray => Grid(json, type.GetElementType()!, type.GetArrayRank()),
            List<Json> when typeof(ITuple).IsAssignableFrom(type) && json.Count == type.GenericTypeArguments.Length =>
                Activator.CreateInstance(type, json.Zip(type.GenericTypeArguments, Read).ToArray()),
            // A stack lists its top first.
            List<Json> when type != typeof(string) && TypeShape.ItemOf(type) is Type item =>
                Collection(type, Grid(type.Name.EndsWith("Stack`1", StringComparison.Ordinal) ? Json.List(json.Reverse()) : json, item, 1), typeof(List<>), typeof(HashSet<>)),
            Table table when TypeShape.PairOf(type) is Type pair => Map(table, type, pair.GenericTypeArguments),
            Table table when !type.IsPrimitive && !type.IsEnum && TypeShape.ItemOf(type) == null => Instance(table, Named(json.Get("type"), type)),
            _ => null,
        };

        Array Grid(Json json, Type item, int rank)
        {
            var (lengths, cells) = (new int[rank], new List<Json> { json });
            for (var depth = 0; depth < rank; depth++)
            {
                var length = lengths[depth] = cells.Count > 0 ? cells[0].Count : 0;
                if (cells.Any(row => row.Value is not List<Json> || row.Count != length)) throw new FormatException("its rows differ in length");
                cells = cells.SelectMany(row => row).ToList();
            }
            var (grid, place) = (Array.CreateInstance(item, lengths), new int[rank]);
            foreach (var cell in cells)
            {
                grid.SetValue(Read(cell, item), place);
                for (var depth = rank - 1; depth >= 0 && ++place[depth] == lengths[depth]; depth--) place[depth] = 0;
            }
            return grid;
        }

        // An interface gets the first of the usual classes that has it, and an immutable collection has a factory of its own name.
        static object? Collection(Type type, object items, params Type[] usual)
        {
            var arguments = type.GenericTypeArguments;
            if (type.IsInterface) type = usual.Select(it => it.MakeGenericType(arguments)).First(type.IsAssignableFrom);
            var factory = type.Assembly.GetType($"{type.Namespace}.{type.Name.Split('`')[0]}")?.GetMethods().FirstOrDefault(it => it.Name == "CreateRange" && it.GetParameters().Length == 1);
            return factory?.MakeGenericMethod(arguments).Invoke(null, new[] { items }) ?? Activator.CreateInstance(type, items);
        }

        object? Map(Table table, Type type, Type[] pair)
        {
            var map = (IDictionary)Activator.CreateInstance(typeof(Dictionary<,>).MakeGenericType(pair))!;
            foreach (var (key, value) in table) map[Read(KeyOf(key, pair[0]), pair[0])!] = Read(value, pair[1]);
            return Collection(type, map, typeof(Dictionary<,>));
        }

        static Json KeyOf(string text, Type type) =>
            typeof(ITuple).IsAssignableFrom(type) ? Json.List(text.Split(',').Zip(type.GenericTypeArguments, KeyOf))
            : type.IsEnum || type == typeof(string) || type == typeof(char) || type == typeof(Guid) ? text : Json.Parse(text);

        static Type Named(Json name, Type type) => name.IsNull || type.IsSealed || name == type.Name ? type
            : type.Assembly.GetTypes().FirstOrDefault(it => name == it.Name && type.IsAssignableFrom(it)) ?? type;

        // By the constructor that takes the most keys, and then by setting the rest. A member with no key keeps its default.
        object? Instance(Table table, Type type)
        {
            var left = new Table(StringComparer.OrdinalIgnoreCase);
            var shape = TypeShape.Of(type);
            // The name of the class is not meant for a member `Type`.
            foreach (var (key, value) in table) if (key != "type" || value != type.Name || shape.Stored.Contains(key)) left[key] = value;
            if (needsEachKey && shape.Stored.Find(name => !left.ContainsKey(name)) is string missing) throw new KeyNotFoundException(new Json(table).Lacks(missing));
            var constructor = type.GetConstructors().OrderByDescending(it => it.GetParameters().Count(parameter => left.ContainsKey(parameter.Name!)))
                .ThenBy(it => it.GetParameters().Length).FirstOrDefault();
            var built = constructor == null ? Activator.CreateInstance(type, nonPublic: true) : constructor.Invoke(Array.ConvertAll(constructor.GetParameters(),
                it => left.Remove(it.Name!, out var value) ? Read(value, it.ParameterType) : it.HasDefaultValue ? it.DefaultValue : null));
            foreach (var field in type.GetFields(Members))
                if (field.IsPublic && left.Remove(field.Name, out var value)) field.SetValue(built, Read(value, field.FieldType));
            foreach (var property in type.GetProperties(Members))
            {
                if (property.GetGetMethod() == null || !left.Remove(property.Name, out var value)) continue;
                var owner = property.DeclaringType!;
                if (owner.GetProperty(property.Name)!.SetMethod is MethodInfo set) set.Invoke(built, new[] { Read(value, property.PropertyType) });
                else owner.GetField($"<{property.Name}>k__BackingField", Members)?.SetValue(built, Read(value, property.PropertyType));
            }
            return built;
        }
    }
}
