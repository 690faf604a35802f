"""Two games that a seat cannot tell apart by the rules must look the same to it."""

import re

import pytest
from finding import adapted, bare, find, names, saved, search


def hearts(quirks: str = "") -> str:
    return adapted("hearts.py", quirks)


def highcard(quirks: str = "") -> str:
    return adapted("highcard.py", quirks)


def assert_leak(desk, failure, key):
    assert failure["kind"] == "leak"
    assert names(failure, key)
    assert failure["twin"].keys() >= {"setup", "plays"}
    lines = saved(desk, failure)
    assert "format = 2" in lines
    assert any(line.startswith("[twin") for line in lines)


@pytest.mark.parametrize(
    ("fault", "key"), [("opening", "opening"), ("log", "log"), ("plays", "plays"), ("refusal", "refus")]
)
def test_a_leak_is_found_where_the_setup_is_a_seed(desk, fault, key):
    assert_leak(desk, find(desk, highcard(fault), highcard()), key)


@pytest.mark.parametrize(
    ("fault", "rules", "key"),
    [
        ("log", "", "log"),
        ("late", "", "hint"),
        ("opening", "", "opening"),
        ("refusal", "", "refus"),
        ("plays", "", "plays"),
        ("refusal", "bare", "refus"),
        ("plays", "bare", "plays"),
        ("log", "bare seeded", "log"),
        ("opening", "seeded position", "opening"),
    ],
)
def test_a_leak_is_found_among_hands_of_13(desk, fault, rules, key):
    assert_leak(desk, find(desk, hearts(f"{fault} {rules}"), hearts(rules)), key)


def test_the_report_points_at_the_swapped_cards(desk):
    swapped = re.findall(r'hands\.\d\.\d+ = "(..)", not "(..)"', desk.run(1, *search(hearts("opening"))).out)
    assert len(swapped) == 2
    assert swapped[0] == swapped[1][::-1]


@pytest.mark.parametrize(
    "engine",
    [highcard(), hearts(), hearts("bare"), hearts("seeded position")],
    ids=["high card", "hearts", "bare", "position"],
)
def test_a_sound_engine_passes(desk, engine):
    done = desk.json(0, *search(engine, cases=30))
    assert done.report["twins"] > 0
    assert "twin" not in done.warnings


def test_a_run_with_no_twins_gets_a_warning(desk):
    done = desk.json(0, *search(hearts("seeded hold"), cases=10))
    assert done.report["twins"] == 0
    assert "twin" in done.warnings


def test_shown_without_knows_is_untested(desk):
    assert "knows" in desk.json(2, *search(hearts("unknown"), cases=5)).untested


def test_the_engines_knows_counts_where_the_model_has_none(desk):
    model = hearts("unknown").replace("--engine", "--model", 1)
    assert desk.json(1, *search(hearts("log"), model)).failure["kind"] == "leak"


def test_a_leak_is_not_called_fixed_once_knows_is_gone(desk):
    file = desk.json(1, *search(hearts("log"))).failure["file"]
    done = desk.run(2, "replay", file, hearts("log unknown"))
    assert "no side gives `knows`" in done.out + done.err


@pytest.mark.parametrize(("fault", "key"), [("order", "tally"), ("seed", "seed")])
def test_a_ballot_and_a_seed_beside_a_listed_deal_are_secrets_too(desk, fault, key):
    assert_leak(desk, find(desk, bare("ballot", fault), bare("ballot")), key)
    desk.json(0, *search(bare("ballot"), cases=100))


def test_a_seat_that_knows_leaves_out_is_untested(desk):
    assert "numbers of seats" in desk.json(2, *search(bare("ballot", "short"), cases=20)).untested
