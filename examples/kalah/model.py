"""Kalah's reference model: slow, plain, and one seed at a time. It is a reducer over frozen states."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

from misplay import Adapter, Refused, Unsupported, serve

PITS = range(6)
STORE = 6
MOST_SEEDS = 1000


@dataclass(frozen=True)
class Board:
    pits: list[list[int]]
    stores: list[int]
    turn: int


def start(setup: dict[str, Any]) -> Board:
    board = Board(setup.get("pits", [[4] * 6] * 2), setup.get("stores", [0, 0]), setup.get("turn", 0))
    has_rows = is_list(board.pits, 2) and all(is_list(row, 6) for row in board.pits)
    if not has_rows or not is_list(board.stores, 2) or not is_count(board.turn) or board.turn > 1:
        raise Unsupported("there are two seats, each with six pits and a store")
    holes = [*board.pits[0], *board.pits[1], *board.stores]
    if not all(map(is_count, holes)) or sum(holes) > MOST_SEEDS:
        raise Unsupported(f"each hole has a number of seeds, and there are at most {MOST_SEEDS} in all")
    return sweep(board)


def is_list(value: object, length: int) -> bool:
    return isinstance(value, list) and len(value) == length


def is_count(value: object) -> bool:
    return type(value) is int and value >= 0


def plays(board: Board) -> list[str]:
    return [f"{board.turn} sow {pit + 1}" for pit in PITS if board.pits[board.turn][pit]]


def play(board: Board, text: str) -> Board:
    # Right for a model, whose list is its rule. An engine must be left to refuse by itself.
    if text not in plays(board):
        raise Refused("only a pit with seeds, of the player whose turn it is, can be sown")
    me, you, origin = board.turn, 1 - board.turn, int(text[-1]) - 1
    rows = [[*row, store] for row, store in zip(board.pits, board.stores, strict=True)]
    seeds, rows[me][origin] = rows[me][origin], 0

    lap = [(me, pit) for pit in PITS] + [(me, STORE)] + [(you, pit) for pit in PITS]
    for side, hole in islice(cycle(lap), origin + 1, origin + 1 + seeds):
        rows[side][hole] += 1

    if side == me and hole != STORE and rows[me][hole] == 1 and rows[you][5 - hole]:
        rows[me][STORE] += 1 + rows[you][5 - hole]
        rows[me][hole] = rows[you][5 - hole] = 0
    turn = me if hole == STORE else you
    return sweep(Board([row[:STORE] for row in rows], [row[STORE] for row in rows], turn))


def sweep(board: Board) -> Board:
    if not is_over(board):
        return board
    stores = [store + sum(row) for store, row in zip(board.stores, board.pits, strict=True)]
    return Board([[0] * 6] * 2, stores, board.turn)


def is_over(board: Board) -> bool:
    return not all(map(any, board.pits))


def illegal(board: Board) -> list[str]:
    legal = plays(board)
    return [text for seat in (0, 1) for pit in range(8) if (text := f"{seat} sow {pit}") not in legal]


def reached(before: Board, text: str, after: Board) -> Iterator[str]:
    me, origin = before.turn, int(text[-1]) - 1
    if before.pits[me][origin] >= 13:
        yield "a full lap"
    if is_over(after):
        yield "a draw" if after.stores[0] == after.stores[1] else "a win"
    elif after.turn == me:
        yield "another turn"
    elif sum(after.pits[1 - me]) < sum(before.pits[1 - me]):
        yield "a capture"


def generate(seed: int) -> Board:
    """Empty pits make captures, and heaps make laps. Whole games seldom have both."""
    draw = random.Random(seed)
    pits = [[draw.choice([0, 1, draw.randint(2, 6), draw.randint(0, 20)]) for _ in PITS] for _ in range(2)]
    return Board(pits, [draw.randint(0, 3), draw.randint(0, 3)], draw.randint(0, 1))


if __name__ == "__main__":
    serve(
        Adapter(
            game="kalah",
            name="the Kalah model",
            start=start,
            play=play,
            view=lambda board: board,
            plays=plays,
            all_plays=True,
            illegal=illegal,
            over=is_over,
            goals=["another turn", "a capture", "a full lap", "a win", "a draw"],
            reached=reached,
            generate=generate,
            position=lambda board: board,
            invent=True,
        )
    )
