"""A user's repository, and the life of one fault in it under the jobs that `misplay init` writes."""

import json
import re
import subprocess
from pathlib import Path

from runner import GitHub, Run, git

REPLAY = "check: Replay the regression cases"
DIFF = "check: Tell what this pull request changes in the game"
SEARCH = "check: Search for faults"
MERGE = "report: Merge the reports"
# By the ending of the adapter's file, an edit after which a play takes a stone too many.
FAULTS = {".rs": ("self.stones - count,", "self.stones - count - 1,")}
USUAL_FAULT = ("-= count", "-= count + 1")


class Project:
    def __init__(self, folder: Path, user: dict[str, str], job: dict[str, str]) -> None:
        """`user` and `job` are the environments of the user's machine and of a job's."""
        self.folder, self.environment, self.command = folder / "game", user, ["misplay"]
        self.folder.mkdir(parents=True)
        self.github = GitHub(self.folder, folder / "github", job)
        git(self.folder, "init", "--initial-branch=main")
        self.write(".gitignore", "misplay-failures/\nnode_modules/\n__pycache__/\n.venv/\n/target/\n")
        self.commit()

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def edit(self, name: str, pattern: str, new: str) -> None:
        text, count = re.subn(pattern, new, (self.folder / name).read_text(encoding="utf-8"))
        assert count == 1, f"{name} has `{pattern}` {count} times"
        self.write(name, text)

    def commit(self, branch: str | None = None) -> None:
        if branch:
            git(self.folder, "checkout", "-b", branch)
        git(self.folder, "add", "--all")
        git(self.folder, "commit", "--message=Work")

    def merge(self, branch: str) -> None:
        git(self.folder, "checkout", "main")
        git(self.folder, "merge", "--ff-only", branch)

    def run(self, *words: str | Path, status: int = 0) -> str:
        done = subprocess.run(
            words, cwd=self.folder, env=self.environment, capture_output=True, text=True, check=False
        )
        assert done.returncode == status, f"{words} ended with {done.returncode}:\n{done.stdout}{done.stderr}"
        return done.stdout

    def misplay(self, *words: str | Path, status: int = 0):
        return json.loads(self.run(*self.command, *words, "--json", status=status))

    def init(self, language: str) -> None:
        """On the branch `init`, with two shards. Plays bound each search, so a slow machine finds as much."""
        self.adapter = self.misplay("init", language)["written"][0]
        for workflow in ("misplay.yml", "misplay-nightly.yml"):
            self.edit(f".github/workflows/{workflow}", "--keep-going", "--keep-going --plays 600")
        self.edit(".github/workflows/misplay-nightly.yml", r"\[1, 2, 3, 4\]", "[1, 2]")
        self.edit("misplay.toml", r"\Z", "seed = 1\nplays = 600\n")
        self.commit("init")

    def plant_a_fault(self, branch: str) -> None:
        sound, faulty = FAULTS.get(Path(self.adapter).suffix, USUAL_FAULT)
        self.edit(self.adapter, re.escape(sound), faulty)
        self.commit(branch)


def expect(run: Run, *failed_steps: str) -> Run:
    assert run.failed_steps == list(failed_steps), f"{run.failed_steps}\n{run.log}"
    return run


def merged_report(run: Run):
    return json.loads((run.artifacts / "misplay-night/night.json").read_text(encoding="utf-8"))


def follow_a_fault(project: Project, of_a_pull_request: list[str], of_a_night: list[str]) -> None:
    """Call it after `init`. The lists have the language's own steps that must find the fault too."""
    github = project.github
    assert "no game to compare" in expect(github.pull_request("init")).summary
    project.merge("init")

    project.plant_a_fault("fault")
    review = expect(github.pull_request("fault"), DIFF, SEARCH, *of_a_pull_request)
    assert "## misplay diff\n" in review.summary, review.summary
    assert f"{Path(project.adapter).name}:" in review.summary, review.summary
    assert any(review.artifacts.glob("misplay-failures/*.toml"))

    project.merge("fault")
    night = expect(github.night(), *["search: Search for faults"] * 2, MERGE, *of_a_night)
    report = merged_report(night)
    assert (report["seed"], report["run"]["shards"]) == (night.number, [1, 2])
    assert "error[invariant]" in night.summary
    case = (
        night.artifacts
        / "misplay-night"
        / Path(report["failures"][0]["file"]).relative_to("misplay-failures")
    )

    assert len(project.misplay("corpus", "add", case)["added"]) == 1
    project.commit("kept")
    expect(github.pull_request("kept"), REPLAY, SEARCH, *of_a_pull_request)


def mend_the_fault(project: Project) -> None:
    """Call it after `follow_a_fault`."""
    git(project.folder, "checkout", "init", "--", project.adapter)
    project.misplay("diff", "--accept")
    project.commit("mended")
    assert "1 case replayed, 0 failures" in expect(project.github.pull_request("mended")).log
