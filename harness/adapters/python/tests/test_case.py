"""A whole case for one request."""

import random
from collections import Counter

import pytest
from counting import HELLO, START, UP, counter, counting

CASE = {"op": "case", "setup": {}}
KEYS = ["illegal", "weights", "position", "inspect", "knows", "shown"]


def chosen(plays, policy, **options):
    ask = counter(plays=lambda _: plays, play=lambda *_: None, **options)
    return [plays[state["next"]] for state in ask(CASE | {"policy": {"most": 400} | policy})[:-2]]


def test_each_play_is_chosen_by_its_own_weight():
    plays = ["0 fold", "0 raise 1", "0 raise 2", "0 raise 3"]
    assert 70 < Counter(chosen(plays, {}))["0 fold"] < 130
    assert 170 < Counter(chosen(plays, {"verbs": {"fold": {"weight": 3}}}))["0 fold"] < 230


def test_names_ends_cycles_and_preferences_steer_the_choice():
    plays = ["buy Gold", "buy Moat", "bid 1", "bid 2", "bid 3"]
    verbs = {"buy": {"weight": 2, "names": {"Gold": 0}}, "bid": {"weight": 1}}
    assert set(chosen(plays, {"verbs": verbs})) == set(plays[1:])
    assert set(chosen(plays, {"verbs": verbs, "ends": [1, 0]})) == {"buy Moat", "bid 1"}
    assert set(chosen(plays, {"verbs": verbs, "ends": [0, 1]})) == {"buy Moat", "bid 3"}
    assert chosen(plays, {"prefer": ["bid 2", "sell", "buy Gold"]})[:2] == ["bid 2", "buy Gold"]
    made = chosen(plays, {"verbs": verbs, "cycle": 2})
    assert sum(one == other for one, other in zip(made, made[2:], strict=False)) > 350


@pytest.mark.parametrize(("unlisted", "first"), [(3, "b"), (4, "a")])
def test_a_preferred_play_is_looked_for_among_the_next_four(unlisted, first):
    policy = {"prefer": ["c"] * unlisted + ["b"], "verbs": {"b": {"weight": 0}}}
    assert chosen(["a", "b"], policy)[:2] == [first, "a"]


def test_the_games_own_weights_come_first_and_the_seed_decides_the_rest():
    assert set(chosen(["a", "b"], {"prefer": ["a"]}, weights=lambda *_: [0, 1])) == {"b"}
    assert chosen(["a", "b"], {"prefer": ["a"] * 3}, weights=lambda *_: [1e-9, 1])[:4] == ["a", "a", "a", "b"]
    first, again, other = (chosen(["a", "b"], {"seed": seed}) for seed in (1, 1, 2))
    assert first == again != other


def test_the_callbacks_of_keys_that_it_is_without_are_not_called():
    called = []
    callbacks = {key: lambda *_, key=key: called.append(key) or [1] for key in KEYS}
    ask = counter(plays=lambda _: ["up"], **callbacks)
    ask(CASE | {"without": [*KEYS, "view", "weather"]})
    assert (ask(UP), called) == ({"view": {"count": 1}, "plays": ["up"], "over": False}, [])
    assert ask(START).keys() >= set(KEYS)


def test_an_illegal_play_that_is_not_text_still_reaches_the_engine_as_listed():
    wrong, got = (0, {"far": (1, 2)}), []
    ask = counter(plays=lambda _: [(0, 1)], illegal=lambda _: [wrong], play=lambda _, play: got.append(play))
    ask(CASE | {"without": ["illegal"]})
    ask({"op": "play", "play": [0, {"far": [1, 2]}]})
    assert got[0] is wrong


def test_two_sides_in_one_process_each_keep_their_game_and_their_generator():
    def start(_):
        random.seed(7)
        return [0]

    options = {"start": start, "play": lambda *_: [random.random()]}
    ask, model = counter(counting(name="rules", **options), **options), {"side": "model"}
    assert ask(HELLO)["model"]["name"] == "rules"
    replies = [ask(request | side) for request in (START, UP, UP) for side in (model, {})]
    assert replies[::2] == replies[1::2]
    assert replies[2] != replies[4]
