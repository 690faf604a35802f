"""Serves a game to misplay, as `misplay init` shows. Without a fault, it is the model."""

import sys
from typing import Any

from games import GAMES, Game

from misplay import Adapter, Unsupported, serve


def adapter(name: str, fault: str) -> Adapter[Game]:
    rules = GAMES[name]
    if fault and fault not in rules.FAULTS:
        sys.exit(f"the faults of {name} are {', '.join(rules.FAULTS)}")

    def start(setup: dict[str, Any]) -> Game:
        if not setup.keys() <= {"seed"}:
            raise Unsupported("not an opening of this game")
        return rules.opening(setup.get("seed", 0), fault)

    # The same calls as the peers make in pair.py. `make` trusts its caller.
    return Adapter(
        game=name,
        generate=lambda seed: {"seed": seed},
        start=start,
        plays=lambda game: game.moves(),
        all_plays=True,
        play=lambda game, move: game.make(move),
        refuses_illegal=False,
        view=lambda game: game.view(),
        over=lambda game: game.is_over(),
    )


def main(name: str, *words: str) -> None:
    """Takes GAME, `--fault NAME`, and `--both` to serve the model too."""
    fault = words[words.index("--fault") + 1] if "--fault" in words else ""
    serve(adapter(name, fault), model=adapter(name, "") if "--both" in words else None)


main(*sys.argv[1:])
