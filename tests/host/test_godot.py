"""Serves examples/godot from the real Godot 3, which owns its standard output and its main loop."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "godot"


@pytest.fixture
def project(tmp_path, monkeypatch):
    if not shutil.which("godot3-server"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("godot3-server is not installed")
    for kind in ("DATA", "CONFIG", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path))
    return shutil.copytree(EXAMPLE, tmp_path / "game", ignore=shutil.ignore_patterns("misplay-failures"))


def misplay(project, *words):
    command = [os.environ.get("MISPLAY", "misplay"), *words, "--json"]
    done = subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8", timeout=60)
    return done.returncode, json.loads(done.stdout)


def check(project):
    return misplay(project, "check", "--seed", "1", "--cases", "100", "--jobs", "1")


def edit(project, old, new, file="nim.gd"):
    script = project / file
    text = script.read_text(encoding="utf-8")
    assert text.count(old) == 1
    script.write_text(text.replace(old, new), encoding="utf-8")


def test_the_sound_game_passes(project):
    status, report = check(project)
    assert (status, report["failures"], report["cases"]) == (0, [], 100)
    assert report["ended"] > 50


def test_prints_do_no_harm_even_if_they_look_like_replies(project):
    prints = """\tprint('{"crash":"é"}')\n\tprinterr("noise")\n\tprintraw("no line's end")\n"""
    edit(project, "\tstones -= count\n", prints + "\tstones -= count\n")
    status, report = check(project)
    assert (status, report["cases"]) == (0, 100)


def test_a_planted_fault_is_found_shrunk_and_replayed(project):
    sound, faulty = "stones -= count", "stones -= 9 if stones == 4 and count == 3 else count"
    edit(project, sound, faulty)
    status, report = check(project)
    [failure] = report["failures"]
    assert (status, failure["kind"]) == (1, "invariant")
    assert (failure["setup"]["stones"], failure["plays"]) == (4, ["take 3"])
    assert misplay(project, "replay")[0] == 1
    edit(project, faulty, sound)
    assert misplay(project, "replay")[0] == 0


def test_a_script_error_is_a_crash_that_names_its_line(project):
    edit(project, "\tstones -= count\n", "\tvar none = []\n\tstones -= none[0] if stones == 7 else count\n")
    status, report = check(project)
    [failure] = report["failures"]
    assert (status, failure["kind"], len(failure["plays"])) == (1, "crash", 1)
    assert "Invalid get index" in failure["detail"]
    assert "res://nim.gd:22" in failure["detail"]


def test_floats_keep_every_bit_and_any_text_is_escaped(project):
    values = {
        "0.1 + 0.2": 0.1 + 0.2,
        "-1.0 / 3": -1 / 3,
        "pow(2, -30) / 7": 2**-30 / 7,
        "pow(2, -1074)": 5e-324,
        "pow(2, 1023) / 3": 2.0**1023 / 3,
        "[5.0, 0.0, 9007199254740993, true, null]": [5, 0, 2**53 + 1, True, None],
        "PoolRealArray([pow(2, -20)])": [2**-20],
        "Vector2(pow(2, -20), 1)": [2**-20, 1],
        r"""{char(1): char(11) + char(31) + '\n\\"é'}""": {"\x01": '\x0b\x1f\n\\"é'},
    }
    setup = '{"stones": 5 + int(request["seed"]) % 16}'
    edit(project, setup, f'{{"stones": -1, "values": [{", ".join(values)}]}}', "adapter.gd")
    _, report = misplay(project, "check", "--cases=1", "--jobs=1", "--shrink-time=0")
    assert json.dumps(report["failures"][0]["setup"]["values"]) == json.dumps(list(values.values()))
