"""Chance, plays, questions and partial views."""

import copy
from itertools import product

import pytest

from misplay import Chance, Refused, one_of, parse_play, pick, spell_play, without

# The Node library's test holds the same.
SHUFFLED = ["é", "a", "b", "d", "C", "a"]


def test_a_shuffle_depends_on_the_key_and_not_on_the_order_that_cards_come_in():
    chance = Chance(2**32 - 1, 5, 3)
    assert chance.shuffle("baéCda") == SHUFFLED
    assert chance.shuffle("baéCda") != SHUFFLED
    assert Chance(2**32 - 1, 5, 3).shuffle("adCéab") == SHUFFLED


def test_one_card_and_a_flip_are_an_event_each_and_no_cards_are_none():
    chance = Chance(0, 0)
    chance.shuffle([])
    assert chance.flip(), "state 0 first yields an odd number"
    chance.shuffle(["a"])
    assert chance.count == 2


def test_plays_are_read_and_spelt():
    assert parse_play(" 1  PICK Throne  Room ,Duchy\r\n") == (1, "pick", ("Throne Room", "Duchy"))
    assert parse_play("1 pick Nothing").args == ()
    assert spell_play(1, "pick", ["Throne Room", "Duchy"]) == "1 pick Throne Room, Duchy"
    assert spell_play(1, "pick", []) == "1 pick nothing"
    assert spell_play(0, "end") == "0 end"


@pytest.mark.parametrize("text", ["", "end", "0", "-1 end", "0 pick a,,b"])
def test_what_is_not_a_play_is_refused(text):
    with pytest.raises(Refused, match="is not a play"):
        parse_play(text)


def test_a_pick_lists_each_answer_once():
    assert list(pick(0, "baa", most=2).plays()) == [
        f"0 pick {it}" for it in ["nothing", "a", "b", "a, a", "a, b"]
    ]
    assert list(pick(0, "baa", 3, ordered=True).plays()) == [
        "0 pick a, a, b",
        "0 pick a, b, a",
        "0 pick b, a, a",
    ]


def test_a_pick_is_forced_exactly_when_it_has_one_answer():
    hands = ["", "a", "aa", "ab", "aab", "abc"]
    for items, least, more, ordered in product(hands, range(5), range(3), [False, True]):
        question = pick(0, items, least, least + more, ordered=ordered)
        assert (question.forced is not None) == (len(list(question.plays())) == 1)


def test_a_pick_gives_back_the_items_themselves():
    assert pick(1, ["a1", "a2", "b3"], name=lambda item: item[0]).read("1 pick b, a, a") == ["b3", "a1", "a2"]


@pytest.mark.parametrize("play", ["0 pick a", "1 buy a", "1 pick nothing", "1 pick a, a, b", "1 pick b, b"])
def test_a_pick_refuses_what_is_no_answer(play):
    with pytest.raises(Refused):
        pick(1, "aab", 1, 2).read(play)


def test_a_question_with_one_listed_answer_is_still_asked():
    question = one_of(2, "buy", {"end": 7})
    assert (question.forced, question.read("2 end")) == (None, 7)
    with pytest.raises(Refused, match="the answers now are: 2 end"):
        question.read("1 end")


def test_paths_are_left_out_of_a_copy_of_the_view():
    view = {"trash": [], "players": [{"hand": [], "deck": deck} for deck in range(2)]}
    before = copy.deepcopy(view)
    assert without(view, "trash", "players.*.hand", "players.1.deck") == {"players": [{"deck": 0}, {}]}
    assert view == before


@pytest.mark.parametrize("path", ["hand", "players.1.hand", "players.0", "players.*.hands"])
def test_a_path_that_the_view_lacks_is_an_error(path):
    with pytest.raises(LookupError, match="the view has no key"):
        without({"players": [{"hand": []}]}, path)
