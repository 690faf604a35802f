"""The stand-in for GitHub must not pass over what would change a job."""

import pytest
import yaml
from runner import GitHub, git

LENIENT = {"continue-on-error": True}


@pytest.mark.parametrize(
    ("workflow", "job", "step"),
    [
        ({"defaults": {"run": {"shell": "sh"}}}, {}, {}),
        ({}, LENIENT, {}),
        ({}, {"strategy": {"max-parallel": 1}}, {}),
        ({}, {"strategy": {"matrix": {"os": ["windows"]}}}, {}),
        ({}, {}, LENIENT),
        ({}, {}, {"with": {}}),
    ],
)
def test_an_unknown_key_is_an_error(tmp_path, workflow, job, step):
    jobs = {"check": job | {"steps": [step | {"if": "False", "run": "true"}]}}
    file = tmp_path / ".github/workflows/misplay.yml"
    file.parent.mkdir(parents=True)
    file.write_text(yaml.safe_dump(workflow | {True: ["pull_request"], "jobs": jobs}))
    for words in (["init"], ["add", "."], ["commit", "--message=Add a job"]):
        git(tmp_path, *words)
    with pytest.raises(AssertionError, match="unknown keys"):
        GitHub(tmp_path, tmp_path / "machines", {}).pull_request("HEAD")
