"""Nothing goes uncompared in silence, and what is declared equal raises no alarm."""

import re

import pytest
from desk import SAVED, check, on, over

WHOLE = {"round": 1, "harbour": {"ships": [{"crew": 4, "flag": "red"}]}}
FLAGLESS = {"round": 1, "harbour": {"ships": [{"crew": 4}]}}


def compare(desk, status, ours, theirs, *words, partial="", **hello):
    """Runs a model and an engine that agree at first, and end with these views."""
    model = desk.scripted("model", on(ours), over(ours), partial=partial == "model", **hello)
    engine = desk.scripted("engine", on(ours), over(theirs), partial=partial == "engine")
    return desk.json(status, *check(model, engine, *words, cases=3))


def paths(done):
    return [difference["path"] for difference in done.failure["differences"]]


def test_whole_views_get_no_warning(desk):
    assert compare(desk, 0, WHOLE, WHOLE).warnings == ""


@pytest.mark.parametrize(("side", "views"), [("engine", (WHOLE, FLAGLESS)), ("model", (FLAGLESS, WHOLE))])
def test_a_key_that_a_partial_side_lacks_is_named_and_counted(desk, side, views):
    [warning] = compare(desk, 0, *views, partial=side).report["warnings"]
    said = re.search(rf"of (\d+) views, the {side}'s lacked `harbour.ships.N.flag` in (\d+)", warning)
    assert said, warning
    assert 0 < int(said[2]) < int(said[1])


def test_a_replay_counts_the_views_that_lacked_each_key(desk):
    desk.write_case("case.toml", "step", "step", "step", game="scripted", setup="")
    whole = {"round": 1, "tide": 2, "wind": 3, "fog": 4}
    model = desk.scripted("model", on(whole), on(whole), on(whole), over(whole))
    views = [{"round": 1, "tide": 2, "wind": 3}, {"round": 1, "tide": 2}, {"round": 1, "tide": 2}]
    engine = desk.scripted("engine", *map(on, views), over({"round": 1}), partial=True)
    done = desk.json(0, "replay", "case.toml", model, engine)
    total = int(re.search(r"of (\d+) views", done.warnings)[1])
    shares = {key: int(count) / total for key, count in re.findall(r"`(\w+)` in (\d+)", done.warnings)}
    assert shares == {"fog": 1, "wind": 0.75, "tide": 0.25}
    assert done.report["never_compared"] == ["fog"]
    assert "`wind` in" in desk.run(0, "replay", "case.toml", model, engine).out


@pytest.mark.parametrize("views", [(WHOLE, FLAGLESS), (FLAGLESS, WHOLE)], ids=["engine", "model"])
def test_a_lacking_key_fails_unless_that_very_side_is_partial(desk, views):
    other = "model" if views[0] is WHOLE else "engine"
    for partial in ["", other]:
        assert paths(compare(desk, 1, *views, partial=partial)) == ["harbour.ships.0.flag"]


def test_a_case_remembers_the_settings_that_it_needs(desk):
    model = desk.scripted("model", over(WHOLE))
    engine = desk.scripted("engine", over(FLAGLESS), partial=True)
    desk.run(1, *check(model, engine, "--strict", cases=3))
    desk.run(1, "replay", SAVED, model, engine)
    desk.saved()[0].unlink()
    compare(desk, 1, {"load": 0.1 + 0.2}, {"load": 0.3}, "--tolerance=0", tolerance=0.001)
    desk.run(1, "replay", SAVED, model, engine)


def test_an_engines_sample_of_plays_must_be_legal(desk):
    model = desk.scripted("model", on(WHOLE, "row"), over(WHOLE))
    engine = desk.scripted("engine", on(WHOLE, "row", "fly"), over(WHOLE), all_plays=False)
    assert desk.json(1, *check(model, engine, cases=3)).failure["kind"] == "plays-differ"


def test_a_play_that_is_listed_after_the_end_fails(desk):
    engine = desk.scripted("engine", on(WHOLE), on(WHOLE, over=True))
    assert desk.json(1, *check(engine, cases=3)).failure["kind"] == "plays-after-end"


def test_a_game_that_only_ran_out_of_plays_has_not_ended(desk):
    guessing = desk.scripted("model", on(WHOLE), over(WHOLE), guesses_over=True)
    done = desk.json(0, *check(guessing, desk.scripted("engine", on(WHOLE), over(WHOLE)), cases=3))
    assert (done.report["ended"], "without `over`" in done.warnings) == (0, True)


@pytest.mark.parametrize(
    ("any_order", "ours", "theirs", "status"),
    [
        ([], [1, 2], [2, 1], 1),
        (["hands"], [1, 2], [2, 1], 0),
        (["hands"], [1, 1, 2], [1, 2, 2], 1),
        (["hands"], [[1, 2], [3]], [[3], [1, 2]], 0),
        (["hands.*"], [[1, 2], [3]], [[2, 1], [3]], 0),
        (["hands.*"], [[1, 2], [3]], [[3], [1, 2]], 1),
        (["hands.*"], {"ann": [1, 2], "bo": [3]}, {"ann": [2, 1], "bo": [3]}, 0),
        (["hands.*"], {"ann": [1, 2], "bo": [3]}, {"ann": [3], "bo": [1, 2]}, 1),
        (["hands", "hands.*"], [[1, 2], [3]], [[3], [2, 1]], 0),
        (["hands", "runes"], [{"runes": [1, 4]}, {"runes": [2]}], [{"runes": [2]}, {"runes": [4, 1]}], 0),
        (["hands"], [{"runes": [1, 4]}, {"runes": [2]}], [{"runes": [2]}, {"runes": [4, 1]}], 1),
        (["hands"], [1, 2.5], [2.5, 1.0], 0),
    ],
)
def test_any_order_frees_only_the_lists_that_it_names(desk, any_order, ours, theirs, status):
    views = {"table": {"hands": ours}}, {"table": {"hands": theirs}}
    done = compare(desk, status, *views, any_order=any_order)
    assert status == 0 or all(path.startswith("table.hands") for path in paths(done))


def test_any_order_combines_with_partial_views(desk):
    ours = {"crew": [{"age": 30, "name": "Ode"}, {"age": 40, "name": "Ash"}]}
    theirs = {"crew": [{"name": "Ash"}, {"name": "Ode"}]}
    assert "`crew.N.age`" in compare(desk, 0, ours, theirs, partial="engine", any_order=["crew"]).warnings
    compare(desk, 1, ours, theirs, any_order=["crew"])
    compare(desk, 1, ours, {"crew": [{"name": "Ash"}, {"name": "Ash"}]}, partial="engine", any_order=["crew"])


@pytest.mark.parametrize(
    ("ours", "theirs", "status"),
    [
        (2000.5, 2000.6, 0),
        (2000.5, 2004.5, 1),
        (1e-9, 2e-9, 0),
        (2000, 2001, 1),
        ([0.5, 9.5], [9.501, 0.5], 0),
    ],
)
def test_the_tolerance_option_is_a_share_and_for_floats_only(desk, ours, theirs, status):
    compare(desk, status, {"load": ours}, {"load": theirs}, "--tolerance=0.001", any_order=["load"])


def test_the_tolerance_option_overrides_the_handshake(desk):
    views = {"load": 0.1 + 0.2}, {"load": 0.3}
    compare(desk, 0, *views, tolerance=0.001)
    assert paths(compare(desk, 1, *views, "--tolerance=0", tolerance=0.001)) == ["load"]


@pytest.mark.parametrize("share", ["-0.1", "nan", "inf", "some"])
def test_a_tolerance_that_makes_no_sense_is_refused(desk, share):
    assert "--tolerance" in compare(desk, 2, WHOLE, WHOLE, f"--tolerance={share}").err


def list_plays(desk, status, ours, theirs, **hello):
    model = desk.scripted("model", on(WHOLE, *ours), over(WHOLE), **hello)
    engine = desk.scripted("engine", on(WHOLE, *theirs), over(WHOLE), accept=ours)
    return desk.json(status, *check(model, engine, cases=3))


def test_reordered_names_fail_unless_a_program_allows_them(desk):
    plays = ["anchor 3,7"], ["anchor 7,3"]
    assert re.search("reordered.*`anchor .,.`.*`--strict", list_plays(desk, 0, *plays, strict=False).warnings)
    assert list_plays(desk, 1, *plays).failure["kind"] == "plays-differ"


def test_plays_in_another_order_get_no_warning(desk):
    plays = ["anchor 3,7", "anchor 7,3"]
    assert list_plays(desk, 0, plays, plays[::-1]).warnings == ""


def test_only_names_between_commas_may_change_places(desk):
    assert (
        list_plays(desk, 1, ["2 anchor 3,7"], ["3 anchor 2,7"], strict=False).failure["kind"]
        == "plays-differ"
    )


def test_a_model_that_accepts_its_own_illegal_play_is_blamed(desk):
    states = on(WHOLE, illegal=["scuttle"]), over(WHOLE)
    engine = desk.scripted("engine", *states)
    desk.run(0, *check(desk.scripted("model", *states), engine))
    failure = desk.json(1, *check(desk.scripted("model", *states, accept=["scuttle"]), engine)).failure
    assert failure["summary"] == "the model accepts a play that it lists as `illegal`"
    assert failure["plays"] == ["scuttle"]
