"""Quoridor is the same with left and right swapped."""

from typing import Any

from misplay import Symmetry

SQUARES = str.maketrans("abcdefghi", "ihgfedcba")
# A wall is named by the left one of the two files that it touches.
WALLS = str.maketrans("abcdefgh", "hgfedcba")


def mirror_wall(wall: str) -> str:
    return wall[0].translate(WALLS) + wall[1:]


def mirror_play(text: str) -> str:
    verb, place = text.split(" ", 1)
    return f"{verb} {mirror_wall(place) if verb == 'wall' else place.translate(SQUARES)}"


def mirror_view(view: dict[str, Any]) -> dict[str, Any]:
    return view | {
        "pawns": [square.translate(SQUARES) for square in view["pawns"]],
        "walls": set(map(mirror_wall, view["walls"])),
        "steps": {square.translate(SQUARES) for square in view["steps"]},
    }


SYMMETRIES = [Symmetry(name="mirror", play=mirror_play, view=mirror_view)]
