"""A run that did not do what it was asked to is no pass, and one of the built-in game says so first."""

import json
from xml.etree import ElementTree

import pytest
from desk import check, greenhouse, on, over, tunnel

DOMINATION = 'format = 1\ngame = "domination"\nsetup.players = 2\n'


def assert_unfinished(desk, why, *words):
    """Returns the JSON report."""
    lines = desk.run(2, *words).out.splitlines()
    assert lines[-1].startswith("unfinished: ")
    assert any(line.startswith("untested: ") and why in line for line in lines)
    report = desk.json(2, *words).report
    assert why in "\n".join(report["untested"])
    assert why in report["error"]
    assert report["failures"] == []
    return report


def junit(desk):
    return ElementTree.parse(desk.folder / "junit.xml")


def unproven_case(desk):
    """It failed by an undo, which this engine does not have."""
    steps = 'step = [{ play = "dig" }, { detour = "undo" }]'
    desk.write("undo.toml", f'format = 2\ngame = "tunnel"\nsetup.rocks = [1]\n{steps}\n')
    return "undo.toml"


def test_a_pass_has_nothing_untested(desk):
    desk.write_case("case.toml", "dig", game="tunnel")
    for words in [check(cases=3), ["replay", "case.toml"], ["shrink", "case.toml"]]:
        report = desk.json(0, *words, tunnel()).report
        assert (report["untested"], "error" in report, "built_in" in report) == ([], False, False)


def test_a_check_that_could_not_run_is_in_every_form_and_in_a_merge(desk):
    words = check(desk.scripted("engine", on({"lap": 1}), over({"lap": 2}), can=["Undo"]), cases=3)
    report = assert_unfinished(desk, "unknown request", *words, "--junit=junit.xml", "--report=run.html")
    assert report["cases"] == 3
    [error] = junit(desk).iter("error")
    assert "unknown request" in error.get("message")
    assert "unknown request" in (desk.folder / "run.html").read_text(encoding="utf-8")
    desk.write("run.json", json.dumps(report))
    assert assert_unfinished(desk, "unknown request", "merge", "run.json")["cases"] == 3


def test_a_check_that_a_program_merely_tries_gets_a_warning(desk):
    states = [on({"lap": 1}, knows=[1, 2], shown=[1]), over({"lap": 2}, knows=[1, 2], shown=[1])]
    assert "secret" in desk.json(2, *check(desk.scripted("engine", *states))).untested
    assert "secret" in desk.json(0, *check(desk.scripted("engine", *states, tries=["knows"]))).warnings


def test_a_failure_comes_before_what_was_not_tested(desk):
    words = check(desk.scripted("engine", on({"lap": 1}, broken=["no lap"]), can=["Undo"]))
    report = desk.json(1, *words).report
    assert (len(report["untested"]), "error" in report) == (1, False)


def test_an_unproven_case_is_no_pass(desk):
    case = unproven_case(desk)
    assert_unfinished(desk, "does not show that it is fixed", "shrink", case, tunnel())
    assert_unfinished(desk, "does not show that it is fixed", "replay", case, tunnel(), "--junit=junit.xml")
    assert len(list(junit(desk).iter("error"))) == 1
    desk.write_case("wrong.toml", "fly", game="tunnel")
    assert len(desk.json(1, "replay", case, "wrong.toml", tunnel()).report["untested"]) == 1


def test_a_partial_merge_goes_past_a_run_that_ended_in_an_error(desk):
    desk.write("1.json", desk.json(1, *check("--shard=1/2", greenhouse("sprinkle"), cases=80)).out)
    desk.write("2.json", desk.json(2, *check("--shard=2/2", "--engine=./no-such-engine")).out)
    assert "2.json: that run ended in an error" in desk.run(2, "merge", "1.json", "2.json").err
    assert "no-such-engine" in desk.json(1, "merge", "1.json", "2.json", "--partial").report["untested"][0]


@pytest.mark.parametrize(
    ("states", "all_plays", "why"),
    [
        ([over({"lap": 1})], True, "no play led on"),
        ([on({"lap": 1}), over({"lap": 2})], False, "`all_plays`"),
    ],
    ids=["over", "sampled"],
)
def test_an_exploration_that_left_lines_out_is_no_pass(desk, states, all_plays, why):
    desk.write_case("case.toml", game="scripted")
    engine = desk.scripted("engine", *states, all_plays=all_plays)
    assert_unfinished(desk, why, "explore", "case.toml", engine)


def test_nor_is_one_that_met_a_limit_that_nobody_asked_for(desk):
    desk.write("case.toml", DOMINATION)
    report = desk.json(2, "explore", "case.toml", "--no-model").report
    assert "--max-states" in report["error"]
    desk.json(0, "explore", "case.toml", "--no-model", "--max-states=20")


@pytest.mark.parametrize(
    "words",
    [
        check(cases=2),
        ["replay", "case.toml"],
        ["shrink", "case.toml"],
        ["explore", "case.toml", "--depth=1"],
        ["corpus", "add", "case.toml"],
        ["corpus", "minimize", "."],
        ["lab", "--games=2"],
        ["merge", "run.json"],
    ],
    ids=lambda words: words[0],
)
def test_the_built_in_game_is_named_first(desk, words):
    desk.write("case.toml", DOMINATION)
    desk.write("run.json", desk.json(0, *check(cases=2)).out)
    assert "the built-in game" in desk.run(0, *words).out.splitlines()[0]
    assert "the built-in game" in next(iter(desk.json(0, *words).report.values()))


def test_so_it_is_in_junit_and_beside_a_csv_table(desk):
    desk.write("case.toml", DOMINATION)
    for words in [check(cases=2), ["replay", "case.toml"]]:
        desk.run(0, *words, "--junit=junit.xml")
        assert "the built-in game" in junit(desk).find("testsuite").get("name")
        assert "the built-in game" in junit(desk).findtext("*/system-out").splitlines()[0]
    done = desk.run(0, "lab", "--games=2", "--csv")
    assert done.out.startswith("rule_set,")
    assert "the built-in game" in done.err
