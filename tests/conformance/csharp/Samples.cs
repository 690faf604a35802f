// The adapters that ../test_csharp.py asks about. The argument names one.
using System.Collections.Immutable;
using System.Globalization;
using System.Numerics;
using Misplay;
using static Misplay.Assumptions;

// A culture that writes -1.5 as ~1,5 must not reach the replies.
var odd = (CultureInfo)CultureInfo.InvariantCulture.Clone();
(odd.NumberFormat.NumberDecimalSeparator, odd.NumberFormat.NegativeSign) = (",", "~");
CultureInfo.CurrentCulture = odd;

var loop = new List<object>();
loop.Add(new { back = loop });
var views = new Dictionary<string, Func<object>>
{
    ["own"] = () => new Everything(),
    ["text"] = () => new { text = $"{-1.5}" },
    ["NaN"] = () => new { players = new[] { new { hp = double.NaN } } },
    ["grid"] = () => new { grid = new[,] { { 0, float.PositiveInfinity } } },
    ["cycle"] = () => new { loop },
    ["function"] = () => new { next = (Func<int>)(() => 1) },
    ["private"] = () => new { dice = new Random(1) },
    ["surrogate"] = () => new { name = "\ud800" },
    ["keys"] = () => new { by = new Dictionary<object, int> { [1] = 1, ["1"] = 2 } },
    ["getter"] = () => new Fragile(),
};

switch (args[0])
{
    case "views":
        new Adapter<string, string, string> { Game = "views", Start = name => name, Next = (_, name) => name, View = name => views[name]() }.Serve();
        break;
    case "setups":
        new Adapter<Everything, Everything, string> { Game = "setups", Start = setup => setup, Play = (_, _) => { }, View = it => it }.Serve();
        break;
    case "struct":
        new Adapter<Cell, Json, string> { Game = "struct", Start = _ => default, Play = (_, _) => { }, View = it => it }.Serve();
        break;
    case "moves":
        Moves().Serve();
        break;
    case "board":
        new Adapter<Board, Board, Buy>
        {
            Game = "board",
            Generate = _ => new Board([new Rook(1), new Knight(1, Suit.Spades)]),
            Start = board => board,
            Plays = _ => [new("same", 1), new("same", 1), new("other", 1), new("other", 2), new("banned", 1)],
            Illegal = _ => [new("banned", 2)],
            Play = (_, _) => { },
            View = board => board,
            Rules =
            {
                ["sound"] = (before, _, after) => !after.Has("mark") && before.As<Board>().Mark == 'x',
                ["never x"] = (_, _, after) => after["Mark"] != 'x',
                ["misspelt key"] = (before, _, after) => before["mark"] == after["mark"],
                ["misspelt member"] = (before, _, after) => before.As<Misspelt>() == after.As<Misspelt>(),
            },
        }.Serve();
        break;
    case "sets":
        var letters = "abcdefghij".Select(it => $"{it}").ToImmutableHashSet();
        new Adapter<int, Json, string> { Game = "sets", Start = _ => 0, Next = (_, _) => 0, View = it => it, Plays = _ => letters, Illegal = _ => letters, Broken = _ => letters }.Serve();
        break;
    case "host":
        var (thread, frames) = (Environment.CurrentManagedThreadId, 0);
        var adapter = Moves();
        adapter.View = made => new { made, frames, isOnMainThread = Environment.CurrentManagedThreadId == thread };
        using (var server = adapter.Connect())
            for (; server?.Poll(5) == true; frames++) Console.WriteLine($"frame {-1.5}");
        Console.WriteLine("the host quits");
        break;
}

static Adapter<List<Move>, Json, Move> Moves()
{
    Move[] listed = [new Pass(), new Resign(), new Step((0, 1), Suit.Hearts)];
    return new()
    {
        Game = "moves",
        Start = _ => [],
        Plays = _ => listed,
        Play = (made, move) =>
        {
            if (move is Resign) ArgumentOutOfRangeException.ThrowIfZero(made.Count);
            made.Add(move);
        },
        View = made => new { made, wasListed = listed.Any(it => ReferenceEquals(it, made.LastOrDefault())) },
        Rules =
        {
            ["grows"] = (before, _, after) => after["made"].Count == before["made"].Count + 1,
            ["keeps to the board"] = (_, play, _) =>
            {
                Assume(play["type"] == "Step");
                return play.As<Step>().To.X < 8 ? null : throw new AssertionException("it is off the board");
            },
            ["is misspelt"] = (before, play, _) =>
            {
                Assume(play["type"] == "Resign");
                return (int)before["mad"] > 0;
            },
        },
    };
}

enum Suit { Hearts, Spades }
abstract record Move;
record Pass : Move;
record Resign : Move;
record Step((int X, int Y) To, Suit Suit) : Move;

interface IFigure;
record struct Rook(int X) : IFigure;
record Knight(int X, Suit Type) : IFigure;
record Board(List<IFigure> Figures, char Mark = 'x');
record Misspelt(int Marc);

// It has no `Equals`, and JSON shows only its card.
class Buy
{
    public string Card;
    internal object[] Hidden;

    public Buy(string card, int price) => (Card, Hidden) = (card, [this, new Dictionary<string, List<int>> { ["prices"] = [price] }]);
}

struct Cell
{
    public int X;
    public int Y { get; set; }
    public Cell Mirrored => new() { X = Y, Y = X };
}

class Everything
{
    public Suit Suit = Suit.Spades;
    public Cell Cell = new() { X = -1, Y = 2 };
    public (int, string) Pair = (1, "é");
    public char?[,] Board = { { 'x', null }, { null, 'o' } };
    public Dictionary<(int, int), Suit> ByPlace = new() { [(1, -2)] = Suit.Hearts };
    public IReadOnlyDictionary<Suit, HashSet<int>> Hands = new Dictionary<Suit, HashSet<int>> { [Suit.Hearts] = [3, 1, 2] };
    public Stack<int> Deck = new([1, 2, 3]);
    public ImmutableArray<Move> Log = [new Pass(), new Step((1, 2), Suit.Spades)];
    public ImmutableDictionary<int, bool> Flags = ImmutableDictionary<int, bool>.Empty.Add(7, true);
    public (ulong, BigInteger, double, double, float, decimal) Numbers = (ulong.MaxValue, BigInteger.Pow(-10, 31), -1e-300, 2, 0.5f, 1.25m);
    public int Hidden { get; private set; } = 1;
    public List<int> Fixed { get; } = [1];
}

class Fragile
{
    public int Score => throw new InvalidOperationException("no score yet");
}

class AssertionException(string message) : Exception(message);

// A game's own types of these names must not be taken for those that the library uses.
class Type;
class Stream;
