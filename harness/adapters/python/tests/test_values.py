"""Values on their way to a line of JSON: exact, or refused by name."""

import collections
import dataclasses
import enum
import json
import sys

import numpy as np
import pytest
from counting import served

from misplay import Adapter, Refused, Unsupported

START = '{"op":"start","setup":{}}'
PLAY = '{"op":"play","play":"go"}'
LONE = "a\ud800"
Suit = enum.Enum("Suit", {"HEARTS": "♥", "CLUBS": "♣"})
Named = enum.Enum("Named", {"RED": "red"}, type=str)
Box = dataclasses.make_dataclass("Box", ["inside"])


def session(**options):
    usual = {"game": "g", "start": lambda setup: [setup], "play": lambda *_: None, "view": lambda _: {}}
    return served(Adapter(**usual | options))


def replies(*lines, **options):
    serving = session(**options)
    return [json.loads(serving(line)) for line in lines]


def shown(view):
    return replies(START, view=lambda _: view)[0]


def fail(error):
    def callback(*_):
        raise error

    return callback


def looped():
    box = Box(None)
    box.inside = [box]
    return box


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (float("nan"), "NaN at `a.1`"),
        ({"b.c": -float("inf")}, '-Infinity at `a.1."b.c"`'),
        (np.array([1, np.nan], dtype=np.float32), "NaN at `a.1.1`"),
        (looped(), "a cycle at `a.1.inside.0`"),
        (LONE, r"a lone surrogate in 'a\ud800' at `a.1`"),
        ({LONE: 1}, r"a lone surrogate in 'a\ud800' at `a.1`"),
        (object(), "a value of type object at `a.1`"),
        (len, "a value of type builtin_function_or_method at `a.1`"),
        (b"x", "a value of type bytes at `a.1`"),
        (np.complex64(1j), "a value of type complex at `a.1`"),
        ({1: 0, "1": 0}, "two keys that are the same as text at `a.1.1`"),
        ([{1: 0}, {True: 0, "true": 0}], "two keys that are the same as text at `a.1.1.true`"),
        ({None: 0, "null": 0}, "two keys that are the same as text at `a.1.null`"),
        ({(1, 2): 0, "1,2": 0}, "two keys that are the same as text at `a.1.1,2`"),
        ({frozenset(): 0}, "a key of type frozenset at `a.1`"),
        (nested(100_000), "a value that is nested too deeply at `a.1.0."),
    ],
    ids=lambda it: it if isinstance(it, str) and it.isascii() else "",
)
def test_what_cannot_be_written_is_named(value, said):
    assert shown({"a": [0, value]})["unusable"].startswith(f"`view` returned {said}")


@pytest.mark.parametrize("callback", ["plays", "illegal", "position", "inspect", "generate"])
def test_the_callback_is_named(callback):
    line = '{"op":"generate","seed":1}' if callback == "generate" else START
    [reply] = replies(line, **{callback: lambda _: [object()]})
    assert reply["unusable"].startswith(f"`{callback}` returned a value of type object")


@pytest.mark.parametrize("beside", [{}, {"set": set()}], ids=["by json", "by the walk"])
@pytest.mark.parametrize(
    ("value", "written"),
    [
        (
            {1: 0, 2.5: 0, False: 0, None: 0, Named.RED: Named.RED},
            '{"1":0,"2.5":0,"false":0,"null":0,"red":"red"}',
        ),
        ({(0, "a"): 1, Suit.CLUBS: 2, np.int8(3): 3}, '{"0,a":1,"♣":2,"3":3}'),
        (
            [-0.0, 0.1 + 0.2, 2**64, 2.0**64],
            "[-0.0,0.30000000000000004,18446744073709551616,1.8446744073709552e+19]",
        ),
        (
            [np.uint64(2**64 - 1), np.bool_(True), np.float32(0.1)],
            "[18446744073709551615,true,0.10000000149011612]",
        ),
        (np.eye(2, dtype=int), "[[1,0],[0,1]]"),
        (np.longdouble(0.5), "0.5"),
        ([collections.deque([Box(Suit.HEARTS)])] * 2, '[[{"inside":"♥"}],[{"inside":"♥"}]]'),
        ("\ud83d\ude00", '"😀"'),
    ],
    ids=lambda _: "",
)
def test_values_are_exact(value, written, beside):
    line = session(view=lambda _: {"it": value, **beside})(START).decode()
    assert line.startswith(f'{{"view":{{"it":{written}')


def test_tables_with_numbers_for_keys_need_no_walk(monkeypatch):
    monkeypatch.delattr("misplay._wire.Walk")
    assert shown([{0: "a", 1: "b"}, {0: "c"}]) == {"view": [{"0": "a", "1": "b"}, {"0": "c"}]}


def test_an_integer_passes_the_limit_on_digits_and_leaves_it_in_place():
    limit, digits = sys.get_int_max_str_digits(), "7" * 5000
    line = session(view=lambda state: state[0])(f'{{"op":"start","setup":{{"n":{digits}}}}}')
    assert (line.decode(), sys.get_int_max_str_digits()) == (f'{{"view":{{"n":{digits}}}}}', limit)


def test_sets_are_sorted_and_named_once_in_a_game():
    view = {"seats": [Box({10, 9}), Box({Suit.HEARTS, 1, None})], 5: {frozenset([2]), frozenset([1])}}
    started, played, again = replies(START, PLAY, START, view=lambda _: view, position=lambda _: {"a": {1}})
    assert started["view"] == {"seats": [{"inside": [9, 10]}, {"inside": ["♥", 1, None]}], "5": [[1], [2]]}
    assert started["sets"] == again["sets"] == [["seats", None, "inside"], ["5"], ["5", None]]
    assert "sets" not in played


def test_lone_surrogates_are_replaced_where_only_people_read():
    options = {"inspect": lambda _: {LONE: LONE}, "broken": lambda _: [{"name": "n", "detail": LONE}]}
    _, refused = replies(START, PLAY, play=fail(Refused(LONE)), **options)
    assert (refused["refused"], refused["inspect"]) == ("a\ufffd", {"a\ufffd": "a\ufffd"})
    assert refused["broken"] == [{"name": "n", "detail": "a\ufffd"}]
    assert replies(START, start=fail(Unsupported(LONE))) == [{"unsupported": "a\ufffd"}]
    assert replies(START, start=fail(ValueError(LONE)))[0]["crash"].endswith("ValueError: a\ufffd\n")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({}, {"strict": True, "partial": None, "guesses_over": None}),
        ({"strict": False, "tolerance": 1e-9}, {"strict": False, "tolerance": 1e-9}),
        ({"partial": True}, {"strict": True, "partial": True}),
        ({"plays": list}, {"guesses_over": True}),
        ({"plays": list, "over": bool}, {"guesses_over": None}),
        ({"plays": list, "all_plays": np.True_}, {"all_plays": True}),
        ({"all_plays": True}, {"all_plays": False}),
    ],
)
def test_the_handshake_says_what_can_be_compared(options, said):
    [hello] = replies('{"op":"hello"}', **options)
    assert {key: hello.get(key) for key in said} == said
