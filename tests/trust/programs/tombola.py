"""A drum is drawn from as the game starts, and at each `spin`.

    tombola.py [QUIRK...]

The draws are fair unless it is `loaded`. Other quirks keep some of them from being told.
"""

import random
import sys

from wire import Unsupported, serve

QUIRKS = set(sys.argv[1:])
BALLS = [1, 2, 3, 4, 5, 6]
SPINS = 8


def generate(seed):
    dice = random.Random(seed)
    if "shared" in QUIRKS:
        return {"prize": dice.randrange(10_000), "drum": {"key": dice.randrange(150)}}
    return {"drum": {"key": seed}}


class Tombola:
    def __init__(self, setup):
        self.key = setup.get("drum", {}).get("key", 0)
        self.drum, self.spins, self.drew = random.Random(self.key), 0, []
        if self.draw("first") == 6 and "picky" in QUIRKS:
            raise Unsupported("no game opens with a six")
        if "jam" in QUIRKS and self.key % 300 == 299:
            raise KeyError("the drum has jammed")

    def draw(self, label):
        outcome = self.drum.choice(BALLS[:5] if "loaded" in QUIRKS else BALLS)
        self.drew = [{"label": label, "among": BALLS, "outcome": outcome}]
        return outcome

    def state(self):
        plays = ["spin", "leave"] * (self.spins < SPINS)
        return {"view": {"spins": self.spins}, "plays": plays, "over": not plays, "drew": self.drew}

    def stumble(self, _play):
        self.drew = []

    def play(self, play):
        self.drew = []
        if play == "leave" and self.spins == 0 and "rude" in QUIRKS:
            raise LookupError("nobody has won yet")
        if play == "spin" and self.draw("spin") >= 5 and "high" in QUIRKS:
            raise OverflowError("no prize for so high a ball")
        self.spins = self.spins + 1 if play == "spin" else SPINS


serve(Tombola, generate, game="tombola")
