"""The generator that records what it drew."""

import copy
import json
import pickle
from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest
from counting import START, UP, counter

from misplay import Dice, picked, shuffled

SOURCES = pytest.mark.parametrize("source", [int, Random])


@dataclass
class Card:
    rank: int


def rolls(dice):
    return [dice.pick("die", range(100)) for _ in range(5)]


def test_a_seed_draws_as_it_does_in_node():
    dice = Dice(7)
    assert (rolls(dice), "".join(dice.shuffle("deck", "abcdef"))) == ([87, 4, 46, 3, 74], "abecfd")


def test_it_draws_from_the_random_that_it_is_given():
    random = Random(3)
    assert rolls(Dice(Random(3))) == [random.randrange(100) for _ in range(5)]


@SOURCES
def test_first_draws_are_even_over_neighbouring_seeds(source):
    orders = Counter(tuple(Dice(source(seed)).shuffle("deck", "abc")) for seed in range(6000))
    faces = Counter(Dice(source(seed)).pick("die", range(6)) for seed in range(6000))
    assert (len(orders), len(faces)) == (6, 6)
    assert all(900 < count < 1100 for count in [*orders.values(), *faces.values()])


def test_the_record_is_a_snapshot_and_is_taken_once():
    dice, cards = Dice(1), [Card(1), Card(2), Card(3)]
    card, deck = dice.pick("card", cards), dice.shuffle("deck", cards)
    assert any(card is it for it in cards)
    among = [{"rank": rank} for rank in (1, 2, 3)]
    expected = [
        {"label": "card", "among": among, "outcome": {"rank": card.rank}},
        {"label": "deck", "among": among, "outcome": [{"rank": it.rank} for it in deck], "shuffle": True},
    ]
    assert [it.rank for it in cards] == [1, 2, 3]
    card.rank = 9
    cards.clear()
    deck.clear()
    assert (dice.take(), dice.take()) == (expected, [])


def test_an_engines_own_draws_are_snapshots_too():
    before, after = [[1], [2]], [[2], [1]]
    draws = [picked("a", before, before[0]), shuffled("b", before, after)]
    before[0].clear()
    after.clear()
    assert draws == [
        {"label": "a", "among": [[1], [2]], "outcome": [1]},
        {"label": "b", "among": [[1], [2]], "outcome": [[2], [1]], "shuffle": True},
    ]


def test_a_set_is_drawn_from_in_one_order():
    assert Dice(1).shuffle("deck", set("hgfedcba")) == Dice(1).shuffle("deck", "abcdefgh")


@SOURCES
@pytest.mark.parametrize(
    "double",
    [
        copy.copy,
        copy.deepcopy,
        lambda dice: pickle.loads(pickle.dumps(dice)),
        Dice.copy,
        lambda dice: Dice.load(json.loads(json.dumps(dice.save()))),
    ],
)
def test_a_double_draws_alike_and_apart_and_loses_no_draw(source, double):
    dice = Dice(source(5))
    first = rolls(dice)
    other = double(dice)
    assert len(other.take()) == 5
    assert rolls(other) == rolls(dice) != first
    assert len(dice.take()) == 10


@SOURCES
def test_a_load_does_not_bring_back_draws_that_were_taken(source):
    dice = Dice(source(6))
    rolls(dice)
    saved = dice.save()
    assert len(dice.take()) == 5
    assert Dice.load(saved).take() == []


def test_a_state_that_holds_saved_dice_tells_each_draw_once():
    def play(state, _play):
        dice = Dice.load(state[0])
        dice.pick("die", range(6))
        return [dice.save()]

    ask = counter(start=lambda _: ["1"], play=play, drew=lambda state: Dice.load(state[0]).take())
    assert [len(ask(request).get("drew", [])) for request in (START, UP, UP)] == [0, 1, 1]


def test_an_item_with_no_json_form_is_a_mistake_only_when_it_is_sent():
    dice, item = Dice(1), object()
    assert dice.pick("thing", [item]) is item
    assert (
        "`drew` returned a value of type object" in counter(drew=lambda state: dice.take())(START)["unusable"]
    )


def test_there_must_be_something_to_pick():
    with pytest.raises(ValueError, match="nothing to pick `die`"):
        Dice(1).pick("die", [])
