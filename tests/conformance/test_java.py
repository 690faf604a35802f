"""What is particular to Java: a user's own types, its traces, and the sample adapter."""

import pytest
from program import on_a_socket
from toolchains import HERE, ROOT, build, find, run_misplay

LIBRARY = ROOT / "harness/cli/libraries/java/Misplay.java"
TEMPLATE = ROOT / "harness/cli/src/commands/init/templates/java/MisplayAdapter.java"
pytestmark = pytest.mark.xdist_group("java")

PASS = {"type": "Pass"}
EVERYTHING = {
    "suit": "SPADES",
    "letter": "é",
    "board": [["x", None]],
    "byPlace": {"1,-2": "HEARTS"},
    "hands": {"HEARTS": [3, 1]},
    "flags": {"7": True},
    "deck": [2, 1],
    "seen": [["HEARTS", "SPADES"]],
    "log": [PASS, "ASSERT"],
    "pair": {"first": 1, "rest": [{"x": 0, "y": 0}]},
    "none": None,
    "some": 4,
    "huge": 10**30,
    "half": 0.5,
    "piece": {"name": "king", "steps": 3},
}
BOARD = {
    "figures": [{"type": "Rook", "x": 1}, {"type": "Knight", "x": 1}],
    "tiles": [{"x": 0}, {"type": "Lava", "x": 0}],
    "byRook": {"Rook,2": 3},
}


def push(steps):
    return {"type": "Push", "piece": {"name": "pawn", "steps": steps}}


def step(x=0, y=0, **more):
    return {"type": "Step", "to": {"x": x, "y": y}} | more


@pytest.fixture(scope="module")
def java(tmp_path_factory):
    out = tmp_path_factory.mktemp("java-types")
    strict = ["-encoding", "UTF-8", "-Xlint:all", "-Xdoclint:all,-missing", "-Werror"]
    build(find("javac"), *strict, "-d", out, LIBRARY, TEMPLATE, HERE / "java/OwnTypes.java")
    return [find("java"), "-cp", str(out)]


@pytest.fixture(scope="module")
def game(java):
    with on_a_socket([*java, "OwnTypes"]) as program:
        yield program


@pytest.fixture(scope="module")
def board(java):
    with on_a_socket([*java, "OwnTypes", "board"]) as program:
        yield program


def test_own_types_are_written_as_json(game):
    assert game.ask(op="generate", seed=0)["setup"]["everything"] == EVERYTHING


def test_own_types_are_built_from_json_and_sets_are_named(game):
    state = game.start(everything=EVERYTHING)
    assert state["view"]["everything"] == EVERYTHING
    assert state["sets"] == [["everything", "seen", None]]
    assert game.play(step())["applied"] == [{"name": "steps"}]


def test_a_class_behind_an_open_type_is_named_and_built_again(board):
    assert board.ask(op="generate", seed=0)["setup"] == BOARD
    assert board.start(**BOARD)["view"] == BOARD


def test_a_rule_cannot_have_a_field_that_the_view_lacks(board):
    board.start(figures=[])
    assert "it has no `figurs`" in board.play({"card": "same"})["applied"][1]["error"]
    board.start(**BOARD)
    sound, _, within = board.play({"card": "same"})["applied"]
    assert sound == {"name": "sound"}
    assert "it has no `y`" in within["error"]


@pytest.mark.parametrize(("card", "key"), [("same", "view"), ("other", "unusable"), ("banned", "unusable")])
def test_plays_with_the_same_json_are_unusable_only_if_they_differ(board, card, key):
    board.start()
    assert key in board.play({"card": card})


def test_a_key_that_shrinking_dropped_is_null_or_zero(game):
    everything = game.start(everything={"pair": {"rest": [{"x": 1}]}})["view"]["everything"]
    assert (everything["pair"], everything["suit"]) == ({"first": None, "rest": [{"x": 1, "y": 0}]}, None)


def test_a_setup_that_does_not_fit_is_unsupported_and_names_its_path(game):
    why = game.start(everything={"deck": [1, 300]})["unsupported"]
    assert why == "no Byte at `everything.deck.1` can be built from 300"


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        ("NaN", "NaN at `odd.1`"),
        ("opaque", "a java.util.Random at `odd.dice`"),
        ("cycle", "a cycle at `odd.0`"),
        ("surrogate", "a lone surrogate at `odd`"),
        ("keys", "the key `1` twice at `odd`"),
    ],
)
def test_a_value_that_cannot_be_json_names_its_path(game, mistake, told):
    assert game.start(mistake=mistake)["unusable"].startswith(f"`view` returned {told}, which cannot")


def test_a_set_of_plays_is_sorted_and_the_engine_gets_the_very_play_that_it_listed(game):
    assert game.start()["plays"] == [PASS, push(0)]
    assert game.play(push(0))["view"]["piece"]["steps"] == 1


def test_an_unlisted_play_is_built_for_the_engine(game):
    game.start()
    game.play(step(x=2))
    assert game.play(step(suit="HEARTS"))["view"]["made"] == [step(x=2, suit=None), step(suit="HEARTS")]


@pytest.mark.parametrize(
    "play", [{"type": "Fly"}, {"type": "Step"}, step(x=-1), step(x=None), step(extra=1), "pass", 3, None]
)
def test_a_play_that_cannot_be_built_is_refused(game, play):
    game.start()
    state = game.play(play)
    assert state["refused"]
    assert state["view"]["made"] == []


def test_a_rule_is_safe_from_the_game_and_from_other_rules(game):
    game.start()
    for steps in (0, 1):
        assert game.play(push(steps))["applied"] == [{"name": "a push is one step"}]


def test_a_rule_fails_by_false_or_an_assertion_and_any_other_exception_is_its_error(game):
    game.start()
    false, asserted, thrown = (game.play(step(y=y))["applied"][0] for y in (1, 2, 3))
    assert (false["failed"], asserted["failed"]) == ("it returned false", "too far")
    assert "IndexOutOfBounds" in thrown["error"]
    assert thrown["error"].splitlines()[-1].startswith("\tat OwnTypes.judge(OwnTypes.java:")


@pytest.mark.parametrize(
    ("play", "lines"),
    [
        ("ASSERT", ["java.lang.AssertionError: never", "at OwnTypes.play"]),
        ("OVERFLOW", ["java.lang.StackOverflowError", "at OwnTypes.ping", "at OwnTypes.pong"]),
        (
            "WRAPPED",
            [
                "java.lang.Exception: outer",
                "at OwnTypes.play",
                "Caused by: java.lang.IllegalStateException: inner",
                "at OwnTypes.play",
            ],
        ),
    ],
)
def test_a_trace_has_only_the_games_frames(game, play, lines):
    game.start()
    assert [line.strip().split("(")[0] for line in game.play(play)["crash"].splitlines()] == lines
    assert "view" in game.start()


def test_the_sample_adapter_passes(java, tmp_path):
    engine = [*java, "MisplayAdapter"]
    report = run_misplay(tmp_path, 0, "check", "--seed=1", "--jobs=1", "--cases=60", engine=engine)
    assert report["warnings"] == []
    assert min(report["ended"], report["refused"], report["goals"]["the turn passes"]) > 0
