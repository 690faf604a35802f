"""Programs play a whole case for one request. In a long run, they sum up most cases."""

import signal

import pytest
from finding import adapted

SEARCH = ["check", "--seed=1", "--jobs=1", "--max-plays=16", "--shrink-time=0", "--timeout=1"]
# A run that finds its fault ends at once.
LONG = "--time=80"
MODEL = adapted("ladder.py", role="model")


def engine(*quirks):
    return adapted("ladder.py", " ".join(quirks))


@pytest.mark.parametrize(("budget", "when"), [("--plays=900", "early"), (LONG, "late")])
@pytest.mark.parametrize(
    ("quirks", "model", "kind"),
    [
        ("slips", [MODEL], "views-differ"),
        ("slips pair", [], "views-differ"),
        ("dies", [MODEL], "crash"),
        ("dies pair", [], "crash"),
        ("crashes", [], "crash"),
        ("breaks", [], "invariant"),
        ("dies", [], "crash"),
        ("dies weighted", [], "crash"),
        ("hangs", [], "hang"),
    ],
)
def test_a_fault_is_laid_to_the_play_that_shows_it(desk, quirks, model, kind, budget, when):
    failure = desk.json(1, *SEARCH, budget, engine(quirks, when), *model).failure
    assert (failure["kind"], failure["plays"]) == (kind, (desk.folder / "doomed").read_text().split())


def test_a_program_that_takes_no_whole_case_is_asked_play_by_play(desk):
    failure = desk.json(1, *SEARCH, LONG, engine("slips stepwise"), MODEL).failure
    assert failure["kind"] == "views-differ"
    assert not (desk.folder / "summed-up").exists()


def test_the_model_of_a_pair_can_be_left_out(desk):
    desk.json(0, *SEARCH, "--plays=300", "--no-model", engine("slips pair"))


@pytest.mark.parametrize("words", [[engine()], [engine("pair")], [engine(), MODEL]])
def test_a_run_with_a_limit_on_plays_repeats_from_its_seed_on_any_number_of_jobs(desk, words):
    reports = [
        desk.json(0, "check", "--seed=1", "--max-plays=16", "--plays=2000", LONG, jobs, *words).report
        for jobs in ("-j1", "-j2")
    ]
    assert reports[0] | {"seconds": 0} == reports[1] | {"seconds": 0}
    assert not (desk.folder / "summed-up").exists()


def test_digests_that_differ_are_no_fault(desk):
    desk.json(0, *SEARCH, "--time=0.5", engine("partial"), MODEL)
    assert (desk.folder / "summed-up").exists()


@pytest.mark.parametrize(
    ("words", "told"),
    [([engine("crashes once late")], "a rung gives way"), ([engine("slips once late"), MODEL], "differed")],
)
def test_what_goes_wrong_only_once_is_a_failure(desk, words, told):
    failure = desk.json(1, *SEARCH, LONG, *words).failure
    assert (failure["kind"], told in failure["detail"]) == ("unrepeatable", True)


def test_a_crash_of_summaries_alone_fails(desk):
    failure = desk.json(1, *SEARCH, LONG, engine("crashes unplaced late")).failure
    assert "a rung gives way" in failure["detail"]


def test_an_interruption_does_not_lose_a_case_that_hangs(desk):
    running = desk.start(*SEARCH, LONG, "--json", engine("hangs"), MODEL)
    running.until("the hang", (desk.folder / "doomed").exists)
    assert running.signal(signal.SIGINT).exits(1).failure["kind"] == "hang"
