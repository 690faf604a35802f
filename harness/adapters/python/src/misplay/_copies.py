"""Copies and compares the values that callbacks return."""

import copy
from collections.abc import KeysView
from types import MappingProxyType
from typing import Any

_UNCHANGING = frozenset({int, float, str, bool, type(None)})


def detached(value: Any) -> Any:
    """A deep copy. Most of a view is dicts and lists, which `deepcopy` takes several times as long over."""
    kind = type(value)
    if kind in _UNCHANGING:
        return value
    if kind is dict or kind is MappingProxyType:
        table = dict(value)
        for key, it in value.items():
            if type(it) not in _UNCHANGING:
                table[key] = detached(it)
        return table
    if kind is list or kind is tuple:
        for item in value:
            if type(item) not in _UNCHANGING:
                return kind([it if type(it) in _UNCHANGING else detached(it) for it in value])
        return value[:]
    return set(value) if isinstance(value, KeysView) else copy.deepcopy(value)


def are_equal(one: object, other: object) -> bool:
    # `==` on arrays has no truth value.
    try:
        return bool(one == other)
    except ValueError:
        return False
