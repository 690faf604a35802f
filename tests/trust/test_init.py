"""What `misplay init` writes suits the project's tools, and hides no fault of its engine."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BERRY_LOCK = "__metadata:\n  version: 8\n"


def job(desk):
    return (desk.folder / ".github/workflows/misplay.yml").read_text()


def commands(desk):
    return [line.split("run: ")[1] for line in job(desk).splitlines() if line.startswith("      - run: ")]


@pytest.mark.parametrize(
    ("pinned", "files", "install", "command"),
    [
        (None, {}, "npm install", "npx"),
        (None, {"package-lock.json": ""}, "npm ci", "npx"),
        (None, {"pnpm-lock.yaml": ""}, "pnpm install --frozen-lockfile", "pnpm exec"),
        ("pnpm@10.18.0", {"package-lock.json": ""}, "pnpm install", "pnpm exec"),
        (None, {"yarn.lock": "# yarn lockfile v1"}, "yarn install --frozen-lockfile", "yarn run"),
        (None, {"yarn.lock": BERRY_LOCK}, "yarn install --immutable", "yarn run"),
        ("yarn@4.9.1", {}, "yarn install --no-immutable", "yarn run"),
        (None, {"bun.lock": ""}, "bun install --frozen-lockfile", "bunx"),
    ],
)
def test_the_job_uses_the_projects_package_manager(desk, pinned, files, install, command):
    desk.write("package.json", json.dumps({"packageManager": pinned}))
    for name, text in files.items():
        desk.write(name, text)
    assert f"`{command} misplay check`" in desk.run(0, "init").out
    assert commands(desk)[-2] == install
    assert commands(desk)[-1].startswith(f"{command} misplay check")
    assert (" version: 10" in job(desk)) == (command == "pnpm exec" and not pinned)


def test_modern_yarn_runs_the_adapter(desk):
    desk.write("yarn.lock", BERRY_LOCK)
    desk.run(0, "init", "javascript")
    assert 'engine = "yarn node ' in (desk.folder / "misplay.toml").read_text()


@pytest.mark.parametrize(
    ("file", "install"),
    [
        ("requirements.txt", "-r requirements.txt"),
        ("setup.py", "-e ."),
        ("uv.lock", "uv sync --locked"),
        ("poetry.lock", "poetry install"),
    ],
)
def test_the_job_installs_what_a_python_engine_needs(desk, file, install):
    desk.write(file, "")
    desk.run(0, "init", "python")
    assert commands(desk)[-2].endswith(install)


@pytest.mark.parametrize(
    ("language", "check"),
    [("python", " or count > self.stones"), ("javascript", " || count > game.stones")],
)
def test_a_lax_validator_is_found(desk, language, check):
    (desk.folder / "node_modules").symlink_to(ROOT / "node_modules")
    adapter = desk.json(0, "init", language).report["written"][0]
    desk.write(adapter, (desk.folder / adapter).read_text().replace(check, ""))
    assert desk.json(1, "check", "--seed=1", "--jobs=1", "--cases=300").failure["kind"] == "accepted-illegal"
