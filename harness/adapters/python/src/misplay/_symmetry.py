"""What a state of one game says of the same state under a symmetry."""

from collections.abc import Mapping
from typing import Any

from ._adapter import Symmetry, Unmodelled, Unsupported
from ._copies import detached
from ._own_plays import with_its_type
from ._trace import trace_of
from ._waiting import wait


def image(symmetry: Symmetry, origin: Mapping[str, Any], view: object, plays: list[object]) -> object:
    """`origin` has the `setup` or the `play` that led here. None where the symmetry does not apply."""

    def of_play(play: object) -> object:
        return with_its_type(wait(symmetry.play(detached(play))))

    try:
        mapped = {"setup": wait(symmetry.setup(origin["setup"]))} if "setup" in origin else {}
        mapped |= {"play": of_play(origin["play"])} if "play" in origin else {}
        return mapped | {"view": wait(symmetry.view(detached(view))), "plays": list(map(of_play, plays))}
    except (Unmodelled, Unsupported):
        return None
    except Exception as error:
        return {"error": trace_of(error)}
