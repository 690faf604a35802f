"""The games under the `misplay` command."""

import functools
import json

import pytest
import toolchains
from expected import RULE

FILES = {"csharp": "Jar.cs", "java": "Jar.java", "node": "jar.mjs", "python": "jar.py", "rust": "jar.rs"}


@pytest.fixture(scope="session")
def folder(language, tmp_path_factory):
    return tmp_path_factory.mktemp(f"{language}-runs")


@pytest.fixture(scope="session")
def misplay(folder):
    return functools.partial(toolchains.run_misplay, folder)


@pytest.fixture(scope="session")
def check(misplay):
    def check(status, *arguments, **programs):
        return misplay(status, "check", "--seed=1", "--jobs=1", *arguments, **programs)

    return check


@pytest.fixture(scope="session")
def foreign(language):
    """The sound game in another language, which needs no build."""
    return (toolchains.node if language == "python" else toolchains.python)(None)


@pytest.fixture(scope="session")
def crash(check, command):
    [failure] = check(1, "--cases=200", engine=[*command, "crash"])["failures"]
    return failure


@pytest.mark.parametrize("sides", ["alone", "foreign model", "foreign engine"])
def test_the_sound_game_passes(check, command, foreign, sides):
    programs = {
        "alone": {"engine": command},
        "foreign model": {"engine": command, "model": foreign},
        "foreign engine": {"engine": foreign, "model": command},
    }
    report = check(0, "--cases=60", **programs[sides])
    assert (report["cases"], report["warnings"], report["never_compared"]) == (60, [], [])
    assert min(report["ended"], report["refused"], report["goals"][RULE]) > 0


def test_the_sound_game_passes_a_timed_run_with_itself_as_the_model(check, command):
    # Only a timed run has rollouts, and so asks for summaries.
    report = check(0, "--time=1", engine=command, model=command)
    assert report["warnings"] == []
    assert report["ended"] > 0


@pytest.mark.parametrize(
    ("fault", "kind", "left"),
    [
        ("invariant", "invariant", 5),
        ("rule", "rule", 5),
        ("refuses", "refused-legal", 5),
        ("accepts", "accepted-illegal", 1),
    ],
)
def test_a_fault_is_found_with_no_model_and_shrunk_to_its_play(check, command, fault, kind, left):
    [failure] = check(1, "--cases=200", engine=[*command, fault])["failures"]
    assert (failure["kind"], failure["plays"]) == (kind, ["take 2"])
    assert failure["setup"]["left"] == left


def test_a_model_finds_the_last_digit_of_a_large_integer(check, command, foreign):
    [failure] = check(1, "--cases=200", engine=[*command, "view"], model=foreign)["failures"]
    assert failure["kind"] == "views-differ"
    assert failure["differences"] == [{"path": "serial", "expected": 2**53 + 5, "actual": 2**53 + 6}]


def test_an_exit_is_laid_to_its_play(check, command):
    # Each attempt to shrink it would cost a new process.
    [failure] = check(1, "--cases=200", "--shrink-time=0", engine=[*command, "exit"])["failures"]
    assert (failure["kind"], failure["plays"][-1]) == ("crash", "take 2")
    assert "status 3" in failure["summary"]


def test_a_crash_is_shrunk_and_names_the_games_file(crash, language):
    assert (crash["kind"], crash["plays"], crash["setup"]["left"]) == ("crash", ["take 2"], 5)
    assert "the jar broke" in crash["summary"]
    assert FILES[language] in crash["detail"]


def test_a_crash_is_told_apart_by_the_games_function(crash, known_gap):
    known_gap("rust", "the Rust library gives the file and line of a panic, and no trace")
    assert "spill" in crash["detail"].lower()
    assert "spill" in crash["signature"]["cause"].lower()


def test_a_saved_case_fails_until_the_fault_is_mended(misplay, command, crash):
    assert "the jar broke" in json.dumps(misplay(1, "replay", crash["file"], engine=[*command, "crash"]))
    misplay(0, "replay", crash["file"], engine=command)
