"""Backgammon without the cube. A move takes one checker by one die, and the dice throw themselves."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar

# Each side counts the points from its own end, so its point `n` is the other side's `BAR - n`.
OFF, HOME, BAR = 0, 6, 25
CHECKERS = 15
OPENING = {24: 2, 13: 5, 8: 3, 6: 5}


def is_home(side: list[int]) -> bool:
    return not any(side[HOME + 1 :])


@dataclass
class Backgammon:
    FAULTS: ClassVar[dict[str, str]] = {
        "smaller-die-allowed": "Where either die can be played but not both, the smaller is allowed",
        "high-die-misses-the-six": "A high die bears off a lower checker while the six point is held",
        "bears-off-after-a-hit": "A side that has borne off may go on after it is hit",
        "look-ahead-misses-home": "Looking ahead to the second die misses that the first brought all home",
        "backgammon-ignores-bar": "A loser whose last checker behind is on the bar loses only a gammon",
    }

    seed: int
    sides: list[list[int]]
    turn: int
    dice: list[int]
    scores: list[int]
    fault: str = ""

    @classmethod
    def opening(cls, seed: int, fault: str = "") -> Backgammon:
        sides = [[OPENING.get(point, 0) for point in range(BAR + 1)] for _ in range(2)]
        game = cls(seed, sides, 0, [], [0, 0], fault)
        game.throw()
        return game

    def view(self) -> dict[str, Any]:
        return {"sides": self.sides, "turn": self.turn, "dice": self.dice, "scores": self.scores}

    def is_over(self) -> bool:
        return any(self.scores)

    def is_possible(self) -> bool:
        return (
            [(len(side), sum(side)) for side in self.sides] == [(BAR + 1, CHECKERS)] * 2
            and all(min(side) >= 0 and side[OFF] < CHECKERS for side in self.sides)
            and not any(self.sides[0][point] and self.sides[1][BAR - point] for point in range(1, BAR))
            and self.turn in (0, 1)
            and all(1 <= die <= 6 for die in self.dice)
            and (len(self.dice) == 2 or (len(set(self.dice)) == 1 and len(self.dice) <= 4))
            and self.scores == [0, 0]
        )

    def moves(self) -> list[str]:
        if self.is_over():
            return []
        side = self.sides[self.turn]
        dice = sorted(set(self.dice))
        steps = [(point, die) for die in dice for point in self.starts(side, die, self.may_bear_off(side))]
        if len(dice) == 2:
            # Both dice must be played if they can be, and otherwise the larger.
            if both := [(point, die) for point, die in steps if self.goes_on(point, die, sum(dice) - die)]:
                steps = both
            elif self.fault != "smaller-die-allowed":
                steps = [(point, die) for point, die in steps if die == dice[1]] or steps
        return [f"move {point} {die}" for point, die in steps] or ["pass"]

    def may_bear_off(self, side: list[int]) -> bool:
        return is_home(side) or (self.fault == "bears-off-after-a-hit" and side[OFF] > 0)

    def starts(self, side: list[int], die: int, may_bear_off: bool) -> list[int]:
        """The points from which `side` can play `die`."""
        other = self.sides[1 - self.turn]
        last = HOME - 1 if self.fault == "high-die-misses-the-six" else HOME
        points = []
        for point in [BAR] if side[BAR] else range(1, BAR):
            if not side[point]:
                continue
            if point > die:
                if other[BAR - point + die] < 2:
                    points.append(point)
            elif may_bear_off and (point == die or not any(side[point + 1 : last + 1])):
                points.append(point)
        return points

    def goes_on(self, point: int, die: int, next_die: int) -> bool:
        before = self.sides[self.turn]
        after = before.copy()
        after[point] -= 1
        after[max(point - die, OFF)] += 1
        may_bear_off = self.may_bear_off(before if self.fault == "look-ahead-misses-home" else after)
        return bool(self.starts(after, next_die, may_bear_off))

    def make(self, move: str) -> None:
        if move == "pass":
            self.dice = []
        else:
            self.step(*map(int, move.split()[1:]))
        if self.sides[self.turn][OFF] == CHECKERS:
            self.scores[self.turn] = self.stake()
        elif not self.dice:
            self.turn = 1 - self.turn
            self.throw()

    def step(self, point: int, die: int) -> None:
        side, other = self.sides[self.turn], self.sides[1 - self.turn]
        to = max(point - die, OFF)
        side[point] -= 1
        side[to] += 1
        if to != OFF and other[BAR - to]:
            other[BAR - to] = 0
            other[BAR] += 1
        self.dice.remove(die)

    def stake(self) -> int:
        loser = self.sides[1 - self.turn]
        if loser[OFF]:
            return 1
        last = BAR - 1 if self.fault == "backgammon-ignores-bar" else BAR
        return 3 if any(loser[BAR - HOME : last + 1]) else 2

    def throw(self) -> None:
        # One number holds all the chance that is to come, so a saved game goes on as it would have.
        self.seed = (self.seed * 1664525 + 1013904223) % 2**32
        first, second = divmod(self.seed * 36 >> 32, 6)
        self.dice = [first + 1] * 4 if first == second else [first + 1, second + 1]
