"""A failure is on disk and on screen before it is shrunk, and nothing takes it away."""

from signal import SIGINT, SIGKILL, SIGTERM

import pytest
from desk import SAVED, check, greenhouse, on, over, program, tunnel

FAULTY = tunnel("collapse")
# Left alone, this shrinks for longer than any test waits.
SLOWLY = [tunnel("collapse", "slow"), "--shrink-time=1000"]
LAB = ["lab", "--check", "--jobs=1", "--games=3"]
commands = pytest.mark.parametrize("command", [check(), LAB], ids=["check", "lab"])


def assert_each_holds_the_fault(desk):
    report = desk.json(1, "replay", SAVED, FAULTY).report
    assert len(report["failures"]) == len(desk.saved())
    assert all("the roof holds" in failure["summary"] for failure in report["failures"])
    assert desk.json(0, "replay", SAVED, tunnel()).report["skipped"] == 0


@commands
def test_a_failure_is_told_and_saved_at_once_and_survives_a_kill(desk, command):
    running = desk.start(*command, *SLOWLY).until_it_says(".draft.toml")
    said = running.signal(SIGKILL).exits(-SIGKILL).err
    assert said.startswith("found: ")
    assert any(draft.name in said for draft in desk.saved("*.draft.toml"))
    assert_each_holds_the_fault(desk)


@commands
@pytest.mark.parametrize("number", [SIGINT, SIGTERM])
def test_a_signal_ends_a_shrink_with_the_failure(desk, command, number):
    running = desk.start(*command, *SLOWLY, "--json").until_it_says("the roof holds")
    failure = running.signal(number).exits(1).failure
    assert "cut short" in failure["caveat"]
    assert desk.saved() == [desk.folder / failure["file"]]
    assert desk.saved("*.draft.toml") == []
    assert_each_holds_the_fault(desk)


@pytest.mark.parametrize("seconds", ["0", "0.3"])
def test_shrinking_obeys_its_time_limit(desk, seconds):
    done = desk.json(1, *check(tunnel("collapse", "slow"), f"--shrink-time={seconds}"))
    assert "cut short" in done.failure["caveat"]
    assert_each_holds_the_fault(desk)


def test_the_draft_improves_while_the_shrink_goes_on(desk):
    setup = f"rubble = true\nrocks = {list(range(1, 2001))}"
    desk.write_case("long.toml", *["rest"] * 60, *["dig"] * 5, game="tunnel", setup=setup)

    def is_smaller():
        texts = [draft.read_text() for draft in desk.saved("*.draft.toml")]
        return any(text.count('"rest"') < 60 or "rubble" not in text for text in texts)

    running = desk.start("shrink", "long.toml", *SLOWLY)
    running.until("a smaller draft", is_smaller)
    running.signal(SIGKILL).exits(-SIGKILL)
    assert_each_holds_the_fault(desk)


def test_a_finished_run_leaves_one_shrunk_case_and_no_draft(desk):
    failure = desk.json(1, *check(greenhouse("sprinkle"))).failure
    assert failure["plays"] == ["sprinkle", "sprinkle"]
    assert "caveat" not in failure
    assert desk.saved("*") == [desk.folder / failure["file"]]
    assert "draft" not in failure["file"]


def test_two_runs_of_one_fault_share_a_folder(desk):
    slow = desk.start(*check(*SLOWLY), "--json").until_it_says(".draft.toml")
    [draft] = desk.saved()
    quick = desk.folder / desk.json(1, *check(FAULTY, "--shrink-time=0")).failure["file"]
    text = quick.read_text()
    assert set(desk.saved()) == {draft, quick}

    last = desk.folder / slow.signal(SIGINT).exits(1).failure["file"]
    assert set(desk.saved()) == {last, quick}
    assert quick.read_text() == text
    assert_each_holds_the_fault(desk)


@pytest.mark.parametrize("name", ["a", "z"], ids=["sorted-first", "sorted-last"])
@pytest.mark.parametrize("link", ["file", "folder"])
def test_minimize_keeps_the_file_that_a_link_leads_to(desk, link, name):
    setup = 'players = [{ hand = ["Witch"] }, { hand = ["Secret Chamber"] }]'
    plays = "0 play Witch", "1 react Secret Chamber"
    real, copy = (
        desk.write_case(f"corpus/m/{it}.toml", *plays, game="domination", top="generated = true", setup=setup)
        for it in ("first", "second")
    )
    if link == "file":
        (desk.folder / f"corpus/{name}.toml").symlink_to("m/first.toml")
    else:
        (desk.folder / f"corpus/{name}").symlink_to("m")
    assert desk.json(0, "corpus", "minimize").report["cases"] == 1
    assert real.exists() != copy.exists()
    assert desk.json(0, "replay", "corpus").report["cases"] == 1


def test_minimize_keeps_the_case_of_each_fault_that_was_fixed(desk):
    sound = [on({"score": 0}), on({"score": 1}), on({"score": 2}), over({"score": 3})]
    model = desk.scripted("model", *sound)
    for turn in (1, 2):
        faulty = [*sound[:turn], on({"score": 9}), *sound[turn + 1 :]]
        desk.run(1, *check(model, desk.scripted("engine", *faulty), cases=3))
    fixed = [model, desk.scripted("engine", *sound)]
    assert len(desk.json(0, "corpus", "add", SAVED, *fixed).report["added"]) == 2
    assert desk.json(0, "corpus", "minimize", *fixed).report["removed"] == []


# Were the reply waited for, these would outlast the desk's patience.
STALLING = [f"--engine={program('stalling')}", "--timeout=1000"]


def test_ctrl_c_does_not_wait_for_a_reply_to_a_shrink(desk):
    running = desk.start(*check(*STALLING, "--shrink-time=1000"))
    running.until("a stall", (desk.folder / "stalled").exists)
    assert "the roof holds" in running.signal(SIGINT).exits(1).out


def test_nor_does_the_end_of_the_shrink_time(desk):
    assert "cut short" in desk.json(1, *check(*STALLING, "--shrink-time=0.3")).failure["caveat"]


def test_a_shrink_that_gains_nothing_shows_progress(desk):
    desk.write_case("long.toml", *["dig"] * 5, game="tunnel", setup=f"rocks = {list(range(1, 2001))}")
    desk.start("shrink", "long.toml", *SLOWLY).until_it_says("shrinking:")
