"""The game of the conformance suite, as ../README.md has it."""

import os
import sys
from dataclasses import dataclass

from misplay import Adapter, Refused, Unsupported, assume, serve

FAULT = sys.argv[1] if len(sys.argv) > 1 else "sound"
PLAYS = ["take 1", "take 2", {"count": 3, "verb": "scoop"}]


@dataclass
class Jar:
    left: int = 9
    turn: int = 0
    note: str = ""


def start(setup):
    print("a new jar")
    jar = Jar(setup.get("left", 9), setup.get("turn", 0), setup.get("note", ""))
    if not 0 <= jar.left <= 30 or jar.turn not in (0, 1):
        raise Unsupported("no such jar")
    return jar


def spill():
    raise RuntimeError("the jar broke")


def play(jar, play):
    count = PLAYS.index(play) + 1 if play in PLAYS else 0
    if (FAULT, count, jar.left) == ("accepts", 2, 1):
        count = 1
    fault = FAULT if (count, jar.left) == (2, 5) else "sound"
    if not 0 < count <= jar.left or fault == "refuses":
        raise Refused("not in the jar")
    if fault == "crash":
        spill()
    if fault == "exit":
        os._exit(3)
    jar.left = 31 if fault == "invariant" else jar.left - count
    if fault != "rule":
        jar.turn = 1 - jar.turn


def view(jar):
    return {
        **vars(jar),
        "empty": jar.left == 0,
        "winner": 1 - jar.turn if jar.left == 0 else None,
        "weight": jar.left + 0.1,
        "serial": 9007199254740993 + jar.left + (FAULT == "view" and jar.left == 4),
        "label": 'crème 糖 🍬 "q" \\ \n\t\x01',
        "shelf": {"rows": [[jar.left, -1], []], "lid": {}},
    }


def take_passes_the_turn(before, play, after):
    assume(isinstance(play, str))
    return {"turn": 1 - before["turn"]}


serve(
    Adapter(
        game="jar",
        start=start,
        play=play,
        view=view,
        picture=lambda jar: f"({'o' * jar.left})\n糖",
        plays=lambda jar: PLAYS[: 2 if (FAULT, jar.left) == ("plays", 4) else jar.left],
        illegal=lambda jar: PLAYS[jar.left :],
        all_plays=True,
        over=lambda jar: jar.left == 0 and FAULT != "over",
        broken=lambda jar: ["the jar holds at most 30"] if jar.left > 30 else [],
        position=vars,
        rules={"a take passes the turn": take_passes_the_turn},
        generate=lambda seed: {"left": 8 + seed % 13, "turn": seed % 2, "note": "née"},
    )
)
