"""What is particular to C#: the compilers of game engines, a user's own types, and a host's main loop."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from program import PATIENCE, on_a_socket
from toolchains import find

TOP = Path(__file__).parents[2]
LIBRARY = TOP / "harness/cli/libraries/csharp/Misplay.cs"
TEMPLATE = TOP / "harness/cli/src/commands/init/templates/csharp"
USINGS = ["System", "System.Collections.Generic", "System.Linq"]
pytestmark = pytest.mark.xdist_group("csharp")

PASS, RESIGN = {"type": "Pass"}, {"type": "Resign"}
EVERYTHING = {
    "Suit": "Spades",
    "Cell": {"X": -1, "Y": 2},
    "Pair": [1, "é"],
    "Board": [["x", None], [None, "o"]],
    "ByPlace": {"1,-2": "Hearts"},
    "Hands": {"Hearts": [1, 2, 3]},
    "Deck": [3, 2, 1],
    "Log": [PASS, {"type": "Step", "To": [1, 2], "Suit": "Spades"}],
    "Flags": {"7": True},
    "Numbers": [2**64 - 1, -(10**31), -1e-300, 2.0, 0.5, 1.25],
    "Hidden": 1,
    "Fixed": [1],
}


class Sdk:
    """Calls the compiler itself, which takes a fraction of the time of `dotnet build`."""

    def __init__(self, dotnet, out):
        self.dotnet, self.out = dotnet, out
        version, folder = self.run("--list-sdks").splitlines()[-1].split(" ", 1)
        self.compiler = Path(folder.strip("[]"), version, "Roslyn/bincore/csc.dll")
        self.packs, self.major = Path(folder.strip("[]")).parent / "packs", version.split(".")[0]

    def run(self, *words):
        done = subprocess.run([self.dotnet, *words], capture_output=True, encoding="utf-8", timeout=120)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def compile(self, name, pack, *words):
        references = [f"-r:{it}" for it in max(self.packs.glob(pack)).glob("*.dll")]
        strict = ["-nologo", "-warn:9999", "-warnaserror", "-checked", "-debug:portable"]
        return self.run(self.compiler, *strict, f"-out:{self.out / name}.dll", *references, *words)

    def program(self, name, source):
        usings = self.out / "Usings.cs"
        usings.write_text("".join(f"global using {it};\n" for it in USINGS))
        pack = f"Microsoft.NETCore.App.Ref/{self.major}.*/ref/net*"
        self.compile(name, pack, "-nullable:enable", usings, source, LIBRARY)
        framework = {"name": "Microsoft.NETCore.App", "version": f"{self.major}.0.0"}
        options = json.dumps({"runtimeOptions": {"framework": framework}})
        (self.out / f"{name}.runtimeconfig.json").write_text(options)
        return [self.dotnet, f"{self.out / name}.dll"]


@pytest.fixture(scope="module")
def sdk(tmp_path_factory):
    dotnet = find("dotnet", TOP / "target/tools/dotnet/lib/dotnet/dotnet")
    return Sdk(dotnet, tmp_path_factory.mktemp("csharp"))


@pytest.fixture(scope="module")
def samples(sdk):
    return sdk.program("Samples", Path(__file__).parent / "csharp" / "Samples.cs")


def ask(command, *requests):
    with on_a_socket(command) as program:
        return [program.ask(**it) for it in requests]


def start(setup):
    return {"op": "start", "setup": setup}


def play(move):
    return {"op": "play", "play": move}


def step(x, suit="Hearts"):
    return {"type": "Step", "To": [x, 1], "Suit": suit}


@pytest.mark.parametrize("nullable", ["enable", "disable"])
def test_it_compiles_with_no_warning_as_csharp_9_for_net_standard(sdk, nullable):
    pack = "NETStandard.Library.Ref/*/ref/netstandard2.1"
    if not any(sdk.packs.glob(pack)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this SDK comes without .NET Standard 2.1")
    options = ["-target:library", "-langversion:9", f"-nullable:{nullable}", f"-doc:{sdk.out / 'doc.xml'}"]
    assert sdk.compile("Misplay", pack, *options, LIBRARY) == ""


def test_a_project_above_the_adapter_leaves_its_sources_out(sdk, tmp_path):
    shutil.copytree(TEMPLATE, tmp_path / ".misplay-adapter")
    (tmp_path / "Own.cs").touch()
    shutil.copy(TEMPLATE / "MisplayAdapter.csproj", tmp_path / "Own.csproj")
    items = json.loads(sdk.run("msbuild", tmp_path / "Own.csproj", "-getItem:Compile", "-nodeReuse:false"))
    assert [it["Identity"] for it in items["Items"]["Compile"]] == ["Own.cs"]


def test_own_types_are_views_in_any_culture(samples):
    own, text = ask([*samples, "views"], start("own"), start("text"))
    assert json.dumps(own["view"]) == json.dumps(EVERYTHING)
    assert own["sets"] == [["Hands", "Hearts"]]
    assert text["view"] == {"text": "-1.5"}


def test_own_types_are_built_from_setups(samples):
    other = {
        "Suit": "Hearts",
        "Cell": {"X": 5, "Y": -6},
        "Pair": [2, '"\\/\b\x01🍬'],
        "Board": [["a", None, "b"]],
        "ByPlace": {"-3,4": "Spades"},
        "Hands": {"Spades": [4, 5]},
        "Deck": [7, 8],
        "Log": [RESIGN, step(3)],
        "Flags": {"-1": False},
        "Numbers": [2**63, 10**40, 0.1 + 0.2, 1e300, -0.25, 7],
        "Hidden": 2,
        "Fixed": [],
    }
    replies = ask([*samples, "setups"], start(other), start({}), start({"hidden": 3}))
    assert [it["view"] for it in replies] == [other, EVERYTHING, EVERYTHING | {"Hidden": 3}]


def test_a_setup_that_does_not_fit_its_type_is_unsupported(samples):
    misfits = [{"Suit": "Cups"}, {"Pair": [1]}, {"Board": [["x"], []]}, {"Log": [{}]}, []]
    misfits += [{"Hidden": it} for it in (1.5, 2**31, "1", None, {})]
    replies = ask([*samples, "setups"], *map(start, misfits))
    assert [list(it) for it in replies] == [["unsupported"]] * len(misfits)


def test_a_value_that_cannot_be_json_is_named_with_its_path(samples):
    errors = {
        "NaN": "NaN at `players.0.hp`",
        "grid": "Infinity at `grid.0.1`",
        "cycle": "a cycle at `loop.0.back`",
        "function": "a Func`1 at `next`",
        "private": "a Random at `dice`",
        "surrogate": "a lone surrogate at `name`",
        "keys": "two keys that are both `1` at `by`",
    }
    assert ask([*samples, "views"], *map(start, errors)) == [
        {"unusable": f"`View` returned {it}, which cannot be written as JSON"} for it in errors.values()
    ]


def test_a_struct_cannot_be_changed_in_place(samples):
    [reply] = ask([*samples, "struct"], {"op": "hello", "protocol": 1})
    assert "use `Next`" in reply["unusable"]


def test_a_listed_play_comes_back_itself_and_another_is_built_or_refused(samples):
    misfits = [step(0, "Cups"), {"type": "Step"}, PASS | {"more": 1}, "Pass", None]
    first, listed, built, *others = ask(
        [*samples, "moves"], start({}), *map(play, [step(0), step(5), *misfits])
    )
    assert first["plays"] == [PASS, RESIGN, step(0)]
    assert listed["view"] == {"made": [step(0)], "wasListed": True}
    assert built["view"] == {"made": [step(0), step(5)], "wasListed": False}
    assert ["refused" in it for it in others] == [True] * len(misfits)


def test_rules_see_the_past_of_a_list_that_changes_in_place_and_may_assert(samples):
    _, passed, off, resigned = ask([*samples, "moves"], start({}), *map(play, [PASS, step(9), RESIGN]))
    assert passed["applied"] == [{"name": "grows"}]
    assert off["applied"][1] == {"name": "keeps to the board", "failed": "it is off the board"}
    assert "no key `mad` among `made`, `wasListed`" in resigned["applied"][1]["error"]


def test_a_class_behind_an_interface_is_named_and_built_again(samples):
    figures = [{"type": "Rook", "X": 1}, {"Type": "Spades", "X": 1, "type": "Knight"}]
    board = {"Figures": figures, "Mark": "x"}
    generated, started = ask([*samples, "board"], {"op": "generate", "seed": 0}, start(board))
    assert generated["setup"] == started["view"] == board


def test_a_rule_does_not_hold_by_a_char_or_a_misspelt_name(samples):
    _, reply = ask([*samples, "board"], start({}), play({"type": "Buy", "Card": "same"}))
    sound, char, key, member = reply["applied"]
    assert (sound, char) == ({"name": "sound"}, {"name": "never x", "failed": "it returned false"})
    assert "no key `mark` among `Figures`, `Mark`" in key["error"]
    assert "no key `Marc` among `Figures`, `Mark`" in member["error"]


@pytest.mark.parametrize(("card", "key"), [("same", "view"), ("other", "unusable"), ("banned", "unusable")])
def test_plays_with_the_same_json_are_unusable_only_if_they_differ(samples, card, key):
    buy = {"type": "Buy", "Card": card}
    with on_a_socket([*samples, "board"]) as program:
        program.start()
        assert key in program.play(buy)
        assert key in program.case(setup={}, policy={"most": 1, "prefer": [buy]})[1]


def test_a_set_is_listed_in_the_same_order_by_every_process(samples):
    [state] = ask([*samples, "sets"], start({}))
    assert state["plays"] == state["illegal"] == state["broken"] == list("abcdefghij")


def test_a_trace_has_one_headline_and_the_games_own_frames(samples):
    [_, thrown], [got] = (
        ask([*samples, "moves"], start({}), play(RESIGN)),
        ask([*samples, "views"], start("getter")),
    )
    for reply, kind in [(thrown, "ArgumentOutOfRangeException"), (got, "InvalidOperationException")]:
        headline, *rest = reply["crash"].splitlines()
        assert headline.startswith(f"System.{kind}: ")
        assert all(line.startswith(" ") and "Misplay.cs" not in line for line in rest)
        assert "Samples.cs:line" in rest[-1]


def test_a_host_keeps_its_loop_its_thread_its_output_and_its_culture(samples):
    with on_a_socket([*samples, "host"]) as host:
        request = json.dumps(start({"note": "é" * 100_000}), ensure_ascii=False).encode()
        # Frames go on while a request is cut off, here within a character.
        cut = request.index("é".encode()) + 1
        host.stream.write(request[:cut])
        host.stream.flush()
        frames, deadline = host.log().count("\n") + 5, time.monotonic() + PATIENCE
        while host.log().count("frame ~1,5\n") < frames:
            assert time.monotonic() < deadline, host.log()[-2000:]
            time.sleep(0.01)
        host.send(request[cut:])
        view = host.reply()["view"]
        assert view["frames"] >= frames - 1
        assert view["isOnMainThread"]
        host.stream.close()
        assert host.process.wait(PATIENCE) == 0
        assert host.log().endswith("the host quits\n")


def test_a_host_that_misplay_did_not_start_does_not_serve(sdk, samples):
    assert sdk.run(samples[1], "host") == "the host quits\n"
