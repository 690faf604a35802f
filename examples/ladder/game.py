"""Two climbers race up a ladder. This engine has four slips on purpose, which docs/tutorial.md finds."""

import random

LEDGE = "="
LADDER = "=...=...="
TOP = len(LADDER) - 1
MAX_GRIP = 4


class IllegalPlay(Exception):
    pass


class Game:
    def __init__(self, seed: int = 0, first: int = 0) -> None:
        self.die = random.Random(seed)
        self.rungs = [0, 0]
        self.grip = [1, 1]
        self.turn = first
        self.shoved: int | None = None
        self.roll = 0

    def table(self) -> dict[str, object]:
        """What lies on the table, for both seats to see."""
        return {
            "ladder": LADDER,
            "rungs": self.rungs,
            "grip": self.grip,
            "turn": self.turn,
            "shoved": self.shoved,
        }

    def over(self) -> bool:
        return TOP in self.rungs

    def plays(self) -> list[str]:
        if self.over():
            return []
        seat = self.shoved or self.turn
        if self.shoved is None:
            verbs = ["climb", "rest"] if self.grip[seat] < MAX_GRIP else ["climb"]
        else:
            verbs = ["fall", "hold"] if self.grip[seat] > self.roll else ["fall"]
        return [f"{seat} {verb}" for verb in verbs]

    def play(self, play: str) -> None:
        if play not in self.plays():
            raise IllegalPlay(f"choose one of {self.plays()}")
        seat, verb = play.split()
        actions = {"climb": self.climb, "rest": self.rest, "hold": self.hold, "fall": self.fall}
        self.shoved = None
        actions[verb](int(seat))
        if self.shoved is None:
            self.turn = 1 - self.turn

    def climb(self, seat: int) -> None:
        self.roll = self.die.randint(1, 4)
        rung = self.rungs[seat] + self.roll
        self.rungs[seat] = rung
        if LADDER[rung] != LEDGE and rung == self.rungs[1 - seat]:
            self.shoved = 1 - seat

    def rest(self, seat: int) -> None:
        self.grip[seat] += 2

    def hold(self, seat: int) -> None:
        self.grip[seat] -= self.roll
        self.rungs[1 - seat] -= self.roll

    def fall(self, seat: int) -> None:
        while LADDER[self.rungs[seat]] != LEDGE:
            self.rungs[seat] -= 1
