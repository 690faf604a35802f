"""Sealed bids: two seats bid hidden cards, both at once, for a prize that a die sets."""

import copy
import pickle
import re
from dataclasses import dataclass, field
from typing import Any

from misplay import Dice, Refused

CARDS = [1, 2, 3, 4, 5, 6, 7, 8]
DIE = [1, 2, 3, 4, 5, 6]
PASS = 0
TARGET = 8


@dataclass
class Table:
    hands: list[list[int]]
    prize: int
    sealed: list[int | None] = field(default_factory=lambda: [None, None])
    opened: list[int] = field(default_factory=list)
    scores: list[int] = field(default_factory=lambda: [0, 0])


class Game:
    def __init__(self, setup: dict[str, Any]) -> None:
        self.dice = Dice(setup.get("seed", 0))
        deck = self.dice.shuffle("deal", CARDS)
        self.table = Table([sorted(deck[:3]), sorted(deck[3:6])], self.roll())
        self.history: list[bytes] = []

    def roll(self) -> int:
        return self.dice.pick("prize", DIE)

    def over(self) -> bool:
        return max(self.table.scores) >= TARGET or not any(self.table.hands)

    def plays(self) -> list[str]:
        plays = []
        for seat, hand in enumerate(self.table.hands):
            if self.table.sealed[seat] is None and not self.over():
                plays += [f"{seat} pass", *(f"{seat} bid {card}" for card in hand)]
        return plays

    def play(self, play: str) -> None:
        if not (words := re.fullmatch(r"([01]) (?:pass|bid ([1-8]))", play)):
            raise Refused("bid a card or pass")
        seat, card = int(words[1]), int(words[2] or PASS)
        if self.over() or self.table.sealed[seat] is not None:
            raise Refused("each seat plays once a round, until the game is over")
        if card != PASS and card not in self.table.hands[seat]:
            raise Refused("bid a card of your own")
        self.history.append(pickle.dumps((self.table, self.dice)))
        self.table.sealed[seat] = card
        if None not in self.table.sealed:
            self.open([bid for bid in self.table.sealed if bid is not None])

    def open(self, bids: list[int]) -> None:
        table = self.table
        table.opened, table.sealed = bids, [None, None]
        if any(bids):
            table.hands = [[card for card in hand if card not in bids] for hand in table.hands]
            table.scores[bids.index(max(bids))] += table.prize
            table.prize = self.roll()

    def message(self, seat: int) -> dict[str, object]:
        """What a server would send to this seat."""
        table = self.table
        return {
            "hand": table.hands[seat],
            "prize": table.prize,
            "ready": [bid is not None for bid in table.sealed],
            "opened": table.opened,
            "scores": table.scores,
        }

    def undo(self) -> "Game":
        self.table, self.dice = pickle.loads(self.history.pop())
        return self

    def save(self) -> bytes:
        return pickle.dumps(self)

    @staticmethod
    def load(saved: bytes) -> "Game":
        game: Game = pickle.loads(saved)
        return game

    def clone(self) -> "Game":
        return copy.deepcopy(self)
