"""A whole game for one request."""

from dataclasses import dataclass

import pytest
from counting import HELLO, counter

from misplay import Unsupported

PLAYOUT = {"op": "playout", "setup": {}, "digest": "plays"}
FOLLOW = PLAYOUT | {"plays": ["up", "up"]}


def digest(**options):
    return counter(**{"plays": lambda _: ["up", "on"]} | options)(FOLLOW)["digest"]


def test_the_leader_chooses_by_the_dice():
    def plays(**options):
        ask = counter(plays=lambda _: ["a", "b", "c"], play=lambda *_: None, **options)
        assert ask(HELLO)["playouts"] is True
        return "".join(ask(PLAYOUT | {"dice": 1, "most": 6})["plays"])

    assert (plays(), plays(weights=lambda *_: [0, 1, 4])) == ("aabcca", "bbcccb")


@pytest.mark.parametrize(
    "other",
    [
        {"view": lambda state: {"count": state[0] + (state[0] == 1)}},
        {"plays": lambda state: ["up"] if state[0] == 1 else ["up", "on"]},
        {"over": lambda state: state[0] == 1},
    ],
)
def test_any_state_on_the_way_changes_the_digest(other):
    assert digest() == digest() != digest(**other)


def test_a_digest_goes_by_the_json_and_by_no_order():
    @dataclass
    class View:
        b: tuple
        a: set

    ours = {"view": lambda _: {"a": {1, 9}, "b": [2]}}
    theirs = {"view": lambda _: View((2,), {9, 1}), "plays": lambda _: ["on", "up"]}
    assert digest(**ours) == digest(**theirs)


def test_a_play_that_is_not_text_reaches_the_engine_as_listed():
    own, got = (0, 1), []
    ask = counter(plays=lambda _: [own], play=lambda _, play: got.append(play))
    assert ask(PLAYOUT | {"plays": [[0, 1]], "digest": "view"})["plays"] == [[0, 1]]
    assert got[0] is own


def test_trouble_stops_it_with_the_plays_so_far():
    def decline(_):
        raise Unsupported("no")

    refused = counter()(PLAYOUT | {"plays": ["up", "down", "up"]})
    assert (refused["plays"], "Refused" in refused["stopped"]) == (["up", "down"], True)
    stuck = counter(plays=lambda _: [], over=lambda _: False)(PLAYOUT | {"dice": 1, "most": 6})
    assert stuck == {"plays": [], "stopped": "stuck"}
    assert counter(start=decline)(FOLLOW) == {"unsupported": "no"}


def test_it_ends_where_the_game_is_over_though_plays_are_listed():
    ask = counter(plays=lambda _: ["up"], over=lambda state: state[0] >= 2)
    assert ask(PLAYOUT | {"dice": 1, "most": 6})["plays"] == ["up", "up"]
