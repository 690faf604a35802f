"""Shut the Box, with three dice. Fault: `play` keeps the two-dice limit of four tiles a roll.

Of 1,000 random games, 1 in 3.4 lists such a play, and about 1 in 63 would choose it. The argument `fixed`
makes it sound.
"""

import random
import sys
from typing import Any

from misplay import Adapter, Refused, Unsupported, serve

FIXED = "fixed" in sys.argv[1:]
TILES, SEATS = range(1, 13), 3


def sums(tiles: list[int], total: int) -> list[list[int]]:
    if total == 0:
        return [[]]
    fitting = [tile for tile in tiles if tile <= total]
    return [
        [tile, *rest] for at, tile in enumerate(fitting) for rest in sums(fitting[at + 1 :], total - tile)
    ]


class Box:
    def __init__(self, setup: Any) -> None:
        seed = setup.get("seed", 0) if isinstance(setup, dict) else None
        if not isinstance(seed, int):
            raise Unsupported("the seed is an integer")
        self.dice, self.open = random.Random(seed), list(TILES)
        self.scores: list[int] = []
        self.roll = self.throw()

    def throw(self) -> int:
        return sum(self.dice.randint(1, 6) for _ in range(3))

    def plays(self) -> list[dict[str, object]]:
        if len(self.scores) == SEATS:
            return []
        return [{"do": "shut", "tiles": tiles} for tiles in sums(self.open, self.roll)] or [{"do": "stop"}]

    def play(self, play: Any) -> None:
        if len(self.scores) == SEATS:
            raise Refused("every seat has had the box")
        match play:
            case {"do": "stop", **rest} if not rest and not sums(self.open, self.roll):
                self.scores.append(sum(self.open))
                self.open = list(TILES)
            case {"do": "shut", "tiles": [*tiles], **rest} if not rest:
                if len(tiles) > (5 if FIXED else 4):
                    raise Refused("too many tiles")
                if tiles != [tile for tile in self.open if tile in tiles] or sum(tiles) != self.roll:
                    raise Refused("name open tiles, lowest first, that add up to the roll")
                self.open = [tile for tile in self.open if tile not in tiles]
            case _:
                raise Refused("shut tiles, or stop if none add up")
        self.roll = self.throw()

    def view(self) -> dict[str, object]:
        return {"open": self.open, "roll": self.roll, "scores": self.scores}


if __name__ == "__main__":
    serve(Adapter(game="shutbox", start=Box, play=Box.play, view=Box.view, plays=Box.plays, all_plays=True,
                  over=lambda box: len(box.scores) == SEATS,
                  generate=lambda seed: {"seed": seed}))  # fmt: skip
