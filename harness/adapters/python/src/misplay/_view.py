"""Partial views."""

from collections.abc import Mapping
from typing import Any


def without(view: Mapping[str, Any], *paths: str) -> dict[str, Any]:
    """A copy of the view without these paths, for what is in flux in the middle of a choice.

    A path has dots between keys and indices, and `*` stands for all: `players.*.hand`. It must end at a key.
    """
    rest = dict(view)
    for path in paths:
        rest = _drop(rest, path.split("."), path)
    return rest


def _drop(value: Any, keys: list[str], path: str) -> Any:
    key, *deeper = keys
    if isinstance(value, Mapping) and (key == "*" or key in value):
        if not deeper:
            return {name: part for name, part in value.items() if key not in ("*", name)}
        return {
            name: _drop(part, deeper, path) if key in ("*", name) else part for name, part in value.items()
        }
    if isinstance(value, list | tuple) and deeper and (key == "*" or key in map(str, range(len(value)))):
        return [_drop(part, deeper, path) if key in ("*", str(i)) else part for i, part in enumerate(value)]
    raise LookupError(f"the view has no key at `{path}`")
