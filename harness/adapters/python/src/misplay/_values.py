"""Turns what a callback returned into plain JSON values, or says which part of it has no such form."""

import dataclasses
import functools
import json
import math
from collections.abc import Mapping, Sequence, Set
from enum import Enum
from typing import Any

from ._adapter import Unusable

SetPath = tuple[str | None, ...]
"""The keys that lead to a set, with None for any index."""

_ALWAYS_PLAIN = frozenset({int, bool, type(None)})


class Walk:
    """One pass over the value of one callback. With `mends`, lone surrogates are replaced, not refused."""

    def __init__(self, callback: str, mends: bool, verb: str = "returned") -> None:
        self.sets: dict[SetPath, None] = {}
        self._callback, self._mends, self._verb = callback, mends, verb
        self._path: list[str | int] = []
        self._within: set[int] = set()

    def plain(self, value: object) -> object:
        try:
            return self._plain(value)
        except RecursionError:
            del self._path[8:]
            raise self._refusal("a value that is nested too deeply") from None

    def _plain(self, value: object) -> object:
        if value is None or isinstance(value, int):
            return value
        if isinstance(value, str):
            return value if value.isascii() else self._text(value)
        if isinstance(value, float):
            if not math.isfinite(value):
                raise self._refusal(json.dumps(value))
            return value
        if id(value) in self._within:
            raise self._refusal("a cycle")
        self._within.add(id(value))
        plain = self._compound(value)
        self._within.remove(id(value))
        return plain

    def _compound(self, value: object) -> object:
        if isinstance(value, dict):
            return self._table(value)
        if isinstance(value, (list, tuple)):
            return self._list(value)
        if type(value) not in (set, frozenset) and (simpler := unwrap(value)) is not value:
            return self._plain(simpler)
        if isinstance(value, Set):
            self.sets[tuple(key if isinstance(key, str) else None for key in self._path)] = None
            return self._set(value)
        raise self._refusal(f"a value of type {type(value).__qualname__}")

    def _table(self, table: Mapping[object, object]) -> dict[str, object]:
        plain: dict[str, object] = {}
        for key, part in table.items():
            name = key if type(key) is str and key.isascii() else self._key(key)
            self._path.append(name)
            if name in plain:
                raise self._refusal("two keys that are the same as text")
            plain[name] = part if type(part) in _ALWAYS_PLAIN else self._plain(part)
            self._path.pop()
        return plain

    def _list(self, items: Sequence[Any]) -> list[object]:
        kinds = set(map(type, items))
        if kinds <= _ALWAYS_PLAIN or (kinds == {str} and "".join(items).isascii()):
            return list(items)
        plain = []
        self._path.append(0)
        for index, item in enumerate(items):
            self._path[-1] = index
            plain.append(self._plain(item))
        self._path.pop()
        return plain

    def _set(self, items: Set[Any]) -> list[object]:
        """Sorted, since a set's own order differs from one process to the next."""
        try:
            # `<` between sets is not a total order.
            is_flat = {int, str}.issuperset(map(type, items))
            ordered = sorted(items) if is_flat or not any(map(_holds_set, items)) else None
        except TypeError:
            ordered = None
        return sorted(self._list(list(items)), key=json.dumps) if ordered is None else self._list(ordered)

    def _key(self, key: object) -> str:
        if isinstance(key, str):
            # Not `str(key)`, which for an enum is its name.
            return self._text(str.__str__(key))
        if type(key) is int:
            return str(key)
        if key is None or isinstance(key, int | float):
            return json.dumps(self._plain(key))
        if isinstance(key, tuple):
            # As JavaScript spells a list that is used as a key.
            return ",".join(map(self._key, key))
        if isinstance(key, Enum) or _is_numpy(key):
            return self._key(self._plain(key))
        raise self._refusal(f"a key of type {type(key).__qualname__}")

    def _text(self, text: str) -> str:
        try:
            return mended(text, "replace" if self._mends else "strict")
        except UnicodeDecodeError:
            raise self._refusal(f"a lone surrogate in {text[:60]!a}") from None

    def _refusal(self, what: str) -> Unusable:
        keys = [json.dumps(key) if "." in str(key) or key == "" else str(key) for key in self._path]
        where = f" at `{'.'.join(keys)}`" if keys else ""
        return Unusable(f"`{self._callback}` {self._verb} {what}{where}, which cannot be written as JSON")


def unwrap(value: Any) -> object:
    """The same value one step nearer to JSON, or the value itself if there is no such step."""
    if (names := _field_names(value if isinstance(value, type) else type(value))) is not None:
        return {name: getattr(value, name) for name in names}
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return list(value)
    if _is_numpy(value):
        native = value.tolist()
        if type(native) is not type(value):
            return native
        # Python has no long double, so it goes only where a float loses nothing.
        if value.dtype.kind == "f" and float(value) == value:
            return float(value)
    return value


def mended(text: str, errors: str = "replace") -> str:
    """The text with each pair of surrogates joined, and U+FFFD for a lone one."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", errors)


@functools.lru_cache(maxsize=1024)
def _field_names(kind: type) -> tuple[str, ...] | None:
    return tuple(field.name for field in dataclasses.fields(kind)) if dataclasses.is_dataclass(kind) else None


def _is_numpy(value: object) -> bool:
    names = ("generic", "ndarray")
    return any(kind.__module__ == "numpy" and kind.__name__ in names for kind in type(value).__mro__)


def _holds_set(value: object) -> bool:
    return isinstance(value, frozenset) or (isinstance(value, tuple) and any(map(_holds_set, value)))
