"""Hex, on 7 lines. Fault: the near edge of seat 1 lacks its last cell, so a chain from there cannot win.

Of 1,000 random games, 1 in 7.5 differs from its image. The argument `fixed` makes it sound.
"""

import sys
from typing import Any

from misplay import Adapter, Refused, Symmetry, Unsupported, serve

FIXED = "fixed" in sys.argv[1:]
SIZE = 7
WAYS = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, -1), (-1, 1))
TOP = [(0, column) for column in range(SIZE)]


class Hex:
    def __init__(self, setup: Any) -> None:
        first = setup.get("first", 0) if isinstance(setup, dict) else None
        if type(first) is not int or first not in (0, 1):
            raise Unsupported("seat 0 or 1 goes first")
        self.rows: list[list[int | None]] = [[None] * SIZE for _ in range(SIZE)]
        self.turn = first
        self.winner: int | None = None

    def joined(self, seat: int) -> bool:
        edge = TOP if seat == 0 else [(row, 0) for row in range(SIZE if FIXED else SIZE - 1)]
        own = {
            (row, column) for row in range(SIZE) for column in range(SIZE) if self.rows[row][column] == seat
        }
        chain = [cell for cell in edge if cell in own]
        for row, column in chain:
            near = [(row + down, column + right) for down, right in WAYS]
            chain += [cell for cell in near if cell in own and cell not in chain]
        return any(cell[seat] == SIZE - 1 for cell in chain)

    def plays(self) -> list[str]:
        free = [
            (row, column) for row in range(SIZE) for column in range(SIZE) if self.rows[row][column] is None
        ]
        return [f"{self.turn} place {row} {column}" for row, column in free if self.winner is None]

    def play(self, text: str) -> None:
        if text not in self.plays():
            raise Refused("place on a free cell, on your turn")
        row, column = map(int, text.split()[2:])
        self.rows[row][column] = self.turn
        self.winner = self.turn if self.joined(self.turn) else None
        self.turn = 1 - self.turn


def swap_setup(setup: Any) -> dict[str, int]:
    return {"first": 1 - Hex(setup).turn}


def swap_play(text: str) -> str:
    seat, verb, row, column = text.split()
    return f"{1 - int(seat)} {verb} {column} {row}"


def swap_view(view: Any) -> dict[str, object]:
    other = {0: 1, 1: 0, None: None}
    rows = [[other[cell] for cell in column] for column in zip(*view["rows"], strict=True)]
    return {"rows": rows, "turn": other[view["turn"]], "winner": other[view["winner"]]}


if __name__ == "__main__":
    serve(Adapter(game="hex", start=Hex, play=Hex.play, view=vars, plays=Hex.plays, all_plays=True,
                  over=lambda game: not game.plays(), generate=lambda seed: {"first": seed % 2},
                  symmetries=[Symmetry(setup=swap_setup, play=swap_play, view=swap_view)]))  # fmt: skip
