"""A saved case does what its report says, in a fresh process."""

import pytest
from desk import SAVED, check, greenhouse, on, over, program

MODEL = f"--model={program('greenhouse')}"
alone_and_with_a_model = pytest.mark.parametrize("model", [[], [MODEL]], ids=["alone", "with-a-model"])


def assert_passes(desk, *words):
    report = desk.json(0, "replay", SAVED, *words).report
    assert (report["cases"], report["skipped"], report["warnings"]) == (1, 0, [])


@alone_and_with_a_model
def test_the_sound_engine_passes(desk, model):
    assert desk.json(0, *check(greenhouse(), *model)).warnings == ""
    assert desk.saved("*") == []


@alone_and_with_a_model
@pytest.mark.parametrize("fault", ["sprinkle", "burst", "pumps"])
def test_it_fails_as_reported_until_the_engine_is_mended(desk, fault, model):
    found = desk.json(1, *check(greenhouse(fault), *model)).failure
    again = desk.json(1, "replay", SAVED, greenhouse(fault), *model).failure
    assert [again[key] for key in ("summary", "plays")] == [found[key] for key in ("summary", "plays")]
    # Any other number of beds crashes the mended engine too, on the line where `pumps` does.
    assert found["setup"]["beds"] in ([4] if fault == "pumps" else [2, 3, 4])
    assert_passes(desk, greenhouse(), *model)


def test_a_crash_in_a_play_does_not_lead_to_a_setup_that_is_nonsense(desk):
    failure = desk.json(1, *check(greenhouse("pumps", "lazy"))).failure
    assert (failure["setup"], failure["plays"]) == ({"beds": 4}, ["fill"])
    assert_passes(desk, greenhouse("lazy"))


@alone_and_with_a_model
def test_a_case_holds_the_earlier_game_that_leaks_into_it(desk, model):
    desk.run(1, *check(greenhouse("leak"), *model))
    [file] = desk.saved()
    assert '"vent"' in file.read_text().partition("[[earlier]]")[2]
    failure = desk.json(1, "replay", SAVED, greenhouse("leak"), *model).failure
    assert [difference["path"] for difference in failure["differences"]] == ["vents"]
    assert_passes(desk, greenhouse(), *model)


def find_a_flaky_fault(desk):
    desk.write("fuse", "")
    failure = desk.json(1, *check(greenhouse("fuse"))).failure
    assert failure["kind"] == "unrepeatable"
    assert "the tank is not below empty" in failure["detail"]


def test_a_flaky_case_is_replayed_until_it_fails(desk):
    find_a_flaky_fault(desk)
    desk.write("fuse", "." * 30)
    assert "not below empty" in desk.json(1, "replay", SAVED, greenhouse("fuse")).failure["detail"]


def test_passing_does_not_make_a_flaky_case_fixed(desk):
    find_a_flaky_fault(desk)
    desk.mark_known()
    for status, command in [(2, ["replay", "known"]), (0, check("--known=known", cases=2))]:
        done = desk.json(status, *command, greenhouse("fuse"))
        assert done.report["fixed"] == []
        assert "does not show that it is fixed" in done.warnings + done.untested


def test_a_known_flaky_case_excuses_only_its_own_fault(desk):
    find_a_flaky_fault(desk)
    desk.mark_known()
    desk.write("fuse", "." * 30)
    assert len(desk.json(0, "replay", "known", greenhouse("fuse")).report["known"]) == 1
    assert desk.json(1, *check("--known=known", greenhouse("mist"), cases=150)).failure["plays"][-1] == "mist"


def test_a_slow_play_is_no_hang_after_a_hang_has_been_shrunk(desk):
    desk.write_case("known/hang.toml", "step", game="scripted", top="known = true", setup="sleep = 1000")
    # Longer than the wait while a hang is shrunk, and far shorter than the timeout.
    engine = desk.scripted("engine", on({"lap": 1}), over({"lap": 2}), setups=[{"sleep": 0.6}])
    report = desk.json(0, *check("--known=known", "--timeout=3", "--shrink-time=0.5", engine, cases=3)).report
    assert [(known["kind"], known["count"]) for known in report["known"]] == [("hang", 0)]
