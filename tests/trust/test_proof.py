"""A pass says what it proved, and a run that proved nothing is no pass."""

import os

import pytest
from desk import check, greenhouse, on, over

VIEW = {"lap": 1}
NO = {"unsupported": "no night races"}


def test_the_summary_counts_the_games_that_ended(desk):
    engine = desk.scripted("engine", on(VIEW), on(VIEW), on(VIEW), over(VIEW))
    report = desk.json(0, *check(engine)).report
    assert 0 < report["ended"] <= report["cases"] == 40
    assert report["warnings"] == []
    said = f"{report['ended']} games ended, the longest had {report['longest']} plays"
    assert said in desk.run(0, *check(engine)).out


def test_it_warns_when_no_game_ended(desk):
    engine = desk.scripted("engine", on(VIEW))
    done = desk.json(0, *check(engine, cases=2))
    assert done.report["ended"] == 0 < done.report["longest"]
    assert "no game was played to its end" in done.warnings
    assert "warning: no game was played to its end" in desk.run(0, *check(engine, cases=2)).out


def test_it_is_no_pass_when_every_game_was_over_at_once(desk):
    assert "no play was tested" in desk.json(2, *check(desk.scripted("engine", over(VIEW)))).untested


def test_it_warns_when_many_cases_were_skipped(desk):
    done = desk.json(0, *check(desk.scripted("engine", on(VIEW), over(VIEW), setups=[{}, NO, NO]), cases=60))
    assert f"{done.report['skipped']} of 60 cases were skipped" in done.warnings
    assert "no night races" in done.warnings


def test_plays_that_were_offered_and_never_tested_are_an_error(desk):
    done = desk.json(2, *check(desk.scripted("engine", on(VIEW), "no overtaking yet")))
    assert "nothing was tested" in done.report["error"]
    assert "no overtaking yet" in done.report["error"]


def test_a_known_fault_that_stops_every_game_as_it_starts_is_an_error(desk):
    desk.run(1, *check(greenhouse("dead")))
    desk.mark_known()
    assert "nothing was tested" in desk.run(2, *check("--known=known", greenhouse("dead"))).err


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [({}, {}), (VIEW, {"Lap": 1}), ({"cars": [{"lap": 1}]}, {"cars": [{}]}), ({"car": VIEW}, {"car": {}})],
)
def test_a_run_that_compared_no_value_is_an_error(desk, ours, theirs):
    model = desk.scripted("model", on(ours), over(ours), partial=True)
    engine = desk.scripted("engine", on(theirs), over(theirs), partial=True)
    assert "nothing was compared" in desk.run(2, *check(model, engine, cases=3)).err


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
class TestAFullDisk:
    @pytest.mark.parametrize(
        "words",
        [
            check(greenhouse(), cases=2),
            check(greenhouse(), "--json", cases=2),
            ["replay", "case.toml", greenhouse()],
            ["lab", "--games=2", "--csv"],
            ["faults"],
        ],
        ids=["check", "json", "replay", "csv", "faults"],
    )
    def test_a_report_that_cannot_be_written_is_an_error(self, desk, words):
        desk.write_case("case.toml", "fill")
        with open("/dev/full", "w") as full:
            assert "cannot write to standard output" in desk.run(2, *words, stdout=full).err

    def test_the_failure_is_saved_all_the_same(self, desk):
        with open("/dev/full", "w") as full:
            desk.run(2, *check(greenhouse("sprinkle")), stdout=full)
        [file] = desk.saved()
        desk.run(1, "replay", str(file), greenhouse("sprinkle"))
