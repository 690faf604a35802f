"""A batch of games that is answered with one line."""

import sys
import time
from dataclasses import dataclass
from enum import Enum

import pytest
from counting import counter, counting

from misplay import Unsupported, assume

FOLLOW = {"setup": {}, "plays": ["up", "up"]}
LEAD = {"setup": {}, "most": 6}
USUAL = {"plays": lambda _: ["up", "on"]}


def batch(*games, **keys):
    return {"op": "summarize", "compare": "plays", "games": games} | keys


def summary(ask, game, **keys):
    [only] = ask(batch(game, **keys))["games"]
    return only


def digest(quick=False, **options):
    return summary(counter(**USUAL | options), FOLLOW, quick=quick)["digest"]


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize(
    "other",
    [
        {"view": lambda state: {"count": state[0] + (state[0] == 1)}},
        {"plays": lambda state: ["up"] if state[0] == 1 else ["up", "on"]},
        {"over": lambda state: state[0] == 1},
    ],
)
def test_any_state_on_the_way_changes_the_digest_and_parts_two_sides(other, quick):
    assert digest(quick) == digest(quick) != digest(quick, **other)
    both = {"side": "both", "quick": quick}
    assert "differ" not in summary(counter(counting(**USUAL), **USUAL), FOLLOW, **both)
    assert summary(counter(counting(**USUAL), **USUAL | other), FOLLOW, **both)["differ"] is True


def test_a_digest_and_a_pair_go_by_the_json_and_by_no_order():
    @dataclass
    class View:
        b: tuple
        a: set

    ours = USUAL | {"view": lambda _: {"a": {1, 9}, "b": [2]}}
    theirs = {"view": lambda _: View((2,), {9, 1}), "plays": lambda _: ["on", "up"]}
    assert digest(**ours) == digest(**theirs)
    assert "digest" in summary(counter(counting(**ours), **theirs), FOLLOW, side="both", quick=True)


@pytest.mark.parametrize("policy", [{}, {"verbs": {"on": {"weight": 3}}, "ends": [0.2, 0.2], "cycle": 4}])
def test_it_chooses_as_the_case_in_full_does(policy):
    ask = counter(play=lambda *_: None, plays=lambda _: ["up 1", "up 2", "on"])
    courses = [{"seed": seed, "most": 30, "prefer": ["on", "up 2"]} for seed in (1, 2)]
    summaries = ask(batch(*({"setup": {}} | course for course in courses), policy=policy))["games"]
    for course, summed_up in zip(courses, summaries, strict=True):
        states = ask({"op": "case", "setup": {}, "policy": policy | course})[:-2]
        assert summed_up["plays"] == [state["plays"][state["next"]] for state in states]


def test_a_game_with_no_setup_takes_that_of_its_seed():
    ask = counter(generate=lambda seed: [seed], start=lambda it: it, play=lambda it, _: it.append(0), **USUAL)
    made, given = ask(batch({"seed": 7, "most": 1}, LEAD | {"setup": [1]}))["games"]
    assert (made["setup"], "setup" in given) == ([7], False)


@pytest.mark.parametrize("passed", [0, 2])
def test_a_play_that_is_not_text_reaches_the_engine_as_listed(passed):
    own, got = (0, 1), []
    ask = counter(plays=lambda _: [own] if got else ["begin"], play=lambda _, play: got.append(play))
    summary(ask, {"setup": {}, "plays": ["begin", [0, 1]], "passed": passed}, compare="view", quick=True)
    assert got[1] is own


def test_the_side_that_follows_gets_its_own_play_after_some_that_are_text():
    def side(own, got):
        return {"plays": lambda _: [own] if got else ["begin"], "play": lambda _, play: got.append(play)}

    own, got = (0, 1), []
    ask = counter(counting(**side([0, 1], [])), **side(own, got))
    summary(ask, LEAD, compare="view", side="both", quick=True)
    assert got[1] is own


def test_an_enum_after_some_text_is_itself_unless_the_summary_is_quick():
    own, got = Enum("Suit", {"HEARTS": "♥"}).HEARTS, []
    ask = counter(plays=lambda _: [own] if got else ["begin"], play=lambda _, play: got.append(play))
    summary(ask, {"setup": {}, "plays": ["begin", "♥"]}, compare="view")
    assert got[1] is own


def test_trouble_stops_it():
    def decline(_):
        raise Unsupported("no")

    assert "Refused" in summary(counter(), FOLLOW | {"plays": ["down"]})["stopped"]
    assert summary(counter(plays=lambda _: [], over=lambda _: False), LEAD)["stopped"] == "stuck"
    assert summary(counter(broken=lambda _: ["low"]), FOLLOW)["stopped"] == "broken: low"
    assert summary(counter(start=decline), FOLLOW)["unsupported"] == "no"


def test_an_engine_that_exits_does_not_end_the_process():
    assert "SystemExit" in summary(counter(play=lambda *_: sys.exit(3)), FOLLOW)["stopped"]
    assert "SystemExit" in counter(generate=sys.exit)(batch({"seed": 3}))["crash"]


def test_it_ends_where_the_game_is_over_and_no_play_may_be_listed_there():
    ended = summary(counter(plays=lambda state: ["up"] * (state[0] < 2), over=lambda it: it[0] >= 2), LEAD)
    assert (ended["plays"], ended["over"]) == (["up", "up"], True)
    listed = summary(counter(plays=lambda _: ["up"], over=lambda state: state[0] >= 2), LEAD)
    assert (listed["plays"], "still listed" in listed["stopped"]) == (["up", "up"], True)


def test_sides_that_fill_one_view_or_list_are_not_taken_for_equal():
    view, listed = {}, []

    def fills_the_view(start):
        return USUAL | {"view": lambda state: view.update(count=start + state[0]) or view}

    def fills_the_list(last):
        def plays(_):
            listed[:] = ["up", last]
            return listed

        return {"plays": plays}

    for ours, theirs in (map(fills_the_view, [0, 1]), map(fills_the_list, ["on", "off"])):
        assert summary(counter(counting(**ours), **theirs), FOLLOW, side="both", quick=True)["differ"] is True


def test_a_play_is_told_as_it_was_when_it_was_made():
    def play(_, unit):
        unit["moved"] += 1

    ask = counter(start=lambda _: {"moved": 0}, view=dict, plays=lambda unit: [unit], play=play)
    assert summary(ask, LEAD | {"most": 2})["plays"] == [{"moved": 0}, {"moved": 1}]


@pytest.mark.parametrize("quick", [False, True])
def test_goals_and_rules_are_told_by_their_plays_from_those_that_passed_on(quick):
    def rises_to_even(before, _, after):
        assume(after["count"] % 2 == 0)
        return {"count": before["count"] + 1}

    ask = counter(plays=lambda _: ["up"], rules=[rises_to_even], reached=lambda *it: ["odd"] * (it[2][0] % 2))
    reached = summary(ask, FOLLOW | {"passed": 2, "most": 3}, quick=quick)["reached"]
    assert reached == {"odd": [2, 4], "rises_to_even": [3]}


@pytest.mark.parametrize("which", [0, 2], ids=["before", "after"])
@pytest.mark.parametrize("step", [1, 2])
def test_a_rule_that_changes_a_view_neither_hides_a_fault_nor_makes_one_up(which, step):
    def vandal(*given):
        if given[0]["count"] > 0:
            given[which]["count"] += 1 - which

    def rises_by_one(before, _, after):
        return {"count": before["count"] + 1}

    ask = counter(play=lambda it, _: [it[0] + (step if it[0] else 1)], rules=[vandal, rises_by_one])
    told = summary(ask, FOLLOW | {"plays": ["up"] * 3})
    assert told.get("differ", False) == (step == 2)
    assert step == 2 or told["reached"] == {"vandal": [0, 1, 2], "rises_by_one": [0, 1, 2]}


@pytest.mark.parametrize(("slow", "games"), [("play", [LEAD]), ("start", [{"setup": {}}] * 6)])
def test_a_slow_batch_shows_that_it_is_getting_on(slow, games):
    ask = counter(**USUAL | {"play": lambda *_: None, slow: lambda *_: time.sleep(0.002) or [0]})
    *signs, reply = ask(batch(*games, interval=0.001))
    assert (signs[:5], len(reply["games"])) == ([{}] * 5, len(games))
