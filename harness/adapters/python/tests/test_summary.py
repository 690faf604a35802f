"""A whole case that is answered with one line."""

from dataclasses import dataclass

import pytest
from counting import UP, counter, counting

from misplay import Unsupported

SUMMARY = {"op": "case", "setup": {}, "summary": "plays"}
FOLLOW = SUMMARY | {"steps": [UP, UP]}
LEAD = SUMMARY | {"policy": {"most": 6}}
USUAL = {"plays": lambda _: ["up", "on"]}


def digest(**options):
    return counter(**USUAL | options)(FOLLOW)["digest"]


@pytest.mark.parametrize(
    "other",
    [
        {"view": lambda state: {"count": state[0] + (state[0] == 1)}},
        {"plays": lambda state: ["up"] if state[0] == 1 else ["up", "on"]},
        {"over": lambda state: state[0] == 1},
    ],
)
def test_any_state_on_the_way_changes_the_digest_and_parts_two_sides(other):
    assert digest() == digest() != digest(**other)
    both = FOLLOW | {"side": "both"}
    assert "differ" not in counter(counting(**USUAL), **USUAL)(both)
    assert counter(counting(**USUAL), **USUAL | other)(both)["differ"] is True


def test_a_digest_goes_by_the_json_and_by_no_order():
    @dataclass
    class View:
        b: tuple
        a: set

    ours = {"view": lambda _: {"a": {1, 9}, "b": [2]}}
    theirs = {"view": lambda _: View((2,), {9, 1}), "plays": lambda _: ["on", "up"]}
    assert digest(**ours) == digest(**theirs)


def test_it_chooses_as_the_case_in_full_does():
    ask, case = counter(play=lambda *_: None, **USUAL), {"op": "case", "setup": {}, "policy": {"most": 30}}
    in_full = [state["plays"][state["next"]] for state in ask(case)[:-2]]
    assert ask(case | SUMMARY)["plays"] == in_full


def test_a_play_that_is_not_text_reaches_the_engine_as_listed():
    own, got = (0, 1), []
    ask = counter(plays=lambda _: [own], play=lambda _, play: got.append(play))
    ask(SUMMARY | {"steps": [{"play": [0, 1]}], "summary": "view"})
    assert got[0] is own


def test_trouble_stops_it():
    def decline(_):
        raise Unsupported("no")

    assert "Refused" in counter()(SUMMARY | {"steps": [{"play": "down"}]})["stopped"]
    assert counter(plays=lambda _: [], over=lambda _: False)(LEAD) == {"stopped": "stuck"}
    assert counter(start=decline)(FOLLOW) == {"unsupported": "no"}


def test_it_ends_where_the_game_is_over_though_plays_are_listed():
    summary = counter(plays=lambda _: ["up"], over=lambda state: state[0] >= 2)(LEAD)
    assert (summary["plays"], summary["over"]) == (["up", "up"], True)


def test_a_play_is_told_as_it_was_when_it_was_made():
    def play(_, unit):
        unit["moved"] += 1

    ask = counter(start=lambda _: {"moved": 0}, view=dict, plays=lambda unit: [unit], play=play)
    assert ask(SUMMARY | {"policy": {"most": 2}})["plays"] == [{"moved": 0}, {"moved": 1}]
