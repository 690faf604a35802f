"""A known case excuses its own fault, and no other."""

import shutil

import pytest
from desk import PROGRAMS, check, greenhouse, on, over, program

KNOWN = 'known = "it can wait"'
symptoms = pytest.mark.parametrize("symptom", [[], ["raising"]], ids=["one-invariant", "one-frame"])


def know(desk, engine):
    desk.run(1, *check(engine))
    return desk.mark_known()


def last_plays(entries):
    return sorted(entry["plays"][-1] for entry in entries)


@symptoms
def test_a_known_fault_passes_until_a_second_hides_behind_it(desk, symptom):
    alone, both = greenhouse("sprinkle", *symptom), greenhouse("sprinkle", "mist", *symptom)
    know(desk, alone)
    for command in [check("--known=known", alone), ["replay", "known", alone]]:
        done = desk.json(0, *command)
        assert last_plays(done.report["known"]) == ["sprinkle"]
        assert "signature" not in done.warnings
    assert desk.saved() == []

    done = desk.json(1, *check("--known=known", both, cases=150))
    assert done.failure["plays"] == ["vent", "vent", "mist"]
    assert last_plays(done.report["known"]) == ["sprinkle"]


@symptoms
def test_two_faults_with_one_symptom_are_two(desk, symptom):
    done = desk.json(1, *check("--keep-going", greenhouse("sprinkle", "mist", *symptom), cases=150))
    assert last_plays(done.report["failures"]) == ["mist", "sprinkle"]
    assert len(desk.saved()) == 2


@symptoms
def test_a_shrink_does_not_slide_to_the_shorter_fault(desk, symptom):
    # Without the `fill`, it fails sooner, at a `sprinkle`.
    desk.write_case("long.toml", "sprinkle", "fill", "vent", "sprinkle", "vent", "mist")
    done = desk.json(1, "shrink", "long.toml", greenhouse("sprinkle", "mist", *symptom))
    assert done.failure["plays"] == ["vent", "vent", "mist"]


@pytest.mark.parametrize(("fault", "said"), [("dead", "catalogue is missing"), ("burst", "hose has burst")])
def test_a_known_case_that_fails_in_another_way_is_a_failure(desk, fault, said):
    know(desk, greenhouse("sprinkle", "raising"))
    engine = greenhouse("sprinkle", "raising", fault)
    for command in [["replay", "known"], check("--known=known")]:
        done = desk.json(1, *command, engine)
        assert said in done.failure["summary"]
        assert done.report["known"] == done.report["fixed"] == []


def test_a_known_case_of_a_mended_engine_is_fixed(desk):
    know(desk, greenhouse("sprinkle"))
    for command in [["replay", "known"], check("--known=known")]:
        assert desk.json(0, *command, greenhouse()).report["fixed"] == ["known/case.toml"]


def test_a_signature_survives_moved_lines_and_a_moved_engine(desk):
    know(desk, greenhouse("sprinkle", "raising"))
    moved = shutil.copytree(PROGRAMS, desk.folder / "elsewhere")
    source = moved / "greenhouse.py"
    source.write_text(source.read_text().replace("\n    def ", "\n\n\n    def "))
    engine = "--engine=" + program("greenhouse", "sprinkle", "raising", folder=moved)
    for command in [["replay", "known"], check("--known=known")]:
        assert last_plays(desk.json(0, *command, engine).report["known"]) == ["sprinkle"]


def test_a_case_with_no_signature_is_signed_on_first_use(desk):
    for command in [["replay", "known"], check("--known=known")]:
        desk.write_case("known/old.toml", "sprinkle", "sprinkle", top=KNOWN)
        assert "known/old.toml had no signature" in desk.json(0, *command, greenhouse("sprinkle")).warnings
        assert desk.json(0, *command, greenhouse("sprinkle")).warnings == ""
        desk.json(1, *command, greenhouse("burst"))

        desk.write_case("known/old.toml", "sprinkle", "sprinkle", top=KNOWN)
        assert "catalogue" in desk.json(1, *command, greenhouse("dead")).failure["summary"]


def test_signing_adds_one_line_and_holds_the_case_to_it(desk):
    file = desk.write_case("known/old.toml", "sprinkle", "sprinkle", top=f"# Found in May.\n{KNOWN}")
    before = file.read_text().splitlines()
    desk.run(0, "replay", "known", "--sign", greenhouse("sprinkle"))
    after = file.read_text().splitlines()
    assert len(after) == len(before) + 1
    assert [line for line in after if not line.startswith("signature = ")] == before

    assert desk.json(0, "replay", "known", greenhouse("sprinkle")).warnings == ""
    assert "--sign" in desk.run(1, "replay", "known", greenhouse("burst")).out
    desk.run(0, "replay", "known", "--sign", greenhouse("burst"))
    desk.run(0, "replay", "known", greenhouse("burst"))
    desk.run(1, "replay", "known", greenhouse("sprinkle"))


def test_signing_never_excuses_a_case_that_is_not_marked(desk):
    file = desk.write_case("new.toml", "sprinkle", "sprinkle")
    before = file.read_text()
    desk.run(1, "replay", "new.toml", "--sign", greenhouse("sprinkle"))
    assert file.read_text() == before


@symptoms
def test_merge_joins_one_fault_and_keeps_two_apart(desk, symptom):
    counts = {"mist": 0, "sprinkle": 0}
    for seed, fault in enumerate(["sprinkle", "mist", "sprinkle"]):
        done = desk.json(1, "check", f"--seed={seed}", "--jobs=1", "--cases=150", greenhouse(fault, *symptom))
        desk.write(f"{seed}.json", done.out)
        counts[fault] += done.failure["count"]
    merged = desk.json(1, "merge", "0.json", "1.json", "2.json").report["failures"]
    assert sorted((it["plays"][-1], it["count"]) for it in merged) == list(counts.items())


def test_a_case_is_not_fixed_by_a_view_that_drops_its_key(desk):
    def sides(last):
        model = desk.scripted("model", on({"lap": 0, "hp": [1]}), over({"lap": 1, "hp": [1]}))
        return model, desk.scripted("engine", on({"lap": 0, "hp": [1]}), over(last), partial=True)

    desk.run(1, *check(*sides({"lap": 1, "hp": [2]})))
    desk.mark_known()
    dropped = desk.json(2, "replay", "known", *sides({"lap": 1}))
    assert dropped.report["fixed"] == []
    assert "had failed at `hp`" in dropped.untested
    assert len(desk.json(0, "replay", "known", *sides({"lap": 1, "hp": [1]})).report["fixed"]) == 1
