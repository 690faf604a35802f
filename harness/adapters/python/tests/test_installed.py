"""The package as a user gets it, installed outside the checkout, and the examples that its pages show."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1]
ROOT = PACKAGE.parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    target = tmp_path_factory.mktemp("site-packages")
    install = ["install", "--quiet", "--no-index", "--no-build-isolation", "--target", target, PACKAGE]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    return target


@pytest.fixture
def run(installed, tmp_path):
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    env = os.environ | {"PYTHONPATH": str(installed), "PATH": path}
    return lambda *words: subprocess.run(words, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")


def save_examples(page, folder):
    """Saves each code block that names its file in its first line."""
    for code, name in re.findall(r"^```\w+\n((?:#|//) (\S+)\n.*?)^```$", page, re.MULTILINE | re.DOTALL):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(code, encoding="utf-8")


def test_the_readmes_examples_pass(installed, run, tmp_path):
    assert (installed / "misplay" / "py.typed").exists()
    save_examples((PACKAGE / "README.md").read_text(encoding="utf-8"), tmp_path)
    done = run(sys.executable, "-m", "pytest")
    assert "2 passed" in done.stdout, done.stdout


def test_the_guides_commands_end_as_it_says(run, tmp_path):
    page = (ROOT / "docs" / "adapters.md").read_text(encoding="utf-8")
    save_examples(page, tmp_path)
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules" / "misplay").symlink_to(PACKAGE.parent / "node")
    commands = re.findall(r"^misplay (.*?) +# (passes|fails)", page, re.MULTILINE)
    assert len(commands) >= 4
    for command, outcome in commands:
        brief = ["--seed=1", "--cases=100", "--jobs=1"] if command.startswith("check") else []
        done = run(os.environ.get("MISPLAY", "misplay"), *shlex.split(command), *brief)
        assert done.returncode == (outcome == "fails"), command + "\n" + done.stdout + done.stderr
