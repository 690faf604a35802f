"""Lets a model take each outcome of chance from the engine."""

import contextlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ._adapter import Impossible, Unusable
from ._draws import Draw, Item, listed
from ._values import Walk


class Follow:
    """For a model with `follows_chance`, anywhere inside its `start` and `play`."""

    def pick(self, label: str, among: Iterable[Item]) -> Item:
        """The item that the engine picked next under this label. Raises `Impossible`."""
        items = listed(among)
        places = _engine("pick").follow(label, items, shuffle=False)
        if not items:
            raise ValueError(f"there is nothing to pick `{label}` from")
        return items[places[0]]

    def shuffle(self, label: str, items: Iterable[Item]) -> list[Item]:
        """The items in the order of the engine's next shuffle under this label. Raises `Impossible`."""
        before = listed(items)
        return [before[place] for place in _engine("shuffle").follow(label, before, shuffle=True)]

    def view(self) -> Any:
        """The engine's view after this request."""
        return _engine("view").view


follow = Follow()


class _Engine:
    """What the engine did in one request."""

    def __init__(self, told: Mapping[str, Any]) -> None:
        self.view = told.get("view")
        self._unused: list[Draw] = list(told.get("drew") or ())

    def follow(self, label: str, items: Sequence[object], shuffle: bool) -> Sequence[int]:
        """Uses up a draw, and returns where in `items` its outcome is."""
        walk = Walk("follow.shuffle" if shuffle else "follow.pick", mends=False, verb="was given")
        ours = [_form(walk.plain(item)) for item in items]
        at = next((at for at, draw in enumerate(self._unused) if draw["label"] == label), None)
        theirs = [] if at is None else [_form(item) for item in self._unused[at]["among"]]
        if len(set(ours)) <= 1:
            # With no choice the engine may have recorded nothing, so its next draw may be a later one.
            if at is not None and set(theirs) == set(ours):
                _outcome(self._unused.pop(at), theirs)
            return range(len(items))
        if at is None:
            others = ", ".join(dict.fromkeys(f"`{draw['label']}`" for draw in self._unused))
            left = f" (its unused draws: {others})" if others else ""
            raise Impossible(f"the model draws `{label}`, and the engine did not{left}")
        draw = self._unused.pop(at)
        if bool(draw.get("shuffle")) != shuffle:
            kinds = ("a pick", "a shuffle")
            raise Impossible(
                f"`{label}` is {kinds[not shuffle]} in the engine, and {kinds[shuffle]} in the model"
            )
        _compare(label, theirs, ours, shuffle)
        places: dict[str, list[int]] = {}
        for place in reversed(range(len(ours))):
            places.setdefault(ours[place], []).append(place)
        return [places[form].pop() for form in _outcome(draw, theirs)]


# Not a context variable, which a `Dialogue`'s thread would not see.
_current: list[_Engine] = []


@contextlib.contextmanager
def following(told: Mapping[str, Any]) -> Iterator[None]:
    _current.append(_Engine(told))
    try:
        yield
    finally:
        _current.pop()


def _engine(method: str) -> _Engine:
    if not _current:
        raise Unusable(
            f"`follow.{method}` has no engine to follow: it works only during `start` and `play`, "
            "in an adapter that sets `follows_chance` and runs as the model"
        )
    return _current[-1]


def _compare(label: str, theirs: Sequence[str], ours: Sequence[str], shuffle: bool) -> None:
    engine, model = Counter(theirs), Counter(ours)
    forms = [*engine, *model]
    for form in forms:
        if engine[form] != model[form] and (shuffle or not engine[form] or not model[form]):
            raise Impossible(
                f"the engine drew `{label}` among other items than the model: "
                f"it has {engine[form]} of {form}, and the model {model[form]}"
            )
    for form in forms:
        if engine[form] * len(ours) != model[form] * len(theirs):
            raise Impossible(
                f"the engine drew `{label}` at other odds than the model: {form} is "
                f"{engine[form]} in {len(theirs)}, and not {model[form]} in {len(ours)}"
            )


def _outcome(draw: Draw, among: Sequence[str]) -> list[str]:
    label, outcome = draw["label"], draw.get("outcome")
    if not draw.get("shuffle"):
        if (form := _form(outcome)) not in among:
            raise Impossible(f"the engine drew {form} for `{label}`, which is not among its items")
        return [form]
    if not isinstance(outcome, list) or sorted(forms := [_form(item) for item in outcome]) != sorted(among):
        raise Impossible(f"the engine's shuffle of `{label}` is not an order of its items")
    return forms


def _form(plain: object) -> str:
    """Text that is the same for equal JSON values. Python's own `==` would take `True` for 1."""
    if type(plain) is int:
        return str(plain)
    if isinstance(plain, dict):
        return "{" + ", ".join(f"{_form(key)}: {_form(plain[key])}" for key in sorted(plain)) + "}"
    if isinstance(plain, list):
        return "[" + ", ".join(map(_form, plain)) + "]"
    return _encode(int(plain) if isinstance(plain, float) and plain.is_integer() else plain)


_encode = json.JSONEncoder(ensure_ascii=False).encode
