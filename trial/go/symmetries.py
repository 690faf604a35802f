"""A quarter turn and a reflection, which together give all eight symmetries of the board."""

from collections.abc import Callable
from typing import Any

from misplay import Symmetry

SIZE = 4
POINTS = {f"place {row + 1}{'ABCD'[column]}": (row, column) for row in range(SIZE) for column in range(SIZE)}


def symmetry(name: str, move: Callable[[int, int], tuple[int, int]]) -> Symmetry:
    texts = {point: text for text, point in POINTS.items()}

    def view(shown: dict[str, Any]) -> dict[str, Any]:
        stones = {move(*point): stone for point, stone in zip(POINTS.values(), shown["board"], strict=True)}
        return shown | {"board": "".join(stones[point] for point in POINTS.values())}

    return Symmetry(
        name=name, play=lambda text: text if text == "pass" else texts[move(*POINTS[text])], view=view
    )


SYMMETRIES = [
    symmetry("quarter turn", lambda row, column: (column, SIZE - 1 - row)),
    symmetry("reflection", lambda row, column: (row, SIZE - 1 - column)),
]
