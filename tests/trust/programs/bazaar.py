"""A market with tables of goods, through the adapter library. With no argument it is sound.

Each argument is a detour and the part of the game that it gets wrong, such as `copy:stock`. A copy shares
that part, an undo leaves it as it is, and a reload starts it afresh. The parts are the keys of `opening`, and
also their own keys, such as `day.bells`.
"""

import copy
import sys

import misplay

FAULTS = [word.split(":") for word in sys.argv[1:]]
GOODS = ["salt", "tea", "silk", "wine", "iron", "wool"]
# No play names what it yields.
YIELDS = {"chop": "wood", "mine": "ore", "reap": "grain", "fish": "cod"}


def opening():
    return {
        "stock": dict.fromkeys(GOODS, 9),
        "barn": dict.fromkeys(YIELDS.values(), 0),
        "tolls": {"north": 0, "south": 0},
        "day": {"bells": 0, "carts": 0},
        "turn": 0,
    }


def plays(game):
    every = [*(f"buy {good}" for good in GOODS), *YIELDS, "cross north", "cross south", "ring", "haul"]
    return every if game["now"]["turn"] < 4 else []


def play(game, text):
    if text not in plays(game):
        raise misplay.Refused("there is no such play")
    now, (verb, _, name) = game["now"], text.partition(" ")
    game["past"].append(copy.deepcopy(now))
    now["turn"] += 1
    if verb == "buy":
        now["stock"][name] -= 1
    elif verb == "cross":
        now["tolls"][name] += 1
    elif verb in YIELDS:
        now["barn"][YIELDS[verb]] += 1
    else:
        now["day"]["bells" if verb == "ring" else "carts"] += 1


def spoilt(detour, now, source):
    for part, _, field in (part.partition(".") for its, part in FAULTS if its == detour):
        now[part] = now[part] | {field: source[part][field]} if field else source[part]
    return now


def undo(game):
    game["now"] = spoilt("undo", game["past"].pop(), game["now"])


def copied(game, detour, source):
    return {"now": spoilt(detour, copy.deepcopy(game["now"]), source), "past": copy.deepcopy(game["past"])}


def picture(game):
    turn = game["now"]["turn"]
    return f"{12 // turn} hours to a turn"


misplay.serve(
    misplay.Adapter(
        game="bazaar",
        start=lambda _: {"now": opening(), "past": []},
        plays=plays,
        play=play,
        over=lambda game: not plays(game),
        view=lambda game: game["now"],
        undo=undo,
        reload=lambda game: copied(game, "reload", opening()),
        copy=lambda game: copied(game, "copy", game["now"]),
        picture=picture,
    )
)
