"""`--memory` carries a long run's depth into a short one, whatever happens to the engine or the files."""

import json
import shutil
import signal
import zlib
from pathlib import Path

import pytest
from desk import ENDLESS, Desk
from finding import adapted

STORED = Path(__file__).parents[1] / "released" / "memory-1"
SHORT = ["check", "--seed=2", "--jobs=1", "--plays=200", "--shrink-time=0"]
MEMORY = "--memory=memory"


def maze(quirks=""):
    return adapted("maze.py", quirks)


def files(desk):
    return sorted((desk.folder / "memory").glob("*.memory"))


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("nights"))
    for quirks in ("", "saves", "numbered"):
        desk.run(0, "check", "--seed=1", "--jobs=1", "--plays=12000", f"--memory=of-{quirks}", maze(quirks))
    return desk.folder


@pytest.fixture
def remember(desk, nights):
    def copy(quirks=""):
        shutil.copytree(nights / f"of-{quirks}", desk.folder / "memory", dirs_exist_ok=True)
        return files(desk)[0]

    return copy


@pytest.mark.parametrize("quirks", ["", "saves", "numbered"])
def test_a_short_run_finds_a_deep_fault_only_with_the_memory_and_then_every_time(desk, remember, quirks):
    desk.run(0, *SHORT, maze(f"trap {quirks}"))
    remember(quirks)
    for _ in range(2):
        failure = desk.json(1, *SHORT, MEMORY, maze(f"trap {quirks}")).failure
        assert "the floor gives way" in failure["detail"]
    desk.run(1, "replay", failure["file"], maze(f"trap {quirks}"))


def test_a_line_is_played_as_it_was_whatever_the_games_own_weights(desk, remember):
    remember()
    desk.run(1, *SHORT, MEMORY, maze("trap weighted"))


def test_short_runs_neither_lose_the_depth_nor_grow_the_memory(desk, remember):
    size = remember().stat().st_size
    for seed in range(4):
        desk.run(0, "check", f"--seed={seed}", f"--plays={1 + 40 * seed}", MEMORY, maze())
    desk.run(0, *SHORT, "--max-plays=3", MEMORY, maze())
    [file] = files(desk)
    assert file.stat().st_size < 2 * size
    desk.run(1, *SHORT, MEMORY, maze("trap"))


def test_a_run_is_the_same_on_any_number_of_jobs(desk, remember):
    def run(jobs):
        shutil.rmtree(desk.folder / "memory", ignore_errors=True)
        remember("saves")
        report = desk.json(
            0, "check", "--seed=3", "--plays=9000", "--max-plays=20", jobs, MEMORY, maze("saves")
        )
        return report.report | {"seconds": 0}, files(desk)[0].read_text()

    one = run("-j1")
    assert one == run("-j2")
    assert one[0]["remembered"] > 0


@pytest.mark.parametrize("change", ["torch", "renamed", "rebuilt"])
def test_a_changed_engine_gets_no_false_alarm_from_old_lines(desk, remember, change):
    remember("saves")
    assert desk.json(0, *SHORT, MEMORY, maze(f"saves {change}")).report["remembered"] > 0


def test_diff_reads_the_memory_and_leaves_it(desk, remember):
    sides = [maze("trap"), maze().replace("--engine", "--base-engine"), "--plays=200", "--seed=2", "-j1"]
    file = remember()
    desk.run(0, "diff", *sides)
    desk.run(1, "diff", *sides, MEMORY)
    assert files(desk) == [file]


def test_damage_costs_only_the_damaged_lines(desk, remember):
    file = remember()
    rows = file.read_text().splitlines()
    altered = rows[1].replace("north", "south").replace("east", "west")
    file.write_bytes("\r\n".join(["\ufeff" + rows[0], altered, *rows[1:], rows[1][:20]]).encode() + b"\xff")
    noise = desk.write("memory/noise.memory", "\0\0\0")
    warnings = desk.json(1, *SHORT, MEMORY, maze("trap")).warnings
    assert "left out 2 damaged lines" in warnings
    assert "noise.memory: this memory is damaged" in warnings
    assert (file.exists(), noise.exists()) == (False, True)


@pytest.mark.parametrize(
    ("header", "warning"), [({"format": 2}, "needs a later misplay"), ({"format": 1, "game": "chess"}, None)]
)
def test_a_file_of_a_later_format_or_another_game_is_left_alone(desk, header, warning):
    row = json.dumps(header)
    file = desk.write("memory/other.memory", f"{zlib.crc32(row.encode()):08x} {row}\n")
    warnings = desk.json(0, *SHORT, MEMORY, maze()).warnings
    assert warning in warnings if warning else "other.memory" not in warnings
    assert file in files(desk)


def test_runs_at_once_and_shards_merge_into_one_file(desk, remember):
    shards = [desk.start(*SHORT, f"--shard={n}/2", MEMORY, maze()) for n in (1, 2)]
    [shard.exits(0) for shard in shards]
    remember()
    assert len(files(desk)) > 1
    desk.run(0, *SHORT, MEMORY, maze())
    assert len(files(desk)) == 1
    desk.run(1, *SHORT, MEMORY, maze("trap"))


def test_a_killed_run_has_kept_what_it_learnt(desk):
    running = desk.start("check", "--seed=1", "--jobs=1", ENDLESS, MEMORY, maze())
    running.until("a save", lambda: files(desk))
    running.signal(signal.SIGKILL).exits(-signal.SIGKILL)
    assert desk.json(0, *SHORT, MEMORY, maze()).report["remembered"] > 0


def test_a_memory_that_is_no_folder_is_refused_before_the_run(desk):
    desk.write("memory", "mine")
    assert "memory: cannot keep a memory here" in desk.run(2, *SHORT, MEMORY, maze()).err


def test_a_stored_memory_of_format_1_opens(desk):
    shutil.copytree(STORED, desk.folder / "memory")
    [file] = files(desk)
    rows = len(file.read_text().splitlines()) - 1
    done = desk.json(0, *SHORT, MEMORY, maze("saves"))
    assert (done.report["remembered"], done.report["warnings"]) == (rows, [])
