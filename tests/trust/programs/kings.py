"""Four kings a side on a board of five by five, with plays such as `a1b2`. With no argument it is sound.

move      each play starts with `move`
ghost     a king that captures also stays on its square
clock     a capture does not reset the clock
edge      a quiet step onto the last file stops the clock
crown     a king that reaches the far rank is not crowned
retreat   the step `b2b1`, and no other, stops the clock
leap      the illegal play `b2b5` is accepted
as-one    names one class for all failures
by-side   names a class for each side's kings
no-class  is asked for a class, and names none
"""

import sys

from wire import serve

QUIRKS = set(sys.argv[1:])
PREFIX = "move " if "move" in QUIRKS else ""
SQUARES = [file + rank for file in "abcde" for rank in "12345"]
NEAR = {
    a: [b for b in SQUARES if max(abs(ord(a[0]) - ord(b[0])), abs(int(a[1]) - int(b[1]))) == 1]
    for a in SQUARES
}


class Kings:
    accept = ("b2b5",) if "leap" in QUIRKS else ()

    def __init__(self, _setup):
        self.board = dict.fromkeys(SQUARES, "")
        for file in "abde":
            self.board[f"{file}2"], self.board[f"{file}4"] = "w", "b"
        self.turn, self.clock, self.count = "w", 0, 0

    def state(self):
        own = [square for square, king in self.board.items() if king.lower() == self.turn]
        plays = [PREFIX + a + b for a in own for b in NEAR[a] if b not in own] if self.count < 30 else []
        view = {"board": self.board, "turn": self.turn, "clock": self.clock}
        return {"view": view, "plays": plays, "over": not plays}

    def play(self, play):
        a, b = play[-4:-2], play[-2:]
        king, captures = self.board[a], bool(self.board[b])
        crowned = b[1] == {"w": "5", "b": "1"}[self.turn] and "crown" not in QUIRKS
        self.board[a] = king if captures and "ghost" in QUIRKS else ""
        self.board[b] = king.upper() if crowned else king
        stops_the_clock = (b[0] == "e" and "edge" in QUIRKS) or (a + b == "b2b1" and "retreat" in QUIRKS)
        if captures or not stops_the_clock:
            self.clock = 0 if captures and "clock" not in QUIRKS else self.clock + 1
        self.turn, self.count = "b" if self.turn == "w" else "w", self.count + 1


def classify(request):
    if "by-side" in QUIRKS:
        return {"class": {"w": "white", "b": "black"}[request["failure"]["differences"][0]["actual"].lower()]}
    return {"class": "the kings" if "as-one" in QUIRKS else None}


can = ["classify"] if QUIRKS & {"as-one", "by-side", "no-class"} else []
serve(Kings, lambda _seed: {}, {"classify": classify}, game="kings", strict=True, can=can)
