"""Go, on five lines and a clock. Fault: `play` takes a ko at point 0 for no ko, and lets it be retaken.

Of 1,000 random games, 1 in 16 passes such a moment. Trying at each turn one unlisted play, of those ever
listed, would find it in about 1 in 680. The argument `fixed` makes it sound.
"""

import re
import sys

from misplay import Adapter, Refused, serve

FIXED = "fixed" in sys.argv[1:]
SIZE, TURNS = 5, 120
POINTS = range(SIZE * SIZE)
NEAR = [[b for b in POINTS if abs(a // SIZE - b // SIZE) + abs(a % SIZE - b % SIZE) == 1] for a in POINTS]


def smothered(board: list[str], point: int) -> list[int]:
    group = [point]
    for stone in group:
        if any(board[near] == "." for near in NEAR[stone]):
            return []
        group += [near for near in NEAR[stone] if board[near] == board[point] and near not in group]
    return group


class Go:
    def __init__(self, _setup: object) -> None:
        self.board, self.prisoners, self.turns = ["."] * len(POINTS), [0, 0], 0
        self.ko: int | None = None

    def over(self) -> bool:
        return self.turns == TURNS

    def placed(self, point: int) -> tuple[list[str], set[int]]:
        board, (own, enemy) = list(self.board), ("xo", "ox")[self.turns % 2]
        board[point] = own
        taken = {stone for near in NEAR[point] if board[near] == enemy for stone in smothered(board, near)}
        return ["." if at in taken else mark for at, mark in enumerate(board)], taken

    def plays(self) -> list[str]:
        if self.over():
            return []
        seat, free = self.turns % 2, [at for at in POINTS if self.board[at] == "." and at != self.ko]
        return [f"{seat} pass"] + [
            f"{seat} place {at}" for at in free if not smothered(self.placed(at)[0], at)
        ]

    def play(self, text: str) -> None:
        words = re.fullmatch(r"([01]) (?:pass|place (0|[1-9][0-9]?))", text)
        if not words or self.over() or int(words[1]) != self.turns % 2:
            raise Refused("place or pass, on your turn")
        if words[2] is None:
            self.ko, self.turns = None, self.turns + 1
            return
        point = int(words[2])
        if point not in POINTS or self.board[point] != ".":
            raise Refused("not an empty point")
        if (self.ko is not None if FIXED else self.ko) and point == self.ko:
            raise Refused("ko")
        board, taken = self.placed(point)
        if smothered(board, point):
            raise Refused("suicide")
        ringed = all(self.board[near] not in (".", board[point]) for near in NEAR[point])
        self.ko = min(taken) if ringed and len(taken) == 1 else None
        self.prisoners[self.turns % 2] += len(taken)
        self.board, self.turns = board, self.turns + 1


if __name__ == "__main__":
    serve(Adapter(game="go", start=Go, play=Go.play, view=vars, plays=Go.plays, all_plays=True,
                  over=Go.over))  # fmt: skip
