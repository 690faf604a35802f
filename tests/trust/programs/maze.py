"""Each room has one door that leads on, and the others end the game. With no argument it is a sound engine.

Fault:
trap      the last room's door crashes

No faults:
saves     it gives a `position`
numbered  after the first room, the doors are numbers
weighted  it would seldom choose the door that leads on
torch     a position has a new key, which only the last rooms read
renamed   the lamp has another name, which only the last rooms read
rebuilt   other doors lead on, and one is gone
"""

import sys

from misplay import Adapter, Refused, serve

QUIRKS = set(sys.argv[1:])
DOORS = ["north", "east", "south"] + ["west"] * ("rebuilt" not in QUIRKS)
LAMP = "lantern" if "renamed" in QUIRKS else "lamp"
ROOMS = 14


def start(setup):
    return dict(setup.get("maze") or {"room": 0, "lost": False, "holds": LAMP} | torch())


def torch():
    return {"torch": 1} if "torch" in QUIRKS else {}


def doors(maze):
    return list(range(len(DOORS))) if "numbered" in QUIRKS and maze["room"] else DOORS


def plays(maze):
    return [] if maze["lost"] or maze["room"] == ROOMS else doors(maze)


def way_on(maze):
    return doors(maze)[maze["room"] ** 3 % 7 % len(DOORS)]


def weights(maze, listed):
    return [1 if door == way_on(maze) else 100 for door in listed]


def play(maze, door):
    if door not in plays(maze):
        raise Refused("no such door")
    if maze["room"] > ROOMS - 6:
        assert maze["holds"] == LAMP
        assert maze.keys() >= torch().keys()
    maze["lost"] = door != way_on(maze)
    maze["room"] += not maze["lost"]
    if maze["room"] == ROOMS and "trap" in QUIRKS:
        raise ValueError("the floor gives way")


serve(
    Adapter(
        game="maze",
        generate=lambda _: {},
        start=start,
        plays=plays,
        all_plays=True,
        play=play,
        view=lambda maze: {"room": maze["room"], "lost": maze["lost"]},
        over=lambda maze: not plays(maze),
        weights=weights if "weighted" in QUIRKS else None,
        position=(lambda maze: {"maze": maze}) if "saves" in QUIRKS else None,
    )
)
