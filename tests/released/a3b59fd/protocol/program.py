"""Nim by the protocol, with no library. The argument names its part or its flaw."""

import json
import sys

MODE = sys.argv[1]
HELLO = {"protocol": 1, "game": "nim", "a key of my own": 1}
FULL = {
    "name": "raw nim",
    "generate": True,
    "all_plays": True,
    "any_order": ["history.taken"],
    "goals": ["a win", "three at once"],
    "lab": {
        "rule_sets": [{"name": "ten", "summary": "Ten stones", "players": 2}],
        "bots": [{"name": "slow", "summary": "Takes one"}, {"name": "fast"}],
        "counters": [{"key": "taken", "summary": "Stones", "share": False, "optional": False}],
    },
}
stones, turn, taken = 0, 0, []


def plays():
    return [f"{turn} take {count}" for count in (1, 2, 3) if count <= stones]


def state():
    view = {"stones": stones, "turn": turn, "taken": taken if MODE == "model" else taken[::-1]}
    if MODE == "trusting":
        return {"view": {"stones": stones}, "plays": None}
    return {
        "view": view,
        "plays": plays()[:1] if MODE == "hiding" else plays(),
        "illegal": [f"{turn} take 4", f"{1 - turn} take 1"],
        "over": stones == 0 and MODE != "stuck",
        "broken": ["one stone is unlucky"] if MODE == "broken" and stones == 1 else [],
        "reached": ["a win"] * (stones == 0) + ["three at once"] * (taken[-1:] == [3]),
        "position": {"stones": stones, "turn": turn},
        "inspect": {"moves": len(taken)},
    }


def simulate(request):
    assert (request["rule_set"], request["max_plays"] > 0) == ("ten", True)
    assert all(0 <= it["seed"] < 2**32 for it in [request, *request["seats"]])
    left, made, counters = 10, [], [{"taken": 0}, {"taken": 0}]
    while left and len(made) < request["max_plays"]:
        seat = len(made) % 2
        count = min(left, {"slow": 1, "fast": 3}[request["seats"][seat]["bot"]])
        left -= count
        counters[seat]["taken"] += count
        made.append(f"{seat} take {count}")
    record = {"setup": {"stones": 10}, "plays": made} if request["record"] else {}
    return {"counters": counters, "winners": [] if left else [seat], "stuck": left > 0, **record}


def answer(request):
    global stones, turn, taken
    op = request["op"]
    if op == "hello":
        assert request["protocol"] == 1
        return HELLO | ({"refuses_illegal": False, "partial": True} if MODE == "trusting" else FULL)
    if op == "generate":
        assert MODE != "trusting"
        assert 0 <= request["seed"] < 2**32
        return {"setup": {"stones": 1 + request["seed"] % 13}}
    if op == "simulate":
        return simulate(request)
    if op == "start":
        stones, turn, taken = request["setup"].get("stones", 0), request["setup"].get("turn", 0), []
        return state() if 0 < stones < 100 else {"unsupported": "1 to 99 stones"}
    assert op == "play", "this program offered no other request"
    if request["play"] not in plays() and not (MODE == "lax" and request["play"] == f"{turn} take 4"):
        assert MODE != "trusting", "this program asked for legal plays only"
        return {"refused": "not on offer", **state()}
    count = int(request["play"][-1])
    if MODE == "crashing" and count == 3:
        return {"crash": "too heavy"}
    stones -= count + (MODE == "greedy" and count == 3 and stones > 3)
    turn, taken = 1 - turn, [*taken, count]
    return state()


for number, line in enumerate(sys.stdin):
    if MODE == "noisy":
        print("." * 200_000, file=sys.stderr, flush=True)
    if MODE != "mute" and not (MODE == "hanging" and number > 0):
        print(json.dumps(answer(json.loads(line))), flush=True)
