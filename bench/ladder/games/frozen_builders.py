"""Builders, a patience. Fault: a jump back by ten is never counted, as it is tested after the move.

Of 1,000 random games, 1 in 3.6 should change the counter. The argument `fixed` makes it sound.
"""

import random
import sys
from typing import Any

from misplay import Adapter, Refused, Unsupported, serve

FIXED = "fixed" in sys.argv[1:]
FROZEN = "tally.jumps"
HAND, TOP = 5, 99
WAYS = (1, 1, -1, -1)  # Two piles rise and two fall, but each takes a card exactly ten the other way.


class Builders:
    def __init__(self, setup: Any) -> None:
        seed = setup.get("seed", 0) if isinstance(setup, dict) else None
        if not isinstance(seed, int):
            raise Unsupported("the seed is an integer")
        deck = random.Random(seed).sample(range(2, TOP + 1), TOP - 1)
        self.hand, self.deck, self.piles = sorted(deck[:HAND]), deck[HAND:], [1, 1, TOP + 1, TOP + 1]
        self.tally = {"laid": 0, "burnt": 0, "jumps": 0}

    def gap(self, card: int, pile: int) -> int:
        return (card - self.piles[pile]) * WAYS[pile]

    def plays(self) -> list[dict[str, object]]:
        found: list[dict[str, object]] = []
        for card in self.hand if self.tally["burnt"] < 12 else []:
            piles = [pile for pile in range(4) if self.gap(card, pile) > 0 or self.gap(card, pile) == -10]
            found += [{"do": "lay", "card": card, "pile": pile} for pile in piles]
            found.append({"do": "burn", "card": card})
        return found

    def play(self, play: Any) -> None:
        if play not in self.plays():
            raise Refused("lay a card that fits, or burn one")
        card = play["card"]
        if play["do"] == "lay":
            pile = play["pile"]
            gap = self.gap(card, pile)
            self.piles[pile] = card
            self.tally["laid"] += 1
            if (gap if FIXED else self.gap(card, pile)) == -10:
                self.tally["jumps"] += 1
        else:
            self.tally["burnt"] += 1
        self.hand.remove(card)
        self.hand, self.deck = sorted(self.hand + self.deck[:1]), self.deck[1:]

    def view(self) -> dict[str, object]:
        return {"hand": self.hand, "deck": len(self.deck), "piles": self.piles, "tally": self.tally}


if __name__ == "__main__":
    serve(Adapter(game="builders", start=Builders, play=Builders.play, view=Builders.view,
                  plays=Builders.plays, all_plays=True, over=lambda game: not game.plays(),
                  generate=lambda seed: {"seed": seed}))  # fmt: skip
