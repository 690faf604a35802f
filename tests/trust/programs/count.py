"""A count whose plays are dataclasses, beside a model that lists one of the two kinds. `Reset` leaves 1."""

from dataclasses import dataclass

from misplay import Adapter, serve


@dataclass
class Add:
    pass


@dataclass
class Reset:
    pass


def plays(count):
    return [Add()] * (count["n"] < 3) + [Reset()] * (count["n"] == 2)


def play(count, made):
    return count if made not in plays(count) else {"n": count["n"] + 1 if made == Add() else 1}


serve(
    Adapter(game="count", start=lambda _: {"n": 0}, play=play, view=dict, plays=plays, all_plays=True),
    model=Adapter(
        game="count",
        adopt=dict,
        play=lambda count, made: {"n": count["n"] + 1 if made == Add() else 0},
        view=dict,
        illegal=lambda count: [Reset()] * (count["n"] == 0),
    ),
)
