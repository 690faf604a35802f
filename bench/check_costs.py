"""Measures what each optional check costs, on the game of examples/bids. Prints a Markdown table.

Run it with .venv active, and the binary in $MISPLAY or on PATH. Given the name of a check, it serves the game
with that check alone.
"""

import json
import os
import resource
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from misplay import Adapter, Symmetry, assume, serve

BIDS = Path(__file__).resolve().parents[1] / "examples/bids"
SEARCH = ["check", "--no-config", "--json", "--seed=1", "--jobs=1", "--plays=20000"]


def knows(game: Any) -> list[object]:
    table = game.table
    ready = [bid is not None for bid in table.sealed]
    return [(hand, table.prize, ready, table.opened) for hand in table.hands]


def scores_never_fall(before: Any, _play: str, after: Any) -> bool:
    return sum(after.scores) >= sum(before.scores)


def keep_scores(state: Any, play: str) -> Any:
    assume(play.endswith("pass") and state["first"])
    return state | {"first": False}


def adopt(view: Any) -> Any:
    return {"scores": view["scores"], "first": view["sealed"] == [None, None]}


CHECKS: dict[str, dict[str, Any]] = {
    "none": {},
    "one rule": {"rules": [scores_never_fall]},
    # It maps each game onto itself, which takes as many plays as any other symmetry.
    "one symmetry": {"symmetries": [Symmetry(name="same", play=str)]},
    "a simplified model": {},
    "undo": {"undo": lambda game: game.undo()},
    "reload": {"reload": lambda game: game.load(game.save())},
    "copy": {"copy": lambda game: game.clone()},
    "secrets": {"knows": knows, "shown": lambda game: [game.message(0), game.message(1)]},
    "fair chance": {"drew": lambda game: game.dice.take()},
    "endings, with fair chance": {"must_end": True, "drew": lambda game: game.dice.take()},
}


def serve_with(check: str) -> None:
    sys.path.insert(0, str(BIDS))
    game = __import__("game").Game
    engine: Adapter[Any] = Adapter(
        game="bids",
        generate=lambda seed: {"seed": seed},
        start=game,
        play=game.play,
        view=lambda game: game.table,
        plays=game.plays,
        all_plays=True,
        over=game.over,
        **CHECKS[check],
    )
    model: Adapter[Any] = Adapter(
        game="bids", adopt=adopt, play=keep_scores, view=lambda state: {"scores": state["scores"]}
    )
    serve(engine, model=model if check == "a simplified model" else None)


def seconds_for_a_play(check: str) -> float:
    """Processor time of misplay and the adapter together, start-up included."""
    engine = shlex.join([sys.executable, str(Path(__file__).resolve()), check])
    with tempfile.TemporaryDirectory() as saved:
        command = [os.environ.get("MISPLAY", "misplay"), *SEARCH, "--engine", engine, "--save", saved]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / int(report["plays"])


def main() -> None:
    costs = {check: seconds_for_a_play(check) for check in CHECKS}
    print("| check | microseconds a play | ratio |\n| --- | --- | --- |")
    for check, cost in costs.items():
        print(f"| {check} | {cost * 1e6:.0f} | {cost / costs['none']:.1f} |")


if __name__ == "__main__":
    if sys.argv[1:]:
        serve_with(sys.argv[1])
    else:
        main()
