"""The connector for OpenSpiel."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from counting import served

from misplay import FaultFound, check
from misplay.openspiel import adapter

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel needs Python 3.11")
bluff = pytest.importorskip("openspiel_bluff")

HERE = Path(__file__).parent
COMMAND = [sys.executable, "-m", "misplay.openspiel"]


def serving(game):
    answer = served(adapter(game))
    return lambda op, **keys: json.loads(answer(json.dumps({"op": op, **keys})))


def one_game(game, setup=None):
    """Every reply of a game in which the last play is always chosen."""
    ask = serving(game)
    replies = [ask("start", setup=setup or {})]
    while replies[-1]["plays"]:
        replies.append(ask("play", play=replies[-1]["plays"][-1]))
    return replies


def search(game, tmp_path):
    engine = [*COMMAND, "--import", "openspiel_bluff", game]
    options = ["--jobs=1", "--timeout=30", "--shrink-time=0"]
    return check(engine=engine, seed=1, cases=40, save=tmp_path, cwd=HERE, args=options)


def command(*words):
    return subprocess.run([*COMMAND, *words], input="", capture_output=True, text=True, cwd=HERE, check=False)


@pytest.mark.parametrize("game", ["bluff(fault=noisy)", "tic_tac_toe", "matrix_rps"])
def test_a_sound_game_passes(game, tmp_path):
    report = search(game, tmp_path)
    assert "no fault in 40 cases" in report
    assert "detours taken" in report
    assert ("twins compared" in report) == game.startswith("bluff")


@pytest.mark.parametrize(
    ("fault", "report"),
    [
        ("undo", r"error\[undo\]"),
        ("clone", r"error\[copy\]"),
        ("save", r"error\[round-trip\]"),
        ("leak", "seat 1 is shown a secret at observation_string"),
        ("tensor-leak", "seat 1 is shown a secret at observation_tensor"),
        ("deaf", "seat 1 is shown a secret at information_state_string"),
        ("telling-actions", "the legal plays tell seat 1 a secret"),
        ("abort", r"error\[crash\]"),
        ("native", r"crashed: pyspiel.SpielError: python_games.cc:\d+ player < NumPlayers\(\) player = 5"),
    ],
)
def test_the_search_finds_a_planted_fault(fault, report, tmp_path):
    with pytest.raises(FaultFound, match=report):
        search(f"bluff(fault={fault})", tmp_path)


@pytest.mark.parametrize(
    ("fault", "promise"),
    [
        ("", None),
        ("terminal", "current_player is TERMINAL exactly at the end"),
        ("type", "current_player fits the game's type"),
        ("over", "a finished game has no legal actions"),
        ("others", "only the current player has legal actions"),
        ("order", "legal actions ascend, with none twice"),
        ("range", "actions are below num_distinct_actions"),
        ("names", "legal actions have different strings"),
        ("odds", "the odds of chance add up to 1"),
        ("chance-twice", "no chance outcome is listed twice"),
        ("chance-range", "chance outcomes are below max_chance_outcomes"),
        ("chance-legal", "chance outcomes are legal actions"),
        ("size", "observation_tensor has the declared size"),
        ("nan", "observation_tensor is finite"),
        ("recall", "an information state recalls earlier turns"),
        ("resample", "resample_from_infostate keeps what the player knows"),
        ("length", "a game lasts at most max_game_length"),
        ("short", "each player has a return and a reward"),
        ("rewards", "returns are the sum of the rewards"),
        ("early", "a game with TERMINAL rewards pays only at the end"),
        ("bounds", "returns lie between min_utility and max_utility"),
        ("sum", "returns add up to utility_sum"),
        ("identical", "returns are identical in a cooperative game"),
        ("chance-nodes", "a game has at most max_chance_nodes_in_history"),
        ("number", "move_number counts decisions and chance nodes"),
    ],
)
def test_a_broken_promise_is_named(fault, promise):
    names = (broken["name"] for reply in one_game(bluff.Game({"fault": fault})) for broken in reply["broken"])
    assert next(names, None) == promise


def test_plays_have_their_seat_and_chance_its_odds():
    deal, turn, *_, end = one_game("bluff")
    assert deal["plays"] == ["chance card 0", "chance card 1", "chance card 2"]
    assert deal["odds"] == [1 / 3] * 3
    assert (turn["plays"], turn["over"]) == (["0 low", "0 high"], False)
    assert (end["view"]["returns"], end["over"]) == ([-1, 1], True)


def test_a_seat_knows_what_it_observes_at_a_chance_node():
    deal = one_game("bluff", {"knows": "observations"})[0]
    assert deal["knows"][1]["observation_string"] == "seat 1, card [], said []"


def test_actions_with_one_string_get_their_numbers():
    assert one_game("bluff(fault=names)")[1]["plays"] == ["0 say it #0", "0 say it #1"]


def test_simultaneous_actions_are_sealed_until_the_last_one():
    ask = serving("matrix_rps")
    start = ask("start", setup={})
    sealed = ask("play", play="0 Paper")
    assert sealed["plays"] == ["1 Rock", "1 Paper", "1 Scissors"]
    assert sealed["view"] == start["view"] | {"sealed": [1]}
    assert ask("undo") == start
    ask("play", play="0 Rock")
    assert ask("play", play="1 Paper")["view"]["returns"] == [-1, 1]
    assert "unsupported" in ask("undo")


def test_a_game_with_no_undo_declines_it():
    ask = serving("bluff(fault=no-undo)")
    ask("start", setup={})
    ask("play", play="chance card 1")
    assert ask("undo") == {"unsupported": "the game has no `undo_action`"}


@pytest.mark.parametrize("game", ["tarok", "misere(game=tarok())", "bluff(fault=sampled)"])
def test_sampled_chance_follows_the_setup(game):
    ask = serving(game)

    def deal(seed):
        [play] = ask("start", setup=ask("generate", seed=seed)["setup"])["plays"]
        return ask("play", play=play)["view"]["seats"]

    deals = [deal(seed) for seed in range(1, 9)]
    assert deals == [deal(seed) for seed in range(1, 9)]
    assert deals != deals[:1] * 8
    assert not {"undo", "copy"} & set(ask("hello")["can"])


def test_only_a_game_with_no_serialization_is_excused_from_it(monkeypatch):
    ask = serving("misere(game=tarok())")
    ask("start", setup={})
    assert "unsupported" in ask("reload")

    def fail(*_):
        raise pyspiel.SpielError("the deck is gone")

    monkeypatch.setattr(pyspiel, "serialize_game_and_state", fail)
    assert "the deck is gone" in ask("reload")["crash"]


def test_a_mean_field_game_is_played_to_its_end():
    replies = one_game("mfg_crowd_modelling(horizon=2)")
    assert ["mean-field uniform"] in [reply["plays"] for reply in replies]
    assert replies[-1]["over"]


def test_a_game_that_is_not_registered_is_reloaded():
    class Unregistered(bluff.Game):
        pass

    ask = serving(Unregistered())
    ask("start", setup={})
    dealt = ask("play", play="chance card 1")
    assert ask("reload") == dealt


def test_the_list_has_the_games_that_load_with_no_parameters():
    names = set(command("--list", "--import", "openspiel_bluff").stdout.splitlines())
    assert {"bluff", "chess", "python_kuhn_poker"} <= names
    assert not {"misere", "crossword"} & names


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["kuhn_pokr"], "no game `kuhn_pokr` (did you mean `kuhn_poker`?)"),
        (["go(size=9)"], "Unknown parameter 'size'"),
        (["crossword"], "only action structs"),
        (["--import", "no_such_module", "go"], "cannot import `no_such_module`"),
    ],
)
def test_bad_input_gets_one_line(words, cause):
    done = command(*words)
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in line


def test_without_openspiel_the_command_says_what_to_install():
    hidden = "import sys; sys.modules['pyspiel'] = None; "
    hidden += "import runpy; runpy.run_module('misplay.openspiel', run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", hidden, "go"], capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert done.stderr == "error: open_spiel is not installed: run `pip install open_spiel`\n"


def test_only_a_game_or_its_string_is_taken():
    with pytest.raises(ValueError, match="got int"):
        adapter(3)
