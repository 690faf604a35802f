"""`misplay lab --engine`, with the same game written for each of the two libraries."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest

HERE = Path(__file__).parent
PYTHON = [sys.executable, str(HERE / "lab_nim.py")]
NODE = ["node", "--import", "tsx", str(HERE / "../../node/test/lab-nim.ts")]
both = pytest.mark.parametrize("engine", [PYTHON, NODE], ids=["python", "node"])


def lab(engine: list[str], options: str, *more: object, status: int = 0) -> Any:
    command = [os.environ.get("MISPLAY", "misplay"), "lab", "--json", "--jobs=1", "--timeout=120"]
    command += ["--engine", shlex.join(engine), *shlex.split(options), *map(str, more)]
    run = subprocess.run(command, cwd=HERE, capture_output=True, text=True, check=False)
    assert run.returncode == status, run.stdout + run.stderr
    return json.loads(run.stdout)


def columns(report: Any, *keys: str) -> list[list[object]]:
    return [[row[key] for key in keys] for row in report["rows"]]


@both
def test_counters_and_wins_go_to_the_right_bot_and_stuck_games_count(engine: list[str]) -> None:
    report = lab(engine, "--bots expert,timid --games 2 --check --rules ten")
    # The expert takes 1, 2, 2, 2 when it starts, and 1, 1, 2, 2 when it does not.
    assert columns(report, "bot", "wins", "taken_mean", "plays_seen_mean", "won_from_seat_mean") == [
        ["expert", 1, 6.5, 7.5, 0.5],
        ["timid", 0, 3.5, 7.5, None],
    ]
    report = lab(engine, "--bots timid --games 3 --max-plays 9")
    assert columns(report, "stuck", "wins", "plays_seen_mean") == [[3, 0, 9]] * 2 + [[3, 0, 0]] * 2


@both
def test_random_bots_follow_the_seed(engine: list[str]) -> None:
    options = "--bots random --rules ten --games 40"
    first = lab(engine, options)["rows"]
    assert first[0]["taken_p10"] < first[0]["taken_p90"]
    assert lab(engine, options)["rows"] == first


@both
def test_an_illegal_play_is_an_error_and_the_game_is_saved(engine: list[str], tmp_path: Path) -> None:
    error = lab(engine, "--bots timid,greedy --save", tmp_path, status=2)["error"]
    assert "the bot `greedy` made the illegal play `take 3`" in error
    [case] = tmp_path.iterdir()
    assert case.read_text().endswith('sticks = 10\n\n[[step]]\nplay = "take 1"\n')


@both
def test_a_bot_that_throws_is_a_failure_with_its_trace(engine: list[str]) -> None:
    [failure] = lab(engine, "--bots broken", status=1)["failures"]
    assert failure["kind"] == "crash"
    assert Path(engine[-1]).name in failure["detail"]


@both
def test_search_sits_beside_the_programs_own_bots(engine: list[str]) -> None:
    report = lab(engine, "--bots search,timid --rules ten --games 4 --budget 20 --check")
    assert columns(report, "bot", "wins", "caveat") == [["search", 1, None], ["timid", 0, None]]
    assert sum(row["taken_mean"] for row in report["rows"]) == 10
    timid = {it["name"]: it for it in report["choices"] if it["bot"] == "timid"}
    assert (timid["1"]["chosen"], timid["2"]["chosen"]) == (4 * report["rows"][1]["taken_mean"], 0)
    assert timid["2"]["offered"] > 0


def test_unknown_names_get_the_nearest() -> None:
    assert "did you mean `expert`" in lab(PYTHON, "--bots export", status=2)["error"]
    assert "did you mean `in debt`" in lab(PYTHON, "--rules indebt", status=2)["error"]
    assert "are for Domination" in lab(PYTHON, "--kingdom Moat", status=2)["error"]


def test_a_program_with_no_lab_is_played_at_random() -> None:
    [row] = lab([*PYTHON, "--plain"], "--games 400")["rows"]
    # Seat 0 loses only by taking one stick of two, which is also the only game of two plays.
    assert row["wins_low"] < 0.75 < row["wins_high"]
    assert row["plays_mean"] == pytest.approx(2 - row["wins"])
