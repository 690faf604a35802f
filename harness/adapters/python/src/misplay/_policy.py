"""Chooses plays as the `policy` of a `case` says."""

import contextlib
import functools
import re
from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any

from ._adapter import Adapter
from ._waiting import wait

_WORD = re.compile(r"[^\W\d]{1,3}\d+|[^\W\d]+(?:['-][^\W\d]+)*|\d+[^\W\d]*")
_NO_VERB = "play"
_LAPSE = 0.03


class Policy:
    """For one case."""

    def __init__(self, adapter: Adapter[Any], policy: Mapping[str, Any]) -> None:
        self.left: int = policy.get("most", 0)
        """How many more plays it is to choose."""
        self._describe, self._dice = adapter.describe, Random(policy.get("seed", 0))
        self._verbs: Mapping[str, Any] = policy.get("verbs", {})
        self._cycle, self._prefer = policy.get("cycle"), policy.get("prefer", ())
        self._is_uniform = policy.get("uniform", False)
        self._weighed: dict[Hashable, tuple[str, float]] = {}
        self._made: list[Any] = []

    def choose(self, plays: Sequence[Any], weights: Sequence[float] | None) -> int:
        """The index of one of `plays`, as they are written. The game's own `weights` come first."""
        if len(plays) == 1:
            at = 0
        elif weights and any(weights):
            at = self._dice.choices(range(len(plays)), weights)[0]
        elif self._is_uniform:
            at = int(self._dice.random() * len(plays))
        elif (planned := self._planned(plays)) is not None:
            at = planned
        else:
            at = self._by_weight(plays)
        self.left -= 1
        self._made.append(plays[at])
        return at

    def _planned(self, plays: Sequence[Any]) -> int | None:
        made = self._made
        if len(made) < len(self._prefer) and (at := _index(plays, self._prefer[len(made)])) is not None:
            return at
        if not self._cycle or self._dice.random() < _LAPSE:
            return None
        if len(made) >= self._cycle and (at := _index(plays, made[-self._cycle])) is not None:
            return at
        if not 0 < self._cycle // 2 <= len(made):
            return None
        there = _words(str(made[-(self._cycle // 2)]))[1]
        return next((at for at, play in enumerate(plays) if _words(str(play))[1] == there), None)

    def _by_weight(self, plays: Sequence[Any]) -> int:
        known = self._weighed.get
        weighed = [known(play if type(play) is str else repr(play)) or self._weigh(play) for play in plays]
        kinds: dict[tuple[str, float], list[int]] = {}
        for at, kind in enumerate(weighed):
            kinds.setdefault(kind, []).append(at)
        if len(kinds) > 1:
            # A verb weighs what its best play does, however many plays it has.
            best: dict[str, float] = {}
            for verb, weight in kinds:
                best[verb] = max(weight, best.get(verb, 0))
            verb = self._any(best)
            kind = self._any({it: it[1] * len(alike) for it, alike in kinds.items() if it[0] == verb})
        alike, lot = kinds[kind], self._dice.random()
        first, last = self._verbs.get(kind[0], {}).get("ends", (0, 0))
        return alike[
            0 if lot < first else -1 if lot < first + last else int(self._dice.random() * len(alike))
        ]

    def _any(self, weights: Mapping[Any, float]) -> Any:
        lot = self._dice.random() * sum(weights.values())
        for key, weight in weights.items():
            if (lot := lot - weight) < 0:
                return key
        return next(iter(weights))

    def _weigh(self, play: Any) -> tuple[str, float]:
        words = self._described(play) or _words(str(play))[0]
        unknown = next((it for it in words if isinstance(play, str) and it.isalpha() and it[2:]), _NO_VERB)
        verb = next((word for word in words if word in self._verbs), unknown)
        names = (entry := self._verbs.get(verb, {})).get("names", {})
        weight = max((names[word] for word in words if word in names), default=entry.get("weight", 1))
        self._weighed[play if type(play) is str else repr(play)] = verb, weight
        return verb, weight

    def _described(self, play: Any) -> tuple[str, ...]:
        # misplay asks for each description too, and tells what is wrong with it.
        with contextlib.suppress(Exception):
            if self._describe:
                told: Mapping[str, Any] = wait(self._describe(play))
                return (str(told["verb"]), *map(str, told.get("arguments") or ()))
        return ()


@functools.lru_cache(maxsize=1 << 16)
def _words(text: str) -> tuple[tuple[str, ...], frozenset[str]]:
    words = tuple(_WORD.findall(text))
    return words, frozenset(words)


def _index(plays: Sequence[Any], wanted: object) -> int | None:
    # `==` on arrays has no truth value.
    with contextlib.suppress(ValueError):
        return plays.index(wanted)
    return None
