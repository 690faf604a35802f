"""Homestead, a building game. Fault: `play` compares costs as tuples, so spare wood hides a lack of stone.

Of 1,000 random games, 1 in 5.2 passes such a moment. Trying at each turn one unlisted play, of those ever
listed, would find it in about 1 in 39. The argument `fixed` makes it sound.
"""

import sys
from typing import Any

from misplay import Adapter, Refused, serve

FIXED = "fixed" in sys.argv[1:]
COSTS = {"fence": (2, 0), "shed": (3, 0), "barn": (5, 0), "mill": (6, 3)}  # Wood and stone.
PLOTS, TURNS, STONE = 8, 36, 2
STREAM = 3  # The only plot that can drive a mill.


class Homestead:
    def __init__(self, _setup: object) -> None:
        self.wood, self.stone, self.points, self.turns = [4, 4], [STONE, STONE], [0, 0], 0
        self.plots: list[list[str | None]] = [[None] * PLOTS for _ in range(2)]

    def plays(self) -> list[dict[str, object]]:
        if self.turns == TURNS:
            return []
        seat = self.turns % 2
        found: list[dict[str, object]] = [{"do": "chop"}, {"do": "quarry"}]
        for plot, standing in enumerate(self.plots[seat]):
            if standing:
                found.append({"do": "raze", "plot": plot})
                continue
            for name, (wood, stone) in COSTS.items():
                if (
                    wood <= self.wood[seat]
                    and stone <= self.stone[seat]
                    and (name != "mill" or plot == STREAM)
                ):
                    found.append({"do": "build", "what": name, "plot": plot})
        return found

    def play(self, play: Any) -> None:
        if self.turns == TURNS:
            raise Refused("winter has come")
        seat = self.turns % 2
        plots, wood, stone = self.plots[seat], self.wood[seat], self.stone[seat]
        match play:
            case {"do": "chop", **rest} if not rest:
                self.wood[seat] += 4
            case {"do": "quarry", **rest} if not rest:
                self.stone[seat] += 2
            case {"do": "raze", "plot": int(plot), **rest} if not rest and 0 <= plot < PLOTS and plots[plot]:
                plots[plot] = None
                self.wood[seat] += 1
            case {"do": "build", "what": str(name), "plot": int(plot), **rest} if not rest and name in COSTS:
                cost = COSTS[name]
                if not 0 <= plot < PLOTS or plots[plot] or (name == "mill" and plot != STREAM):
                    raise Refused("not a free plot that suits it")
                if not (wood >= cost[0] and stone >= cost[1] if FIXED else (wood, stone) >= cost):
                    raise Refused("too dear")
                plots[plot], self.wood[seat], self.stone[seat] = name, wood - cost[0], stone - cost[1]
            case _:
                raise Refused("chop, quarry, build, or raze what stands")
        self.points[seat] += sum(sum(COSTS[built]) for built in plots if built)
        self.turns += 1


if __name__ == "__main__":
    serve(Adapter(game="homestead", start=Homestead, play=Homestead.play, view=vars, plays=Homestead.plays,
                  all_plays=True, over=lambda game: game.turns == TURNS))  # fmt: skip
