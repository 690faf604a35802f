"""A ferry rows or sails across a river, and earns fares.

    ferry.py [QUIRK...]

With no quirk it is sound, and serves as the model.
"""

import sys
import uuid

from wire import Unsupported, serve

QUIRKS = set(sys.argv[1:])
WIDTH = 400 if QUIRKS & {"wide", "laden"} else 9
MOST_FARES = 10
MANIFEST = [f"crate {number:013}" for number in range(50_000)] if "laden" in QUIRKS else []


class Ferry:
    def __init__(self, setup):
        self.at, self.fares, self.cargo = setup.get("at", 0), setup.get("fares", 0), 3
        if not all(type(it) is int and 0 <= it <= 1000 for it in (self.at, self.fares)):
            raise Unsupported("that is no place on the river")
        if "forgetful" in QUIRKS and self.at >= 3:
            raise KeyError("a saved crossing has no oars")
        self.broken, self.ticket = [], uuid.uuid4().hex

    def state(self):
        # Real play never has more than MOST_FARES.
        rank = (min(self.fares, MOST_FARES) if "rank" in QUIRKS else self.fares) // 2
        view = {"at": self.at, "fares": self.fares, "cargo": self.cargo, "rank": rank}
        if "ticket" in QUIRKS:
            view["ticket"] = self.ticket
        if "crew" in QUIRKS:
            view["crew"] = list({f"hand {number}" for number in range(30)})
        if MANIFEST:
            view["manifest"] = MANIFEST
        is_over = self.at >= WIDTH
        state = {"view": view, "over": is_over, "plays": [] if is_over else ["row", "sail", "wait"]}
        if "positions" in QUIRKS:
            state["position"] = {"at": self.at, "fares": self.fares}
        return {**state, "broken": self.broken}

    def play(self, play):
        if play == "sail":
            self.sail()
        self.fares += "tip" in QUIRKS and play == "wait" and self.at == 7
        self.at += {"row": 1, "sail": 2, "wait": 1}[play]
        if "aground" in QUIRKS and self.at >= WIDTH:
            raise OverflowError("the far bank")

    def sail(self):
        if "capsize" in QUIRKS:
            raise OverflowError("too much wind")
        if "becalmed" in QUIRKS:
            raise LookupError("no wind")
        self.fares += 2 * (self.fares < MOST_FARES - 1) - ("toll" in QUIRKS)
        self.cargo -= "spill" in QUIRKS and self.at >= 4
        if "mast" in QUIRKS:
            self.broken.append("the mast stands")
        if "rudder" in QUIRKS and self.at >= 4:
            self.broken.append("the rudder holds")


serve(Ferry, lambda _: {}, game="ferry", invent="invent" in QUIRKS, record="recording" in QUIRKS)
