"""Measures how often `--cover` points at pyminion's faults: `python suspects.py`, with `misplay` on `PATH`.

A fault is hit if, in each of its known cases, one of the first three suspects is within four lines of a
line that faulty_lines.json gives for it.
"""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

import pyminion

HERE = Path(__file__).resolve().parent
SOURCE = Path(pyminion.__file__).resolve().parent
NEAR = 4
COUNTED = 3


def suspects_by_case() -> dict[str, list[dict[str, Any]]]:
    engine = shlex.join([sys.executable, str(HERE / "adapter.py")])
    words = ["replay", str(HERE / "known"), f"--engine={engine}", f"--cover={SOURCE}", "--json"]
    done = subprocess.run([os.environ.get("MISPLAY", "misplay"), *words], stdout=subprocess.PIPE, check=True)
    return {Path(known["file"]).stem: known["suspects"] for known in json.loads(done.stdout)["known"]}


def rank(suspects: list[dict[str, Any]], file: str, *lines: int) -> int | None:
    """Of the first suspect that is near one of the lines, from 1."""
    for number, suspect in enumerate(suspects, 1):
        is_near = any(abs(suspect["line"] - line) <= NEAR for line in lines)
        if is_near and Path(suspect["file"]).resolve() == SOURCE / file:
            return number
    return None


def main() -> None:
    faults = json.loads((HERE / "faulty_lines.json").read_text(encoding="utf-8"))
    suspects, hits = suspects_by_case(), 0
    for fault, cases in faults.items():
        ranks = [rank(suspects[case], *place) for case, place in cases.items()]
        hits += all(number is not None and number <= COUNTED for number in ranks)
        print(f"{fault:<28}", *(number or "-" for number in ranks))
    print(f"{hits} of {len(faults)} are within {NEAR} lines of one of the first {COUNTED} suspects")


if __name__ == "__main__":
    main()
