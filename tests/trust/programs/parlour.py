"""A short card game that declines any position with a card, a chip or a tile too many or too few.

With no argument it is sound. Real play hardly reaches these faults, and each needs its own kind of edit:
flush  a hand of one suit scores nothing
broke  a purse of two chips or fewer pays twice
exact  a score that lands on 100 falls back to 0
hoard  a hand of over 20 cards scores nothing
tiled  a floor with ten tiles or more is not counted
"""

import random
import sys

from wire import Unsupported, serve

QUIRKS = set(sys.argv[1:])
CARDS = [rank + suit for suit in "cdhs" for rank in "789TJQKA"]
CHIPS, SQUARES, ROUNDS = 400, 16, 3


class Parlour:
    def __init__(self, setup):
        deck = random.Random(setup.get("seed", 0)).sample(CARDS, len(CARDS))
        opening = {"hand": deck[:7], "deck": deck[7:], "purses": [CHIPS // 2] * 2, "floor": "." * SQUARES}
        self.now = {key: setup.get(key, it) for key, it in (opening | {"score": 0, "round": 0}).items()}
        hand, deck, purses, floor, score, round_ = self.now.values()
        if sorted(hand + deck) != sorted(CARDS) or len(hand) < 7 or not deck:
            raise Unsupported("the cards are wrong")
        if len(purses) != 2 or sum(purses) != CHIPS or min(purses) < 0:
            raise Unsupported("the chips are wrong")
        if len(floor) != SQUARES or set(floor) - set(".#") or score < 0 or not 0 <= round_ < ROUNDS:
            raise Unsupported("the table is wrong")

    def state(self):
        over = self.now["round"] == ROUNDS
        plays = [] if over else ["show", "tile", *["pay"] * (self.now["purses"][0] > 0)]
        return {"view": self.now, "plays": plays, "over": over, "position": None if over else self.now}

    def worth(self):
        hand, tiles = self.now["hand"], self.now["floor"].count("#")
        is_flush = len({card[1] for card in hand}) == 1
        if ("flush" in QUIRKS and is_flush) or ("hoard" in QUIRKS and len(hand) > 20):
            return 0
        return 7 + sum(card[0] == "A" for card in hand) * 5 + tiles * ("tiled" not in QUIRKS or tiles < 10)

    def play(self, play):
        now = self.now
        now["round"] += 1
        if play == "show":
            now["score"] += self.worth()
            now["score"] *= "exact" not in QUIRKS or now["score"] != 100
        elif play == "tile":
            now["floor"] = now["floor"].replace(".", "#", 1)
        else:
            chips = 1 + ("broke" in QUIRKS and now["purses"][0] <= 2)
            now["purses"] = [now["purses"][0] - chips, now["purses"][1] + chips]


serve(Parlour, lambda seed: {"seed": seed}, game="parlour", strict=True, invent=True)
