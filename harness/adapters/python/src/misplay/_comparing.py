"""Compares what two sides show in a summary: by equality in one process, and by digests in two."""

import json
import marshal
from collections.abc import Callable, Set
from zlib import crc32

from ._quick_side import Seen
from ._values import unwrap

# Later ones note which objects are shared, which equal values need not have in common.
_MARSHAL_VERSION = 2


def are_alike(one: Seen, other: Seen, with_plays: bool) -> bool:
    # Sides that fill the same view show only the later one's. They can be compared only one after the other.
    if one[0] is other[0] and isinstance(one[0], (dict, list)):
        return False
    try:
        if one == other if with_plays else one[0] == other[0]:
            return True
        if one[0] == other[0]:
            return _offer(one) == _offer(other)
    except ValueError:
        # `==` on arrays has no truth value.
        pass
    return careful_digest(0, one, with_plays) == careful_digest(0, other, with_plays)


def quick_digest(digest: int, seen: Seen, with_plays: bool) -> int:
    """Equal views may have two of these, as when their keys are in another order."""
    try:
        return crc32(marshal.dumps(seen if with_plays else seen[0], _MARSHAL_VERSION), digest)  # type: ignore[arg-type]
    except ValueError:
        return careful_digest(digest, seen, with_plays)


def careful_digest(digest: int, seen: Seen, with_plays: bool) -> int:
    value = seen[0], _offer(seen) if with_plays else None
    try:
        return crc32(_encode(value).encode(), digest)
    except TypeError:
        # Keys that `json` cannot take or sort.
        return crc32(ascii(value).encode(), digest)


def _offer(seen: Seen) -> object:
    _, plays, is_over = seen
    return sorted([play if type(play) is str else _encode(play) for play in plays]), is_over


def _simpler(value: object) -> object:
    if (simpler := unwrap(value)) is not value:
        return simpler
    return sorted(map(_encode, value)) if isinstance(value, Set) else repr(value)


_encode: Callable[[object], str] = json.JSONEncoder(sort_keys=True, default=_simpler).encode
