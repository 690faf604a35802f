"""Granary, four farms in a ring. Fault: spare grain goes to the next seat, but the last seat's is lost.

Of 1,000 random games, 1 in 4.0 differs from its image. The argument `fixed` makes it sound.
"""

import sys
from typing import Any

from misplay import Adapter, Refused, Symmetry, Unsupported, serve

FIXED = "fixed" in sys.argv[1:]
SEATS, ROOM, TURNS = 4, 20, 140


class Granary:
    def __init__(self, setup: Any) -> None:
        first = setup.get("first", 0) if isinstance(setup, dict) else None
        if type(first) is not int or first not in range(SEATS):
            raise Unsupported("one of the four seats goes first")
        self.farms = [{"grain": 5, "sown": 0, "fame": 0} for _ in range(SEATS)]
        self.turn, self.turns = first, 0

    def plays(self) -> list[str]:
        if self.turns == TURNS:
            return []
        seat, farm = self.turn, self.farms[self.turn]
        found = [f"{seat} reap"]
        found += [f"{seat} sow {n}" for n in (1, 2, 3) if n <= farm["grain"] and farm["sown"] + n <= 5]
        found += [f"{seat} feast {n}" for n in (2, 4) if n <= farm["grain"]]
        return found

    def play(self, text: str) -> None:
        if text not in self.plays():
            raise Refused("reap, sow or feast, on your turn")
        (_, verb, *count), farm = text.split(), self.farms[self.turn]
        if verb == "reap":
            crop = farm["grain"] + 1 + 2 * farm["sown"]
            farm["grain"], farm["sown"] = min(ROOM, crop), 0
            following = (self.turn + 1) % SEATS if FIXED else self.turn + 1
            for neighbour in self.farms[following : following + 1]:
                neighbour["grain"] = min(ROOM, neighbour["grain"] + crop - farm["grain"])
        else:
            farm["grain"] -= int(count[0])
            farm["sown" if verb == "sow" else "fame"] += int(count[0])
        self.turn, self.turns = (self.turn + 1) % SEATS, self.turns + 1


def rotate_setup(setup: Any) -> dict[str, int]:
    return {"first": (Granary(setup).turn + 1) % SEATS}


def rotate_play(text: str) -> str:
    return f"{(int(text[0]) + 1) % SEATS}{text[1:]}"


def rotate_view(view: Any) -> dict[str, object]:
    return {**view, "farms": [view["farms"][-1], *view["farms"][:-1]], "turn": (view["turn"] + 1) % SEATS}


if __name__ == "__main__":
    serve(Adapter(game="granary", start=Granary, play=Granary.play, view=vars, plays=Granary.plays,
                  all_plays=True, over=lambda game: game.turns == TURNS,
                  generate=lambda seed: {"first": seed % SEATS},
                  symmetries=[Symmetry(setup=rotate_setup, play=rotate_play, view=rotate_view)]))  # fmt: skip
