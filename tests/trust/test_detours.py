"""An undo, a reload and a copy must change nothing, then or later."""

import pytest
from finding import adapted, bare, find, names, saved, search

DETOURS = {"undo": "undo", "round-trip": "reload", "copy": "copy"}


def delve(quirks: str = "") -> str:
    return bare("delve", quirks)


@pytest.mark.parametrize(
    ("fault", "rules", "kind", "keys"),
    [
        ("lap", "", "undo", "lap"),
        ("steps", "", "undo", "lap"),
        ("shallow", "", "undo", "at bag turn plays"),
        ("ended", "", "undo", "ended"),
        ("reroll", "", "undo", "bag drew"),
        ("lap", "strict", "undo", "lap"),
        ("steps", "reroll final", "undo", "lap"),
        ("budget", "", "round-trip", "turn"),
        ("seedless", "", "round-trip", "bag drew"),
        ("stackless", "recall", "round-trip", "plays"),
        ("bag", "", "copy", "bag"),
        ("dice", "", "copy", "bag drew"),
        ("stack", "recall", "copy", "at plays"),
    ],
)
def test_a_fault_is_told_by_its_detour_and_its_key(desk, fault, rules, kind, keys):
    failure = find(desk, delve(f"{fault} {rules}"), delve(rules))
    assert failure["kind"] == kind
    assert any(names(failure, key) for key in keys.split())
    assert any(step.startswith(f"({DETOURS[kind]}") for step in failure["steps"])
    assert {"format = 2", f'detour = "{DETOURS[kind]}"'} <= set(saved(desk, failure))


def test_a_detour_shrinks_like_a_play(desk):
    steps = desk.json(1, *search(delve("lap"))).failure["steps"]
    assert steps == ["step", "step", "step", "(undo)"]


def test_an_undo_that_fails_only_two_deep_keeps_both(desk):
    steps = desk.json(1, *search(delve("shallow"))).failure["steps"]
    assert steps[2:] == ["(undo)", "(undo)"]


@pytest.mark.parametrize(("fault", "kind"), [("stackless", "round-trip"), ("stack", "copy")])
def test_a_spoilt_undo_stack_shows_at_the_next_undo(desk, fault, kind):
    failure = find(desk, delve(fault), delve())
    # It passes without either detour, so either may give it its kind.
    assert failure["kind"] in (kind, "undo")
    assert {'detour = "undo"', f'detour = "{DETOURS[kind]}"'} <= set(saved(desk, failure))


def test_a_model_takes_no_detour(desk):
    failure = find(desk, delve("steps"), delve(), bare("delve", "budget bag", "model"))
    assert failure["kind"] == "undo"


@pytest.mark.parametrize("fault", ["push", "sort"])
def test_a_reducer_that_changes_its_input_is_a_fault_of_copy(desk, fault):
    failure = find(desk, adapted("orchard.mjs", fault), adapted("orchard.mjs"))
    assert failure["kind"] == "copy"
    assert names(failure, "baskets")


@pytest.mark.parametrize(
    "engine",
    [delve(), delve("strict"), delve("reroll final"), delve("recall"), adapted("orchard.mjs")],
    ids=["plain", "strict", "final", "recall", "reducer"],
)
def test_a_sound_engine_passes(desk, engine):
    done = desk.json(0, *search(engine, cases=60))
    assert done.report["detours"] > 0
    assert "declined" not in done.warnings


def test_a_detour_that_is_always_declined_is_untested(desk):
    assert "undo" in desk.json(2, *search(delve("never"), cases=60)).untested


def test_a_case_whose_detour_is_declined_is_not_called_fixed(desk):
    file = desk.json(1, *search(delve("lap"))).failure["file"]
    done = desk.run(2, "replay", file, delve("lap never"))
    assert "did not take its `undo`" in done.out + done.err


def test_three_faults_give_three_reports(desk):
    failures = desk.json(1, *search(delve("lap budget bag"), "--keep-going", cases=100)).report["failures"]
    assert sorted(failure["kind"] for failure in failures) == sorted(DETOURS)


def test_an_unknown_request_is_untested(desk):
    assert "did you mean `undo`" in desk.json(2, *search(bare("standoff", "typo"), cases=5)).untested


def test_the_report_shows_a_detour_however_early_it_came(desk):
    steps = ["detour = 'reload'", *["play = 'dig'"] * 60]
    desk.write("case.toml", "\n[[step]]\n".join(["format = 2\ngame = 'rope'\n[setup]", *steps]))
    lines = [
        line.split("| ")[-1]
        for line in desk.run(1, "replay", "case.toml", adapted("rope.py")).out.splitlines()
    ]
    assert lines[1:4] == ["(reload)", "… 20 more, which the case file has", "dig"]
