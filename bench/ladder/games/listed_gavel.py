"""Gavel, an open auction for three. Fault: the guard against a bid that is sent twice outlives its lot.

So who won a lot cannot open the next at the same price. Of 1,000 random games, 1 in 4.3 lists such a play,
and about 1 in 220 would choose it. The argument `fixed` makes it sound.
"""

import re
import sys

from misplay import Adapter, Refused, serve

FIXED = "fixed" in sys.argv[1:]
LOTS, INCOME = (3, 5, 2, 8, 4), 8


class Gavel:
    def __init__(self, _setup: object) -> None:
        self.purses, self.points, self.lot, self.turn = [99, 99, 99], [0, 0, 0], 0, 0
        self.high, self.passed = 0, [False] * 3
        self.last_bid: tuple[int, int] | None = None

    def plays(self) -> list[str]:
        if self.lot == len(LOTS):
            return []
        bids = range(self.high + 1, self.purses[self.turn] + 1)
        return [f"{self.turn} pass", *(f"{self.turn} bid {amount}" for amount in bids)]

    def play(self, text: str) -> None:
        words = re.fullmatch(r"([0-2]) (?:pass|bid ([1-9][0-9]?))", text)
        if not words or self.lot == len(LOTS) or int(words[1]) != self.turn:
            raise Refused("bid or pass, on your turn")
        if words[2]:
            amount = int(words[2])
            if (self.turn, amount) == self.last_bid:
                raise Refused("that bid is already in")
            if not self.high < amount <= self.purses[self.turn]:
                raise Refused("beat the high bid, with coins that you have")
            self.high, self.last_bid = amount, (self.turn, amount)
        else:
            self.passed[self.turn] = True
        if self.passed.count(False) == (1 if self.high else 0):
            self.close()
            return
        self.turn = next(
            seat % 3 for seat in range(self.turn + 1, self.turn + 4) if not self.passed[seat % 3]
        )

    def close(self) -> None:
        if self.high:
            winner = self.passed.index(False)
            self.purses[winner] -= self.high
            self.points[winner] += LOTS[self.lot]
        self.purses = [min(99, purse + INCOME) for purse in self.purses]
        self.lot, self.high, self.passed = self.lot + 1, 0, [False] * 3
        self.turn = self.lot % 3
        if FIXED:
            self.last_bid = None

    def view(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if key != "last_bid"}


if __name__ == "__main__":
    serve(Adapter(game="gavel", start=Gavel, play=Gavel.play, view=Gavel.view, plays=Gavel.plays,
                  all_plays=True, over=lambda game: game.lot == len(LOTS)))  # fmt: skip
