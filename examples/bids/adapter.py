"""Serves the engine, or with the name of a fault, a faulty one."""

import sys

from faults import FAULTS
from game import Game

from misplay import Adapter, serve


def knows(game: Game) -> list[object]:
    table = game.table
    ready = [bid is not None for bid in table.sealed]
    return [(hand, table.prize, ready, table.opened) for hand in table.hands]


serve(
    Adapter(
        game="bids",
        start=FAULTS[sys.argv[1]] if sys.argv[1:] else Game,
        play=Game.play,
        view=lambda game: game.table,
        plays=Game.plays,
        all_plays=True,
        over=lambda game: game.over(),
        generate=lambda seed: {"seed": seed},
        undo=lambda game: game.undo(),
        reload=lambda game: Game.load(game.save()),
        copy=lambda game: game.clone(),
        knows=knows,
        shown=lambda game: [game.message(0), game.message(1)],
        drew=lambda game: game.dice.take(),
        must_end=True,
    )
)
