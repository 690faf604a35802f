"""Holds the model to the built-in engine: the sound one passes, and each fault in its scope is found."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
WINDOW = "Moat,Secret Chamber,Witch,Torturer,Margrave,Throne Room"

# Each fault, how it fails, and the cards that keep the search for it short.
FAULTS = [
    ("one-reaction-drops-all", "views-differ", WINDOW),
    ("blocks-from-the-deck", "views-differ", WINDOW),
    ("nested-choice-goes-last", "views-differ", WINDOW),
    ("nested-throne-rooms-share-card", "views-differ", "Throne Room,Bandit,Moat,Secret Chamber"),
    ("empty-curse-pile-ends-attack", "views-differ", WINDOW),
    ("unaffected-victim-ends-attack", "views-differ", WINDOW),
    ("window-reopens", "invariant", WINDOW),
    ("compound-asks-twice", "invariant", WINDOW),
    ("attack-flag-cleared", "invariant", WINDOW),
    ("block-leaves-reactions", "invariant", WINDOW),
    ("wire-drops-window", "round-trip", WINDOW),
    ("react-outside-window", "accepted-illegal", WINDOW),
    ("buy-with-open-choice", "accepted-illegal", WINDOW),
    # `pick nothing` is tried only in a search where it has been legal, as it is for Chapel.
    ("mandatory-pick-declined", "accepted-illegal", "Oasis,Chapel"),
    ("gain-ignores-limit", "accepted-illegal", "Remodel,Workshop"),
    ("gain-with-no-candidate-hangs", "stuck", "Remodel,Workshop"),
]


def check(folder: Path, *words: str) -> subprocess.CompletedProcess[str]:
    model = shlex.join([sys.executable, str(HERE / "model.py")])
    command = [os.environ.get("MISPLAY", "misplay"), "check", "--model", model, "--seed=1", "--jobs=1"]
    return subprocess.run([*command, *words], cwd=folder, capture_output=True, encoding="utf-8")


def test_the_sound_engine_passes_with_its_windows_compared(tmp_path: Path) -> None:
    done = check(tmp_path, "--plays=4000", "--json")
    assert done.returncode == 0, done.stdout + done.stderr
    modelled = json.loads(done.stdout)["modelled"]
    assert modelled["react"] > 0.9
    assert modelled["done"] > 0.9


@pytest.mark.parametrize(("fault", "kind", "cards"), FAULTS, ids=[fault for fault, _, _ in FAULTS])
def test_a_fault_is_found(tmp_path: Path, fault: str, kind: str, cards: str) -> None:
    search = ["--cards", cards, "--start=position", "--plays=50000", "--shrink-time=0"]
    done = check(tmp_path, "--fault", fault, *search)
    assert done.returncode == 1, done.stdout + done.stderr
    assert f"error[{kind}]" in done.stdout


def test_the_readme_lists_these_faults() -> None:
    listed = re.findall(r"^\| `([\w-]+)` \|", (HERE / "README.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert listed == [fault for fault, _, _ in FAULTS]
