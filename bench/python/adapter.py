"""Serves a game to misplay, as `misplay init` shows. Without a fault, it is the model."""

import argparse
from typing import Any

from games import GAMES, Game

from misplay import Adapter, Refused, Unsupported, serve

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("game", choices=GAMES)
parser.add_argument("--fault", default="")
parser.add_argument("--invent", action="store_true", help="also offer `position` and `invent`")
options = parser.parse_args()
rules = GAMES[options.game]
if options.fault and options.fault not in rules.FAULTS:
    parser.error(f"the faults of {options.game} are {', '.join(rules.FAULTS)}")


def start(setup: dict[str, Any]) -> Game:
    if setup.keys() <= {"seed"}:
        return rules.opening(setup.get("seed", 0), options.fault)
    try:
        game = rules(**setup, fault=options.fault)
        if game.is_possible():
            return game
    except TypeError:
        pass
    raise Unsupported("not a position of this game")


def play(game: Game, move: str) -> None:
    # These engines have no validator for this to hide: `make` trusts its caller.
    if move not in game.moves():
        raise Refused("not a legal move")
    game.make(move)


def position(game: Game) -> dict[str, Any] | None:
    return None if game.is_over() else {"seed": game.seed, **game.view()}


serve(
    Adapter(
        game=options.game,
        generate=lambda seed: {"seed": seed},
        start=start,
        plays=lambda game: game.moves(),
        all_plays=True,
        play=play,
        view=lambda game: game.view(),
        over=lambda game: game.is_over(),
        position=position if options.invent else None,
        invent=options.invent,
    )
)
