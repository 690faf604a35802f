"""Barter, swapping cards for a suit. Fault: the ban on taking the card just laid tests for a substring.

So `play` refuses R1 after R10 was laid. Of 1,000 random games, 1 in 3.6 lists such a play, and about 1 in 25
would choose it. The argument `fixed` makes it sound.
"""

import random
import re
import sys
from typing import Any

from misplay import Adapter, Refused, Unsupported, serve

FIXED = "fixed" in sys.argv[1:]
CARDS = [f"{suit}{rank}" for suit in "RGBY" for rank in range(1, 11)]
TURNS = 16

Game = dict[str, Any]


def start(setup: Any) -> Game:
    seed = setup.get("seed", 0) if isinstance(setup, dict) else None
    if not isinstance(seed, int):
        raise Unsupported("the seed is an integer")
    deck = random.Random(seed).sample(CARDS, len(CARDS))
    hands = [sorted(deck[:4]), sorted(deck[4:8])]
    return {"hands": hands, "table": deck[8:17], "deck": deck[17:], "laid": "", "turns": 0}


def plays(game: Game) -> list[str]:
    if game["turns"] == TURNS:
        return []
    seat, offered = game["turns"] % 2, [card for card in game["table"] if card != game["laid"]]
    return [f"{seat} swap {give} {take}" for give in game["hands"][seat] for take in offered]


def play(game: Game, text: str) -> Game:
    words = re.fullmatch(r"([01]) swap (\w+) (\w+)", text)
    if not words or game["turns"] == TURNS or int(words[1]) != game["turns"] % 2:
        raise Refused("swap two cards, on your turn")
    seat, give, take = int(words[1]), words[2], words[3]
    if give not in game["hands"][seat] or take not in game["table"]:
        raise Refused("give from your hand, and take from the table")
    if take == game["laid"] if FIXED else take in game["laid"]:
        raise Refused("that card was only just laid")
    hands = [sorted(take if card == give else card for card in hand) for hand in game["hands"]]
    table, deck = [card for card in game["table"] if card != take] + [give], game["deck"]
    if seat == 1:  # The oldest card leaves after each round, so that the table does not go stale.
        table, deck = [*table[1:], deck[0]], deck[1:]
    return {"hands": hands, "table": table, "deck": deck, "laid": give, "turns": game["turns"] + 1}


def view(game: Game) -> Game:
    scores = [
        max(sum(int(card[1:]) for card in hand if card[0] == suit) for suit in "RGBY")
        for hand in game["hands"]
    ]
    return {**game, "deck": len(game["deck"]), "scores": scores}


if __name__ == "__main__":
    serve(Adapter(game="barter", start=start, play=play, view=view, plays=plays, all_plays=True,
                  over=lambda game: game["turns"] == TURNS,
                  generate=lambda seed: {"seed": seed}))  # fmt: skip
