"""Tender, sealed bids at the second price. Fault: bids go through a set, so a tie for the top pays the third.

Of 1,000 random games, 1 in 16 breaks the rule. The argument `fixed` makes it sound.
"""

import sys
from typing import Any

from misplay import Adapter, Refused, assume, serve

FIXED = "fixed" in sys.argv[1:]
LOTS = (4, 7, 3, 9, 5)
SEATS, MOST, INCOME = 3, 99, 15

Game = dict[str, Any]


def start(_setup: object) -> Game:
    return {"purses": [MOST] * SEATS, "points": [0] * SEATS, "bids": [], "lot": 0, "price": None}


def plays(game: Game) -> list[str]:
    if game["lot"] == len(LOTS):
        return []
    seat = len(game["bids"])
    return [f"{seat} bid {amount}" for amount in range(min(MOST, game["purses"][seat]) + 1)]


def play(game: Game, text: str) -> Game:
    if text not in plays(game):
        raise Refused("bid coins that you have, on your turn")
    bids = [*game["bids"], int(text.split()[2])]
    if len(bids) < SEATS:
        return {**game, "bids": bids}
    ranked = sorted(bids if FIXED else set(bids), reverse=True)
    winner, price = bids.index(ranked[0]), ranked[1] if len(ranked) > 1 else ranked[0]
    purses, points = [purse + INCOME for purse in game["purses"]], list(game["points"])
    purses[winner] -= price
    points[winner] += LOTS[game["lot"]]
    return {"purses": purses, "points": points, "bids": [], "lot": game["lot"] + 1, "price": price}


def the_price_is_the_best_losing_bid(before: Game, play: str, _after: Game) -> Game:
    assume(len(before["bids"]) == SEATS - 1)
    bids = [*before["bids"], int(play.split()[2])]
    bids.remove(max(bids))
    return {"price": max(bids)}


if __name__ == "__main__":
    serve(Adapter(game="tender", start=start, play=play, view=dict, plays=plays, all_plays=True,
                  over=lambda game: game["lot"] == len(LOTS),
                  rules=[the_price_is_the_best_losing_bid]))  # fmt: skip
