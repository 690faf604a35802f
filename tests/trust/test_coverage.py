"""`--cover`: the lines never reached, suspects, and what new branches do for the search."""

import json
import shlex
import shutil
import sys

import pytest
from desk import PROGRAMS, check, greenhouse, program
from finding import adapted
from learning import search

DOJO = f"--cover={PROGRAMS / 'dojo.py'}"
RULES = '''\
"""A file with a docstring."""
from __future__ import annotations

def table():
    return {"up": 1, "down": -1}

STEPS = table()

def never():
    return "never"

def step(state, play):
    if state["at"] > 100:
        state["at"] = 0
    if play == "down" and state["at"] == 2:
        curse(state)
    state["at"] += STEPS[play]
    state["plays"] += 1
    return check(state)

FAULT = ""



def check(state):
    if state["at"] == 3 and FAULT == "crash":
        return {}[state["at"]]
    return None



# Far from all that the failing play runs.
def curse(state):
    state["is_cursed"] = FAULT == "late"
'''
ADAPTER = """\
import sys
from game import rules
from misplay import Adapter, serve

rules.FAULT = "".join(sys.argv[1:])
serve(Adapter(
    game="lift", start=lambda _: {"at": 0, "plays": 0}, play=rules.step, view=lambda state: state["at"],
    plays=lambda state: ["up", "down"] if state["plays"] < 8 else [], refuses_illegal=False,
    broken=lambda state: ["no curse"] if state.get("is_cursed") and state["at"] == -1 else [],
))
"""


def lift(desk, *words: str, run: tuple[str, ...] = ("adapter.py",)) -> str:
    desk.write("game/rules.py", RULES)
    desk.write("game/unused.py", "A = 1\n\nB = 2\n")
    desk.write("adapter.py", ADAPTER)
    return f"--engine={shlex.join([sys.executable, *run, *words])}"


def by_file(report) -> dict[str, list[int]]:
    return {file["file"]: file["never_reached"] for file in report["coverage"]}


@pytest.mark.parametrize("run", [("adapter.py",), ("-X", "utf8", "-Bmadapter"), ("-c", "import adapter")])
def test_lines_that_ran_at_import_or_in_play_are_reached_however_python_was_started(desk, run):
    report = desk.json(0, *check(lift(desk, run=run), "--cover=game")).report
    assert by_file(report) == {"game/rules.py": [10, 14, 27], "game/unused.py": [1, 3]}
    assert [file["loaded"] for file in report["coverage"]] == [True, False]
    assert report["goals"] == {}


def test_the_terminal_and_lcov_have_the_same_and_the_paths_may_come_from_the_settings(desk):
    engine = json.dumps(lift(desk).removeprefix("--engine="))
    desk.write("misplay.toml", f'engine = {engine}\ncover = ["game/rules.py"]\nlcov = "out/lcov.info"')
    out = desk.run(0, *check()).out
    assert "coverage: 17 of 20 lines reached, in 1 file\nnever reached: game/rules.py: 10, 14, 27\n" in out
    lcov = (desk.folder / "out/lcov.info").read_text().splitlines()
    assert lcov[:3] + lcov[-3:] == ["TN:", "SF:game/rules.py", "DA:4,1", "LF:20", "LH:17", "end_of_record"]
    assert [line for line in lcov if line.endswith(",0")] == ["DA:10,0", "DA:14,0", "DA:27,0"]


def test_a_tracefile_outside_the_working_folder_has_whole_paths(desk):
    engine = lift(desk)
    elsewhere = desk.folder.with_name(desk.folder.name + ".info")
    desk.run(0, *check(engine, "--cover=game/rules.py", f"--lcov={elsewhere}"))
    assert f"SF:{(desk.folder / 'game/rules.py').resolve()}" in elsewhere.read_text().splitlines()


def test_shards_merge_to_what_none_reached(desk):
    for shard, never in [(1, [10, 14]), (2, [14, 27])]:
        report = desk.json(0, *check(lift(desk), "--cover=game/rules.py", f"--shard={shard}/2")).report
        report["coverage"][0]["never_reached"] = never
        desk.write(f"{shard}.json", json.dumps(report))
    assert by_file(desk.json(0, "merge", "1.json", "2.json").report) == {"game/rules.py": [14]}


def test_a_path_that_was_never_loaded_is_untested(desk):
    done = desk.json(2, *check(lift(desk), "--cover=game/unused.py", cases=4))
    assert "no program reported loading anything of game/unused.py" in done.report["untested"][0]
    assert by_file(done.report) == {"game/unused.py": [1, 3]}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([greenhouse(), "--cover=nowhere"], "cannot cover nowhere"),
        ([greenhouse(), "--cover=."], "cannot report coverage"),
        (["--cover=."], "--cover needs --engine or --model"),
        ([greenhouse(), "--lcov=out"], "--lcov needs --cover"),
        ([greenhouse(), "--cover=.", "--lcov=."], "--lcov takes a file, and . is a folder"),
        ([f"--engine={program('relay', 'unlisted')}", "--cover=rules.c"], "never gave its `lines`"),
        ([f"--engine={program('relay', 'garbled')}", "--cover=rules.c"], "answered `cover` wrongly"),
    ],
)
def test_what_cannot_be_covered_is_an_error(desk, words, cause):
    desk.write("rules.c", "")
    assert cause in desk.run(2, *check(*words, cases=4)).err


def test_a_crash_is_suspected_where_it_was_thrown_and_shown_as_source(desk):
    out = desk.run(1, *check(lift(desk, "crash"), "--cover=game")).out
    assert "suspect | game/rules.py:27\n" in out
    assert '| > 27          return {}[state["at"]]\n' in out


def test_a_line_whose_harm_shows_plays_later_is_suspected_in_check_and_in_replay(desk):
    words = [lift(desk, "late"), "--cover=game"]
    failure = desk.json(1, *check(*words, cases=2000)).failure
    assert failure["plays"] == ["up", "up", "down", "down", "down"]
    assert {"file": "game/rules.py", "line": 34} in failure["suspects"][:2]
    assert desk.json(1, "replay", failure["file"], *words).failure["suspects"] == failure["suspects"]
    assert desk.json(1, "replay", failure["file"], words[0]).failure["suspects"] == []


def test_the_engine_is_suspected_where_the_model_reports_too(desk):
    for name in ("engine", "model"):
        shutil.copy(PROGRAMS / "climb.py", desk.folder / f"{name}.py")
    python = shlex.quote(sys.executable)
    sides = [f"--engine={python} engine.py slip", f"--model={python} model.py model"]
    report = desk.json(1, *check(*sides, "--cover=.", "--keep-going", "--shrink-time=60", cases=4)).report
    assert set(by_file(report)) == {"engine.py", "model.py"}
    assert {it["file"] for failure in report["failures"] for it in failure["suspects"]} == {"engine.py"}


def test_new_branches_lead_to_a_deep_fault(desk):
    words = [adapted("dojo.py", "dragon"), "--max-plays=12", "--shrink-time=0.01"]
    plays = desk.json(1, *search(100_000, *words, DOJO)).failure["found_after_plays"]
    desk.run(0, *search(plays, *words))


def test_a_cache_does_not_make_the_result_depend_on_the_jobs(desk):
    one, three = (
        desk.json(0, *search(3000, adapted("dojo.py", "cached"), "--max-plays=12", DOJO, jobs=jobs)).report
        for jobs in (1, 3)
    )
    assert one | {"seconds": 0} == three | {"seconds": 0}


def test_a_program_in_any_language_steers_the_guided_search_too(desk):
    desk.write("rules.c", "")
    words = check(f"--engine={program('relay')}", "--max-plays=4", cases=1100)
    plain, covered = desk.json(0, *words).report, desk.json(0, *words, "--cover=rules.c").report
    assert by_file(covered) == {"rules.c": list(range(41, 51))}
    assert covered["goals"].keys() == plain["goals"].keys()
    assert covered["goals"] != plain["goals"]


def test_dear_reports_are_seldom_asked_for_and_still_miss_no_line(desk):
    desk.write("rules.c", "")
    report = desk.json(0, *check(f"--engine={program('relay', 'dear')}", "--cover=rules.c", cases=100)).report
    assert by_file(report) == {"rules.c": list(range(41, 51))}
    assert len((desk.folder / "reports").read_text()) < 50
