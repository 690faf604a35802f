"""sgfmill as the model. Its board captures and names the ko point, but leaves legality to its caller."""

from typing import Any

from sgfmill.boards import Board
from symmetries import POINTS, SIZE, SYMMETRIES

from misplay import Adapter, Refused, serve


class Go:
    def __init__(self, _setup: object) -> None:
        self.board, self.turn, self.ko, self.passes = Board(SIZE), "b", None, 0
        self.captures = {"b": 0, "w": 0}

    def is_legal(self, point: tuple[int, int]) -> bool:
        if self.board.get(*point) or point == self.ko:
            return False
        after = self.board.copy()
        after.play(*point, self.turn)
        return after.get(*point) is not None

    def plays(self) -> list[str]:
        places = [text for text, point in POINTS.items() if self.is_legal(point)]
        return [] if self.passes == 2 else [*places, "pass"]

    def play(self, text: str) -> None:
        if text not in self.plays():
            raise Refused("not a legal move")
        if text == "pass":
            self.ko, self.passes = None, self.passes + 1
        else:
            stones = len(self.board.list_occupied_points()) + 1
            self.ko, self.passes = self.board.play(*POINTS[text], self.turn), 0
            self.captures[self.turn] += stones - len(self.board.list_occupied_points())
        self.turn = "w" if self.turn == "b" else "b"

    def view(self) -> dict[str, Any]:
        board = "".join(self.board.get(*point) or "." for point in POINTS.values())
        return {"board": board, "turn": self.turn, "captures": self.captures, "ended": self.passes == 2}


serve(
    Adapter(
        game="go",
        name="sgfmill",
        start=Go,
        play=Go.play,
        view=Go.view,
        symmetries=SYMMETRIES,
        plays=Go.plays,
        illegal=lambda go: [text for text, point in POINTS.items() if not go.is_legal(point)],
    )
)
