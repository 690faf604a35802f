"""What the packages must agree on. tests/packages/run tries the built ones."""

import json
import re
import runpy
import zipfile
from pathlib import Path

import pytest

tomllib = pytest.importorskip("tomllib")

ROOT = Path(__file__).parents[1]


def read(path):
    return tomllib.loads((ROOT / path).read_text(encoding="utf-8"))


WORKSPACE = read("Cargo.toml")["workspace"]
CRATES = [folder for folder in WORKSPACE["members"] if not folder.startswith("tests/")]
LIBRARY = read("harness/adapters/python/pyproject.toml")["project"]
WORKFLOW = (ROOT / ".github/workflows/release.yml").read_text(encoding="utf-8")
STEPS = (ROOT / ".github/RELEASING.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("folder", [*CRATES, "harness/adapters/node", "harness/adapters/python"])
def test_a_package_has_a_readme_and_both_licences(folder):
    assert (ROOT / folder / "README.md").read_text(encoding="utf-8").startswith("# ")
    for name in ("LICENSE-MIT", "LICENSE-APACHE"):
        assert (ROOT / folder / name).read_bytes() == (ROOT / name).read_bytes()


def test_all_have_one_version():
    node = json.loads((ROOT / "harness/adapters/node/package.json").read_text(encoding="utf-8"))
    assert WORKSPACE["package"]["version"] == LIBRARY["version"] == node["version"]


@pytest.mark.parametrize(
    "key", ["name", "license", "requires-python", "dependencies", "optional-dependencies"]
)
def test_the_wheel_asks_what_the_library_alone_does(key):
    assert read("pyproject.toml")["project"].get(key) == LIBRARY.get(key)


def test_the_release_pins_each_action_to_a_commit():
    versions = re.findall(r"uses: \S+@(\S+)", WORKFLOW)
    assert versions
    assert all(re.fullmatch("[0-9a-f]{40}", version) for version in versions)


def test_the_release_needs_no_token():
    assert "id-token: write" in WORKFLOW
    assert "secrets." not in WORKFLOW


def test_each_npm_package_names_the_repository_that_builds_it(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://forge.example")
    monkeypatch.setenv("GITHUB_REPOSITORY", "Owner/games")
    build_tarballs = runpy.run_path(str(ROOT / "scripts/package"))["build_tarballs"]
    monkeypatch.setitem(build_tarballs.__globals__, "run", lambda *_, **__: "linux-x64")
    monkeypatch.setitem(build_tarballs.__globals__, "NOTICES", ROOT / "LICENSE-MIT")
    wheel = tmp_path / f"misplay-{LIBRARY['version']}-py3-none-linux_x86_64.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("misplay.data/scripts/misplay", "")
    build_tarballs(wheel, True, tmp_path / "misplay")
    manifests = [json.loads(path.read_text(encoding="utf-8")) for path in tmp_path.rglob("package.json")]
    assert [it["repository"]["url"] for it in manifests] == ["git+https://forge.example/Owner/games.git"] * 2


def test_the_first_release_sends_at_most_five_new_crates_at_once():
    crates = [read(f"{folder}/Cargo.toml")["package"] for folder in WORKSPACE["members"]]
    later = re.findall(r"--exclude (\S+)", STEPS)
    assert sum(crate.get("publish", True) for crate in crates) - len(later) <= 5
    assert all(f"sleep 600\ncargo publish --package {name}\n" in STEPS for name in later)
