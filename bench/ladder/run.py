"""Searches each game in `games/` with `misplay check`, and prints how many seeds found its fault."""

import argparse
import json
import os
import runpy
import shlex
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
LIBRARY = str(HERE.parents[1] / "harness/adapters/python/src")
PLAYS = 10_000
KINDS = {"listed": "refused-legal", "unlisted": "accepted-illegal", "symmetry": "asymmetry"}


def check(game: Path, seed: int, *arguments: str) -> dict[str, Any]:
    engine = shlex.join([sys.executable, str(game), *arguments])
    with tempfile.TemporaryDirectory() as folder:
        options = [f"--plays={PLAYS}", f"--seed={seed}", "--jobs=1", "--shrink-time=0.1", "--json"]
        command = [os.environ.get("MISPLAY", "misplay"), "check", "--engine", engine, *options]
        done = subprocess.run(
            command, cwd=folder, env=os.environ | {"PYTHONPATH": LIBRARY}, capture_output=True
        )
    if done.returncode not in (0, 1):
        sys.exit(f"{game.name}: {done.stderr.decode()}")
    report: dict[str, Any] = json.loads(done.stdout)
    return report


def plays_to_the_fault(game: Path, report: dict[str, Any]) -> int | None:
    kind = game.stem.split("_")[0]
    if kind == "frozen":
        return PLAYS if runpy.run_path(str(game))["FROZEN"] in report.get("never_changed", ()) else None
    found = (it for it in report["failures"] if it["kind"] == KINDS.get(kind, kind))
    return next((it["found_after_plays"] for it in found), None)


def row(game: Path, seeds: int) -> str:
    searches = [plays_to_the_fault(game, check(game, seed)) for seed in range(1, seeds + 1)]
    found = [plays for plays in searches if plays is not None]
    sound = check(game, 1, "fixed")
    is_quiet = not sound["failures"] and plays_to_the_fault(game, sound) is None
    median = f"{statistics.median(found):,.0f}" if found else "-"
    return f"| {game.stem} | {len(found)} of {seeds} | {median} | {'passes' if is_quiet else 'FAILS'} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="?", default="*", help="a pattern, such as `listed_*`")
    parser.add_argument("--seeds", type=int, default=10)
    options = parser.parse_args()
    sys.path.insert(0, LIBRARY)
    print("| game | found | median plays | sound game |\n| --- | --- | --- | --- |")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        games = sorted(HERE.glob(f"games/{options.games}.py"))
        for line in pool.map(lambda game: row(game, options.seeds), games):
            print(line, flush=True)


if __name__ == "__main__":
    main()
