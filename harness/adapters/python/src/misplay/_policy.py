"""Chooses plays as a `policy` says."""

import contextlib
import functools
import re
from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import Any

from ._adapter import Adapter
from ._waiting import wait

_WORD = re.compile(r"[^\W\d]{1,3}\d+|[^\W\d]+(?:['-][^\W\d]+)*|\d+[^\W\d]*")
_NO_VERB = "play"
_LAPSE = 0.03
_LOOK_AHEAD = 4


class Weights(dict[str, float]):
    """Of each play that is text. The games of one request share them."""

    def __init__(self, adapter: Adapter[Any], policy: Mapping[str, Any]) -> None:
        self.verbs: Mapping[str, Any] = policy.get("verbs") or {}
        self.cycle: int | None = policy.get("cycle")
        self.ends: Sequence[float] = policy.get("ends") or (0, 0)
        self._describe = adapter.describe
        self._of_values: dict[str, float] = {}

    def __missing__(self, play: str) -> float:
        weight = self[play] = self._weigh(play)
        return weight

    def of_any(self, play: object) -> float:
        if (weight := self._of_values.get(text := repr(play))) is None:
            weight = self._of_values[text] = self._weigh(play)
        return weight

    def _weigh(self, play: object) -> float:
        words = (self._describe and self._described(play)) or _words(str(play))
        for word in words:
            if verb := self.verbs.get(word):
                break
        else:
            if not (verb := self.verbs.get(_NO_VERB)):
                return 1
        names, heaviest = verb.get("names", ()), -1
        for word in words:
            if word in names and names[word] > heaviest:
                heaviest = names[word]
        return heaviest if heaviest >= 0 else verb.get("weight", 1)

    def _described(self, play: object) -> tuple[str, ...]:
        # misplay asks for each description too, and tells what is wrong with it.
        with contextlib.suppress(Exception):
            if self._describe:
                told: Mapping[str, Any] = wait(self._describe(play))
                return (str(told["verb"]), *map(str, told.get("arguments") or ()))
        return ()


class Chooser:
    """For one game, which gives its `seed` and the plays to `prefer`."""

    def __init__(self, weights: Weights, game: Mapping[str, Any]) -> None:
        self._weights, self._roll = weights, Random(game.get("seed", 0)).random
        self._prefer: list[object] = list(reversed(game.get("prefer") or ()))
        self._made: list[object] = []

    def choose(self, plays: Sequence[Any], own: Sequence[float] | None, are_text: bool) -> int:
        """The index of one of `plays`, as they are written. The game's `own` weights come before ours."""
        weights, own = self._weights, own if own and any(own) else None
        if self._prefer and (preferred := self._preferred(plays)) is not None and (not own or own[preferred]):
            at = preferred
        elif own:
            sums = list(accumulate(own))
            at = bisect(sums, self._roll() * sums[-1], 0, len(sums) - 1)
        elif len(plays) == 1:
            at = 0
        elif not weights.verbs:
            at = int(self._roll() * len(plays))
        elif weights.cycle and (again := self._again(plays, weights.cycle)) is not None:
            at = again
        else:
            each = list(map(weights.__getitem__ if are_text else weights.of_any, plays))
            sums, (first, last) = list(accumulate(each)), weights.ends
            at = bisect(sums, self._roll() * sums[-1], 0, len(sums) - 1)
            if (first or last) and (lot := self._roll()) < first + last:
                at = each.index(each[at]) if lot < first else len(each) - 1 - each[::-1].index(each[at])
        if weights.cycle:
            self._made.append(plays[at])
        return at

    def _preferred(self, plays: Sequence[Any]) -> int | None:
        for ahead, wanted in enumerate(self._prefer[: -_LOOK_AHEAD - 1 : -1], 1):
            if (at := _index(plays, wanted)) is not None:
                del self._prefer[-ahead:]
                return at
        return None

    def _again(self, plays: Sequence[Any], cycle: int) -> int | None:
        made = self._made
        if self._roll() < _LAPSE:
            return None
        if len(made) >= cycle and (at := _index(plays, made[-cycle])) is not None:
            return at
        if not 0 < cycle // 2 <= len(made) or len(there := _words(str(made[-(cycle // 2)]))) < 2:
            return None
        return _index(list(map(_in_any_order, map(str, plays))), frozenset(there))


@functools.lru_cache(maxsize=1 << 16)
def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text))


@functools.lru_cache(maxsize=1 << 16)
def _in_any_order(text: str) -> frozenset[str]:
    return frozenset(_words(text))


def _index(plays: Sequence[Any], wanted: object) -> int | None:
    # `==` on arrays has no truth value.
    try:
        return plays.index(wanted) if wanted in plays else None
    except ValueError:
        return None
