"""A play that is not text comes back as JSON. The engine gets it as the kind of value that it lists."""

import dataclasses
from typing import Any

from ._adapter import Adapter, Refused, Unusable
from ._building import CannotBuild, build
from ._copies import are_equal
from ._values import unwrap
from ._wire import as_read

_AS_IN_JSON = {str, int, float, list, dict}


class OwnPlays:
    """For one game, so that a fresh process builds the same plays."""

    def __init__(self, adapter: Adapter[Any]) -> None:
        self._lists_all = bool(adapter.plays and adapter.all_plays)
        self._listed: list[object] = []
        self._types: set[type] = set()
        self._samples: dict[str, object] = {}
        self.are_text = False
        """Whether the game has listed plays, and only as text."""

    def note(self, listed: list[object]) -> None:
        self._listed = listed
        if not self._types.issuperset(map(type, listed)):
            self._types.update(map(type, listed))
            self.are_text = self._types == {str}

    def needs_a_list(self, play: object) -> bool:
        """Whether `find` goes by the last `note`. Text may stand for an enum."""
        return not isinstance(play, str) or not self._types <= _AS_IN_JSON

    def written(self, plays: list[object]) -> list[object]:
        """Call it after `note`."""
        return plays if self._types <= _AS_IN_JSON else list(map(with_its_type, plays))

    def find(self, play: object) -> Any:
        """Raises `Refused` for a play that is not listed, and that cannot be built from its JSON."""
        if not self.needs_a_list(play):
            return play
        forms = as_read("plays", self.written(self._listed))
        self._samples.update(zip(map(repr, forms), self._listed, strict=True))
        if found := [listed for listed, form in zip(self._listed, forms, strict=True) if form == play]:
            if other := [it for it in found if repr(it) != repr(found[0]) and it != found[0]]:
                raise Unusable(
                    f"the plays {found[0]!r} and {other[0]!r} are the same as JSON; make them differ"
                )
            return found[0]
        return self._unlisted(play)

    def _unlisted(self, play: object) -> Any:
        samples = [*self._listed, *reversed(self._samples.values())]
        try:
            built = build(play, samples, with_its_type)
        except CannotBuild:
            # Plain JSON would crash an engine that takes instances, and be no fault of its own.
            if not all(map(_is_plain, samples)) or (self._lists_all and not samples):
                raise Refused("it is not listed, and cannot be built from the plays that were") from None
            return _as_tuples(play) if tuple in self._types else play
        if not _is_plain(built) and any(_is_equal(built, listed) for listed in self._listed):
            raise Refused("it differs from a listed play only in a field that `==` ignores")
        return built


def with_its_type(play: Any) -> object:
    """Often each kind of move is a class, and only its name tells two apart."""
    if dataclasses.is_dataclass(play):
        fields = unwrap(play)
    elif isinstance(play, tuple) and hasattr(play, "_asdict"):
        fields = play._asdict()
    else:
        return play
    return {"type": type(play).__name__} | fields if isinstance(fields, dict) else play


def _is_plain(value: Any) -> bool:
    if type(value) in (list, tuple):
        return all(map(_is_plain, value))
    if type(value) is dict:
        return all(map(_is_plain, value.items()))
    return type(value) in (str, int, float, bool, type(None))


def _is_equal(one: object, other: object) -> bool:
    return type(one) is type(other) and are_equal(one, other)


def _as_tuples(value: object) -> object:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
