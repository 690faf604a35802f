"""Connects a game engine or model to misplay, which finds its rule faults."""

from ._adapter import (
    Adapter,
    AnyOf,
    Difference,
    Failure,
    Impossible,
    Refused,
    Symmetry,
    Unmodelled,
    Unsupported,
)
from ._chance import Chance
from ._dialogue import Dialogue
from ._dice import Dice
from ._draws import Draw, picked, shuffled
from ._follow import follow
from ._play import Play, parse_play, spell_play
from ._question import Question, one_of, pick
from ._rules import assume
from ._run import CannotRun, FaultFound, check, replay
from ._serve import serve
from ._view import without

__all__ = [
    "Adapter",
    "AnyOf",
    "CannotRun",
    "Chance",
    "Dialogue",
    "Dice",
    "Difference",
    "Draw",
    "Failure",
    "FaultFound",
    "Impossible",
    "Play",
    "Question",
    "Refused",
    "Symmetry",
    "Unmodelled",
    "Unsupported",
    "assume",
    "check",
    "follow",
    "one_of",
    "parse_play",
    "pick",
    "picked",
    "replay",
    "serve",
    "shuffled",
    "spell_play",
    "without",
]
