"""Running misplay from a test."""

import os
import sys
from types import SimpleNamespace

import pytest

from misplay import CannotRun, FaultFound, check, replay

COUNTER = """
import sys
from misplay import Adapter, serve

serve(Adapter(
    game="count", start=lambda setup: 0, play=lambda count, play: count + 1, view=lambda n: {"count": n},
    plays=lambda count: ["up"] * (count < 5), broken=lambda count: ["small"] * (count >= int(sys.argv[1])),
    goals=sys.argv[2:], over=lambda count: count >= 5,
))
"""
SEARCH = {"seed": 1, "cases": 20, "args": ["--jobs=1"]}


@pytest.fixture
def counter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program = tmp_path / "it's a $counter.py"
    program.write_text(COUNTER)
    return [sys.executable, program]


def test_a_fault_fails_the_test_and_its_saved_case_replays(counter, tmp_path):
    with pytest.raises(FaultFound, match="small"):
        check(engine=[*counter, "3"], save="found", **SEARCH)
    [case] = (tmp_path / "found").iterdir()
    assert case.read_text().count('play = "up"') == 3
    with pytest.raises(FaultFound, match="small"):
        replay(case, engine=[*counter, "3"])
    assert "0 failures" in replay(case, engine=[*counter, "9"])


def test_an_unreached_goal_fails_the_test_unless_that_is_turned_off(counter):
    with pytest.raises(FaultFound, match="unreached: the moon"):
        check(engine=[*counter, "9", "the moon"], **SEARCH)
    assert "20 cases" in check(engine=[*counter, "9", "the moon"], require_goals=False, **SEARCH)


def test_the_limits_on_plays_become_flags(monkeypatch):
    monkeypatch.setenv("MISPLAY", "echo")
    assert check(plays=900, max_plays=30, require_goals=False) == "check --plays=900 --max-plays=30\n"


def test_an_engine_that_cannot_start_is_an_error_with_its_log(tmp_path):
    with pytest.raises(CannotRun, match="No module named 'absent'"):
        check(engine=[sys.executable, "-c", "import absent"], cwd=tmp_path)


def test_a_missing_binary_or_folder_is_named(tmp_path, monkeypatch):
    with pytest.raises(CannotRun, match=r"no folder `.*absent`"):
        check(cwd=tmp_path / "absent")
    monkeypatch.setenv("MISPLAY", str(tmp_path / "absent"))
    with pytest.raises(CannotRun, match=r"cannot run `.*absent`"):
        check()


@pytest.mark.parametrize("run", [check, replay])
@pytest.mark.parametrize(("status", "said"), [(2, "could not do the test"), (130, "was interrupted")])
def test_a_test_that_was_not_done_is_no_pass_whatever_its_report_says(
    tmp_path, monkeypatch, run, status, said
):
    (binary := tmp_path / "misplay").write_text(f"#!/bin/sh\necho 0 failures\nexit {status}\n")
    binary.chmod(0o755)
    monkeypatch.setenv("MISPLAY", str(binary))
    with pytest.raises(CannotRun, match=f"{said}.*\n0 failures"):
        run()


def test_on_windows_a_command_is_quoted_by_its_rules(monkeypatch):
    monkeypatch.setenv("MISPLAY", "echo")
    monkeypatch.setattr("misplay._run.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    report = replay(engine=[r"C:\My Games\python.exe", r"src\it's.py"])
    assert report == r"""replay --engine="C:\My Games\python.exe" src\it's.py""" + "\n"
