"""Climb by one, two or three rungs, for ever. With no argument it is a sound engine.

Faults, each at the tenth play of one game, and of any later game with the same plays:
slips, crashes, dies, hangs, breaks

That game is the first to get so far, or with `late` the first that is only summed up.
With `once`, a fault never happens again. With `unplaced`, only a summary crashes.
With `picky`, a process that starts after the fault declines every setup but its first.

No faults:
backwards  keys and plays are in another order
partial    the view lacks a key
weighted   three rungs are likelier than one
pair       a sound model is served too
stepwise   it does not take whole cases
slow       the first 30 plays that a process sums up take 1.5 s in all
goal       the tenth play of a game that is summed up reaches a goal
"""

import itertools
import os
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

from misplay import Adapter, Refused, Unsupported, serve

PLAYS = ["one", "two", "three"]
DOOMED = Path("doomed")
SUMMED_UP = itertools.count(1)
STARTED = itertools.count(1)


@dataclass
class Climb:
    quirks: list[str]
    made: list[str] = field(default_factory=list)
    is_summed_up: bool = True

    def play(self, text):
        if text not in PLAYS:
            raise Refused("no such rung")
        self.made.append(text)
        summed_up = next(SUMMED_UP) if self.is_summed_up else 0
        if summed_up == 1:
            Path("summed-up").touch()
        if "slow" in self.quirks and 0 < summed_up <= 30:
            time.sleep(0.05)
            if summed_up == 30:
                Path("outlasted").touch()
        if self.is_doomed("hangs"):
            time.sleep(1000)
        if self.is_doomed("crashes") and ("unplaced" not in self.quirks or self.is_summed_up):
            raise ValueError("a rung gives way")
        if self.is_doomed("dies"):
            os._exit(3)

    def is_doomed(self, fault):
        if fault not in self.quirks or len(self.made) != 10:
            return False
        if not DOOMED.exists():
            if "late" in self.quirks and not self.is_summed_up:
                return False
            DOOMED.write_text(" ".join(self.made))
        is_now = DOOMED.read_text() == " ".join(self.made)
        if "once" in self.quirks:
            DOOMED.write_text("never again")
        return is_now

    def view(self):
        height = sum(PLAYS.index(play) + 1 for play in self.made) - self.is_doomed("slips")
        items = [("height", height), ("plays", len(self.made))]
        return dict(
            items[::-1] if "backwards" in self.quirks else items[:1] if "partial" in self.quirks else items
        )

    def reached(self, _play, _after):
        return ["unseen"] * (self.is_summed_up and len(self.made) == 10)

    def to_act(self):
        """A summary does not call it."""
        self.is_summed_up = False


def adapter(quirks):
    is_picky = "picky" in quirks and DOOMED.exists()

    def start(_setup):
        if is_picky and next(STARTED) > 1:
            raise Unsupported("one ladder is enough")
        return Climb(quirks)

    return Adapter(
        game="ladder",
        start=start,
        play=Climb.play,
        view=Climb.view,
        plays=lambda _: PLAYS[::-1] if "backwards" in quirks else PLAYS,
        all_plays=True,
        partial="partial" in quirks,
        weights=(lambda *_: [1, 2, 5]) if "weighted" in quirks else None,
        to_act=Climb.to_act,
        broken=lambda climb: ["safe"] if climb.is_doomed("breaks") else [],
        goals=["unseen"] * ("goal" in quirks),
        reached=Climb.reached if "goal" in quirks else None,
        handshake={"cases": "stepwise" not in quirks},
    )


serve(adapter(sys.argv[1:]), model=adapter([]) if "pair" in sys.argv else None)
