"""Regatta, a race under sail. Fault: a capsize is never counted, as the result of `replace` is dropped.

Of 1,000 random games, 1 in 6.0 should change the counter. The argument `fixed` makes it sound.
"""

import random
import sys
from dataclasses import asdict, dataclass, replace
from typing import Any

from misplay import Adapter, Refused, Unsupported, serve

FIXED = "fixed" in sys.argv[1:]
FROZEN = "boats.*.capsizes"
SEATS, COURSE, TURNS = 3, 40, 90


@dataclass(frozen=True)
class Boat:
    distance: int = 0
    lane: int = 1
    sail: int = 1
    capsizes: int = 0


class Regatta:
    def __init__(self, setup: Any) -> None:
        seed = setup.get("seed", 0) if isinstance(setup, dict) else None
        if not isinstance(seed, int):
            raise Unsupported("the seed is an integer")
        self.chance, self.boats, self.turns = random.Random(seed), [Boat()] * SEATS, 0
        self.winds = [self.chance.randint(1, 3) for _ in range(3)]

    def over(self) -> bool:
        return self.turns == TURNS or any(boat.distance >= COURSE for boat in self.boats)

    def plays(self) -> list[tuple[int, int]]:
        boat = self.boats[self.turns % SEATS]
        lanes = [lane for lane in range(3) if abs(lane - boat.lane) <= 1 and not self.over()]
        return [(lane, sail) for lane in lanes for sail in range(1, 5) if abs(sail - boat.sail) <= 1]

    def play(self, play: Any) -> None:
        if not isinstance(play, tuple | list) or tuple(play) not in self.plays():
            raise Refused("change lane and sail by one at most")
        (lane, sail), seat = play, self.turns % SEATS
        boat = replace(self.boats[seat], lane=lane, sail=sail)
        gust = self.chance.randint(1, 6) + self.chance.randint(1, 6)
        if sail + self.winds[lane] + gust >= 18:
            boat = replace(boat, sail=1)
            counted = replace(boat, capsizes=boat.capsizes + 1)
            boat = counted if FIXED else boat
        else:
            # A boat that has shipped water is slower for the rest of the race.
            boat = replace(boat, distance=boat.distance + max(1, sail + self.winds[lane] - 1 - boat.capsizes))
        self.boats[seat], self.winds[lane] = boat, self.chance.randint(1, 3)
        self.turns += 1

    def view(self) -> dict[str, object]:
        return {"boats": [asdict(boat) for boat in self.boats], "winds": self.winds, "turns": self.turns}


if __name__ == "__main__":
    serve(Adapter(game="regatta", start=Regatta, play=Regatta.play, view=Regatta.view, plays=Regatta.plays,
                  all_plays=True, over=Regatta.over, generate=lambda seed: {"seed": seed}))  # fmt: skip
