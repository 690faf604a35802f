"""Plays of the form `SEAT VERB ARG, ARG`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ._adapter import Refused

PLAY = re.compile(r"([0-9]+) (\S+)(?: (.+))?")


class Play(NamedTuple):
    """`1 pick Estate, Duchy` is seat 1, the verb `pick` and two arguments."""

    seat: int
    verb: str
    args: tuple[str, ...]


def parse_play(text: str) -> Play:
    """Reads a play, in which `nothing` stands for no arguments. Raises `Refused` if it is not one."""
    if match := PLAY.fullmatch(" ".join(text.split())):
        seat, verb, rest = match.groups("nothing")
        args = () if rest.lower() == "nothing" else tuple(arg.strip() for arg in rest.split(","))
        if all(args):
            return Play(int(seat), verb.lower(), args)
    raise Refused(f"`{text}` is not a play")


def spell_play(seat: int, verb: str, args: Iterable[str] | None = None) -> str:
    """The canonical spelling. Give `args` only for a verb that takes them: none is spelt `nothing`."""
    return f"{seat} {verb}" if args is None else f"{seat} {verb} {', '.join(args) or 'nothing'}"
