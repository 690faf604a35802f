"""JUnit as CI hosts read it: well-formed for any text, with times, bodies and unique names."""

from xml.etree import ElementTree

import pytest
from desk import SAVED, check, greenhouse, on, over

JUNIT = "--junit=junit.xml"
TEXTS = {
    "markup": "</failure>]]><!-- &amp; & \"'",
    "controls": "".join(map(chr, [*range(32), *range(127, 160)])) + "\x1b[31m",
    "noncharacters": "\ufffe\uffff\ufdd0\U0001fffe\U0010ffff",
    "other-scripts": "碁 \U0001f3b2 \u2028\u202e",
    "long": "é" * 3000,
}


def read(desk):
    """The test cases, once the whole file has been found in order."""
    [suite] = ElementTree.parse(desk.folder / "junit.xml").getroot()
    cases = suite.findall("testcase")
    names = [case.get("name") for case in cases]
    assert len(set(names)) == len(names) == int(suite.get("tests"))
    assert all(name and len(name) < 256 and "\n" not in name for name in names)
    assert all(float(it.get("time")) >= 0 for it in [suite, *cases])
    for tag, count in [("failure", "failures"), ("error", "errors")]:
        found = list(suite.iter(tag))
        assert len(found) == int(suite.get(count))
        assert all(it.get("message") and it.text for it in found)
    return cases


def failures(cases):
    return [failure for case in cases for failure in case.iter("failure")]


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_any_text_of_a_program_is_well_formed(desk, text):
    states = on({text: 1}, f"say {text}!"), over({text: 2}, broken=[f"calm {text}"])
    engine = desk.scripted("engine", *states, goals=[f"goal {text}"], name=text)
    for command in [check("--require-goals", cases=3), ["replay", SAVED]]:
        desk.run(1, *command, engine, JUNIT)
        assert "calm" in failures(read(desk))[0].get("message")


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_so_is_the_text_of_an_error(desk, text):
    desk.run(2, *check(desk.scripted("engine", over({}), setups=[{"unsupported": text}]), JUNIT, cases=3))
    [case] = read(desk)
    assert "nothing was tested" in case.find("error").text


def test_a_failure_has_a_body_that_says_how_to_replay_it(desk):
    desk.run(1, *check("--keep-going", greenhouse("sprinkle", "mist", "raising"), JUNIT, cases=150))
    bodies = [failure.text for failure in failures(read(desk))]
    assert len(bodies) == 2
    for file in desk.saved():
        [body] = [body for body in bodies if f"misplay replay {SAVED}/{file.name}" in body]
        assert "ValueError: the tank is overdrawn" in body
        assert "\x1b" not in body


def test_names_stay_unique_when_they_are_cut(desk):
    for name in ("a", "b", "c"):
        desk.write_case(f"cases/{'x' * 150}/{'y' * 150}/{name}.toml", "fill")
    desk.run(0, "replay", "cases", greenhouse(), JUNIT)
    assert len(read(desk)) == 3


def test_a_case_has_the_time_that_it_took(desk):
    desk.write_case("case.toml", "step", game="scripted", setup="sleep = 0.05")
    engine = desk.scripted("engine", on({"lap": 1}), over({"lap": 2}), setups=[{"sleep": 0.05}])
    for command in [check(cases=3), ["replay", "case.toml"]]:
        desk.run(0, *command, engine, JUNIT)
        assert float(read(desk)[0].get("time")) > 0


def test_a_pass_carries_its_warnings(desk):
    desk.run(0, *check(desk.scripted("engine", on({"lap": 1})), JUNIT, "--max-plays=5", cases=3))
    assert failures(read(desk)) == []
    assert "no game was played to its end" in ElementTree.parse(desk.folder / "junit.xml").findtext(
        "*/system-out"
    )
