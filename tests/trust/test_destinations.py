"""An option that names a file to write replaces nothing but its own earlier output."""

import os

import pytest
from desk import SAVED, check, greenhouse, tunnel

CHECK = check(tunnel(), cases=2)
WRITERS = {
    "junit": [*CHECK, "--junit"],
    "report": [*CHECK, "--report"],
    "lcov": [*CHECK, "--cover=.", "--lcov"],
    "replay": ["replay", "case.toml", greenhouse(), "--junit"],
    "csv": ["lab", "--games=2", "--csv"],
}
writers = pytest.mark.parametrize("words", WRITERS.values(), ids=WRITERS)


def files(desk):
    paths = [path for path in desk.folder.rglob("*") if not path.name.startswith("run-")]
    return {path: path.is_file() and path.read_bytes() for path in paths}


def assert_refused(desk, why, *words):
    before = files(desk)
    assert why in desk.run(2, *words).err
    assert files(desk) == before


@writers
def test_no_file_of_another_kind_is_replaced(desk, words):
    case = desk.write_case("case.toml", "fill")
    desk.write_case("case.xml", "fill")
    desk.write("adapter.py", "import game\n")
    desk.write("pytest.xml", '<?xml version="1.0"?>\n<testsuites name="pytest tests"/>\n')
    (desk.folder / "soft").symlink_to(case)
    os.link(case, desk.folder / "hard")
    for name in ["case.toml", "case.xml", "adapter.py", "pytest.xml", "soft", "hard", "new/../case.xml"]:
        assert_refused(desk, "would replace a file", *words, name)


@writers
def test_nothing_is_written_that_would_be_read_as_a_case(desk, words):
    assert_refused(desk, "would be read as a case", *words, f"{SAVED}/out.toml")


@pytest.mark.parametrize("name", ["junit", "report", "replay", "csv"])
def test_an_empty_file_and_an_earlier_output_are_replaced(desk, name):
    desk.write_case("case.toml", "fill")
    file = desk.write("out", "")
    desk.run(0, *WRITERS[name], "out")
    file.write_bytes(file.read_bytes() + b"earlier")
    desk.run(0, *WRITERS[name], "out")
    assert not file.read_bytes().endswith(b"earlier")


def test_two_outputs_of_a_run_do_not_share_a_file(desk):
    (desk.folder / "link").symlink_to("out")
    for other in ["out", "./new/../out", "link"]:
        assert_refused(desk, "--junit is written there", *CHECK, "--junit=out", f"--report={other}")
    assert_refused(desk, "cases are saved there", *CHECK, f"--report={SAVED}")
    assert "--json is written there" in desk.json(2, *CHECK, f"--junit=run-{len(desk.runs)}.out").err


def test_a_report_of_one_kind_is_not_replaced_by_another(desk):
    desk.run(0, *CHECK, "--junit=out")
    assert_refused(desk, "would replace a file", *CHECK, "--report=out")


def test_standard_output_takes_a_report_and_loses_nothing(desk):
    log = desk.write("log", "an earlier step\n")
    with log.open("a") as stdout:
        desk.run(0, *CHECK, "--junit=/dev/stdout", "--report=/dev/null", stdout=stdout)
    text = log.read_text()
    assert text.startswith("an earlier step\n")
    assert (text.count("ok: no fault"), text.count("<testsuites")) == (1, 1)


@pytest.mark.parametrize(("words", "settings"), [(["--cases=many"], None), ([], "modle = 'many'")])
def test_a_bad_command_line_leaves_no_earlier_pass(desk, words, settings):
    reports = ["--junit", "junit.xml", "--report=run.html"]
    desk.run(0, *CHECK, *reports)
    if settings:
        desk.write("misplay.toml", settings)
    desk.run(2, "check", *words, *reports)
    for name in ["junit.xml", "run.html"]:
        assert ("modle" if settings else "invalid value") in (desk.folder / name).read_text(encoding="utf-8")
    desk.write_case("case.toml", "fill")
    assert_refused(desk, "error", "check", *words, "--junit=case.toml", "--report=new.html")
