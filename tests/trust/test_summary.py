"""The summary says what the search never played, whether it had more to find, and the goals in a line."""

from learning import engine, search

MILES = ["first mile", "second mile", "third mile"]


def test_verbs_and_names_that_were_never_played_are_listed(desk):
    words = search(500, engine("diner", "complain=0", "order cake=0"))
    assert desk.json(0, *words).report["unplayed"] == ["complain", "order cake"]
    assert "offered and never played: complain; order cake" in desk.run(0, *words).out


def test_nothing_is_listed_when_all_was_played(desk):
    words = search(500, engine("diner"))
    assert desk.json(0, *words).report["unplayed"] == []
    assert "never played" not in desk.run(0, *words).out


def test_amounts_that_were_never_played_are_not_listed(desk):
    assert desk.json(0, *search(100, engine("betting"))).report["unplayed"] == []


def test_a_small_game_runs_out_of_new_things(desk):
    words = search(1500, engine("road", "5"))
    report = desk.json(0, *words).report
    assert 0 < report["last_novelty"] < report["plays"] / 2
    assert report["still_finding"] is False
    assert f"reached no new situation after play {report['last_novelty']}" in desk.run(0, *words).out


def test_a_short_run_of_a_large_game_is_still_finding_them(desk):
    words = search(300, engine("kings"))
    report = desk.json(0, *words).report
    assert report["plays"] / 2 < report["last_novelty"] <= report["plays"]
    assert report["still_finding"] is True
    assert "still reaching new situations" in desk.run(0, *words).out


def test_goals_fold_into_one_line_unless_asked_for(desk):
    words = search(100, engine("road", "5", "goals"))
    folded, listed = desk.run(0, *words).out, desk.run(0, *words, "--goals").out
    assert "goals: 3 of 3 reached" in folded
    assert [goal for goal in MILES if goal in folded] == []
    assert [goal for goal in MILES if goal in listed] == MILES
    assert sorted(desk.json(0, *words).report["goals"]) == MILES


def test_an_unreached_goal_is_named_even_so(desk):
    out = desk.run(0, *search(100, engine("road", "5", "goals", "uphill"))).out
    assert "goals: 3 of 4 reached" in out
    assert "unreached: the summit" in out
