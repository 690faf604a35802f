"""Pop Out, four in a row with pops from below. Fault: a pop leaves a full column in the cached `full`.

The cache is not in the view, and shows only as a missing drop. Of 1,000 random games, 1 in 6.8 passes a
position that plays differently when it is rebuilt. The argument `fixed` makes it sound.
"""

import re
import sys
from typing import Any

from misplay import Adapter, Refused, Unsupported, serve

FIXED = "fixed" in sys.argv[1:]
WIDTH, HEIGHT, TURNS = 7, 6, 60
WAYS = ((1, 0), (0, 1), (1, 1), (1, -1))


class PopOut:
    def __init__(self, setup: Any) -> None:
        if not isinstance(setup, dict):
            raise Unsupported("a setup is a table")
        columns, turns = setup.get("columns", [""] * WIDTH), setup.get("turns", 0)
        if not isinstance(columns, list) or len(columns) != WIDTH or type(turns) is not int or turns < 0:
            raise Unsupported("seven columns, and a count of turns")
        if not all(isinstance(column, str) and re.fullmatch(r"[xo]{0,6}", column) for column in columns):
            raise Unsupported("a column is up to six of x and o, from below")
        self.columns: list[str] = list(columns)
        self.turns = turns
        self.full = {at for at, column in enumerate(columns) if len(column) == HEIGHT}

    def fours(self) -> list[str]:
        discs = {(x, y): mark for x, column in enumerate(self.columns) for y, mark in enumerate(column)}
        found = set()
        for (x, y), mark in discs.items():
            if any(all(discs.get((x + n * dx, y + n * dy)) == mark for n in (1, 2, 3)) for dx, dy in WAYS):
                found.add(mark)
        return sorted(found)

    def plays(self) -> list[str]:
        if self.turns >= TURNS or self.fours():
            return []
        seat = self.turns % 2
        drops = [f"{seat} drop {at}" for at in range(WIDTH) if at not in self.full]
        return drops + [f"{seat} pop {at}" for at in range(WIDTH) if self.columns[at][:1] == "xo"[seat]]

    def play(self, text: str) -> None:
        if text not in self.plays():
            raise Refused("drop where there is room, or pop a disc of your own")
        at = int(text.split()[2])
        if "drop" in text:
            self.columns[at] += "xo"[self.turns % 2]
            if len(self.columns[at]) == HEIGHT:
                self.full.add(at)
        else:
            self.columns[at] = self.columns[at][1:]
            if FIXED:
                self.full.discard(at)
        self.turns += 1

    def position(self) -> dict[str, object]:
        return {"columns": list(self.columns), "turns": self.turns}


if __name__ == "__main__":
    serve(Adapter(game="popout", start=PopOut, play=PopOut.play,
                  view=lambda game: {**game.position(), "fours": game.fours()}, plays=PopOut.plays,
                  all_plays=True, over=lambda game: not game.plays(), position=PopOut.position,
                  whole_position=True))  # fmt: skip
