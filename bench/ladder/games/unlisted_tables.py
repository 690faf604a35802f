"""Tables, a race of five men with two dice. Fault: `play` sees a block in two men exactly, and not in three.

Of 1,000 random games, 1 in 5.3 passes such a moment. Trying at each turn one unlisted play, of those ever
listed, would find it in about 1 in 350. The argument `fixed` makes it sound.
"""

import random
import sys
from typing import Any

from misplay import Adapter, Refused, Unsupported, serve

FIXED = "fixed" in sys.argv[1:]
HOME, TURNS = 26, 150


class Tables:
    def __init__(self, setup: Any) -> None:
        seed = setup.get("seed", 0) if isinstance(setup, dict) else None
        if not isinstance(seed, int):
            raise Unsupported("the seed is an integer")
        self.chance, self.turn, self.turns = random.Random(seed), 0, 0
        self.men = [[0] * 5, [0] * 5]  # Both run the same way, and may share the start and home.
        self.dice = [self.chance.randint(1, 6) for _ in range(2)]

    def over(self) -> bool:
        return self.turns == TURNS or any(min(men) == HOME for men in self.men)

    def moves(self) -> list[tuple[str, int, int]]:
        own, enemy = self.men[self.turn], self.men[1 - self.turn]
        pairs = [(at, die) for at in sorted(set(own) - {HOME}) for die in sorted(set(self.dice))]
        return [("move", at, die) for at, die in pairs if at + die >= HOME or enemy.count(at + die) < 2]

    def plays(self) -> list[tuple[str, int, int] | tuple[str]]:
        return [] if self.over() else [*self.moves()] or [("pass",)]

    def play(self, play: Any) -> None:
        if self.over():
            raise Refused("the race is run")
        own, enemy = self.men[self.turn], self.men[1 - self.turn]
        match play:
            case ["pass"] if not self.moves():
                self.dice = []
            case ["move", int(at), int(die)] if at in own and at != HOME and die in self.dice:
                target = min(HOME, at + die)
                guards = enemy.count(target) if target < HOME else 0
                if guards >= 2 if FIXED else guards == 2:
                    raise Refused("blocked")
                if guards == 1:
                    enemy[enemy.index(target)] = 0
                own[own.index(at)] = target
                self.dice.remove(die)
            case _:
                raise Refused("move a man by a die, or pass if none can move")
        if not self.dice:
            self.turn, self.dice = 1 - self.turn, [self.chance.randint(1, 6) for _ in range(2)]
        self.turns += 1

    def view(self) -> dict[str, object]:
        return {"men": [*map(sorted, self.men)], "dice": self.dice, "turn": self.turn, "turns": self.turns}


if __name__ == "__main__":
    serve(Adapter(game="tables", start=Tables, play=Tables.play, view=Tables.view, plays=Tables.plays,
                  all_plays=True, over=Tables.over, generate=lambda seed: {"seed": seed}))  # fmt: skip
