"""A stall buys and sells up to four of three goods. Each verb among the arguments miscounts two."""

import sys

from wire import serve

PLAYS = [
    f"{verb} {good} {n}" for verb in ("buy", "sell") for good in ("salt", "silk", "tea") for n in range(1, 5)
]


class Stall:
    def __init__(self, _setup):
        self.gold, self.turns = 0, 0

    def state(self):
        return {"view": {"gold": self.gold}, "plays": PLAYS * (self.turns < 8), "over": self.turns == 8}

    def play(self, play):
        verb, _, count = play.split()
        self.gold += int(count) * {"buy": -1, "sell": 1}[verb] + (count == "2" and verb in sys.argv)
        self.turns += 1


serve(Stall, lambda _: {}, game="stall")
