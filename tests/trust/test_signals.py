"""A run that is cut off says so in every form, and takes its programs with it."""

import fcntl
import os
import shlex
import signal
from signal import SIGHUP, SIGINT, SIGKILL, SIGTERM
from xml.etree import ElementTree

import pytest
from desk import check, on, over, program, tunnel, wait_for

SEARCH = check(tunnel("telling"), "--junit=junit.xml", cases=None)
SIGNALS = pytest.mark.parametrize("number", [SIGINT, SIGTERM, SIGHUP])


def with_hang_ups(handling):
    return {"preexec_fn": lambda: signal.signal(SIGHUP, handling)}


def junit_errors(desk):
    return [error.get("message") for error in ElementTree.parse(desk.folder / "junit.xml").iter("error")]


@SIGNALS
def test_text_and_junit_show_the_interruption(desk, number):
    done = desk.start_playing(*SEARCH, **with_hang_ups(signal.SIG_DFL)).signal(number).exits(130)
    assert "interrupted" in done.out
    assert done.out.splitlines()[-1].startswith("unfinished: ")
    [error] = junit_errors(desk)
    assert "interrupted" in error


def test_json_shows_the_interruption_and_merge_refuses_it(desk):
    done = desk.start_playing(*SEARCH, "--json").signal(SIGTERM).exits(130)
    assert done.report["interrupted"] is True
    desk.write("cut.json", done.out)
    assert "cut.json was interrupted" in desk.run(2, "merge", "cut.json").err
    merged = desk.json(2, "merge", "cut.json", "--partial")
    assert merged.report["interrupted"] is True
    assert "cut.json was interrupted" in merged.report["untested"]


def test_a_whole_run_is_not_interrupted(desk):
    done = desk.json(0, *check(tunnel(), "--junit=junit.xml", cases=2))
    assert (done.report["interrupted"], junit_errors(desk)) == (False, [])


def test_a_killed_run_leaves_no_earlier_pass_in_its_junit_file(desk):
    desk.run(0, *check(tunnel(), "--junit=junit.xml", cases=2))
    desk.start_playing(*SEARCH).signal(SIGKILL).exits(-SIGKILL)
    [error] = junit_errors(desk)
    assert "interrupted" in error


@pytest.mark.parametrize("number", [SIGINT, SIGTERM])
def test_an_interrupted_lab_is_no_pass(desk, number):
    lab = ["lab", "--jobs=1", "--games=100000000", "--json", tunnel("telling")]
    assert desk.start_playing(*lab).signal(number).exits(130).report["complete"] is False


def test_an_ignored_hang_up_stays_ignored(desk):
    running = desk.start_playing(*SEARCH, **with_hang_ups(signal.SIG_IGN)).signal(SIGHUP)
    desk.let_play(running)
    # After a hang-up that was heard, this would be a second signal, and leave no report.
    assert "unfinished" in running.signal(SIGINT).exits(130).out


@pytest.mark.parametrize("command", [["replay"], ["explore"], ["shrink"], ["corpus", "add"]], ids=" ".join)
def test_a_command_with_no_report_so_far_says_that_it_was_interrupted(desk, command):
    desk.write_case("case.toml", "step", game="scripted", setup="sleep = 1000")
    engine = desk.scripted("engine", on({"lap": 1}), over({"lap": 2}))
    # The shell tells that the program has been started, and so that signals are handled.
    engine = "--engine=" + shlex.join(["sh", "-c", "touch up; exec " + engine.removeprefix("--engine=")])
    running = desk.start(*command, "case.toml", engine, "--timeout=1000", "--json")
    running.until("the program", (desk.folder / "up").exists)
    done = running.signal(SIGINT).exits(130)
    assert "interrupted" in done.err
    assert "interrupted" in done.report["error"]


def behind_a_shell(*quirks):
    # The second command keeps the shell from replacing itself with the program.
    return "--engine=" + shlex.join(["sh", "-c", program("tunnel", "locking", "telling", *quirks) + "; true"])


@pytest.fixture
def has_died(desk):
    """Whether every `locking` tunnel has ended. Any that has not is ended after the test."""
    alive = desk.write("alive", "")

    def has_died():
        with alive.open() as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
            return bool(file.read())

    yield has_died
    if not has_died():
        for process in alive.read_text().split()[-1:]:
            os.kill(int(process), SIGKILL)


def test_a_program_behind_a_shell_ends_with_the_run(desk, has_died):
    desk.run(0, *check(behind_a_shell("stubborn"), cases=2))
    wait_for("the program to die", has_died)


@pytest.mark.parametrize(
    ("number", "status", "quirks"),
    # A killed misplay can only close the program's input.
    [(SIGINT, 130, ["stubborn"]), (SIGTERM, 130, ["stubborn"]), (SIGKILL, -SIGKILL, [])],
)
def test_a_program_behind_a_shell_ends_with_a_signal(desk, has_died, number, status, quirks):
    running = desk.start_playing(*check(behind_a_shell(*quirks), cases=None))
    assert not has_died()
    running.signal(number).exits(status)
    wait_for("the program to die", has_died)
