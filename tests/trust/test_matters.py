"""What matters in a case is said truly for programs of many shapes, and never at the cost of the failure."""

import json
import signal

import pytest
from desk import check, greenhouse, program
from learning import pair

# A sound game but for `spend` with three coins, whose program cannot cope with some other purse.
TOUCHY = """
import json, os, sys, time

for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        reply = {"protocol": 1, "game": "purse", "generate": True, "all_plays": True, "can": ["simpler"]}
    elif request["op"] == "simpler":
        reply = {"setups": []}
    elif request["op"] == "generate":
        reply = {"setup": {"coins": 1 + request["seed"] % 3}}
    else:
        if request["op"] == "start":
            coins, spent = request["setup"]["coins"], False
        else:
            spent = True
        if coins == 4:
            open("asked", "w").close()
            {"dies": lambda: os._exit(3), "hangs": lambda: time.sleep(600), "babbles": lambda: print("[]")}[
                sys.argv[1]
            ]()
        reply = {"view": {"spent": spent}, "plays": [] if spent else ["spend"], "over": spent}
        if spent and request.get("play") != "spend":
            reply["refused"] = "no such play"
        if spent and coins == 3:
            reply = {"crash": "ValueError: three coins"}
    print(json.dumps(reply), flush=True)
"""


def touchy(desk, how: str) -> list[str]:
    desk.write("touchy.py", TOUCHY)
    desk.write_case("three.toml", "spend", game="purse", setup="coins = 3")
    return ["shrink", "three.toml", f"--engine={program('touchy', how, folder=desk.folder)}"]


def matters(desk, game: str, quirks: list[str], *plays: str, setup: str = "") -> list[str]:
    desk.write_case("case.toml", *plays, game=game, setup=setup)
    return desk.json(1, "shrink", "case.toml", f"--engine={program(game, *quirks)}").failure["matters"]


def test_a_play_a_number_and_an_empty_list_that_must_be_so(desk):
    bare = "night = 0\ngold = 0\nguards = []"
    assert matters(desk, "castle", ["debt"], "feast", setup=bare) == [
        "only with `feast` (not `patrol` or `tax`)",
        "gold must be 0, not 1",
    ]
    assert "guards must be empty" in matters(desk, "castle", ["invent", "deserted"], "patrol", setup=bare)


def test_a_play_that_is_repeated_is_told_once(desk):
    said = matters(desk, "betting", ["fold"], "fold", "fold", "fold")
    assert said == ["only with each `fold` (none of 24 others tried)"]


@pytest.mark.parametrize(
    ("fault", "step"), [("retreat", 'play = "b2b1"'), ("leap", 'play = "b2b5"\nillegal = true')]
)
def test_nothing_is_said_of_squares_that_no_others_can_replace(desk, fault, step):
    desk.write("case.toml", f'format = 1\ngame = "kings"\n[setup]\n[[step]]\n{step}\n')
    words = ["shrink", "case.toml", *pair("kings", fault)]
    assert desk.json(1, *words).failure["matters"] == []
    assert "matters" not in desk.run(1, *words).out


def test_a_square_that_may_be_another_is_told(desk):
    desk.write_case("case.toml", "a2b3", "a4b3", game="kings", setup="")
    assert desk.json(1, "shrink", "case.toml", *pair("kings", "ghost")).failure["matters"] == ["b3 may be a3"]


def test_a_name_in_an_illegal_play(desk):
    failure = desk.json(1, *check(f"--engine={program('market', 'amount')}", cases=200)).failure
    own = failure["plays"][-1].split()[2]
    first, second, third = (fruit for fruit in ["apple", "fig", "pear", "plum"] if fruit != own)
    assert failure["matters"] == [f"{own} may be {first}, {second} or {third}"]


def test_an_engine_with_a_model_and_no_setup(desk):
    desk.write_case(
        "case.toml", *(f"{seat} reap wheat" for seat in range(3)), "0 sell", game="harvest", setup=""
    )
    sides = [f"--engine={program('harvest', 'barn')}", f"--model={program('harvest')}"]
    assert desk.json(1, "shrink", "case.toml", *sides).failure["matters"] == ["wheat may be rye"]


def test_the_terminal_and_a_merged_report_have_the_lines(desk):
    words = check(greenhouse("mist"), cases=200)
    done = desk.json(1, *words)
    lines = done.failure["matters"]
    assert "only with each `vent` (not `fill`, `mist` or `sprinkle`)" in lines
    assert "  matters | " + "\n          | ".join(lines) in desk.run(1, *words).out
    desk.write("report.json", done.out)
    assert desk.json(1, "merge", "report.json").failure["matters"] == lines
    assert f"matters: {lines[0]}" in desk.run(1, "merge", "report.json").out

    old = done.report
    del old["failures"][0]["matters"]
    desk.write("old.json", json.dumps(old))
    assert desk.json(1, "merge", "old.json").failure["matters"] == []


@pytest.mark.parametrize("how", ["dies", "babbles"])
def test_a_program_that_cannot_cope_with_a_variant_costs_nothing(desk, how):
    failure = desk.json(1, *touchy(desk, how)).failure
    assert (desk.folder / "asked").exists()
    assert (failure["setup"], failure["plays"], len(desk.saved())) == ({"coins": 3}, ["spend"], 1)
    assert failure["matters"][0].startswith("coins must be 3, not 2")


def test_ctrl_c_ends_the_wait_for_a_variant_and_the_failure_is_told(desk):
    running = desk.start(*touchy(desk, "hangs"), "--timeout=500", "--shrink-time=500", "--json")
    running.until("a variant hangs", (desk.folder / "asked").exists)
    assert len(desk.saved()) == 1
    failure = running.signal(signal.SIGINT).exits(1).failure
    assert (failure["setup"], "caveat" in failure) == ({"coins": 3}, False)


def test_nothing_is_varied_with_no_time_to_shrink(desk):
    assert desk.json(1, *touchy(desk, "dies"), "--shrink-time=0").failure["matters"] == []
    assert not (desk.folder / "asked").exists()
