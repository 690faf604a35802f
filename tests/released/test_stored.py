"""What users stored opens whole. The Rust program opens the engine's encoded states."""

import json
import re

import pytest
from leeway import assert_kept
from released import RELEASES, Desk, blocks


@pytest.mark.parametrize("block", blocks("cases/commands.txt"), ids=str)
def test_case_files(block, tmp_path):
    assert_kept(block, tmp_path)


@pytest.mark.parametrize("block", blocks("known/commands.txt"), ids=str)
def test_known_cases(block, tmp_path):
    assert_kept(block, tmp_path)


@pytest.mark.parametrize("block", blocks("reports/commands.txt"), ids=str)
def test_reports(block, tmp_path):
    assert_kept(block, tmp_path)


@pytest.mark.parametrize(
    ("release", "bot", "habits"),
    [
        pytest.param(release, bot, habits, id=f"{release.name}/{bot}")
        for release in RELEASES
        if (release / "bots").exists()
        for bot, habits in json.loads((release / "bots/habits.json").read_text("utf-8")).items()
    ],
)
def test_bot_files(release, bot, habits, tmp_path):
    # Enough games that each habit shows, whichever deals the seed gives.
    desk, games = Desk(release, tmp_path), ",".join(map(str, range(40)))
    assert (
        desk.run(f"misplay lab --bots bots/{bot} --games 40 --save-game {games} --save games").returncode == 0
    )
    text = "".join(file.read_text("utf-8") for file in (desk.path / "games").iterdir())
    made = {habit for habit in habits["does"] + habits["never"] if re.search(f"[\"']0 {habit}[\"']", text)}
    assert made == set(habits["does"])
