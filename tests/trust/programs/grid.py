"""Fills a row of four cells. Its plays are of the form that an argument names; `third` breaks on cell 2."""

import copy
import sys
from dataclasses import dataclass

from misplay import Adapter, Refused, serve


@dataclass
class Fill:
    type: str
    cell: int


@dataclass
class Left:
    at: int


@dataclass
class Right:
    at: int


FORMS = {
    "float": lambda cell: cell / 2 + 0.5,
    "classes": lambda cell: (Left, Right)[cell // 2](cell % 2),
    "nested": lambda cell: [(Left, Right)[cell // 2](cell % 2)],
    "number": lambda cell: cell,
    "digits": str,
    "tuple": lambda cell: (0, cell),
    "dict": lambda cell: {"type": "fill", "cell": cell},
    "dataclass": lambda cell: Fill("fill", cell),
}
[SPELL] = [spell for form, spell in FORMS.items() if form in sys.argv]


def plays(row):
    return [SPELL(cell) for cell in range(4) if cell not in row] if row else ["begin"]


def play(row, move):
    if move not in plays(row):
        raise Refused("not now")
    row.append(-1 if move == "begin" else next(cell for cell in range(4) if SPELL(cell) == move))
    if "third" in sys.argv and row[-1] == 2:
        row[0] = -2


serve(
    Adapter(
        game="grid",
        over=lambda row: not plays(row),
        start=lambda _: [],
        play=play,
        plays=None if "silent" in sys.argv else plays,
        all_plays=True,
        view=lambda row: {"row": row},
        copy=(lambda row: row) if "shared" in sys.argv else copy.copy,
        broken=lambda row: ["the row keeps its start"] if row[:1] == [-2] else [],
    )
)
