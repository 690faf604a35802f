"""Follows docs/tutorial.md as a reader would, block by block, and holds it to what misplay prints."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
PAGE = (HERE.parents[1] / "docs" / "tutorial.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```(\w*)\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)
CHECK = "$ misplay check\n"


def verdicts(text):
    """Without the counts and the cases, which move with any change to the search."""
    verdict = (
        r"error\[.*|never changed: .*|ok:|failed:|unfinished:"
        r"|\w+ changes? to the game.*|\d+\. \S+:\d+|no effect seen: .*"
    )
    return re.findall(rf"^(?:{verdict})", text, re.MULTILINE)


class Reader:
    def __init__(self, home):
        self.folder = home / "clone"
        (self.folder / "examples" / "ladder").mkdir(parents=True)
        shutil.copy(HERE / "game.py", self.folder / "examples" / "ladder")
        (home / "gitconfig").write_text("[user]\nname = Reader\nemail = reader@example.com\n")
        # A hook's variables would lead git to another repository, and those of CI name another base branch.
        outside = ("GIT_", "GITHUB_", "CI_")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(outside)} | {
            "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]]),
            "GIT_CONFIG_GLOBAL": str(home / "gitconfig"),
            "GIT_CONFIG_NOSYSTEM": "1",
            # Python takes a file of the same size and second for unchanged, and we edit that fast.
            "PYTHONDONTWRITEBYTECODE": "1",
        }

    def run(self, command):
        return subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, encoding="utf-8")

    def shell(self, block):
        for words in map(shlex.split, block.splitlines()):
            if words[0] == "cd":
                self.folder = (self.folder / words[1]).resolve()
            else:
                done = self.run(words)
                assert done.returncode == 0, done.stdout + done.stderr

    def save(self, block):
        name = block.splitlines()[0].removeprefix("# ")
        (self.folder / name).write_text(block, encoding="utf-8")

    def edit(self, block):
        header, hunks = block.split("\n", 1)
        file = self.folder / header.removeprefix("--- ")
        text = file.read_text(encoding="utf-8")
        for hunk in hunks.split("@@\n"):
            lines = hunk.splitlines(keepends=True)
            old, new = ("\n" + "".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
            assert text.count(old) == 1, f"{file.name} should have these lines once:{old}"
            text = text.replace(old, new)
        file.write_text(text, encoding="utf-8")

    def misplay(self, words):
        return self.run([os.environ.get("MISPLAY", "misplay"), *shlex.split(words), "--jobs=1"])

    def compare(self, block):
        command, shown = block.removeprefix("$ misplay ").split("\n", 1)
        done = self.misplay(command)
        printed = done.stdout + done.stderr
        assert verdicts(done.stdout) == verdicts(shown), printed
        assert done.returncode == {"ok:": 0, "failed:": 1}[verdicts(shown)[-1]], printed


def test_each_step_finds_a_fault_that_the_one_before_could_not(tmp_path):
    reader = Reader(tmp_path)
    actions = {
        "sh": reader.shell,
        "python": reader.save,
        "toml": reader.save,
        "diff": reader.edit,
        "console": reader.compare,
    }
    (_, install), *blocks = BLOCKS
    assert "pip install" in install, "only the block that installs misplay may be skipped"
    for (language, block), (_, following) in zip(blocks, [*blocks[1:], ("", "")], strict=True):
        actions[language](block)
        # After each edit of the engine, what the reader has written so far must miss the slips that remain.
        shown_to_pass = following.startswith(CHECK) and "ok:" in verdicts(following)
        if block.startswith("--- game.py\n") and not shown_to_pass:
            done = reader.misplay("check")
            assert done.returncode == 0, f"after this edit:\n{block}{done.stdout}{done.stderr}"


def test_each_step_but_the_last_shows_one_failure():
    steps = re.findall(r"^## \d\. .*?(?=^## )", PAGE, re.MULTILINE | re.DOTALL)
    assert [verdicts(step).count("failed:") for step in steps] == [1, 1, 1, 1, 1, 0]
