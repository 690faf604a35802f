"""A well by the protocol, with no library. The argument names its flaw."""

import json
import sys
import traceback

FLAW = sys.argv[1]
HELLO = {"protocol": 1, "game": "well", "all_plays": True, "strict": True, "invent": FLAW == "deep"}
water, games = 0, 0


def draw():
    if FLAW == "dry" and water == 2:
        json.loads("")
    return water - 1


def answer(request):
    global water, games
    if request["op"] == "hello":
        return HELLO
    refusal = {}
    if request["op"] == "start":
        water, games = request["setup"].get("water", 4), games + 1
        if type(water) is not int or not 0 <= water < 100:
            return {"unsupported": "no such well"}
    elif request["play"] == "draw" and water > 0:
        water = draw()
    else:
        refusal = {"refused": "not now"}
    has_failed = {"stale": games > 1 and water == 1, "deep": water == 9 and request["op"] == "play"}.get(FLAW)
    state = {"view": {"water": water}, "plays": ["draw"] * (water > 0), "over": water == 0}
    return {**state, **refusal, "position": {"water": water}, "broken": ["it is clean"] * bool(has_failed)}


for line in sys.stdin:
    try:
        reply = answer(json.loads(line))
    except ValueError:
        reply = {"crash": traceback.format_exc()}
    print(json.dumps(reply), flush=True)
