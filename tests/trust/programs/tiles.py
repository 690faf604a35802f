"""Seats lay tiles from their hands, and only on the left while both ends are alike.

Fault: it takes a tile on the right there too.
"""

import random

from misplay import Adapter, Refused, serve


def start(setup):
    tiles = random.Random(setup.get("seed", 0)).sample(range(40), 24)
    return {"hand": tiles, "alike": True}


def plays(game):
    sides = ["left"] if game["alike"] else ["left", "right"]
    return [f"{side} {tile}" for side in sides for tile in game["hand"]]


def play(game, text):
    side, tile = text.split()
    if side not in ("left", "right") or int(tile) not in game["hand"]:
        raise Refused("no such tile")
    game["hand"].remove(int(tile))
    game["alike"] = len(game["hand"]) % 3 == 0


serve(
    Adapter(
        game="tiles",
        generate=lambda seed: {"seed": seed},
        start=start,
        plays=plays,
        all_plays=True,
        play=play,
        view=lambda game: game,
        over=lambda game: not game["hand"],
    )
)
