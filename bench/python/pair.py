"""A model and an engine in one process. As a program, it takes GAME, FAULT, SEED and SECONDS."""

import json
import random
import sys
import time

from games import GAMES


class Differs(Exception):
    pass


class Pair:
    """Compares the views, the legal moves and the end of the game, at the opening and after every move."""

    def __init__(self, game: str, fault: str, seed: int) -> None:
        self.model, self.engine = GAMES[game].opening(seed), GAMES[game].opening(seed, fault)
        self.compare()

    def make(self, move: str) -> None:
        self.model.make(move)
        self.engine.make(move)
        self.compare()

    def compare(self) -> None:
        model, engine = self.model, self.engine
        self.moves = model.moves()
        if (
            model.view() != engine.view()
            or self.moves != engine.moves()
            or model.is_over() != engine.is_over()
        ):
            raise Differs


def play_at_random(game: str, fault: str, seed: int) -> int:
    """Plays one whole game, and counts its moves."""
    pair, chance, made = Pair(game, fault, seed), random.Random(seed), 0
    while pair.moves:
        pair.make(pair.moves[int(chance.random() * len(pair.moves))])
        made += 1
    return made


def main(game: str, fault: str, first_seed: str, seconds: str) -> None:
    """A plain random loop, until the sides differ or the time is up."""
    plays, seed, started = 0, int(first_seed) * 10**7, time.perf_counter()
    try:
        while time.perf_counter() - started < float(seconds):
            plays += play_at_random(game, fault, seed := seed + 1)
    except Differs:
        print("found", file=sys.stderr)
    print(json.dumps({"plays": plays}))


if __name__ == "__main__":
    main(*sys.argv[1:])
