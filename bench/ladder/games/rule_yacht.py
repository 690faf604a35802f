"""Yacht, with six boxes. Fault: a pair inside a small straight hides it, as dice are only sorted.

Of 1,000 random games, 1 in 10 breaks the rule. The argument `fixed` makes it sound.
"""

import itertools
import random
import sys
from typing import Any

from misplay import Adapter, Refused, Unsupported, assume, serve

FIXED = "fixed" in sys.argv[1:]
BOXES = ("sixes", "triple", "house", "small", "large", "chance")
REROLLS = ["".join(some) for count in range(1, 6) for some in itertools.combinations("abcde", count)]


def worth(box: str, dice: list[int]) -> int:
    counts = sorted(dice.count(face) for face in set(dice))
    faces = "".join(map(str, sorted(set(dice) if FIXED else dice)))
    return {
        "sixes": 6 * dice.count(6),
        "triple": sum(dice) * (counts[-1] >= 3),
        "house": 25 * (counts == [2, 3]),
        "small": 30 * any(run in faces for run in ("1234", "2345", "3456")),
        "large": 40 * (faces in ("12345", "23456")),
        "chance": sum(dice),
    }[box]


class Yacht:
    def __init__(self, setup: Any) -> None:
        seed = setup.get("seed", 0) if isinstance(setup, dict) else None
        if not isinstance(seed, int):
            raise Unsupported("the seed is an integer")
        self.chance, self.turn, self.rolls, self.totals = random.Random(seed), 0, 1, [0, 0]
        self.open = [list(BOXES), list(BOXES)]
        self.dice = [self.chance.randint(1, 6) for _ in range(5)]

    def plays(self) -> list[str]:
        scores = [f"{self.turn} score {box}" for box in self.open[self.turn]]
        return scores + [f"{self.turn} roll {some}" for some in REROLLS if scores and self.rolls < 3]

    def play(self, text: str) -> None:
        if text not in self.plays():
            raise Refused("roll again, or score an open box")
        _, verb, what = text.split()
        if verb == "score":
            self.totals[self.turn] += worth(what, self.dice)
            self.open[self.turn].remove(what)
            self.turn, self.rolls, what = 1 - self.turn, 0, "abcde"
        for die in what:
            self.dice["abcde".index(die)] = self.chance.randint(1, 6)
        self.rolls += 1

    def view(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if key != "chance"}


def four_in_a_row_score_thirty(before: Any, play: str, after: Any) -> None:
    assume(play.endswith("score small"))
    assume(any(set(range(low, low + 4)) <= set(before["dice"]) for low in (1, 2, 3)))
    assert after["totals"][before["turn"]] == before["totals"][before["turn"]] + 30


if __name__ == "__main__":
    serve(Adapter(game="yacht", start=Yacht, play=Yacht.play, view=Yacht.view, plays=Yacht.plays,
                  all_plays=True, over=lambda game: not any(game.open), generate=lambda seed: {"seed": seed},
                  rules=[four_in_a_row_score_thirty]))  # fmt: skip
