"""Measures `misplay diff` on branches that each have a meant change, a fault and a refactor."""

import argparse
import difflib
import itertools
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import tomllib

BENCH = Path(__file__).resolve().parents[1]
ADAPTERS = BENCH.parent / "harness/adapters"
TIMES_AS_LONG = 3

Table = dict[str, Any]


def edited(text: str, *changes: Table) -> str | None:
    """`None` if the changes do not fit together."""
    for edit in (edit for change in changes for edit in change["edits"]):
        if text.count(edit["old"]) != 1:
            return None
        text = text.replace(edit["old"], edit["new"])
    return text


def lines_of(whole: str, without: str) -> set[int]:
    """The lines of `whole` that a change gave it, or before which it removed some."""
    changes = difflib.SequenceMatcher(
        None, without.splitlines(), whole.splitlines(), autojunk=False
    ).get_opcodes()
    return {
        line + 1
        for tag, _, _, start, end in changes
        if tag != "equal"
        for line in range(start, max(end, start + 1))
    }


def misplay(folder: Path, *words: str) -> Table:
    command = [os.environ.get("MISPLAY", "misplay"), *words, "--json", "--jobs=1"]
    env = os.environ | {"PYTHONPATH": str(ADAPTERS / "python/src")}
    report: Table = json.loads(
        subprocess.run(command, cwd=folder, env=env, capture_output=True, check=False).stdout
    )
    if "seconds" not in report:
        sys.exit(report["error"])
    return report


def measure(game: str, file: Path, branch: tuple[Table, Table, Table], seconds: float, seed: int) -> Table:
    (meant, fault, refactor), text = branch, file.read_text()
    runner = "node" if file.suffix == ".js" else sys.executable
    engine = shlex.join([runner, f"adapter{file.suffix}", game])
    with tempfile.TemporaryDirectory() as scratch:
        sound, folder = Path(scratch, "sound"), Path(scratch, "branch")
        for copy in (sound, folder):
            shutil.copytree(file.parent, copy, ignore=shutil.ignore_patterns("node_modules", "__pycache__"))
            (copy / "node_modules").mkdir()
            (copy / "node_modules/misplay").symlink_to(ADAPTERS / "node")
        identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
        for words in ("init", "add . :!node_modules", "commit --message=sound"):
            subprocess.run(["git", *identity, *words.split()], cwd=folder, check=True, capture_output=True)

        (folder / file.name).write_text(edited(text, fault) or "")
        model = shlex.join([runner, str(sound / f"adapter{file.suffix}"), game])
        both = [f"--engine={engine}", f"--seed={seed}"]
        saved = f"--save={sound / 'saved'}"
        alone = misplay(
            folder, "check", *both, f"--model={model}", f"--time={seconds}", "--shrink-time=0", saved
        )
        if not alone["failures"]:
            return {"by check": False}
        whole = edited(text, *branch) or ""
        (folder / file.name).write_text(whole)
        review = misplay(folder, "diff", "HEAD", *both, f"--time={TIMES_AS_LONG * seconds}")

    of_the_meant = lines_of(whole, edited(text, fault, refactor) or "")
    of_the_fault = lines_of(whole, edited(text, meant, refactor) or "")
    reports = [
        {line for hunk in it["hunks"] for line in range(hunk["first"], hunk["last"] + 1)}
        for it in review["changes"] + review["failures"]
    ]
    return {
        "by check": True,
        "told apart": any(
            lines & of_the_fault and not lines & (of_the_meant - of_the_fault) for lines in reports
        ),
        "meant told": any(lines & of_the_meant for lines in reports),
        "reports": len(reports),
        "of a refactor": sum(bool(lines) and not lines & (of_the_meant | of_the_fault) for lines in reports),
        "seconds": round(review["seconds"], 1),
    }


def branch_of(text: str, data: Table, number: int) -> tuple[Table, Table, Table]:
    """Each fault gets another pair of a meant change and a refactor."""
    fault = data["fault"][number]
    branches = [
        (meant, fault, refactor) for meant, refactor in itertools.product(data["meant"], data["refactor"])
    ]
    fitting = [it for it in branches if all(edited(text, *part) for part in (it, it[1:], it[::2]))]
    return fitting[4 * number % len(fitting)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--time", type=float, default=5, help="the seconds that `check` gets")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tuned", action="store_true", help="take the faults that are not held out")
    parser.add_argument("games", nargs="*")
    options, results = parser.parse_args(), []
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        data = tomllib.loads(path.read_text())
        file = BENCH / data["file"]
        for number, fault in enumerate(data["fault"]):
            if fault["held_out"] != options.tuned and path.stem in (options.games or [path.stem]):
                branch = branch_of(file.read_text(), data, number)
                results.append(measure(path.stem, file, branch, options.time, options.seed))
                print(path.stem, number, json.dumps(results[-1]), flush=True)
    found = [it for it in results if it["by check"]]
    print(f"`check` found {len(found)} of {len(results)} faults alone.")
    for key in ("told apart", "meant told", "of a refactor"):
        print(f"{key}: {sum(it[key] for it in found)}")
    reports = [it["reports"] for it in found]
    print(f"reports: median {statistics.median(reports)}, most {max(reports)}")


if __name__ == "__main__":
    main()
