"""A generator that records what it drew."""

import copy
import operator
from collections.abc import Iterable
from random import Random
from typing import Any

from ._chance import GAMMA, MASK, split_mix_64
from ._draws import Draw, Item, listed, picked, shuffled

_MOST_SAVES = 64
untaken: dict[str, list[Draw]] = {}
"""By saved value, the draws that nobody has taken yet. Inside that value, each load would tell them again."""


def forget_saves() -> None:
    """Keeps the draws of one game out of the next."""
    untaken.clear()


class Dice:
    """Seeded chance for an engine. Give the adapter `drew=lambda game: game.dice.take()`.

    An integer seed gives the same draws in Python and Node. A copy of any sort keeps the record too.
    """

    def __init__(self, seed: int | Random) -> None:
        self._source = seed if isinstance(seed, Random) else operator.index(seed) & MASK
        self._record: list[Draw] = []

    def pick(self, label: str, among: Iterable[Item]) -> Item:
        """One of the items, each as likely as any other."""
        items = listed(among)
        if not items:
            raise ValueError(f"there is nothing to pick `{label}` from")
        outcome = items[self._below(len(items))]
        self._record.append(picked(label, items, outcome))
        return outcome

    def shuffle(self, label: str, items: Iterable[Item]) -> list[Item]:
        """A new list of the items, each order as likely as any other."""
        before = listed(items)
        after = before.copy()
        for i in range(len(after) - 1, 0, -1):
            j = self._below(i + 1)
            after[i], after[j] = after[j], after[i]
        self._record.append(shuffled(label, before, after))
        return after

    def take(self) -> list[Draw]:
        """Returns the record of draws, and clears it."""
        record, self._record = self._record, []
        for saved in [saved for saved, draws in untaken.items() if record and draws[0] is record[0]]:
            del untaken[saved]
        return record

    def copy(self) -> "Dice":
        """Dice that will draw as these will. They keep the draws that are yet to be taken."""
        return Dice(copy.copy(self._source))._holding(self._record)

    __copy__ = copy

    def save(self) -> Any:
        """A JSON value for `Dice.load`. The record is not in it, but a load in this process gets it back."""
        saved: object
        if isinstance(self._source, int):
            # Text, since many readers of JSON round a number of 64 bits.
            saved = str(self._source)
        else:
            version, words, gauss = self._source.getstate()
            saved = [version, list(words), gauss]
        if self._record:
            untaken[str(saved)] = self._record.copy()
        if len(untaken) > _MOST_SAVES:
            del untaken[next(iter(untaken))]
        return saved

    @staticmethod
    def load(saved: Any) -> "Dice":
        """Dice that will draw as the saved ones would have."""
        record = untaken.get(str(saved), []) if untaken else []
        if isinstance(saved, str):
            return Dice(int(saved))._holding(record)
        version, words, gauss = saved
        source = Random(0)
        source.setstate((version, tuple(words), gauss))
        return Dice(source)._holding(record)

    def _holding(self, record: list[Draw]) -> "Dice":
        self._record = record.copy()
        return self

    def _below(self, bound: int) -> int:
        if isinstance(self._source, Random):
            return self._source.randrange(bound)
        while True:
            number = next(split_mix_64(self._source))
            self._source = (self._source + GAMMA) & MASK
            # The last, partial round of remainders would favour the low ones.
            if number < 2**64 - 2**64 % bound:
                return number % bound
