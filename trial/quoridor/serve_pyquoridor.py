"""With `--list`, it is asked for its legal moves at each step, as a bot would ask."""

import re
import sys
from typing import Any

from pyquoridor.board import Board
from pyquoridor.exceptions import GameOver, InvalidFence, InvalidMove
from symmetries import SYMMETRIES

from misplay import Adapter, Refused, serve


def play(board: Any, text: str) -> None:
    if not re.fullmatch("move [a-i][1-9]|wall [a-i][1-9] [hv]", text):
        raise Refused("not a play")
    row, column = int(text[6]) - 1, ord(text[5]) - ord("a")
    try:
        if text.startswith("move"):
            board.move_pawn(board.current_player(), row, column)
        else:
            board.place_fence(row, column, text[-1])
    except (InvalidFence, InvalidMove) as refusal:
        raise Refused(str(refusal)) from refusal
    except GameOver as ending:
        if not ending.last_move:
            raise Refused(str(ending)) from ending


def plays(board: Any) -> list[str]:
    if board.game_finished():
        return []
    mover = board.current_player()
    steps, fences = board.legal_moves()
    walls = [
        f"wall {'abcdefgh'[column]}{row + 1} {way}"
        for way, lengths in zip("hv", fences, strict=True)
        for row in range(8)
        for column in range(8)
        if lengths[mover][row, column] >= 0
    ]
    return sorted(f"move {square.square2str().lower()}" for square in steps[mover]) + walls


def view(board: Any) -> dict[str, Any]:
    horizontal, vertical, pawns, left, turn = board.FEN().lower().split("/")
    steps = [] if board.game_finished() else board.valid_pawn_moves(board.current_player())
    return {
        "pawns": re.findall("..", pawns),
        "walls": {
            at + way for way, ats in (("h", horizontal), ("v", vertical)) for at in re.findall("..", ats)
        },
        "walls left": [int(count) for count in left.split()],
        "turn": int(turn),
        "steps": {square.square2str().lower() for square in steps},
    }


serve(
    Adapter(
        game="quoridor",
        name="pyquoridor",
        start=lambda _setup: Board(),
        play=play,
        view=view,
        symmetries=SYMMETRIES,
        plays=plays if "--list" in sys.argv else None,
        over=lambda board: board.game_finished(),
    )
)
