"""Checks what the optional callbacks returned, and gives it the protocol's form."""

import contextlib
import math
import operator
import reprlib
from collections.abc import AsyncIterable, Iterable, Mapping, Sequence, Set
from enum import Enum
from typing import Any

from ._adapter import Unusable
from ._waiting import collect

MOST_SETUPS = 1000


def weights_beside(plays: Sequence[object], returned: Any, callback: str = "weights") -> list[float]:
    if isinstance(returned, Mapping):
        weights = [returned.get(play, 1) for play in plays]
    elif _lists_items(returned) and not isinstance(returned, Set):
        weights = collect(returned, len(plays) + 1)
    else:
        raise _mistake(callback, returned, "a list or a mapping")
    if len(weights) != len(plays):
        count = "more" if len(weights) > len(plays) else len(weights)
        raise Unusable(f"`{callback}` must return one weight for each play: {len(plays)}, and not {count}")
    return [_weight(callback, play, weight) for play, weight in zip(plays, weights, strict=True)]


def odds_beside(plays: Sequence[object], returned: object) -> list[float]:
    if not isinstance(returned, Mapping):
        return weights_beside(plays, returned, "odds")
    if lacking := [play for play in plays if play not in returned]:
        raise Unusable(f"`odds` lacks `{lacking[0]}`, which `plays` lists")
    listed = set(plays)
    if unlisted := [play for play in returned if play not in listed]:
        raise Unusable(f"`odds` has `{unlisted[0]}`, which `plays` does not list")
    return [_weight("odds", play, returned[play]) for play in plays]


def by_seat(callback: str, returned: Any) -> list[object]:
    if not _lists_items(returned) or isinstance(returned, Set):
        raise _mistake(callback, returned, "a list with an item for each seat")
    return collect(returned)


def seat(returned: Any) -> int:
    with contextlib.suppress(TypeError):
        if not isinstance(returned, bool) and (number := operator.index(returned)) >= 0:
            return number
    raise _mistake("to_act", returned, "a seat's number or None")


def draws(returned: Any) -> list[object]:
    if returned is None:
        return []
    if not _lists_items(returned):
        raise _mistake("drew", returned, "a list of draws")
    record: list[object] = collect(returned)
    for draw in record:
        if not (
            isinstance(draw, Mapping)
            and isinstance(draw.get("label"), str)
            and _lists_items(draw.get("among"))
            and "outcome" in draw
        ):
            raise _mistake("drew", draw, "draws, each with a `label`, a list `among` and an `outcome`")
    return record


def setups(returned: Any) -> list[object]:
    if not _lists_items(returned):
        raise _mistake("simpler", returned, "a list of setups")
    return collect(returned, MOST_SETUPS)


def class_name(returned: object) -> str | None:
    name = returned.value if isinstance(returned, Enum) else returned
    if name is None or isinstance(name, str):
        return name
    raise _mistake("classify", returned, "a name or None")


def _weight(callback: str, play: object, weight: object) -> float:
    # `isinstance` with `SupportsFloat` is too slow, as `suppress` is, for every play of every state.
    if hasattr(weight, "__float__"):
        try:
            if 0 <= (number := float(weight)) < math.inf:
                return number
        except (OverflowError, TypeError, ValueError):
            pass
    raise _mistake(callback, weight, f"a finite number from 0 up for `{play}`")


def _lists_items(value: object) -> bool:
    """Text and tables can be iterated too, but are one value."""
    if type(value) is list:
        return True
    return isinstance(value, Iterable | AsyncIterable) and not isinstance(value, str | bytes | Mapping)


def _mistake(callback: str, value: object, wanted: str) -> Unusable:
    return Unusable(f"`{callback}` must return {wanted}, and not {reprlib.repr(value)}")
