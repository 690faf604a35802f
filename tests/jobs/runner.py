"""Runs a repository's workflows as GitHub would. Each `run` is real, and this file stands in for the actions.

A key, an action, an input or an expression that it does not know is an error.
"""

import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

import yaml

# The machine has these tools already.
SETUPS = ("actions/setup-", "astral-sh/setup-uv@", "oven-sh/setup-bun@", "pnpm/action-setup@")
STATUS = re.compile(r"\b(always|cancelled|failure|success)\(\)")
WORKFLOW_KEYS = {"name", True, "permissions", "concurrency", "env", "jobs"}
JOB_KEYS = {"needs", "if", "runs-on", "timeout-minutes", "strategy", "env", "steps"}
STEP_KEYS = {"id", "name", "if", "timeout-minutes"}


def only(keys: set, table: dict) -> dict:
    assert table.keys() <= keys, f"unknown keys: {table.keys() - keys}"
    return table


def read(file: Path):
    return yaml.safe_load(file.read_text(encoding="utf-8"))


def git(folder: Path, *words: str) -> str:
    identity = ["-c", "user.name=A user", "-c", "user.email=user@example.org", "-c", "commit.gpgsign=false"]
    done = subprocess.run(["git", *identity, *words], cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@dataclass
class Run:
    """One run of a workflow."""

    number: int
    artifacts: Path
    branch: str
    event: str
    # By their job and name.
    failed_steps: list[str] = field(default_factory=list)
    log: str = ""
    summary: str = ""


class GitHub:
    def __init__(self, repository: Path, folder: Path, environment: dict[str, str]) -> None:
        self.repository, self.folder, self.environment = repository, folder, environment
        # Oldest first.
        self.caches: dict[str, Path] = {}
        self.runs = 0

    def new_folder(self) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        return Path(tempfile.mkdtemp(dir=self.folder))

    def pull_request(self, branch: str) -> Run:
        return self.run("misplay.yml", "pull_request", branch)

    def night(self, lost_shard: int | None = None) -> Run:
        return self.run("misplay-nightly.yml", "schedule", "main", lost_shard)

    def run(self, file: str, event: str, branch: str, lost_shard: int | None = None) -> Run:
        workflow = yaml.safe_load(git(self.repository, "show", f"{branch}:.github/workflows/{file}"))
        # YAML reads the key `on` as true.
        assert event in only(WORKFLOW_KEYS, workflow)[True]
        self.runs += 1
        run = Run(20_000_000_000 + self.runs, self.new_folder(), branch, event)
        for name, job in workflow["jobs"].items():
            strategy = only({"fail-fast", "matrix"}, only(JOB_KEYS, job).get("strategy", {}))
            if "needs" in job and run.failed_steps and not STATUS.search(job.get("if", "")):
                continue
            shards = only({"shard"}, strategy.get("matrix", {})).get("shard", [0])
            for shard in (it for it in shards if it != lost_shard):
                machine = Machine(self, run, name, {"matrix.shard": shard, "strategy.job-total": len(shards)})
                machine.set_variables(workflow.get("env", {}) | job.get("env", {}))
                machine.run_steps(job["steps"], {})
                shutil.rmtree(machine.home)
        return run


class Machine:
    """That of one job."""

    def __init__(self, github: GitHub, run: Run, job: str, context: dict[str, object]) -> None:
        self.github, self.run, self.job, self.has_failed = github, run, job, False
        self.home = github.new_folder()
        self.workspace, temp = self.home / "work/game", self.home / "temp"
        self.workspace.mkdir(parents=True)
        temp.mkdir()
        self.context = context | {
            "github.event_name": run.event,
            "github.run_id": run.number,
            "github.run_attempt": 1,
            "runner.temp": temp,
            "runner.os": "Linux",
            "runner.arch": "X64",
        }
        self.environment = github.environment | {
            "CI": "true",
            "GITHUB_BASE_REF": "main" if run.event == "pull_request" else "",
            "GITHUB_PATH": str(self.home / "path"),
            "GITHUB_RUN_ID": str(run.number),
            "GITHUB_STEP_SUMMARY": str(self.home / "summary"),
            "RUNNER_TEMP": str(temp),
        }

    def set_variables(self, variables: dict[str, object]) -> None:
        self.environment |= {name: self.filled(value, {}) for name, value in variables.items()}

    def value(self, expression: str, scope: dict[str, object]):
        names = self.context | scope

        def in_python(match: re.Match[str]) -> str:
            word = match[0]
            if word.startswith("'") or word in ("!=", "always", "cancelled", "failure", "hashFiles"):
                return word
            if word in ("!", "&&"):
                return " not " if word == "!" else " and "
            return repr(str(names[word]))

        functions = {
            "always": lambda: True,
            "cancelled": lambda: False,
            "failure": lambda: self.has_failed,
            "hashFiles": lambda pattern: "hash" if any(self.workspace.glob(pattern)) else "",
        }
        return eval(re.sub(r"'[^']*'|!=?|&&|[a-z][\w.-]*", in_python, expression).strip(), functions)

    def filled(self, text: object, scope: dict[str, object]) -> str:
        return re.sub(r"\$\{\{(.*?)\}\}", lambda it: str(self.value(it[1], scope)), str(text))

    def run_steps(self, steps: list[dict], scope: dict[str, object]) -> None:
        for step in steps:
            own_keys = {"run", "shell", "working-directory"} if "run" in step else {"uses", "with"}
            only(STEP_KEYS | own_keys, step)
            condition, outcome, outputs = step.get("if", "True"), "skipped", {}
            if (STATUS.search(condition) or not self.has_failed) and self.filled(condition, scope) == "True":
                failures = len(self.run.failed_steps)
                outputs = self.shell(step, scope) if "run" in step else self.action(step, scope)
                outcome = "success" if len(self.run.failed_steps) == failures else "failure"
            scope[f"steps.{step.get('id')}.outcome"] = outcome
            scope |= {f"steps.{step.get('id')}.outputs.{key}": it for key, it in (outputs or {}).items()}

    def fail(self, step: str) -> None:
        self.has_failed = True
        self.run.failed_steps.append(f"{self.job}: {step}")

    def shell(self, step: dict, scope: dict[str, object]) -> None:
        script = self.filled(step["run"], scope)
        paths, summary = self.home / "path", self.home / "summary"
        for file in (paths, summary):
            file.write_text("")
        # Only a shell that is named gets pipefail.
        flags = {None: ["-e"], "bash": ["-eo", "pipefail"]}[step.get("shell")]
        done = subprocess.run(
            ["bash", *flags, "-c", script],
            cwd=self.workspace / self.filled(step.get("working-directory", "."), scope),
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
        self.run.log += f"$ {script}\n{done.stdout.decode(errors='replace')}\n"
        self.run.summary += summary.read_text(encoding="utf-8")
        self.environment["PATH"] = os.pathsep.join(
            [*paths.read_text().splitlines(), self.environment["PATH"]]
        )
        if done.returncode:
            self.fail(step.get("name", script))

    def action(self, step: dict, scope: dict[str, object]) -> dict[str, str] | None:
        name = step["uses"]
        inputs = {key.replace("-", "_"): self.filled(it, scope) for key, it in step.get("with", {}).items()}
        if name.startswith("./"):
            action = read(self.workspace / name / "action.yml")
            defaults = {f"inputs.{key}": it["default"] for key, it in action.get("inputs", {}).items()}
            return self.run_steps(action["runs"]["steps"], defaults)
        if name.startswith(SETUPS):
            return None
        return {
            "actions/checkout": self.checkout,
            "actions/cache/restore": self.restore,
            "actions/cache/save": self.save,
            "actions/upload-artifact": self.upload,
            "actions/download-artifact": self.download,
        }[name.split("@")[0]](**inputs)

    def checkout(self, fetch_depth: str = "1") -> None:
        depth = [] if fetch_depth == "0" else [f"--depth={fetch_depth}"]
        git(
            self.workspace,
            "clone",
            *depth,
            f"--branch={self.run.branch}",
            self.github.repository.as_uri(),
            ".",
        )
        if self.run.event == "pull_request":
            git(self.workspace, "checkout", "--detach")

    def restore(self, path: str, key: str, restore_keys: str | None = None) -> dict[str, str]:
        caches = self.github.caches
        found = [it for it in caches if it.startswith(restore_keys or key)]
        if found:
            cache = caches[key if key in caches else found[-1]]
            shutil.copytree(cache, self.workspace / path, dirs_exist_ok=True)
        return {"cache-hit": str(key in caches).lower(), "cache-primary-key": key}

    def save(self, path: str, key: str) -> None:
        if key not in self.github.caches and (self.workspace / path).exists():
            self.github.caches[key] = shutil.copytree(
                self.workspace / path, self.github.new_folder() / "cache"
            )

    def upload(self, name: str, path: str, overwrite: str, retention_days: str = "") -> None:
        assert overwrite == "True", "a job that is run again would fail here"
        if any(it.is_file() for it in (self.workspace / path).rglob("*")):
            shutil.copytree(
                self.workspace / path, self.run.artifacts / name, ignore=shutil.ignore_patterns(".*")
            )

    def download(self, pattern: str, path: str, merge_multiple: str) -> None:
        assert merge_multiple == "True", "the folders would depend on the number of artifacts"
        for artifact in self.run.artifacts.iterdir():
            if fnmatch(artifact.name, pattern):
                shutil.copytree(artifact, self.workspace / path, dirs_exist_ok=True)
