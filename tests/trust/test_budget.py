"""How long a run and its games are, and that the seed and the budget decide all of it."""

import pytest
from desk import on, over
from learning import engine, pair, recorded, search


@pytest.mark.parametrize("budget", [1, 100, 333])
def test_no_case_starts_once_the_plays_are_spent(desk, budget):
    report = desk.json(0, *search(budget, engine("road", "12"))).report
    # One case fewer is the same run, up to where its last case started.
    assert report["plays"] >= budget
    if report["cases"] > 1:
        fewer = f"--cases={report['cases'] - 1}"
        assert desk.json(0, *search(budget, fewer, engine("road", "12"))).report["plays"] < budget


def test_a_slow_game_is_given_up_when_the_time_is_over(desk):
    road = engine("road", "150", "tiring", "recording")
    report = desk.json(0, "check", "--seed=1", "--jobs=1", "--time=1", road).report
    assert (report["cases"], report["skipped"]) == (1, 0)
    assert sum(len(game.legal) for game in recorded(desk)) < 200


def test_plays_alone_lift_the_limit_on_cases(desk):
    short = desk.scripted("engine", on(0), over(1), refuses_illegal=False)
    assert desk.json(0, *search(5200, short)).report["cases"] > 5000


def test_a_limit_on_cases_holds_beside_plays(desk):
    assert desk.json(0, *search(100_000, "--cases=7", engine("road", "12"))).report["cases"] == 7


@pytest.mark.parametrize("most", [1, 25])
def test_no_game_is_longer_than_max_plays(desk, most):
    done = desk.json(0, *search(600, f"--max-plays={most}", engine("road", "400", "recording")))
    assert done.report["longest"] == max(len(game.legal) for game in recorded(desk)) == most
    assert done.report["ended"] == 0
    assert "no game was played to its end" in done.warnings


def test_refused_plays_do_not_count_towards_the_length(desk):
    report = desk.json(0, *search(400, "--max-plays=12", engine("road", "12", "recording"))).report
    assert any(len(game.legal) == 12 and game.refused for game in recorded(desk))
    assert report["longest"] == 12
    assert report["ended"] > 0


@pytest.mark.parametrize("option", ["--plays", "--max-plays"])
@pytest.mark.parametrize("value", ["0", "-1", "1.5", "many", "9" * 30])
def test_a_bad_limit_is_refused(desk, option, value):
    assert option in desk.run(2, "check", f"{option}={value}", engine("road", "12")).err


def test_a_game_of_hundreds_of_plays_is_played_to_its_end(desk):
    report = desk.json(0, *search(3000, engine("road", "400"))).report
    assert report["longest"] == 400
    assert report["ended"] > 0
    assert report["warnings"] == []


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (0, [engine("safe")]),
        (0, [engine("market")]),
        (1, ["--keep-going", engine("castle", "invent", "deserted", "debt")]),
        (1, ["--keep-going", *pair("kings", "ghost", "clock")]),
    ],
    ids=["returns", "made-up-plays", "invented", "many-failures"],
)
def test_the_result_does_not_depend_on_the_jobs(desk, status, words):
    reports = []
    for jobs in (1, 2):
        report = desk.json(status, *search(1200, *words, jobs=jobs)).report
        reports.append(({**report, "seconds": None}, [file.read_text() for file in desk.saved()]))
        for file in desk.saved():
            file.unlink()
    assert reports[0] == reports[1]
