"""A git repository with a game in it, on a branch of its own."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
LIBRARY = ROOT / "harness/adapters/python/src"
PYTHON = shlex.join([sys.executable, "-S"])

# Each is an old text and a new one.
MORE_CARDS = ("HAND = 3", "HAND = 4")
BETTER_REST = ("self.coins += 1", "self.coins += 2")
STINGY_HARVEST = ("self.trees >= 3", "self.trees > 3")
CRASH = ("self.trees += 1", "self.trees += 1 if self.trees < 2 else None")
REFACTOR = [
    ("self.harvest()", "self.gather(2)"),
    ("def harvest(self):", "def gather(self, bonus):"),
    ("            self.coins += 2\n        if", "            self.coins += bonus\n        if"),
    ("PRICES = ", "TARIFF = "),
    ("PRICES[", "TARIFF["),
]


@dataclass
class Done:
    out: str
    err: str

    def __getitem__(self, key):
        return json.loads(self.out)[key]

    @property
    def lines(self):
        """For each change, the first line of each of its hunks."""
        return sorted([hunk["first"] for hunk in change["hunks"]] for change in self["changes"])


class Project:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        foreign = ("GIT_", "GITHUB_", "CI_")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
        self.env |= {"PYTHONPATH": str(LIBRARY), "GIT_CONFIG_GLOBAL": os.devnull}

    def begin(self, below: str = "") -> "Project":
        shutil.copytree(
            Path(__file__).parent / "game", self.folder / below, ignore=shutil.ignore_patterns("__pycache__")
        )
        self.configure(below=below)
        self.git("init", "--initial-branch=main")
        return self.branch()

    def branch(self) -> "Project":
        """All so far becomes part of `main`."""
        self.git("checkout", "-B", "main")
        self.commit()
        self.git("checkout", "-B", "feature")
        return self

    def configure(self, engine: str = f"{PYTHON} adapter.py", below: str = "", **more: object) -> None:
        lines = (f"{key} = {json.dumps(value)}\n" for key, value in {"engine": engine, **more}.items())
        self.write(str(Path(below, "misplay.toml")), "".join(lines))

    def git(self, *words: str) -> None:
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        subprocess.run(
            ["git", *identity, *words], cwd=self.folder, env=self.env, check=True, capture_output=True
        )

    def commit(self) -> None:
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=work")

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def edit(self, *edits: tuple[str, str], file: str = "orchard.py") -> None:
        text = (self.folder / file).read_text()
        for old, new in edits:
            assert old in text, old
            text = text.replace(old, new, 1)
        self.write(file, text)

    def line(self, text: str, file: str = "orchard.py") -> int:
        whole = (self.folder / file).read_text()
        return whole[: whole.index(text)].count("\n") + 1

    def run(self, status: int, *words: str, below: str = "") -> Done:
        command = [os.environ["MISPLAY"], *words]
        done = subprocess.run(command, cwd=self.folder / below, env=self.env, capture_output=True, text=True)
        assert done.returncode == status, done.stdout[-4000:] + done.stderr[-2000:]
        return Done(done.stdout, done.stderr)

    def diff(self, status: int, *words: str, seed: int = 1, below: str = "", as_json: bool = True) -> Done:
        budget = [f"--seed={seed}", "--jobs=1", "--plays=1500", "--shrink-time=0.2"]
        return self.run(status, "diff", *words, *budget, *["--json"] * as_json, below=below)

    def snapshot(self) -> dict[Path, tuple[bytes, int]]:
        files = (file for file in self.folder.rglob("*") if file.is_file())
        return {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in files}
