"""Plays that are instances reach the engine as instances, listed or not."""

import enum
import sys
from dataclasses import dataclass, field
from typing import NamedTuple

import pytest
from counting import START, counter

from misplay import FaultFound, check

Suit = enum.Enum("Suit", {"HEARTS": "♥", "CLUBS": "♣"})
Rank = enum.IntEnum("Rank", "ACE TWO")


class Cell(NamedTuple):
    x: int
    y: int


@dataclass
class Lead:
    suit: Suit | None
    to: Cell


@dataclass
class Fill:
    type: str
    cell: int


@dataclass
class Clear:
    type: str
    cell: int


@dataclass
class Bet:
    chips: int
    note: str = field(default="", compare=False)

    def __post_init__(self):
        if self.chips < 0:
            raise ValueError("no debts")
        self.chips = min(self.chips, 10)


@dataclass(eq=False)
class Card:
    name: str


def handed(listed, *plays, **options):
    """What the engine gets for the last play, or else why the library refused it."""
    got = []
    ask = counter(
        plays=listed if callable(listed) else lambda _: listed, play=lambda _, it: got.append(it), **options
    )
    ask(START)
    *_, reply = (ask({"op": "play", "play": play}) for play in plays)
    return reply.get("refused") or got[-1]


@pytest.mark.parametrize(
    ("listed", "play", "built"),
    [
        ([Suit.HEARTS], "♥", Suit.HEARTS),
        ([Suit.HEARTS], "♣", Suit.CLUBS),
        ([Rank.ACE], 2, Rank.TWO),
        ([Cell(0, 0)], {"type": "Cell", "x": 0, "y": 9}, Cell(0, 9)),
        (
            [Lead(Suit.HEARTS, Cell(0, 0))],
            {"type": "Lead", "suit": "♣", "to": [7, 0]},
            Lead(Suit.CLUBS, Cell(7, 0)),
        ),
        ([Fill("fill", 0), Clear("clear", 1)], {"type": "clear", "cell": 0}, Clear("clear", 0)),
        ([("lead", Suit.HEARTS)], ["lead", "♣"], ("lead", Suit.CLUBS)),
        (
            [{"at": (0, 0), "suits": {Suit.HEARTS}}],
            {"at": [0, 1], "suits": ["♣"]},
            {"at": (0, 1), "suits": {Suit.CLUBS}},
        ),
        ([{"cell": 0}], {"other": [1]}, {"other": [1]}),
        ([(0, 1)], [[0], "a"], ((0,), "a")),
    ],
)
def test_a_play_is_built_like_the_listed_ones(listed, play, built):
    assert repr(handed(listed, play)) == repr(built)


@pytest.mark.parametrize(
    ("listed", "play"),
    [
        ([Suit.HEARTS], "♠"),
        ([Cell(0, 0)], {"type": "Lead", "x": 0, "y": 1}),
        ([Cell(0, 0)], {"type": "Cell", "x": 0}),
        ([Cell(0, 0)], {"type": "Cell", "x": "a", "y": 0}),
        ([Lead(None, Cell(0, 0))], {"type": "Lead", "suit": "♣", "to": [0, 0]}),
        ([Bet(10)], {"type": "Bet", "chips": -1, "note": ""}),
        ([Bet(10)], {"type": "Bet", "chips": 11, "note": ""}),
        ([], {"type": "Bet", "chips": 1, "note": ""}),
    ],
)
def test_the_library_refuses_what_it_cannot_build(listed, play):
    assert "cannot be built" in handed(listed, play, all_plays=True)


def test_a_play_that_equals_a_listed_one_is_not_offered_as_illegal():
    assert "`==`" in handed([Bet(1)], {"type": "Bet", "chips": 1, "note": "a"})


def test_a_field_is_the_engines_own_object():
    card = Card("ace")
    assert handed([(card, 1)], [{"name": "ace"}, 2])[0] is card


def test_classes_are_remembered_for_one_game():
    lists = iter([[Bet(1)], [Cell(0, 0)], [Cell(0, 0)], [Cell(0, 0)], [Cell(0, 0)]])
    got = []
    ask = counter(plays=lambda _: next(lists), play=lambda _, play: got.append(play))
    bet = lambda chips: ask({"op": "play", "play": {"type": "Bet", "chips": chips, "note": ""}})  # noqa: E731
    ask(START)
    bet(1)
    bet(2)
    ask(START)
    assert "refused" in bet(2)
    assert got == [Bet(1), Bet(2)]


@pytest.mark.parametrize(
    "request_",
    [
        {"op": "summarize", "compare": "view", "games": [{"setup": {}, "plays": ["♥"]}]},
        {"op": "summarize", "compare": "view", "quick": True, "games": [{"plays": ["♥"], "passed": 1}]},
        {"op": "copy", "plays": ["♥"]},
    ],
)
def test_an_enum_of_text_is_itself_in_summaries_and_on_copies(request_):
    got = []
    ask = counter(plays=lambda _: [Suit.HEARTS], play=lambda _, play: got.append(play), copy=list)
    ask(START)
    ask(request_)
    assert got == [Suit.HEARTS]


NIM = """
import dataclasses, sys
from misplay import Adapter, Refused, serve
Take = dataclasses.make_dataclass("Take", ["count"])
def play(stones, take):
    if not 0 < take.count <= min(stones, int(sys.argv[1])):
        raise Refused("too many")
    return stones - take.count
serve(Adapter(
    game="nim", start=lambda _: 10, play=play, view=lambda stones: {"stones": stones}, all_plays=True,
    plays=lambda stones: [Take(n) for n in (1, 2, 3) if n <= stones], over=lambda stones: stones == 0,
))
"""


def test_misplay_reaches_the_engines_own_validator(tmp_path):
    search = {"seed": 1, "cases": 100, "cwd": tmp_path, "args": ["--jobs=1"]}
    check(engine=[sys.executable, "-c", NIM, "3"], **search)
    with pytest.raises(FaultFound, match="accepted-illegal"):
        check(engine=[sys.executable, "-c", NIM, "4"], **search)
