"""`misplay init` starts a project, and its misplay.toml then stands for the options."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest
from desk import PROGRAMS, SAVED, program

ROOT = Path(__file__).parents[2]


def configure(desk, *lines: str, quirks: str = "lap") -> None:
    desk.write(
        "misplay.toml", "\n".join([f"engine = {json.dumps(program('delve', quirks))}", "seed = 1", *lines])
    )


@pytest.mark.parametrize(
    ("language", "adapter", "fault"),
    [
        ("python", "misplay_adapter.py", ("-= count", "-= count + 1")),
        ("typescript", "misplay-adapter.mts", ("-= count", "-= count + 1")),
        ("javascript", "misplay-adapter.mjs", ("-= count", "-= count + 1")),
    ],
)
def test_a_new_project_passes_and_then_finds_a_fault(desk, language, adapter, fault):
    (desk.folder / "node_modules").symlink_to(ROOT / "node_modules")
    assert desk.json(0, "init", language).report["written"][0] == adapter
    assert desk.json(0, "check", "--cases=20", "--jobs=1").report["run"]["game"] == "my-game"
    desk.write(adapter, (desk.folder / adapter).read_text().replace(*fault))
    assert desk.json(1, "check", "--seed=1", "--jobs=1").failure["kind"] == "invariant"
    assert desk.json(1, "replay").failure["kind"] == "invariant"


def test_init_overwrites_nothing(desk):
    desk.write("pyproject.toml", "")
    own = desk.write("misplay.toml", "# mine")
    assert desk.json(0, "init").report["kept"] == ["misplay.toml"]
    assert own.read_text() == "# mine"
    assert desk.json(0, "init").report["written"] == []


def test_init_asks_for_a_language_that_it_cannot_tell(desk):
    assert "misplay init python" in desk.run(2, "init").err


def test_the_replay_command_leaves_out_what_the_file_gives(desk):
    configure(desk, "timeout = 30")
    [line] = [line for line in desk.run(1, "check", "--strict").out.splitlines() if "replay |" in line]
    words = shlex.split(line)[3:]
    assert (words[0], words[2:]) == ("replay", ["--strict"])
    desk.run(1, *words)


def test_the_command_line_wins(desk):
    configure(desk, "cases = 7", "keep-going = false", quirks="none")
    assert desk.json(0, "check").report["cases"] == 7
    assert desk.json(0, "check", "--cases=3").report["cases"] == 3
    assert desk.json(0, "check", "--plays=1000").report["cases"] > 7
    desk.json(1, "check", "--cases=200", f"--engine={program('delve', 'lap')}")
    assert desk.json(0, "check", "--no-config", "--cases=1").report["run"]["game"] == "domination"
    assert desk.json(1, "check", "--fault=window-reopens").report["run"]["game"] == "domination"


def test_below_the_file_its_paths_and_programs_go_by_its_own_folder(desk):
    desk.write("game.py", f"import runpy\nrunpy.run_path({str(PROGRAMS / 'grid.py')!r})")
    desk.write("misplay.toml", f"engine = {json.dumps([sys.executable, 'game.py', 'number', 'third'])}")
    below = desk.write("src/deep/file", "").parent
    for command in ("check", "replay"):
        assert "error[invariant]" in desk.run(1, command, cwd=below).out
    assert len(os.listdir(desk.folder / SAVED)) == 1


def test_a_bare_replay_passes_over_a_folder_with_only_reports(desk):
    configure(desk)
    desk.run(1, "check")
    desk.mark_known()
    configure(desk, "known = ['known']")
    desk.write(f"{SAVED}/report.html", "")
    assert desk.json(0, "replay").report["cases"] == 1


def test_a_bare_replay_does_not_pass_over_missing_known_cases(desk):
    configure(desk)
    desk.run(1, "check")
    configure(desk, "known = ['knwon']", quirks="none")
    assert "knwon" in desk.run(2, "replay").err


def test_a_tilde_is_the_home_folder(desk):
    home = desk.folder / "a home"
    desk.write("a home/game.py", f"import runpy\nrunpy.run_path({str(PROGRAMS / 'grid.py')!r})")
    at_home = {"env": {**os.environ, "HOME": str(home)}}
    engine = [sys.executable, "~/game.py", "number", "third"]
    for command in (engine, " ".join(engine)):
        desk.write("misplay.toml", f"engine = {json.dumps(command)}\nsave = '~/saved'\njunit = '~/junit.xml'")
        desk.run(1, "check", **at_home)
    desk.run(1, "check", "--save=~/typed", "--report=~/run.html", **at_home)
    assert {"saved", "junit.xml", "typed", "run.html"} <= set(os.listdir(home))
    assert not (desk.folder / "~").exists()


@pytest.mark.parametrize("path", ["~someone/saved", "$HOME/saved", "%USERPROFILE%/saved"])
def test_what_only_a_shell_would_expand_is_refused(desk, path):
    assert "only `~/` is expanded" in desk.run(2, "check", "--cases=1", f"--save={path}").err
    configure(desk, f"save = '{path}'")
    assert "misplay.toml:3: only `~/` is expanded" in desk.run(2, "check").err


def test_the_file_may_be_saved_and_typed_in_any_usual_way(desk):
    text = (
        f"\ufeffEngine = {json.dumps(program('delve'))}\r\nMAX_PLAYS = '4'\r\ncases = 1_0\r\ntime = 6e1\r\n"
    )
    (desk.folder / "misplay.toml").write_bytes(text.encode())
    report = desk.json(0, "check").report
    assert (report["cases"], report["longest"]) == (10, 4)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("modle = 'x'", "unknown key `modle`; did you mean `model`?"),
        ("cases = 'many'", "invalid value 'many' for '--cases"),
        ("strict = 'yes'", "`strict` must be true or false"),
        ("[check]", "`check` is a table"),
        ("seed = 2", "duplicate key"),
    ],
)
def test_a_mistake_names_its_line_and_cause(desk, line, cause):
    configure(desk, line)
    for command in ("check", "serve"):
        assert f"misplay.toml:3: {cause}" in desk.json(2, command).report["error"]


def test_the_rust_adapter_serves_its_sample(desk):
    # `cargo test` has built the source that `init` writes, and building it again would take minutes.
    built = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "debug/examples/adapter").absolute()
    assert desk.json(0, "check", f"--engine={built}", "--cases=50").report["ended"] > 0


def test_the_built_in_game_does_not_pass_for_the_users(desk):
    assert "the built-in game" in desk.run(0, "check", "--cases=1").out
    desk.write("misplay.toml", "# engine = 'python3 game.py'")
    assert "names no `engine`" in desk.run(2, "check").err
