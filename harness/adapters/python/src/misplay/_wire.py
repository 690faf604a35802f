"""Requests and replies as lines of JSON, with every value exact."""

import contextlib
import json
import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from ._values import SetPath, Walk, unwrap

PROSE = frozenset({"crash", "refused", "unsupported", "unusable", "impossible", "broken", "inspect"})
"""The keys that only people read, where a replaced character does no harm."""

# `json` turns such keys into text without noticing that two of them have become one.
_COERCED_KEY = re.compile(rb'"(?:[-0-9][-+.e0-9]*|true|false|null)":')
# Much quicker to look for, since it is tried at each key and not at each quote.
_END_OF_A_COERCED_KEY = re.compile(rb'":(?:(?<=[0-9]":)|(?<="true":)|(?<="false":)|(?<="null":))')


def read(line: str | bytes) -> Any:
    try:
        # `json.loads` spends longer on guessing the encoding and on spaces than on a short request.
        text = (line if isinstance(line, str) else line.decode()).rstrip("\r\n")
        value, end = _decode(text)
        if end == len(text):
            return value
    except ValueError:
        pass
    with _any_digits():
        return json.loads(line)


def as_read(callback: str, value: object) -> Any:
    """The value as it would come back from misplay. Raises `Unusable`."""
    line = _quickly(value)
    return read(line) if line else Walk(callback, mends=False).plain(value)


class Writer:
    """Writes replies, and names each set of a view once in a game."""

    def __init__(self) -> None:
        self._named: set[SetPath] = set()

    def new_game(self) -> None:
        self._named.clear()

    def write(self, reply: Mapping[str, object], callback: str | None = None) -> bytes:
        """Raises `Unusable`, which names the `callback`. In a state, each key is its own callback's name."""
        if line := _quickly(reply):
            return line
        # The walk is several times slower than `json`, so it gets only what that cannot vouch for.
        with _any_digits():
            return _encode(self._plain(reply, callback)).encode()

    def _plain(self, reply: Mapping[str, object], callback: str | None) -> object:
        if callback:
            return Walk(callback, mends=False).plain(reply)
        plain: dict[str, object] = {}
        for key, value in reply.items():
            walk = Walk(key, mends=key in PROSE)
            plain[key] = walk.plain(value)
            if key == "view" and (sets := [path for path in walk.sets if path not in self._named]):
                plain["sets"] = sets
                self._named.update(sets)
        return plain


def _quickly(value: object) -> bytes | None:
    """The line that `json` writes, if that is exact."""
    try:
        line = _encode(value).encode()
        if _END_OF_A_COERCED_KEY.search(line) and len(keys := _COERCED_KEY.findall(line)) > len(set(keys)):
            _check_tables(line.decode())
    except (TypeError, ValueError, RecursionError):
        return None
    return line


def _check_keys(pairs: list[tuple[str, object]]) -> None:
    if len(dict(pairs)) < len(pairs):
        raise ValueError


def _unwrap_or_fail(value: object) -> object:
    if (simpler := unwrap(value)) is value:
        raise TypeError
    return simpler


# Unescaped, a lone surrogate fails to encode as UTF-8, and so costs nothing to look for.
_encode = json.JSONEncoder(
    separators=(",", ":"), ensure_ascii=False, allow_nan=False, default=_unwrap_or_fail
).encode
_decode = json.JSONDecoder().raw_decode
_check_tables = json.JSONDecoder(object_pairs_hook=_check_keys).decode


@contextlib.contextmanager
def _any_digits() -> Iterator[None]:
    """Lifts Python's limit on the digits of an integer. The engine's own code stays under it."""
    if not hasattr(sys, "get_int_max_str_digits"):
        yield
        return
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)
