"""Roll to climb, or turn a card. climb.mjs is the same game, with another generator.

With no argument it is a sound engine.

Faults of the engine:
slip    a 1 sends the climber down two steps, and not one
zero    the die runs from 0 to 5
double  a shuffle loses one card and repeats another

No faults:
silent  the engine does not say what it drew
model   a model that takes each outcome from what the engine drew
reader  a model that reads each outcome from the engine's view
"""

import random
import sys

from misplay import Adapter, Impossible, Refused, follow, picked, serve, shuffled

QUIRKS = set(sys.argv[1:])
CARDS = [-2, 0, 3, 5]
DIE = [1, 2, 3, 4, 5, 6]


class Own:
    def __init__(self, seed):
        self.generator, self.drew = random.Random(seed), []

    def pick(self, label, among):
        among = [face - 1 for face in among] if "zero" in QUIRKS else among
        outcome = self.generator.choice(among)
        self.drew.append(picked(label, among, outcome))
        return outcome

    def shuffle(self, label, items):
        order = self.generator.sample(items, len(items))
        order[0] = order[-1] if "double" in QUIRKS else order[0]
        self.drew.append(shuffled(label, items, order))
        return list(order)

    def take(self):
        drew, self.drew = self.drew, []
        return drew


class Reader:
    def pick(self, _label, among):
        if (rolled := follow.view()["rolled"]) not in among:
            raise Impossible(f"no die shows {rolled}")
        return rolled

    def shuffle(self, _label, items):
        if sorted(deck := follow.view()["deck"]) != sorted(items):
            raise Impossible("the deck is not the four cards")
        return list(deck)


class Climb:
    def __init__(self, setup):
        self.chance = (
            follow if "model" in QUIRKS else Reader() if "reader" in QUIRKS else Own(setup.get("seed", 0))
        )
        self.turn, self.heights, self.rolled = 0, [0, 0], 0
        self.deck = self.chance.shuffle("deck", CARDS)

    def view(self):
        return {"turn": self.turn, "heights": self.heights, "rolled": self.rolled, "deck": self.deck}

    def plays(self):
        return [] if max(self.heights) >= 20 else [f"{self.turn} roll", f"{self.turn} turn"]

    def play(self, play):
        if play not in self.plays():
            raise Refused("not now")
        if play.endswith("roll"):
            self.rolled = self.chance.pick("die", DIE)
            steps = self.rolled if self.rolled != 1 else -2 if "slip" in QUIRKS else -1
        else:
            steps = self.deck[0]
            self.deck = self.deck[1:] or self.chance.shuffle("deck", CARDS)
        self.heights[self.turn] = max(0, self.heights[self.turn] + steps)
        self.turn = 1 - self.turn


serve(
    Adapter(
        game="climb",
        over=lambda climb: not climb.plays(),
        start=Climb,
        play=Climb.play,
        view=Climb.view,
        plays=Climb.plays,
        all_plays=True,
        generate=lambda seed: {"seed": seed},
        drew=None if QUIRKS & {"silent", "model", "reader"} else lambda climb: climb.chance.take(),
        follows_chance=bool(QUIRKS & {"model", "reader"}),
    )
)
