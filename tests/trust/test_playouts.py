"""In a run that only time limits, programs also play whole games by themselves."""

import signal

import pytest
from finding import adapted

SEARCH = ["check", "--seed=1", "--jobs=1", "--max-plays=16", "--shrink-time=0"]
# A run that finds its fault ends at once.
LONG = "--time=80"


def engine(*quirks):
    return adapted("ladder.py", " ".join(quirks))


MODEL = adapted("ladder.py", role="model")


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ([engine("slips"), MODEL], "views-differ"),
        ([engine("dies"), MODEL], "crash"),
        ([engine("crashes")], "crash"),
        ([engine("breaks")], "invariant"),
        ([engine("dies")], "crash"),
        ([engine("dies", "weighted")], "crash"),
    ],
)
def test_a_playout_that_goes_wrong_becomes_the_next_case(desk, words, kind):
    report = desk.json(1, *SEARCH, LONG, *words).report
    [failure] = report["failures"]
    assert (report["cases"], failure["kind"]) == (1, kind)
    assert failure["plays"] == (desk.folder / "doomed").read_text().split()
    # A leader that dies cannot say how far it got.
    assert (report["playout_plays"] > 0) == (MODEL in words or "dies" not in words[0])


@pytest.mark.parametrize("budget", ["--cases=3", "--plays=30"])
def test_a_run_with_another_budget_has_none(desk, budget):
    assert desk.json(0, *SEARCH, LONG, budget, engine()).report["playout_plays"] == 0


@pytest.mark.parametrize("quirk", ["backwards", "partial"])
def test_digests_that_differ_are_no_fault(desk, quirk):
    report = desk.json(0, *SEARCH, "--time=0.5", engine(quirk), MODEL).report
    assert report["playout_plays"] > 0
    assert quirk == "backwards" or report["playout_plays"] <= 5 * 16


@pytest.mark.parametrize(
    ("words", "told"),
    [([engine("crashes", "once")], "a rung gives way"), ([engine("slips", "once"), MODEL], "differed")],
)
def test_what_goes_wrong_only_once_is_a_failure(desk, words, told):
    failure = desk.json(1, *SEARCH, LONG, *words).failure
    assert (failure["kind"], told in failure["detail"]) == ("unrepeatable", True)


def test_a_crash_of_playouts_alone_fails(desk):
    failure = desk.json(1, *SEARCH, "--time=0.5", engine("crashes", "unplaced")).failure
    assert "a rung gives way" in failure["detail"]


def test_an_interruption_does_not_lose_a_playout_that_hangs(desk):
    running = desk.start(*SEARCH, LONG, "--timeout=1", "--json", engine("hangs"), MODEL)
    running.until("the hang", (desk.folder / "doomed").exists)
    assert running.signal(signal.SIGINT).exits(1).failure["kind"] == "hang"
