"""Climb by one, two or three rungs, for ever. With no argument it is a sound engine.

Faults, each at the tenth play of a process's first game, and of any later game with the same plays:
slips, crashes, dies, hangs, breaks

With `once`, a fault never happens again. With `unplaced`, `position` averts a crash.

No faults:
backwards  keys and plays are in another order
partial    the view lacks a key
weighted   three rungs are likelier than one
"""

import os
import sys
import time
from pathlib import Path

from misplay import Adapter, Refused, serve

QUIRKS = sys.argv[1:]
PLAYS = ["one", "two", "three"]
DOOMED = Path("doomed")
PLACED = {}


def play(made, text):
    if text not in PLAYS:
        raise Refused("no such rung")
    made.append(text)
    if is_doomed(made, "hangs"):
        time.sleep(1000)
    if is_doomed(made, "crashes") and not PLACED.get(id(made)):
        raise ValueError("a rung gives way")
    if is_doomed(made, "dies"):
        os._exit(3)


def is_doomed(made, fault):
    if fault not in QUIRKS or len(made) != 10:
        return False
    if not DOOMED.exists():
        DOOMED.write_text(" ".join(made))
    is_now = DOOMED.read_text() == " ".join(made)
    if "once" in QUIRKS:
        DOOMED.write_text("never again")
    return is_now


def view(made):
    height = sum(PLAYS.index(play) + 1 for play in made) - is_doomed(made, "slips")
    items = [("height", height), ("plays", len(made))]
    return dict(items[::-1] if "backwards" in QUIRKS else items[:1] if "partial" in QUIRKS else items)


serve(
    Adapter(
        game="ladder",
        start=lambda _: [],
        play=play,
        view=view,
        plays=lambda _: PLAYS[::-1] if "backwards" in QUIRKS else PLAYS,
        all_plays=True,
        partial="partial" in QUIRKS,
        weights=(lambda *_: [1, 2, 5]) if "weighted" in QUIRKS else None,
        position=(lambda made: PLACED.update({id(made): made})) if "unplaced" in QUIRKS else None,
        broken=lambda made: ["safe"] if is_doomed(made, "breaks") else [],
    )
)
