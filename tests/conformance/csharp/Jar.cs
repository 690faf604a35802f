// The game of the conformance suite, as ../README.md states it.
using Misplay;
using static Misplay.Assumptions;

var fault = args.FirstOrDefault() ?? "sound";
// Plays of any JSON type must reach the game, so they are `Json` and not a type of its own.
(Json Play, int Count)[] moves = [("take 1", 1), ("take 2", 2), (Json.Of(new { count = 3, verb = "scoop" }), 3)];

new Adapter<Jar, Setup, Json>
{
    Game = "jar",
    Generate = seed => new Setup(8 + (int)(seed % 13), (int)(seed % 2), "née"),
    Start = setup =>
    {
        Console.WriteLine("a new jar");
        if (setup.left is < 0 or > 30 || setup.turn is not (0 or 1)) throw new Unsupported("no such jar");
        return new Jar { Left = setup.left, Turn = setup.turn, Note = setup.note };
    },
    Plays = jar => moves.Take(fault == "plays" && jar.Left == 4 ? 2 : jar.Left).Select(move => move.Play),
    Illegal = jar => moves.Skip(jar.Left).Select(move => move.Play),
    AllPlays = true,
    Play = (jar, play) =>
    {
        var count = moves.FirstOrDefault(move => move.Play == play).Count;
        if (fault == "accepts" && count == 2 && jar.Left == 1) count = 1;
        var strikes = count == 2 && jar.Left == 5 ? fault : "sound";
        if (count == 0 || count > jar.Left || strikes == "refuses") throw new Refused("not in the jar");
        if (strikes == "crash") Jar.Spill();
        if (strikes == "exit") Environment.Exit(3);
        jar.Left = strikes == "invariant" ? 31 : jar.Left - count;
        if (strikes != "rule") jar.Turn = 1 - jar.Turn;
    },
    Picture = jar => $"({new string('o', jar.Left)})\n糖",
    View = jar => new
    {
        left = jar.Left,
        turn = jar.Turn,
        note = jar.Note,
        empty = jar.Left == 0,
        winner = jar.Left == 0 ? 1 - jar.Turn : (int?)null,
        weight = jar.Left + 0.1,
        serial = 9007199254740993 + jar.Left + (fault == "view" && jar.Left == 4 ? 1 : 0),
        label = "crème 糖 🍬 \"q\" \\ \n\t\u0001",
        shelf = new { rows = new int[][] { [jar.Left, -1], [] }, lid = new { } },
    },
    Over = jar => jar.Left == 0 && fault != "over",
    Broken = jar => jar.Left > 30 ? ["the jar holds at most 30"] : [],
    Position = jar => new Setup(jar.Left, jar.Turn, jar.Note),
    Rules =
    {
        ["a take passes the turn"] = (before, play, after) =>
        {
            Assume(play == "take 1" || play == "take 2");
            return new { turn = 1 - (int)before["turn"] };
        },
    },
}.Serve();

sealed record Setup(int left = 9, int turn = 0, string note = "");

sealed class Jar
{
    public int Left { get; set; }
    public int Turn { get; set; }
    public required string Note { get; init; }

    public static void Spill() => throw new InvalidOperationException("the jar broke");
}
