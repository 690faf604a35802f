"""Serves a game to `misplay check`. Import your own engine instead of the sample."""

import random
from dataclasses import dataclass

from misplay import Adapter, Refused, serve


class IllegalMove(Exception):
    pass


@dataclass
class Game:
    """The sample: two seats take one to three stones in turn."""

    stones: int
    turn: int = 0

    def moves(self) -> list[str]:
        return [f"take {count}" for count in (1, 2, 3) if count <= self.stones]

    def make(self, move: str) -> None:
        count = {"take 1": 1, "take 2": 2, "take 3": 3}.get(move)
        if count is None or count > self.stones:
            raise IllegalMove(f"cannot {move}")
        self.stones -= count
        self.turn = 1 - self.turn


def start(setup: dict[str, int]) -> Game:
    if "stones" in setup:
        return Game(stones=setup["stones"], turn=setup.get("turn", 0))
    # All randomness must come from the seed.
    return Game(stones=random.Random(setup.get("seed", 0)).randint(5, 20))


def play(game: Game, move: str) -> None:
    # misplay also sends illegal moves, which the engine must refuse. Do not filter them with
    # `game.moves()`. If your engine does not validate moves, set `refuses_illegal=False`.
    try:
        game.make(move)
    except IllegalMove as error:
        raise Refused(str(error)) from error


serve(
    Adapter(
        game="my-game",
        generate=lambda seed: {"seed": seed},
        start=start,
        # A play may be text, a number, a tuple, a dict or a dataclass.
        plays=Game.moves,
        all_plays=True,
        play=play,
        # The state, as a dict or a dataclass.
        view=lambda game: game,
        over=lambda game: game.stones == 0,
        # The names of the invariants that do not hold.
        broken=lambda game: ["no pile is negative"] if game.stones < 0 else [],
        # A setup that starts a game from this state. With it, failures shrink to fewer plays.
        position=lambda game: {"stones": game.stones, "turn": game.turn},
        # Checks that a game which starts from a position plays like the one that gave it.
        whole_position=True,
        # Each of these finds another kind of fault. What `undo` returns becomes the state, unless it is None.
        # undo=Game.undo,
        # reload=lambda game: Game.load(game.save()),
        # copy=Game.clone,
        # knows=..., shown=..., drew=..., must_end=True,
    )
)
