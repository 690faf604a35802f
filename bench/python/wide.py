"""A pair whose view has as many squares as its argument says. A play turns one of them over."""

import sys

from misplay import Adapter, Refused, serve

SQUARES = int(sys.argv[1])
STRIDES = {"walk": 1, "run": 3, "leap": 7}
PLAYS_OF_A_GAME = 50


class Board:
    def __init__(self) -> None:
        self.squares = [0] * SQUARES
        self.at = self.plays = 0

    def legal(self) -> list[str]:
        return list(STRIDES) if self.plays < PLAYS_OF_A_GAME else []

    def play(self, stride: object) -> None:
        if not isinstance(stride, str) or stride not in self.legal():
            raise Refused("no such play")
        self.at, self.plays = (self.at + STRIDES[stride]) % SQUARES, self.plays + 1
        self.squares[self.at] ^= 1


def adapter() -> Adapter[Board]:
    return Adapter(
        game="wide",
        start=lambda _: Board(),
        play=Board.play,
        view=lambda board: {"squares": board.squares, "at": board.at, "plays": board.plays},
        plays=Board.legal,
        all_plays=True,
    )


serve(adapter(), model=adapter())
