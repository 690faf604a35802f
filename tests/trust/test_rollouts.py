"""What only a rollout meets is reported as if a case in full had met it, in Python and in Node."""

import signal

import pytest
from finding import adapted

SEARCH = ["check", "--seed=1", "--max-plays=16", "--shrink-time=0"]
# Rollouts come first, so a run that finds its fault ends at once.
ENDLESS = "--plays=2000000"
IMPATIENT = ["--timeout=0.5", "--startup-timeout=20"]


@pytest.fixture(params=["ladder.py", "ladder.mjs"])
def ladder(request):
    def sides(quirks, model=False):
        return [adapted(request.param, quirks), *[adapted(request.param, role="model")] * model]

    return sides


@pytest.mark.parametrize(
    ("fault", "model", "kind"),
    [
        ("slips", True, "views-differ"),
        ("slips pair", False, "views-differ"),
        ("crashes", False, "crash"),
        ("dies", False, "crash"),
        ("hangs", False, "hang"),
    ],
)
def test_a_fault_is_reported_and_replays(desk, ladder, fault, model, kind):
    faulty = [*ladder(f"{fault} late", model), *IMPATIENT * (kind == "hang")]
    failure = desk.json(1, *SEARCH, "-j1", ENDLESS, *faulty).failure
    assert (failure["kind"], failure["plays"]) == (kind, (desk.folder / "doomed").read_text().split())
    assert desk.json(1, "replay", failure["file"], *faulty).failure["kind"] == kind


@pytest.mark.parametrize("quirks", ["dies once late", "dies once late picky"])
def test_a_death_in_a_batch_fails_though_no_game_repeats_it(desk, quirks):
    failure = desk.json(1, *SEARCH, "-j1", ENDLESS, adapted("ladder.py", quirks)).failure
    assert (failure["kind"], "in a batch of rollouts" in failure["detail"]) == ("unrepeatable", True)


def test_a_run_repeats_on_any_number_of_jobs_and_counts_the_goals_of_rollouts(desk, ladder):
    one, two = (
        desk.json(0, *SEARCH, jobs, "--plays=76000", *ladder("goal")).report for jobs in ("-j1", "-j2")
    )
    assert one | {"seconds": 0} == two | {"seconds": 0}
    # Only a summary reaches it, and at least a batch is summed up.
    assert one["goals"]["unseen"] > 50


@pytest.mark.parametrize(("quirks", "model"), [("backwards", True), ("backwards pair", False)])
def test_keys_in_another_order_raise_no_alarm_and_summaries_go_on(desk, ladder, quirks, model):
    report = desk.json(0, *SEARCH, "-j1", "--time=2", *ladder(f"{quirks} goal", model)).report
    assert report["goals"]["unseen"] > 0


def test_a_batch_may_take_longer_than_the_limit_for_a_play(desk, ladder):
    running = desk.start(*SEARCH, "-j1", ENDLESS, *IMPATIENT, "--json", *ladder("slow"))
    running.until("the end of the slow plays", (desk.folder / "outlasted").exists)
    running.signal(signal.SIGINT).exits(130)
