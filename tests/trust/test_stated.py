"""Rules, symmetries and simplified models in a program, and what the report says of them."""

import json
import shlex
import subprocess
import sys

import pytest
from desk import PROGRAMS, check

# Three plays of one seat, whether that goes first or second.
SHORTEST = (5, 6)


def pails(*words, role="engine"):
    return f"--{role}={shlex.join([sys.executable, str(PROGRAMS / 'pails.py'), *words])}"


def test_a_rule_shows_expected_and_actual_and_its_case_replays(desk):
    words = pails("overfills", "vandal", "draw_adds_two")
    failure = desk.json(1, *check(words)).failure
    assert (failure["kind"], failure["summary"]) == ("rule", "the engine breaks the rule `draw_adds_two`")
    [difference] = failure["differences"]
    assert (max(difference["expected"]), max(difference["actual"])) == (5, 6)
    assert len(failure["plays"]) in SHORTEST
    desk.run(1, "replay", failure["file"], words)
    desk.run(0, "replay", failure["file"], pails("vandal", "draw_adds_two"))
    assert (
        "no rule `draw_adds_two`" in desk.run(2, "replay", failure["file"], pails("overfills", "vandal")).out
    )


def test_an_assertion_shows_its_values_and_what_the_play_changed(desk):
    detail = desk.json(1, *check(pails("overfills", "pails_hold_five"))).failure["detail"]
    assert "max(after['pails']) is 6" in detail
    assert "the play changed" in detail


def test_an_exception_is_the_rules_own(desk):
    failure = desk.json(1, *check(pails("mistyped"))).failure
    assert (failure["kind"], len(failure["plays"])) == ("rule-error", 1)
    assert "KeyError: 'pales'" in failure["detail"]
    assert desk.json(1, *check(pails("wordy"))).failure["kind"] == "rule-error"


def test_fields_are_compared_as_views_are(desk):
    assert desk.json(1, *check(pails("lax"))).failure["differences"][0]["actual"] == 0
    desk.run(1, *check(pails("draw_is_marked")))
    desk.run(0, *check(pails("draw_is_marked", "any_order")))
    desk.run(0, "check", "--time=0.5", pails("draw_is_marked", "any_order"))


@pytest.mark.parametrize("rule", ["pour_leaves_no_stain", "pour_leaves_no_stains"])
def test_a_rule_can_say_that_a_key_is_gone(desk, rule):
    desk.run(0, *check(pails(rule)))
    assert desk.json(1, *check(pails(rule, "stains"))).failure["differences"][0]["path"].startswith("stains")


def test_a_rule_that_never_applied_is_an_unreached_goal(desk):
    report = desk.json(1, *check(pails("pails_hold_five", "never"), "--require-goals")).report
    accepted = report["plays"] - report["refused"]
    assert report["rules"] == [
        {"name": "pails_hold_five", "applied": accepted},
        {"name": "never", "applied": 0},
    ]
    assert (report["unreached"], report["failures"]) == (["never"], [])


def test_rules_run_in_summaries_too(desk):
    report = desk.json(0, "check", "--seed=1", "--plays=76000", pails("pails_hold_five")).report
    # Most of these plays are summed up. Only those by which a rollout goes back to a place are not judged.
    assert 0.9 < report["rules"][0]["applied"] / (report["plays"] - report["refused"]) <= 1


def test_a_rule_costs_no_request(desk):
    steps = [{"op": "play", "play": "0 draw"}, {"op": "play", "play": "1 wait"}]
    request = json.dumps({"op": "case", "setup": {}, "steps": steps})
    command = [sys.executable, PROGRAMS / "pails.py", "draw_adds_two"]
    lines = subprocess.run(command, input=request, capture_output=True, text=True, check=True).stdout
    assert [json.loads(line).get("applied") for line in lines.splitlines()] == [
        None,
        [{"name": "draw_adds_two"}],
        [],
        None,
    ]


def test_an_asymmetry_shows_both_games(desk):
    desk.run(0, *check(pails("lopsided")))
    assert desk.json(0, *check(pails("seats"))).report["mirrored"] == 40
    out = desk.run(1, *check(pails("lopsided", "seats"), "--report=report.html")).out
    assert "error[asymmetry]: the engine is not the same under the symmetry `seats` at pails" in out
    assert ("0 pour  <- here" in out, "1 pour  <- here" in out) == (True, True)
    assert "Under the symmetry" in (desk.folder / "report.html").read_text(encoding="utf-8")
    [file] = desk.saved()
    failure = desk.json(1, "replay", str(file), pails("lopsided", "seats")).failure
    assert [play[0] for play in failure["mirrored"]["plays"]] == [
        str(1 - int(it[0])) for it in failure["plays"]
    ]
    desk.run(0, "replay", str(file), pails("seats"))
    assert "its symmetry is not there" in desk.run(2, "replay", str(file), pails("lopsided", "still")).out


def test_a_symmetry_that_cannot_run_is_no_pass(desk):
    assert desk.json(1, *check(pails("crooked"))).failure["kind"] == "rule-error"
    assert (
        "no play was compared under the engine's symmetry `1`" in desk.json(2, *check(pails("idle"))).untested
    )


@pytest.mark.parametrize("apart", [False, True])
def test_a_simplified_model_is_compared_where_it_has_an_opinion(desk, apart):
    def sides(*slip):
        return [pails(*slip), pails("model", "apart", role="model")] if apart else [pails("model", *slip)]

    assert desk.json(0, *check(*sides())).report["modelled"] == {"draw": 1, "pour": 1, "wait": 0}
    failure = desk.json(1, *check(*sides("overfills"))).failure
    assert (failure["kind"], failure["differences"][0]["path"]) == ("views-differ", "pails")
    assert len(failure["plays"]) in SHORTEST
    desk.run(0, "replay", failure["file"], *sides())
    for silent in ([], ["model", "silent"], ["hidden"]):
        assert "there was no model" in desk.run(2, "replay", failure["file"], pails("overfills", *silent)).out


def test_nothing_is_compared_until_a_view_is_adopted(desk):
    assert 0 < desk.json(0, *check(pails("model", "late"))).report["modelled"]["draw"] < 1


def test_it_goes_on_with_every_outcome_that_matches(desk):
    assert desk.json(0, *check(pails("hidden"))).report["modelled"]["draw"] == 1


def test_a_play_that_it_refuses_is_one_that_the_engine_should_have(desk):
    failure = desk.json(1, *check(pails("model", "forbids"))).failure
    assert failure["kind"] == "accepted-illegal"
    assert len(failure["plays"]) in SHORTEST
    assert "too heavy" in failure["detail"]


@pytest.mark.parametrize("listing", ["complete", "sample"])
def test_a_play_that_it_rules_out_is_tried(desk, listing):
    desk.run(0, *check(pails("wary", listing)))
    failure = desk.json(1, *check(pails("wary", listing, "lenient"))).failure
    assert (failure["kind"], failure["plays"]) == ("accepted-illegal", ["0 spill"])


def test_a_model_in_the_same_program_gets_the_engines_own_plays(desk):
    command = shlex.join([sys.executable, str(PROGRAMS / "count.py")])
    failure = desk.json(1, *check(f"--engine={command}")).failure
    assert [json.loads(play)["type"] for play in failure["plays"]] == ["Add", "Add", "Reset"]


def test_a_key_that_the_engine_lacks_fails(desk):
    assert desk.json(1, *check(pails("model", "rope"))).failure["differences"][0]["path"] == "rope"


def test_a_run_that_compared_nothing_is_no_pass(desk):
    assert "nothing was compared" in desk.json(2, *check(pails("model", "silent"))).untested


def test_a_simplified_model_is_no_engine(desk):
    assert "give it as the model" in desk.run(2, *check(pails("model", "apart"))).err


def test_what_never_changed_is_named(desk):
    assert desk.json(0, *check(pails())).report["never_changed"] == ["depth", "spills"]
    assert "never changed: depth, spills" in desk.run(0, *check(pails())).out


def test_shards_add_up(desk):
    words = check(pails("model", "pails_hold_five"))
    shards = [desk.json(0, *words, f"--shard={at}/2").report for at in (1, 2)]
    files = [str(desk.write(f"{at}.json", json.dumps(shard))) for at, shard in enumerate(shards)]
    merged = desk.json(0, "merge", *files).report
    assert merged["rules"][0]["applied"] == sum(shard["rules"][0]["applied"] for shard in shards)
    assert (merged["modelled"], merged["never_changed"]) == (shards[0]["modelled"], ["depth", "spills"])
