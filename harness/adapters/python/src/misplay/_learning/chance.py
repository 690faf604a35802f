"""Records the draws of the generators that a framework's `seeding.np_random` hands to a game."""

import contextlib
import copy
import os
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from .._draws import Draw

MOST_OUTCOMES = 1000
MOST_DRAWS_A_CALL = 100


class _Mark(NamedTuple):
    states: list[Any]
    copies: list[tuple["RandomState", "RandomState"]]
    """Each generator that was copied since, with its copy."""


class Chance:
    """The generators of one game. Each draws just what the one that it stands in for would."""

    def __init__(self) -> None:
        self._draws: list[Draw] = []
        self._generators: list[_Recorded] = []
        self._marks: list[_Mark] = []

    @contextlib.contextmanager
    def handed_out_by(self, seeding: Any) -> Iterator[None]:
        original = seeding.np_random

        def np_random(seed: int | None = None) -> tuple[Any, Any]:
            generator, used = original(seed)
            return self._stand_in(generator), used

        seeding.np_random = np_random
        try:
            yield
        finally:
            seeding.np_random = original

    def take(self) -> list[Draw]:
        draws, self._draws = self._draws, []
        return draws

    def mark(self) -> None:
        self._marks.append(_Mark([generator._state for generator in self._generators], []))

    def rewind(self) -> None:
        """Goes back to the last mark."""
        states, copies = self._marks.pop()
        for generator, state in zip(self._generators, states, strict=False):
            generator._restore(state)
        # RLCard's games copy their parts for `step_back`. Those that come back shared one generator before.
        for original, double in copies:
            double._join(original)

    def picked(self, low: Any, high: Any, outcomes: Any, endpoint: bool = False) -> None:
        if np.ndim(low) or np.ndim(high) or np.size(outcomes) > MOST_DRAWS_A_CALL:
            return
        first, end = (0, int(low)) if high is None else (int(low), int(high))
        if 1 < end + endpoint - first <= MOST_OUTCOMES:
            label, among = _caller(), list(range(first, end + endpoint))
            self._draws += [{"label": label, "among": among, "outcome": int(it)} for it in np.ravel(outcomes)]

    def shuffled(self, order: list[int]) -> None:
        self._draws.append({"label": _caller(), "among": sorted(order), "outcome": order, "shuffle": True})

    def adopt(self, generator: "_Recorded") -> Any:
        generator._chance = self
        self._generators.append(generator)
        return generator

    def copied(self, original: "RandomState", double: "RandomState") -> None:
        if self._marks:
            self._marks[-1].copies.append((original, double))
        else:
            self._generators.append(double)

    def _stand_in(self, generator: Any) -> Any:
        if type(generator) is np.random.Generator:
            return self.adopt(Generator(generator.bit_generator))
        if type(generator) is np.random.RandomState:
            return self.adopt(RandomState.like(generator))
        return generator


class _Recorded:
    """numpy builds `choice` and `permutation` on the overridden methods, so they are recorded too.

    A subclass has the name and the constructor of numpy's class, since numpy and games call both.
    """

    _chance: Chance | None = None
    """None in one that the game made by itself, whose draws may rightly repeat those of another."""

    @property
    def _plain(self) -> Any:
        return super()

    @property
    def _state(self) -> Any:
        return self._plain.bit_generator.state

    def _restore(self, state: Any) -> None:
        self._plain.bit_generator.state = state

    def shuffle(self, x: Any, *axis: Any, **named: Any) -> None:
        if self._chance and not any([*axis, *named.values()]) and 1 < len(x) <= MOST_OUTCOMES:
            # The same draws on a list of places tell the order, even where the items are alike.
            before, order = self._state, list(range(len(x)))
            self._plain.shuffle(order)
            self._restore(before)
            self._chance.shuffled(order)
        self._plain.shuffle(x, *axis, **named)


class RandomState(_Recorded, np.random.RandomState):
    @classmethod
    def like(cls, other: Any) -> "RandomState":
        double = cls(copy.copy(other._bit_generator))
        double._restore(other.get_state(legacy=False))
        return double

    def randint(self, low: Any, high: Any = None, *more: Any, **named: Any) -> Any:
        outcomes = self._plain.randint(low, high, *more, **named)
        if self._chance:
            self._chance.picked(low, high, outcomes)
        return outcomes

    @property
    def _state(self) -> Any:
        # More than the state of its bits: it also holds the second of two normal draws.
        return self.get_state(legacy=False)

    def _restore(self, state: Any) -> None:
        self.set_state(state)

    def _join(self, original: "RandomState") -> None:
        state = original._state
        self._plain.__init__(original._plain._bit_generator)
        self._restore(state)
        self._chance = original._chance

    def __deepcopy__(self, memo: object) -> "RandomState":
        double = RandomState.like(self)
        if self._chance:
            self._chance.copied(self, double)
        return double


class Generator(_Recorded, np.random.Generator):
    def integers(
        self, low: Any, high: Any = None, size: Any = None, dtype: Any = np.int64, endpoint: bool = False
    ) -> Any:
        outcomes = self._plain.integers(low, high, size, dtype, endpoint)
        if self._chance:
            self._chance.picked(low, high, outcomes, endpoint)
        return outcomes

    def spawn(self, n_children: int) -> Any:
        children = self._plain.spawn(n_children)
        return list(map(self._chance.adopt, children)) if self._chance else children


def _caller() -> str:
    """Where the game drew, such as `dealer.py:16`."""
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename == __file__:
        frame = frame.f_back
    return f"{os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno}"
