// Serves a game to `misplay check`. Name your own engine in MisplayAdapter.csproj, and use it instead of the sample.
using Misplay;

// The types are those of a state, a setup and a play. A play may be text, a number, an enum, a tuple or a record.
new Adapter<Nim, Setup, string>
{
    Game = "my-game",
    Generate = seed => new Setup(seed),
    Start = setup => new Nim { Stones = setup.Stones ?? new Random((int)setup.Seed).Next(5, 21), Turn = setup.Turn },
    Plays = game => game.Moves(),
    AllPlays = true,
    // For an engine that returns a new state, set `Next` instead of `Play`.
    Play = (game, move) =>
    {
        // misplay also sends illegal moves, which the engine must refuse. Do not filter them with
        // `game.Moves()`. If your engine does not validate moves, set `RefusesIllegal = false`.
        try
        {
            game.Make(move);
        }
        catch (IllegalMoveException error)
        {
            throw new Refused(error.Message);
        }
    },
    // The view may be any object. Its public fields and properties are read.
    View = game => new { stones = game.Stones, turn = game.Turn },
    Over = game => game.Stones == 0,
    // The names of the invariants that do not hold.
    Broken = game => game.Stones < 0 ? ["no pile is negative"] : [],
    // A setup that starts a game from this state. With it, failures shrink to fewer plays.
    Position = game => new Setup(Stones: game.Stones, Turn: game.Turn),
    // Checks that a game which starts from a position plays like the one that gave it.
    WholePosition = true,
    // Each rule finds wrong results. It returns whether it holds, or the fields that the view must have.
    // Rules = { ["the turn passes"] = (before, play, after) => new { turn = 1 - (int)before["turn"] } },
}.Serve();

/// <summary>A position, or the seed of all the game's randomness. Shrinking drops keys, so each has a default.</summary>
record Setup(uint Seed = 0, int? Stones = null, int Turn = 0);

/// <summary>The sample: two seats take one to three stones in turn.</summary>
class Nim
{
    static readonly string[] Takes = ["take 1", "take 2", "take 3"];

    public int Stones { get; set; }
    public int Turn { get; set; }

    public IEnumerable<string> Moves() => Takes.Take(Stones);

    public void Make(string move)
    {
        var count = Array.IndexOf(Takes, move) + 1;
        if (count == 0 || count > Stones) throw new IllegalMoveException($"cannot {move}");
        Stones -= count;
        Turn = 1 - Turn;
    }
}

class IllegalMoveException(string message) : Exception(message);
