"""Programs on the adapter libraries keep working. `npm run typecheck` checks the TypeScript types."""

import pytest
from leeway import assert_kept
from released import RELEASES, Desk, blocks

USES = {"python": "python python/use.py", "node": "node --import tsx node/use.ts"}


@pytest.mark.parametrize("block", [it for folder in USES for it in blocks(f"{folder}/*.txt")], ids=str)
def test_engines_and_models(block, tmp_path):
    assert_kept(block, tmp_path)


@pytest.mark.parametrize("language", USES)
@pytest.mark.parametrize(
    "release", [it for it in RELEASES if (it / "python").exists()], ids=lambda release: release.name
)
def test_a_users_tests(release, language, tmp_path):
    assert Desk(release, tmp_path).run(USES[language]).returncode == 0
