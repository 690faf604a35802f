"""Follows a page as a reader would, block by block, in a copy of the repository.

| block | what is done with it |
| --- | --- |
| `sh` | It is run, and must pass. The folder and the variables carry over to the next block |
| `console` | Each `$` line is run, and must print what follows it. The last must exit with `status=N`, or 0 |
| `diff` | It is applied to the file on its `---` line. The command `then="..."` must then pass |
| starts with `# FILE` or `// FILE` | It is saved under that name, for a later command to use |
| `from=PATH` | It must be an excerpt of that file, which other tests run |
| `run-by=PATH` | Each command must be a step of that script of CI |

Any other block fails. stand_ins.sh has the few commands that are not the real ones.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from output import matches, refreshed
from pages import ROOT, Block, blocks, files

PRINT_STATE = "import json, os; print(json.dumps([os.getcwd(), dict(os.environ)]))"
# The pages only read these folders, and they are slow to copy.
LINKED = ("engine", "harness", "model", "tests")
SECONDS = 300


def unindented(text: str) -> str:
    return "".join(f"\n{line.strip()}" for line in text.splitlines()) + "\n"


class Reader:
    """Starts at the top of the copy, `misplay`, which has an empty `my-game` beside it."""

    def __init__(self, home: Path, refresh: bool = False) -> None:
        self.home, self.folder, self.refresh = home, home / "misplay", refresh
        self.unrun: list[Block] = []
        self.replacements: list[tuple[Block, list[str]]] = []
        for file in files():
            if (path := file.relative_to(ROOT)).parts[0] == "examples" or file.parent == ROOT:
                (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, self.folder / path)
        for name in LINKED:
            (self.folder / name).symlink_to(ROOT / name)
        (home / "my-game").mkdir()
        (home / "gitconfig").write_text("[user]\nname = Reader\nemail = reader@example.com\n")
        # A hook's variables would lead git to another repository, and those of CI name another base branch.
        outside = ("GIT_", "GITHUB_", "CI_")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(outside)} | {
            "BASH_ENV": str(Path(__file__).with_name("stand_ins.sh")),
            "GIT_CONFIG_GLOBAL": str(home / "gitconfig"),
            "GIT_CONFIG_NOSYSTEM": "1",
            "MISPLAY": os.environ.get("MISPLAY") or shutil.which("misplay") or "misplay",
            "NODE_LIBRARY": str(ROOT / "harness/adapters/node"),
            "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]]),
            # Python takes a file of the same size and second for unchanged, and we edit that fast.
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONPATH": str(home / "site-packages"),
            "TEST_PYTHON": sys.executable,
        }

    def follow(self, page: Path) -> None:
        for block in blocks(page):
            self.take(block)
        unrun, self.unrun = self.unrun, []
        assert not unrun, f"{unrun[0]}: no command runs after this block, so nothing tests it"
        lines = page.read_text(encoding="utf-8").split("\n")
        while self.replacements:
            block, new = self.replacements.pop()
            lines[block.fence : block.fence + block.text.count("\n")] = new
            page.write_text("\n".join(lines), encoding="utf-8")

    def take(self, block: Block) -> None:
        match block.language, *block.options:
            case _, "from":
                source = (ROOT / block.options["from"]).read_text(encoding="utf-8")
                assert unindented(block.text) in unindented(source), f"{block}: its file has no such lines"
            case "sh", "run-by":
                steps = (ROOT / block.options["run-by"]).read_text(encoding="utf-8").splitlines()
                for line in block.text.splitlines():
                    step = shlex.join(["step", *shlex.split(line, comments=True)])
                    assert step in steps, f"{block}: CI does not run `{line}`"
            case ("sh",):
                self.run(block, block.text)
            case ("console",) | ("console", "status"):
                self.compare(block)
            case ("diff",):
                self.edit(block)
            case "diff", "then":
                self.edit(block)
                self.run(block, block.options["then"])
            case (_,) if named := re.match(r"(?:#|//) (\S+\.\w+)\n", block.text):
                (self.folder / named[1]).write_text(block.text, encoding="utf-8")
                self.unrun.append(block)
            case _:
                raise AssertionError(f"{block}: nothing tests this block; see tests/docs/reader.py")

    def run(self, block: Block, commands: str, status: int = 0) -> str:
        state = self.home / "state.json"
        keep_state = f'"$TEST_PYTHON" -c "{PRINT_STATE}" >{shlex.quote(str(state))}'
        # `set -e` alone overlooks a failure on the left of `&&`.
        script = "".join(f"{{ {line}\n}} || exit\n" for line in commands.splitlines() if line) + keep_state
        done = subprocess.run(
            ["bash", "-c", script],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=SECONDS,
        )
        printed = done.stdout + done.stderr
        assert done.returncode == status, f"{block}: status {done.returncode}, not {status}\n{printed}"
        if status == 0:
            folder, self.env = json.loads(state.read_text(encoding="utf-8"))
            self.folder = Path(folder)
        self.unrun.clear()
        return done.stdout

    def compare(self, block: Block) -> None:
        before, *sessions = re.split(r"^\$ ", block.text, flags=re.MULTILINE)
        assert not before, f"{block}: it should start with a command"
        statuses = [0] * (len(sessions) - 1) + [int(block.options.get("status", 0))]
        lines = []
        for session, status in zip(sessions, statuses, strict=True):
            command, *shown = session.splitlines()
            printed = self.run(block, command, status).splitlines()
            if not matches(shown, printed):
                advice = f"{block}: the output differs; `scripts/test docs --refresh` rewrites it"
                assert self.refresh, "\n".join([advice, *printed])
                shown = refreshed(shown, printed)
            lines += [f"$ {command}", *shown]
        if lines != block.text.splitlines():
            self.replacements.append((block, lines))

    def edit(self, block: Block) -> None:
        header, hunks = block.text.split("\n", 1)
        file = self.folder / header.removeprefix("--- ")
        text = "\n" + file.read_text(encoding="utf-8")
        for hunk in hunks.split("@@\n"):
            lines = hunk.splitlines(keepends=True)
            old, new = ("\n" + "".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
            assert text.count(old) == 1, f"{block}: {file.name} should have these lines once:{old}"
            text = text.replace(old, new)
        file.write_text(text[1:], encoding="utf-8")
        self.unrun.append(block)
