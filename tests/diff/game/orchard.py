"""A small game for the tests of `misplay diff`, which edit its text."""

import json
import random
from pathlib import Path

HAND = 3
PRICES = json.loads((Path(__file__).parent / "prices.json").read_text())


class Orchard:
    def __init__(self, seed, **position):
        self.seed = seed
        self.rng = random.Random(seed)
        self.hand = [self.pick() for _ in range(HAND)]
        self.coins = 2
        self.trees = 0
        self.day = 0
        vars(self).update(position)

    def pick(self):
        return self.rng.choice(["apple", "pear", "plum"])

    def moves(self):
        if self.day >= 12:
            return []
        moves = ["rest"] + [f"sell {fruit}" for fruit in sorted(set(self.hand))]
        if self.coins >= 4:
            moves.append("plant")
        return moves

    def make(self, move):
        if move == "rest":
            self.day += 1
            self.coins += 1
            self.harvest()
        elif move == "plant":
            self.coins -= 4
            self.trees += 1
        else:
            self.sell(move.split()[1])

    def harvest(self):
        if self.trees >= 3:
            self.coins += 2
        if self.day > 1000:
            self.trees = 0
        self.hand.append(self.pick())

    def sell(self, fruit):
        self.hand.remove(fruit)
        self.coins += PRICES[fruit]

    def view(self):
        return {"hand": list(self.hand), "coins": self.coins, "trees": self.trees, "day": self.day}
