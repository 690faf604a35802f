"""The bot `search` is strong where it may know, and gains nothing where it may not."""

import shlex
import sys
from pathlib import Path

import pytest
from desk import PROGRAMS

FOUR_IN_A_ROW = Path(__file__).parents[2] / "examples/four-in-a-row/adapter.py"
WHOLE_VIEW = "sees the whole view"


def lab(desk, program, words, *options):
    engine = shlex.join([sys.executable, str(program), *words.split()])
    return desk.json(0, "lab", f"--engine={engine}", "--timeout=120", *options).report


def guess(desk, words, games):
    """How often the guess is right, and what the row admits."""
    report = lab(
        desk, PROGRAMS / "guessing.py", words, "--bots=search", f"--games={games}", "--budget=8", "-j1"
    )
    return report["seats"][1]["wins"], report["rows"][0]["caveat"]


def test_it_beats_random_at_four_in_a_row(desk):
    search, _ = lab(desk, FOUR_IN_A_ROW, "", "--bots=search,random", "--games=10", "--budget=30", "-j1")[
        "rows"
    ]
    assert search["wins"] >= 0.9


@pytest.mark.parametrize(
    ("words", "caveat"),
    [
        ("dealt", WHOLE_VIEW),
        ("dealt in-view knows", None),
        ("dealt in-view lab", None),
        ("late in-view", WHOLE_VIEW),
        ("chosen", WHOLE_VIEW),
        ("chosen in-view knows", None),
        ("dealt rolls knows", "plays half blind"),
        ("dealt rolls smaller knows", "plays half blind"),
        ("dealt rolls listed knows", None),
        ("dealt rolls position lab", None),
        ("late rolls position knows", None),
        ("chosen rolls position knows", None),
        *[
            (f"dealt rolls position knows {shape}", None)
            for shape in ("length", "key", "card", "order", "sum")
        ],
    ],
)
def test_a_pure_guess_stays_one(desk, words, caveat):
    right, admitted = guess(desk, words, 24)
    assert right < 0.5
    assert admitted == caveat


@pytest.mark.parametrize(
    ("words", "caveat"),
    [
        ("chosen knows told", None),
        ("dealt rolls position lab told", None),
        ("dealt rolls listed knows told", None),
        ("dealt rolls smaller lab told", None),
        ("dealt in-view", WHOLE_VIEW),
        ("dealt rolls position packed knows", "may peek"),
        ("dealt rolls position knows apart", "may peek"),
        ("dealt rolls position knows told spelt", None),
        ("dealt rolls position knows told spelt length", None),
    ],
)
def test_a_number_that_it_can_see_is_found_and_any_peek_is_admitted(desk, words, caveat):
    right, admitted = guess(desk, words, 6)
    assert right == 1
    assert admitted == caveat


def test_the_seed_decides_its_games_whatever_the_jobs(desk):
    def tables(*options):
        usual = ["--bots=search,random", "--games=2", "--budget=4"]
        report = lab(desk, PROGRAMS / "pig.py", "position", *usual, *options)
        return report["rows"], report["choices"]

    assert tables("-j1") == tables("-j3") != tables("-j1", "--seed=1")


def test_the_terminal_and_the_csv_have_the_caveat(desk):
    engine = shlex.join([sys.executable, str(PROGRAMS / "guessing.py"), "dealt"])
    printed = desk.run(
        0,
        "lab",
        f"--engine={engine}",
        "--bots=search,random",
        "--games=2",
        "--budget=2",
        "-j1",
        "--csv=t.csv",
    ).out
    assert any(line.split()[1:2] == ["search"] and WHOLE_VIEW in line for line in printed.splitlines())
    assert (desk.folder / "t.csv").read_text().splitlines()[1].endswith(WHOLE_VIEW)
