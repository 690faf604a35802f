"""A walk of as many miles as the first argument says, a mile for each play. It is sound.

recording  keeps a record of the requests
goals      has three goals that it reaches
tiring     takes a tenth of a second for each mile, once it has walked the whole road
uphill     also has a goal that it never reaches
"""

import sys
import time

from wire import serve

MILES, QUIRKS = int(sys.argv[1]), set(sys.argv[2:])
GOALS = ["first mile", "second mile", "third mile"] if "goals" in QUIRKS else []


class Road:
    miles_in_all = 0

    def __init__(self, _setup):
        self.mile = 0

    def state(self):
        return {
            "view": {"mile": self.mile},
            "plays": ["walk 1", "ride 1"] if self.mile < MILES else [],
            "illegal": ["walk 2", "fly 1"],
            "over": self.mile == MILES,
            "reached": GOALS[self.mile - 1 : self.mile],
        }

    def play(self, _play):
        self.mile += 1
        Road.miles_in_all += 1
        if "tiring" in QUIRKS and Road.miles_in_all > MILES:
            time.sleep(0.1)


goals = [*GOALS, "the summit"] if "uphill" in QUIRKS else GOALS
serve(Road, lambda _seed: {}, record="recording" in QUIRKS, game="road", strict=True, goals=goals)
