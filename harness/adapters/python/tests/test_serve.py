"""The library's end of the protocol, spoken to as misplay does."""

import json
import subprocess
import sys
import textwrap

COUNTER = 'game="count", start=lambda setup: [0], view=lambda state: {"count": state[0]}'
START = {"op": "start", "setup": {}}


def play(text):
    return {"op": "play", "play": text}


def talk(options, requests, before=""):
    """Serves a counter with these options, and returns its replies and its log."""
    adapter = f"Adapter(**dict({COUNTER}) | dict({options}))"
    program = f"{textwrap.dedent(before)}\nfrom misplay import *\nserve({adapter})"
    lines = "".join(f"{it if isinstance(it, str) else json.dumps(it)}\r\n" for it in requests)
    done = subprocess.run([sys.executable, "-c", program], input=lines, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def test_a_reducer_refuses_by_returning_its_state():
    reducer = 'play=lambda state, play: [state[0] + 1] if play == "up" else state'
    (_, accepted, refused), _ = talk(reducer, [START, play("up"), "", play("down")])
    assert accepted == {"view": {"count": 1}}
    assert (refused["view"], "refused" in refused) == ({"count": 1}, True)


def test_it_describes_plays_only_if_it_can():
    asked = [{"op": "hello"}, {"op": "describe", "play": "u2"}]
    describe = 'describe=lambda play: {"verb": "up", "arguments": [int(play[1])]}'
    (hello, described), _ = talk(f"play=None, {describe}", asked)
    assert (hello["can"], described) == (["describe"], {"verb": "up", "arguments": [2]})
    assert "can" not in talk("play=None", asked)[0][0]


def test_a_refusal_shows_what_it_changed_in_place():
    sloppy = """
        def sloppy(state, play):
            state[0] += 1
            if play != "up":
                raise Refused("only up")
    """
    replies, _ = talk("play=sloppy", [START, play("up"), play("down")], sloppy)
    assert replies[1:] == [{"view": {"count": 1}}, {"refused": "only up", "view": {"count": 2}}]


def test_every_option_reaches_its_key():
    options = """
        play=lambda state, play: [1], plays=lambda state: iter(["a"]), all_plays=lambda state: False,
        illegal=lambda state: ["b"], over=lambda state: False, broken=lambda state: ["c"],
        reached=lambda before, play, after: [f"{before}{play}{after}"], position=lambda state: {"at": 1},
        inspect=lambda state: "inside", generate=lambda seed: {"seed": seed}, name="Counter", goals=["g"],
        refuses_illegal=False, any_order=["hand"], supports={"players": [2]}, handshake={"more": 1},
        ops={"peek": lambda request, state: {"seen": state}},
    """
    requests = [
        {"op": "hello", "protocol": 1},
        {"op": "generate", "seed": 7},
        START,
        play("a"),
        {"op": "peek"},
    ]
    (hello, generated, _, played, peeked), _ = talk(options, requests)
    assert hello == {
        **{"protocol": 1, "game": "count", "name": "Counter", "refuses_illegal": False, "generate": True},
        **{
            "supports": {"players": [2]},
            "all_plays": False,
            "any_order": ["hand"],
            "goals": ["g"],
            "more": 1,
            "cases": True,
            "summaries": True,
            "sources": True,
            "strict": True,
        },
    }
    assert played == {
        **{"view": {"count": 1}, "plays": ["a"], "all_plays": False, "illegal": ["b"], "over": False},
        **{"broken": ["c"], "reached": ["[0]a[1]"], "position": {"at": 1}, "inspect": "inside"},
    }
    assert (generated, peeked) == ({"setup": {"seed": 7}}, {"seen": [1]})


def test_an_exception_is_a_crash_and_the_next_start_works():
    options = 'play=lambda state, play: exit(3) if play == "exit" else 1 / 0'
    replies, _ = talk(options, [START, play("a"), play("a"), START, play("exit"), "{", {"op": "fly"}, START])
    crashes = [reply["crash"].splitlines()[-1].split(":")[0] for reply in replies if "crash" in reply]
    assert crashes == [
        "ZeroDivisionError",
        "ValueError",
        "SystemExit",
        "json.decoder.JSONDecodeError",
        "ValueError",
    ]
    assert "_session.py" not in replies[1]["crash"]
    assert replies[-1] == {"view": {"count": 0}}


def test_views_may_hold_dataclasses_enums_and_sets_but_not_nan():
    before = """
        import dataclasses, enum
        Suit = enum.Enum("Suit", {"HEARTS": "♥"})
        Hand = dataclasses.make_dataclass("Hand", ["suit", "ranks"])
    """
    options = 'play=lambda *_: [float("nan")], view=lambda state: Hand(Suit.HEARTS, {9, state[0]})'
    (started, played), _ = talk(options, [START, play("a")], before)
    assert started == {"view": {"suit": "♥", "ranks": [0, 9]}, "sets": [["ranks"]]}
    assert "NaN at `ranks." in played["unusable"]


def test_the_engine_can_neither_print_to_the_replies_nor_read_the_requests():
    before = """
        import misplay.quiet, os, sys
        print("importing")
        def noisy(state, play):
            print("printing", repr(sys.stdin.read()))
            os.write(1, b"writing")
    """
    replies, log = talk("play=noisy", [START, play("a"), START], before)
    assert replies == [{"view": {"count": 0}}] * 3
    assert log == "importing\nprinting ''\nwriting"


def test_abandoned_games_leave_no_threads():
    before = """
        import threading
        def start(setup):
            for thread in threading.enumerate()[1:]:
                thread.join()
            dialogue = Dialogue()
            dialogue.start(lambda: dialogue.ask(one_of(0, "wait", {"end": None})))
            return [threading.active_count()]
    """
    assert talk("start=start, play=None", [START] * 3, before)[0] == [{"view": {"count": 2}}] * 3
