"""The files of the jobs: where they get misplay, by which tool, and whether actionlint takes them."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from repository import Project
from runner import read

ROOT = Path(__file__).parents[2]
BINARY = shutil.which(os.environ.get("MISPLAY", "misplay"))
ACTIONLINT = shutil.which("actionlint", path=f"{ROOT}/target/tools/actionlint/bin:{os.environ['PATH']}")
ACTION = ".github/actions/misplay/action.yml"
VERSION = json.loads((ROOT / "harness/adapters/node/package.json").read_text(encoding="utf-8"))["version"]
WHEEL = f"vendor/misplay-{VERSION}-py3-none-manylinux_2_17_x86_64.whl"
TARBALL = f"vendor/misplay-{VERSION}.tgz"
URL = "https://forge.example/games/misplay.git"
FROM_A_RELEASE = f"cargo install --locked --root misplay misplay-cli@{VERSION}"
BERRY_LOCK = {"yarn.lock": "__metadata:\n  version: 8\n"}


def pinned(tool):
    return {"package.json": json.dumps({"packageManager": tool})}


# A project's language and files, its install from a registry and from git, and a job's command.
PROJECTS = [
    ("node", {}, "npm install", "npm install --no-save", "npx misplay"),
    ("ts", {"package-lock.json": ""}, "npm ci", "npm install --no-save", "npx misplay"),
    ("node", {"pnpm-lock.yaml": ""}, "pnpm install --frozen-lockfile", "pnpm add", "pnpm exec misplay"),
    (
        "node",
        pinned("pnpm@10.18.0") | {"package-lock.json": ""},
        "pnpm install",
        "pnpm add",
        "pnpm exec misplay",
    ),
    ("node", {"yarn.lock": ""}, "yarn install --frozen-lockfile", "yarn add", "yarn --silent run misplay"),
    ("node", BERRY_LOCK, "yarn install --immutable", "yarn add", "yarn run misplay"),
    ("node", pinned("yarn@4.9.1"), "yarn install --no-immutable", "yarn add", "yarn run misplay"),
    ("node", {"bun.lock": ""}, "bun install --frozen-lockfile", "bun add", "bunx misplay"),
    ("python", {"requirements.txt": ""}, "pip install -r requirements.txt", 'pip install "git+', "misplay"),
    ("python", {"setup.py": ""}, "pip install -e .", 'pip install "git+', "misplay"),
    ("python", {"uv.lock": ""}, "uv sync --locked", "uv pip install", "uv run misplay"),
    ("python", {"poetry.lock": ""}, "poetry install", "poetry add", "poetry run misplay"),
    ("rust", {}, FROM_A_RELEASE, "cargo install", "misplay"),
    ("java", {".java-version": "17"}, FROM_A_RELEASE, "cargo install", "misplay"),
    ("csharp", {}, FROM_A_RELEASE, "cargo install", "misplay"),
]


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path, dict(os.environ), {})
    project.command = [BINARY]
    return project


def init(project, files, *words):
    for name, text in files.items():
        project.write(name, text)
    return project.misplay("init", *words)


def installs(project):
    steps = read(project.folder / ACTION)["runs"]["steps"]
    return [line for step in steps for line in step.get("run", "").splitlines()]


def all_text(project):
    files = (it for it in project.folder.rglob("*") if it.is_file() and ".git" not in it.parts)
    return "".join(file.read_text(encoding="utf-8") for file in files)


@pytest.mark.parametrize(("language", "files", "install", "_", "command"), PROJECTS)
def test_a_release_is_installed_by_the_projects_own_tool(project, language, files, install, _, command):
    init(project, files, language, "--from=registry")
    assert install in installs(project)
    assert f"run: {command} replay corpus" in all_text(project)
    assert (" version: 10" in all_text(project)) == ("pnpm-lock.yaml" in files)


@pytest.mark.parametrize(("language", "files", "install"), [(it[0], it[1], it[3]) for it in PROJECTS])
def test_so_is_a_commit(project, language, files, install):
    init(project, files, language, f"--from={URL}")
    assert read(project.folder / ACTION)["inputs"]["url"]["default"] == URL
    assert any(line.startswith(install) for line in installs(project))


@pytest.mark.parametrize("origin", [[], ["--from=registry"], [f"--from={URL}"]])
@pytest.mark.parametrize(("language", "files"), [it[:2] for it in PROJECTS])
def test_actionlint_takes_the_jobs(project, language, files, origin):
    if not ACTIONLINT:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("actionlint is not on PATH, or in target/tools/actionlint/bin")
    init(project, files | {WHEEL: "", TARBALL: ""}, language, *origin)
    # It looks at the steps only of a workflow.
    action = read(project.folder / ACTION)
    inputs = {name: it | {"type": "string"} for name, it in action.get("inputs", {}).items()}
    job = {"runs-on": "ubuntu-latest", "steps": action["runs"]["steps"]}
    workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"install": job}}
    project.write(".github/workflows/install.yml", yaml.safe_dump(workflow))
    assert project.run(ACTIONLINT) == ""
    assert all("shell" in step for step in job["steps"] if "run" in step)


@pytest.mark.parametrize(
    ("files", "library", "build"),
    [
        (["pom.xml"], "src/test/java/misplay/Misplay.java", "mvn "),
        (["build.gradle.kts", "gradlew"], "src/test/java/misplay/Misplay.java", "./gradlew "),
        (["Game.sln"], ".misplay-adapter/Misplay.cs", "dotnet build "),
    ],
)
def test_java_and_csharp_are_told_by_their_projects_and_built_by_their_tools(project, files, library, build):
    assert library in init(project, dict.fromkeys(files, ""))["written"]
    assert f'\nbuild = "{build}' in (project.folder / "misplay.toml").read_text(encoding="utf-8")


def test_by_default_the_jobs_install_this_copys_commit(project):
    head = subprocess.run(["git", "rev-parse", "HEAD"], cwd=ROOT, capture_output=True, text=True, check=False)
    if head.returncode:
        pytest.skip("this source is no clone")
    init(project, {}, "rust")
    assert read(project.folder / ACTION)["inputs"]["commit"]["default"] == head.stdout.strip()
    assert all_text(project).count(f'rev = "{head.stdout.strip()}"') == 2


def test_a_package_in_vendor_comes_first_if_a_job_can_run_it(project):
    others = {WHEEL.replace("manylinux_2_17", "macosx_10_12"): "", WHEEL.replace(VERSION, "0.0.1"): ""}
    assert init(project, others | {WHEEL: ""}, "python")["warnings"] == []
    assert installs(project)[0] == f"pip install ./{WHEEL}"


def test_no_file_holds_a_password(project):
    init(project, {}, "rust", f"--from={URL.replace('//', '//me:hunter2@')}?token=hunter2")
    assert "hunter2" not in all_text(project)
    assert f'git = "{URL}"' in all_text(project)


@pytest.mark.parametrize(
    ("address", "why"),
    [
        ("", "URL"),
        ("no/folder", "URL"),
        ("https://me:hunter2/x@forge.example/r", "URL"),
        (".gitignore", "vendor/"),
    ],
)
def test_a_bad_address_is_refused_before_anything_is_written(project, address, why):
    error = project.misplay("init", "python", f"--from={address}", status=2)["error"]
    assert why in error
    assert "hunter2" not in error
    assert not (project.folder / "misplay.toml").exists()


def test_jobs_that_cannot_work_on_github_get_a_warning(project):
    project.folder /= "server"
    below, local = init(project, {"setup.py": ""}, f"--from={ROOT}")["warnings"]
    assert "only at the top of a repository" in below
    assert "a job on another machine cannot fetch file://" in local
