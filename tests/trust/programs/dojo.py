"""A sparring match with no goals. With no argument it is sound.

Some moves in a row make a form, and the view does not show how far one has got.

dragon  the last move of the longest form costs breath that the fighter may not have
cached  no fault: what a move costs is worked out once in each process
"""

import functools
import sys

from misplay import Adapter, Refused, serve

MOVES = ["jab", "kick", "block", "sweep", "feint", "leap"]
ROUNDS = 40


def cost_of(move):
    if move in ("kick", "leap"):
        return 2
    return 1


if "cached" in sys.argv:
    cost_of = functools.cache(cost_of)


class Match:
    def __init__(self, setup):
        self.breath, self.points, self.round, self.stance = setup.get("breath", 6), 0, 0, "ready"

    def plays(self):
        return MOVES if self.round < ROUNDS else []

    def play(self, move):
        if move not in self.plays():
            raise Refused("not a move")
        self.round += 1
        self.breath = min(6, max(0, self.breath - cost_of(move)) + 3 * (move == "block"))
        self.stance = self.stance_after(move)

    def stance_after(self, move):
        if move == "feint" and self.stance == "ready":
            return "low"
        if move == "jab" and self.stance == "low":
            self.points += 1
            return "ready"
        if move == "sweep" and self.stance == "low":
            return "snake"
        if move == "block" and self.stance == "snake":
            return "crane"
        if move == "kick" and self.stance == "crane":
            return "tiger"
        if move == "jab" and self.stance == "tiger":
            return "leopard"
        if move == "leap" and self.stance == "leopard":
            return "airborne"
        if move == "kick" and self.stance == "airborne":
            self.points += 10
            self.breath = self.breath - 3 if "dragon" in sys.argv else max(0, self.breath - 3)
        return "ready"

    def view(self):
        return {"breath": self.breath, "points": self.points, "round": self.round}

    def broken(self):
        return ["breath is never negative"] if self.breath < 0 else []


serve(
    Adapter(
        game="dojo",
        start=Match,
        play=Match.play,
        view=Match.view,
        plays=Match.plays,
        all_plays=True,
        broken=Match.broken,
        generate=lambda seed: {"breath": 1 + seed % 6},
    )
)
