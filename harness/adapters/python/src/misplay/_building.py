"""Builds a play that nobody listed from its JSON, out of the classes and values of those that were listed."""

import contextlib
import dataclasses
from collections import deque
from collections.abc import Callable
from enum import Enum
from typing import Any

from ._wire import as_read

_LISTS = (list, tuple, set, frozenset, deque)


class CannotBuild(Exception):
    pass


def build(form: Any, samples: list[Any], spell: Callable[[Any], object] = lambda value: value) -> Any:
    """A value whose JSON is `form`. The `samples` stood at its place in other plays, the newest first."""
    members = [it for kind in dict.fromkeys(map(type, samples)) if issubclass(kind, Enum) for it in kind]
    samples = samples + members
    forms = as_read("plays", list(map(spell, samples)))
    # A made-up play is an edit of a listed one, so the nearest tells which class is meant.
    nearest = sorted(
        zip(samples, forms, strict=True), key=lambda pair: _likeness(pair[1], form), reverse=True
    )
    by_class: dict[type, list[tuple[Any, Any]]] = {}
    for sample, its_form in nearest:
        if its_form == form:
            return sample
        by_class.setdefault(type(sample), []).append((sample, its_form))
    for kind, pairs in by_class.items():
        # A constructor may turn its arguments down in any way, or make another play of them.
        with contextlib.suppress(Exception):
            if as_read("plays", spell(built := _instance(kind, form, pairs))) == form:
                return built
    raise CannotBuild


def _instance(kind: Any, form: Any, pairs: list[tuple[Any, Any]]) -> Any:
    samples = [sample for sample, _ in pairs]
    if dataclasses.is_dataclass(samples[0]):
        names = [field.name for field in dataclasses.fields(kind) if field.init]
        return kind(**{name: build(form[name], [getattr(it, name) for it in samples]) for name in names})
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        items = [form[name] for name in kind._fields] if isinstance(form, dict) else form
        return kind(*_items(items, samples))
    if issubclass(kind, _LISTS):
        return kind(_items(form, samples))
    if issubclass(kind, dict):
        return kind(_entry(name, part, pairs) for name, part in form.items())
    if any(isinstance(it, list | dict) for it in (form, pairs[0][1])):
        raise CannotBuild
    return kind(form)


def _items(forms: list[Any], samples: list[Any]) -> list[Any]:
    """Each is modelled on the items at its own index, and failing that on any."""
    rows = list(map(list, samples))
    others = [item for row in rows for item in row]
    return [
        build(form, [row[at] for row in rows if len(row) == len(forms)] or others)
        for at, form in enumerate(forms)
    ]


def _entry(name: str, form: Any, pairs: list[tuple[Any, Any]]) -> tuple[Any, Any]:
    entries = [it for table, its_form in pairs for it in zip(its_form, table, table.values(), strict=True)]
    if named := [(key, value) for text, key, value in entries if text == name]:
        return named[0][0], build(form, [value for _, value in named])
    if any(type(key) is not str for _, key, _ in entries):
        raise CannotBuild
    return name, build(form, [value for _, _, value in entries])


def _likeness(one: object, other: object) -> tuple[bool, int]:
    if isinstance(one, dict) and isinstance(other, dict):
        return one.get("type") == other.get("type"), sum(one[key] == other[key] for key in one.keys() & other)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other), sum(a == b for a, b in zip(one, other, strict=False))
    return type(one) is type(other), 0
