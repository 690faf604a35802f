"""Reversi, until 40 discs are down. Fault: `play` looks one square too short along a line.

So it refuses a move that turns only a line of six. Of 1,000 random games, 1 in 6.0 lists such a play, and
about 1 in 43 would choose it. The argument `fixed` makes it sound.
"""

import re
import sys
from typing import Any

from misplay import Adapter, Refused, Unsupported, serve

FIXED = "fixed" in sys.argv[1:]
WAYS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
OPENING = "." * 27 + "ox......xo" + "." * 27
DISCS = 40


class Reversi:
    def __init__(self, setup: Any) -> None:
        if not isinstance(setup, dict):
            raise Unsupported("a setup is a table")
        board, turn = setup.get("board", OPENING), setup.get("turn", "x")
        if not isinstance(board, str) or not re.fullmatch(r"[xo.]{64}", board) or turn not in ("x", "o"):
            raise Unsupported("64 squares, and x or o to move")
        self.board, self.turn = {divmod(at, 8): mark for at, mark in enumerate(board)}, turn

    def brackets(self, row: int, column: int, down: int, right: int) -> bool:
        row, column, passed = row + down, column + right, 0
        while self.board.get((row, column), ".") not in (".", self.turn):
            row, column, passed = row + down, column + right, passed + 1
        return passed > 0 and self.board.get((row, column)) == self.turn

    def plays(self) -> list[tuple[int, int]]:
        empty = [square for square, mark in self.board.items() if mark == "."]
        if len(empty) <= 64 - DISCS:
            return []
        return [square for square in empty if any(self.brackets(*square, *way) for way in WAYS)]

    def play(self, square: Any) -> None:
        if not isinstance(square, tuple | list) or [type(part) for part in square] != [int, int]:
            raise Refused("a play is a row and a column")
        row, column = square
        if sum(mark != "." for mark in self.board.values()) >= DISCS:
            raise Refused("the discs have run out")
        if self.board.get((row, column)) != ".":
            raise Refused("not an empty square")
        steps, enemy = range(1, 8 if FIXED else 7), "o" if self.turn == "x" else "x"
        lines = [
            [self.board.get((row + n * down, column + n * right), ".") for n in steps] for down, right in WAYS
        ]
        if not any(re.match(f"{enemy}+{self.turn}", "".join(line)) for line in lines):
            raise Refused("a move must turn a disc")
        for down, right in [way for way in WAYS if self.brackets(row, column, *way)]:
            at = (row + down, column + right)
            while self.board[at] != self.turn:
                self.board[at], at = self.turn, (at[0] + down, at[1] + right)
        self.board[row, column], self.turn = self.turn, enemy

    def view(self) -> dict[str, str]:
        return {"board": "".join(self.board.values()), "turn": self.turn}


if __name__ == "__main__":
    serve(Adapter(game="reversi", start=Reversi, play=Reversi.play, view=Reversi.view, plays=Reversi.plays,
                  all_plays=True, over=lambda game: not game.plays(), position=Reversi.view))  # fmt: skip
