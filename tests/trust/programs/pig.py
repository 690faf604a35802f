"""Pig: roll as often as you dare, and hold to keep the sum. A 1 loses it. With `position`, there is one."""

import sys
from dataclasses import asdict, dataclass, field
from random import Random

from misplay import Adapter, serve

TARGET = 20


@dataclass
class Game:
    seed: int
    turn: int = 0
    at_stake: int = 0
    scores: list[int] = field(default_factory=lambda: [0, 0])
    winners: list[int] = field(default_factory=list)


def play(game: Game, text: str) -> None:
    if text == "hold":
        game.scores[game.turn] += game.at_stake
        game.winners = [game.turn] if game.scores[game.turn] >= TARGET else []
    else:
        dice = Random(game.seed)
        die, game.seed = dice.randint(1, 6), dice.getrandbits(31)
        game.at_stake += die
        if die > 1:
            return
    game.turn, game.at_stake = 1 - game.turn, 0


serve(
    Adapter(
        game="pig",
        generate=lambda seed: {"seed": seed},
        start=lambda setup: Game(**setup),
        plays=lambda game: [] if game.winners else ["roll", "hold"],
        play=play,
        view=lambda game: game,
        refuses_illegal=False,
        position=asdict if "position" in sys.argv else None,
    )
)
