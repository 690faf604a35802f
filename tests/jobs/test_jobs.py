"""The steps of the jobs of `misplay init`, on a Python game. every-language has the others."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from repository import MERGE, Project, expect, follow_a_fault, merged_report

ROOT = Path(__file__).parents[2]
BINARY = Path(shutil.which(os.environ.get("MISPLAY", "misplay"))).absolute()


def write_wheel(folder):
    """As scripts/package would. It only points to the binary, which git would be slow to copy."""
    version = subprocess.check_output([BINARY, "--version"], text=True).split()[1]
    name, library = f"misplay-{version}", ROOT / "harness/adapters/python/src"
    folder.mkdir()
    with zipfile.ZipFile(folder / f"{name}-py3-none-linux_x86_64.whl", "w") as wheel:
        for file in library.rglob("*.py"):
            wheel.write(file, file.relative_to(library))
        command = zipfile.ZipInfo(f"{name}.data/scripts/misplay")
        command.external_attr = 0o100755 << 16
        wheel.writestr(command, f'#!/bin/sh\nexec "{BINARY}" "$@"\n')
        wheel.writestr(
            f"{name}.dist-info/METADATA", f"Metadata-Version: 2.1\nName: misplay\nVersion: {version}\n"
        )
        wheel.writestr(f"{name}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: false\n")
        wheel.writestr(f"{name}.dist-info/RECORD", "")


@pytest.fixture
def project(tmp_path):
    if (os.uname().sysname, os.uname().machine) != ("Linux", "x86_64"):
        pytest.skip("the jobs are for Linux on x86-64")
    # The jobs share an empty environment, and to save time only the first of them has pip install the wheel.
    programs = tmp_path / "venv/bin"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", programs.parent], check=True)
    pip = f'"{sys.executable}" -m pip --python "{programs}/python" "$@"'
    (programs / "pip").write_text(f'#!/bin/sh\n[ -e "{programs}/misplay" ] || exec {pip}\n')
    (programs / "pip").chmod(0o755)
    environment = os.environ | {"PATH": f"{programs}:{os.environ['PATH']}", "PIP_NO_INDEX": "1"}
    project = Project(tmp_path, environment, environment)
    write_wheel(project.folder / "vendor")
    project.command = [BINARY]
    project.init("python")
    return project


def test_a_fault_is_found_by_both_jobs_and_kept_as_a_regression_test(project):
    follow_a_fault(project, [], [])


def test_a_night_adds_to_the_memory_and_passes_only_if_no_shard_is_missing(project):
    project.merge("init")
    whole = expect(project.github.night())
    [memory] = project.github.caches.values()
    assert len(list(memory.iterdir())) == 2
    # A run leaves alone what is no memory, so this shows where the folder has been.
    (memory / "witness").write_text("")
    partial = expect(project.github.night(lost_shard=2), MERGE)
    [_, next_memory] = project.github.caches.values()
    assert {it.name for it in memory.iterdir()} & {it.name for it in next_memory.iterdir()} == {"witness"}
    assert "ok: no fault" in whole.summary
    assert "shards are missing: 2/2" in partial.summary
    assert merged_report(whole)["seed"] != merged_report(partial)["seed"]
