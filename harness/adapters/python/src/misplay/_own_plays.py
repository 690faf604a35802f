"""A play that is not text comes back as JSON. The engine gets the value that it listed."""

import dataclasses
from typing import Any

from ._adapter import Refused, Unusable
from ._values import unwrap
from ._wire import as_read

_AS_IN_JSON = {str, int, float, list, dict}


class OwnPlays:
    """For one game."""

    def __init__(self) -> None:
        self._listed: list[object] = []
        self._types: set[type] = set()

    def note(self, listed: list[object]) -> None:
        self._listed = listed
        self._types.update(map(type, listed))

    def are_text(self) -> bool:
        """Whether the game has listed plays, and only as text."""
        return self._types == {str}

    def written(self, plays: list[object]) -> list[object]:
        """Call it after `note`."""
        return plays if self._types <= _AS_IN_JSON else list(map(_with_its_type, plays))

    def find(self, play: object) -> Any:
        """Raises `Refused` for a play that is not listed, and that cannot be built from its JSON."""
        if isinstance(play, str):
            return play
        forms = as_read("plays", self.written(self._listed))
        if found := [listed for listed, form in zip(self._listed, forms, strict=True) if form == play]:
            if other := [it for it in found if repr(it) != repr(found[0]) and it != found[0]]:
                raise Unusable(f"the plays {found[0]!r} and {other[0]!r} are the same as JSON")
            return found[0]
        if self._types <= _AS_IN_JSON:
            return play
        if self._types <= _AS_IN_JSON | {tuple}:
            return _as_tuples(play)
        raise Refused("it is not among the listed plays")


def _with_its_type(play: Any) -> object:
    """Often each kind of move is a class, and only its name tells two apart."""
    if dataclasses.is_dataclass(play):
        fields = unwrap(play)
    elif isinstance(play, tuple) and hasattr(play, "_asdict"):
        fields = play._asdict()
    else:
        return play
    return {"type": type(play).__name__} | fields if isinstance(fields, dict) else play


def _as_tuples(value: object) -> object:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
