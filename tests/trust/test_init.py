"""What `misplay init` writes suits the project's tools, and hides no fault of its engine."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BERRY_LOCK = "__metadata:\n  version: 8\n"


def test_modern_yarn_runs_the_adapter(desk):
    desk.write("yarn.lock", BERRY_LOCK)
    desk.run(0, "init", "javascript")
    assert 'engine = "yarn node ' in (desk.folder / "misplay.toml").read_text()


@pytest.mark.parametrize(
    ("language", "check"),
    [("python", " or count > self.stones"), ("javascript", " || count > game.stones")],
)
def test_a_lax_validator_is_found(desk, language, check):
    (desk.folder / "node_modules").symlink_to(ROOT / "node_modules")
    adapter = desk.json(0, "init", language).report["written"][0]
    desk.write(adapter, (desk.folder / adapter).read_text().replace(check, ""))
    assert desk.json(1, "check", "--seed=1", "--jobs=1", "--cases=300").failure["kind"] == "accepted-illegal"
