"""Euchre, for one deal. Fault: `play` lets a seat whose only trump is the left bower renege.

Of 1,000 random games, 1 in 4.4 passes such a moment. Trying at each turn one unlisted play, of those ever
listed, would find it in about 1 in 160. The argument `fixed` makes it sound.
"""

import random
import re
import sys
from typing import Any

from misplay import Adapter, Refused, Unsupported, serve

FIXED = "fixed" in sys.argv[1:]
RANKS, SAME_COLOUR = "9TJQKA", {"C": "S", "S": "C", "D": "H", "H": "D"}
CARDS = [rank + suit for suit in "CDHS" for rank in RANKS]


class Euchre:
    def __init__(self, setup: Any) -> None:
        seed = setup.get("seed", 0) if isinstance(setup, dict) else None
        if not isinstance(seed, int):
            raise Unsupported("the seed is an integer")
        deck = random.Random(seed).sample(CARDS, len(CARDS))
        self.hands = [sorted(deck[at : at + 5]) for at in range(0, 20, 5)]
        self.trumps, self.turn, self.tricks = deck[20][1], 0, [0, 0]
        self.trick: list[str] = []

    def suit(self, card: str) -> str:
        return self.trumps if card == "J" + SAME_COLOUR[self.trumps] else card[1]

    def strength(self, card: str) -> int:
        if self.suit(card) == self.trumps:
            return 20 + (card[1] == self.trumps) if card[0] == "J" else 10 + RANKS.index(card[0])
        return RANKS.index(card[0]) if self.suit(card) == self.suit(self.trick[0]) else -1

    def plays(self) -> list[str]:
        hand = self.hands[self.turn]
        following = [card for card in hand if self.trick and self.suit(card) == self.suit(self.trick[0])]
        return [f"{self.turn} play {card}" for card in following or hand]

    def play(self, text: str) -> None:
        words, hand = re.fullmatch(r"([0-3]) play (\w\w)", text), self.hands[self.turn]
        if not words or int(words[1]) != self.turn or words[2] not in hand:
            raise Refused("play a card of your own, on your turn")
        card = words[2]
        if self.trick and self.suit(card) != (led := self.suit(self.trick[0])):
            printed = hand if FIXED else [held for held in hand if held[1] == led]
            if any(self.suit(held) == led for held in printed):
                raise Refused("follow suit")
        hand.remove(card)
        self.trick.append(card)
        self.turn = (self.turn + 1) % 4
        if len(self.trick) == 4:
            self.turn = (self.turn + self.trick.index(max(self.trick, key=self.strength))) % 4
            self.tricks[self.turn % 2] += 1
            self.trick = []


if __name__ == "__main__":
    serve(Adapter(game="euchre", start=Euchre, play=Euchre.play, view=vars, plays=Euchre.plays,
                  all_plays=True, over=lambda game: sum(game.tricks) == 5,
                  generate=lambda seed: {"seed": seed}))  # fmt: skip
