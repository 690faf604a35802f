"""Serves the orchard. With `position`, it also gives positions."""

import sys

from orchard import Orchard

from misplay import Adapter, Refused, serve


def play(game, move):
    if move not in game.moves():
        raise Refused("not now")
    game.make(move)


serve(
    Adapter(
        game="orchard",
        generate=lambda seed: {"seed": seed},
        start=lambda setup: Orchard(**setup),
        plays=lambda game: game.moves(),
        all_plays=True,
        play=play,
        view=lambda game: game.view(),
        over=lambda game: not game.moves(),
        position=(lambda game: {"seed": game.seed, **game.view()}) if "position" in sys.argv else None,
    )
)
