"""pydraughts, in the variant that the first argument names.

With `--endings`, games start from a few pieces. With `--claims`, a repetition alone is no draw.
"""

import random
import re
import sys
from typing import Any

from draughts import Board

from misplay import Adapter, Refused, Symmetry, Unsupported, assume, serve

VARIANT = sys.argv[1]
SQUARES = 32 if VARIANT in ("english", "italian", "russian", "brazilian") else 50
# Men start away from the rows where they would be crowned.
MIDDLE = range(6, SQUARES - 4)
ENDINGS = "--endings" in sys.argv


def generate(seed: int) -> dict[str, list[int]]:
    dice = random.Random(seed)
    squares = iter(dice.sample(MIDDLE, 8))
    kinds = {"white kings": 1, "white men": 0, "black kings": 1, "black men": 0}
    return {kind: [next(squares) for _ in range(dice.randint(least, 2))] for kind, least in kinds.items()}


def start(setup: Any) -> Any:
    if not setup:
        return Board(VARIANT)
    squares = [square for kind, listed in setup.items() if kind != "black first" for square in listed]
    sides = [
        [f"K{at}" for at in setup.get(f"{side} kings", [])] + [str(at) for at in setup.get(f"{side} men", [])]
        for side in ("white", "black")
    ]
    if not all(sides) or len(set(squares) & set(MIDDLE)) != len(squares):
        raise Unsupported("each side needs a piece, and each piece a square of its own")
    turn = "B" if setup.get("black first") else "W"
    return Board(VARIANT, "{}:W{}:B{}".format(turn, *map(",".join, sides)))


def winner(board: Any) -> Any:
    result = board.winner()
    unclaimed = result == 0 and "--claims" in sys.argv and board.fens.count(board.fen) >= 3
    return None if unclaimed else result


def moves(board: Any) -> dict[str, Any]:
    legal = board.legal_moves() if winner(board) is None else []
    return {" ".join(["move", *map(str, move.steps_move)]): move for move in legal}


def play(board: Any, text: str) -> None:
    if (move := moves(board).get(text)) is None:
        raise Refused("not a legal move")
    board.push(move)


def view(board: Any) -> dict[str, Any]:
    turn, white, black = board.fen.split(":")
    result = winner(board)
    pieces = {
        side: set(listed[1:].split(",")) - {""} for side, listed in (("white", white), ("black", black))
    }
    return {"turn": turn, "drawn": result == 0, "winner": {1: "B", 2: "W"}.get(result), **pieces}


def turn_round(text: str) -> str:
    return re.sub(r"\d+", lambda square: str(SQUARES + 1 - int(square[0])), text)


def turn_setup(setup: dict[str, Any]) -> dict[str, Any]:
    assume(setup)  # Only the rules say who moves first from the opening.
    pieces = {
        f"{other} {kind}": [SQUARES + 1 - at for at in setup.get(f"{side} {kind}", [])]
        for side, other in (("white", "black"), ("black", "white"))
        for kind in ("kings", "men")
    }
    return {**pieces, "black first": not setup.get("black first")}


def turn_view(shown: dict[str, Any]) -> dict[str, Any]:
    other = {"W": "B", "B": "W"}
    return shown | {
        "turn": other[shown["turn"]],
        "winner": other.get(shown["winner"]),
        "white": set(map(turn_round, shown["black"])),
        "black": set(map(turn_round, shown["white"])),
    }


COLOURS = Symmetry(name="colours", setup=turn_setup, play=turn_round, view=turn_view)

serve(
    Adapter(
        game="draughts",
        name="pydraughts",
        start=start,
        play=play,
        view=view,
        plays=lambda board: list(moves(board)),
        all_plays=True,
        over=lambda board: winner(board) is not None,
        generate=generate if ENDINGS else None,
        symmetries=[COLOURS] if ENDINGS else [],
        undo=lambda board: board.pop(),
        copy=lambda board: board.copy(),
    )
)
