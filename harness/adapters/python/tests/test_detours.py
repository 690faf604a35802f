"""`undo`, `reload`, `copy` and `pure`."""

import copy

import pytest
from counting import HELLO, START, UP, counter

from misplay import Dice, Refused, Unsupported, picked

DETOURS = ["undo", "reload", "copy"]


def copying(keep, *plays):
    return {"op": "copy", "keep": keep, "plays": plays}


def in_place(state, play):
    if play != "up":
        raise Refused("only up")
    state[0] += 1


def played(**options):
    ask = counter(**options)
    ask(START)
    ask(UP)
    return ask


def test_the_handshake_has_only_what_is_set():
    plain = counter()(HELLO)
    flags = {"undo_rewinds_chance": False, "follows_chance": True, "must_end": True}
    assert not plain.keys() & {"can", *flags}
    assert counter(undo=id, reload=id, copy=id, **flags)(HELLO) == plain | flags | {"can": DETOURS}
    assert counter(pure=True)(HELLO) == plain | {"can": ["copy"]}


@pytest.mark.parametrize("op", DETOURS)
def test_a_detour_needs_its_option_and_a_game(op):
    assert "does not answer" in played()({"op": op})["crash"]
    assert played(ops={op: lambda request, state: {"own": state}})({"op": op}) == {"own": [1]}
    assert "no game in progress" in counter(**{op: list})({"op": op})["crash"]


def undo_in_place(state):
    state[0] -= 1


async def undo_later(state):
    return [0]


@pytest.mark.parametrize("undo", [lambda s: [0], undo_in_place, lambda s: undo_in_place(s) or s, undo_later])
def test_undo_returns_a_state_or_changes_it(undo):
    ask = played(undo=undo, plays=lambda state: ["up"])
    assert ask({"op": "undo"}) == {"view": {"count": 0}, "plays": ["up"], "over": False}
    assert ask(UP)["view"] == {"count": 1}


def test_the_game_goes_on_with_the_loaded_one():
    ask = played(reload=lambda state: [7])
    assert [ask({"op": "reload"}), ask(UP)] == [{"view": {"count": 7}}, {"view": {"count": 8}}]


@pytest.mark.parametrize("op", ["reload", "copy"])
def test_returning_nothing_is_the_adapters_mistake(op):
    assert played(**{op: lambda state: None})({"op": op})["unusable"].startswith(f"`{op}` must return")


@pytest.mark.parametrize("op", DETOURS)
def test_the_game_survives_a_skipped_detour_but_not_a_crash(op):
    errors = [KeyError("lost"), Unsupported("not now")]

    def fail(state):
        raise errors.pop()

    ask = played(**{op: fail})
    assert [ask({"op": op}), ask(UP)] == [{"unsupported": "not now"}, {"view": {"count": 2}}]
    assert "KeyError" in ask({"op": op})["crash"]
    assert "no game in progress" in ask(UP)["crash"]


@pytest.mark.parametrize(("keep", "kept", "counts"), [("copy", 10, [3, 11]), ("original", 1, [2, 12])])
def test_plays_go_to_the_one_that_is_not_kept_up_to_a_refusal(keep, kept, counts):
    original, double = [0], [10]
    ask = played(start=lambda setup: original, play=in_place, copy=lambda state: double)
    assert ask(copying(keep, "up", "up", "down", "up")) == {"view": {"count": kept}}
    ask(UP)
    assert original + double == counts


def test_a_reducers_plays_follow_its_states():
    seen = []
    ask = played(play=lambda state, play: seen.append(state[0]) or [state[0] + 1], pure=True)
    assert ask(copying("copy", "up", "up", "up")) == {"view": {"count": 1}}
    assert seen == [0, 1, 2, 3]


def test_an_unsupported_play_on_the_other_one_does_not_end_the_game():
    def play(state, play):
        if play == "odd":
            raise Unsupported("odd")
        return [state[0] + 1]

    assert played(play=play, pure=True)(copying("copy", "odd")) == {"view": {"count": 1}}


def test_pure_shows_a_reducer_that_changes_its_input_unless_there_is_a_copy():
    sloppy = {"play": lambda state, play: in_place(state, play) or list(state), "pure": True}
    assert played(**sloppy)(copying("original", "up")) == {"view": {"count": 2}}
    assert played(**sloppy, copy=list)(copying("original", "up")) == {"view": {"count": 1}}


def test_a_pure_play_must_return_a_state():
    ask = counter(play=in_place, pure=True)
    ask(START)
    assert "`pure`" in ask(UP)["unusable"]


@pytest.mark.parametrize("keep", ["copy", "original"])
@pytest.mark.parametrize("copier", [copy.deepcopy, list])
def test_draws_on_the_other_one_are_never_sent(keep, copier):
    ask = played(
        start=lambda setup: [0, Dice(1)],
        play=lambda state, play: state[1].pick(play, [1, 2]) and None,
        drew=lambda state: state[1].take(),
        copy=copier,
    )
    assert "drew" not in ask(copying(keep, "aside"))
    assert [draw["label"] for draw in ask(UP)["drew"]] == ["up"]


def test_a_pure_state_may_keep_the_draws_that_led_to_it():
    ask = counter(pure=True, drew=lambda state: [picked("die", [0, 1], state[0])])
    replies = map(ask, [START, UP, {"op": "play", "play": "down"}, copying("copy", "up")])
    assert ["drew" in reply for reply in replies] == [True, True, False, False]


def test_a_draw_on_a_pure_refusal_is_told():
    def play(state, _play):
        state[0].pick("die", [1, 2])
        return state

    ask = counter(start=lambda _: [Dice(1)], play=play, view=len, pure=True, drew=lambda it: it[0].take())
    ask(START)
    assert len(ask(UP)["drew"]) == 1
