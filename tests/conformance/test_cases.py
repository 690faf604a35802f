"""A whole case for one request."""

from collections import Counter

import pytest
from expected import exactly, view

ONE, TWO, NONE = ({"op": "play", "play": f"take {count}"} for count in (1, 2, 0))
ILLEGAL = {"illegal": True}


def chosen(states):
    return [state["plays"][state["next"]] for state in states if "next" in state]


def first_plays(program, **policy):
    """How often each of the three plays, by its index, is chosen first in 200 games."""
    policies = [policy | {"seed": seed, "most": 1} for seed in range(200)]
    return Counter(program.case(setup={}, policy=policy)[0]["next"] for policy in policies)


def test_it_gets_the_replies_that_its_steps_would(sound, scoop):
    steps = [ONE, NONE | ILLEGAL, {"op": "play", "play": scoop}, TWO]
    one_by_one = [sound.start(left=6), *(sound.play(step["play"]) for step in steps)]
    assert exactly(sound.case(setup={"left": 6}, steps=steps)) == exactly(one_by_one)


@pytest.mark.parametrize("interval", [0, 60])
def test_the_plays_that_it_chooses_give_the_same_states_one_by_one(sound, interval):
    states = sound.case(setup={"left": 30}, policy={"seed": 7, "most": 99}, interval=interval)
    one_by_one = [sound.start(left=30), *map(sound.play, chosen(states))]
    assert [{key: state[key] for key in state if key != "next"} for state in states] == one_by_one
    assert states[-1]["over"] is True


def test_it_chooses_at_most_so_many_plays_after_its_steps_and_the_game_stays_in_progress(sound):
    states = sound.case(setup={"left": 30}, steps=[ONE], policy={"seed": 1, "most": 2})
    assert ["next" in state for state in states] == [False, True, True, False]
    assert sound.play("take 1")["view"] == view(states[-1]["view"]["left"] - 1, 0)


def test_the_seed_decides_the_plays(sound):
    policies = [{"seed": seed, "most": 99} for seed in (1, 1, 2**32 - 1)]
    first, again, other = (chosen(sound.case(setup={"left": 30}, policy=policy)) for policy in policies)
    assert first == again != other


def test_with_no_weights_each_play_is_as_likely(sound):
    counts = first_plays(sound)
    assert all(40 < counts[index] < 95 for index in range(3))


def test_the_weight_of_a_verb_steers_the_choice(sound):
    assert first_plays(sound, verbs={"take": {"weight": 0}}).keys() == {2}
    assert 130 < first_plays(sound, verbs={"scoop": {"weight": 8}})[2] < 185


def test_preferred_plays_are_made_in_turn(sound, scoop):
    prefer = ["take 2", "take 0", scoop, "take 1", "take 1", scoop]
    states = sound.case(setup={"left": 30}, policy={"seed": 1, "most": 5, "prefer": prefer})
    assert chosen(states) == [play for play in prefer if play != "take 0"]


@pytest.mark.parametrize(
    ("fault", "step", "key"),
    [
        ("sound", NONE, "refused"),
        ("sound", TWO | ILLEGAL, "view"),
        ("invariant", TWO, "broken"),
        ("crash", TWO, "crash"),
    ],
    ids=["refused", "accepted", "broken", "crash"],
)
def test_it_ends_at_a_reply_that_was_not_expected(launch, fault, step, key):
    _, last = launch(fault).case(setup={"left": 5}, steps=[step, ONE], policy={"seed": 1, "most": 9})
    assert last[key]


def test_it_ends_at_an_unsupported_setup(sound):
    [only] = sound.case(setup={"left": 31}, steps=[ONE])
    assert "no such jar" in only["unsupported"]


def test_it_ends_when_its_room_is_used_up(sound):
    assert len(sound.case(setup={}, steps=[ONE] * 9, room=1)) in (1, 2)


def test_it_does_without_only_the_keys_that_may_be_left_out(sound):
    states = sound.case(setup={}, steps=[ONE], without=["position", "view", "weather"])
    assert [state["view"] for state in states] == [view(9, 0), view(8, 1)]
    assert "position" in sound.start()
