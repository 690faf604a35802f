"""Each planted fault is found by its own check, and the sound engine passes them all."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def kinds(folder, *options):
    command = [os.environ.get("MISPLAY", "misplay"), "check", "--json", "--seed=1", "--jobs=1", *options]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return [failure["kind"] for failure in json.loads(done.stdout)["failures"]]


def program(name, *arguments):
    return shlex.join([sys.executable, str(HERE / name), *arguments])


# docs/how-to/more-checks.md runs the other faults.
@pytest.mark.parametrize(
    ("fault", "kind"), [("undo", "undo"), ("clone", "copy"), ("seed", "unfair"), ("target", "cannot-end")]
)
def test_a_fault_is_found(tmp_path, fault, kind):
    assert kinds(tmp_path, "--engine", program("adapter.py", fault)) == [kind]


@pytest.mark.parametrize("model", [[], ["--model", program("model.py")]], ids=["alone", "with the model"])
def test_the_sound_engine_passes(tmp_path, model):
    assert kinds(tmp_path, "--cases=100", "--engine", program("adapter.py"), *model) == []
