"""With `must_end`, some line from each position must end the game."""

import pytest
from finding import bare, find, saved, search


@pytest.mark.parametrize(
    ("name", "fault", "rules"),
    [
        ("standoff", "tie", ""),
        ("standoff", "always", ""),
        ("cellar", "heavy", ""),
        ("cellar", "heavy", "clock"),
    ],
)
def test_a_position_that_cannot_end_is_found(desk, name, fault, rules):
    failure = find(desk, bare(name, f"{fault} {rules}"), bare(name, rules))
    assert failure["kind"] == "cannot-end"
    assert "format = 1" in saved(desk, failure)


def test_a_deep_trap_is_told_from_where_it_closes(desk):
    plays = desk.json(1, *search(bare("cellar", "heavy"))).failure["plays"]
    assert plays.count("take") == 3
    assert "rest" not in plays


@pytest.mark.parametrize(
    ("name", "rules"), [("standoff", ""), ("cellar", ""), ("cellar", "clock"), ("cellar", "lock")]
)
def test_a_game_that_goes_on_by_choice_or_by_luck_passes(desk, name, rules):
    assert desk.json(0, *search(bare(name, rules), cases=30)).report["ended"] > 0


def test_incomplete_lists_prove_nothing(desk):
    assert (
        "must_end"
        in desk.json(2, *search(bare("standoff", "tie partial"), "--max-plays=50", cases=30)).untested
    )


def test_a_counter_that_the_view_leaves_out_may_end_the_game(desk):
    assert desk.json(0, *search(bare("standoff", "tie clock"), cases=30)).report["ended"] > 0
