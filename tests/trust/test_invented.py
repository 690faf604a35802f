"""With `invent`, misplay edits positions to reach what real play does not, and says when it did."""

import pytest
from desk import program
from learning import engine, pair, recorded, search


def castle(*quirks: str) -> str:
    return engine("castle", *quirks)


def origins(done) -> list[str]:
    return [line.split("| ")[1] for line in done.out.splitlines() if line.lstrip().startswith("origin |")]


@pytest.mark.parametrize(
    "words",
    [[castle("deserted")], ["--start=opening", castle("deserted", "invent")]],
    ids=["unasked", "opening"],
)
def test_real_play_alone_does_not_reach_the_fault(desk, words):
    report = desk.json(0, *search(1500, *words)).report
    assert (report["invented"], report["dropped"]) == (0, 0)


def test_an_invented_position_shows_the_fault_in_one_play(desk):
    done = desk.json(1, *search(3000, castle("deserted", "invent")))
    failure = done.failure
    assert (failure["setup"]["guards"], failure["plays"]) == ([], ["patrol"])
    assert (failure["invented"], failure["in_real_play"]) == (True, False)
    assert done.report["invented"] > 0
    desk.json(1, "replay", failure["file"], castle("deserted"))
    desk.json(0, "replay", failure["file"], castle())


def test_the_report_says_that_a_position_was_invented(desk):
    done = desk.run(1, *search(3000, castle("deserted", "invent")))
    assert origins(done) == ["the position was invented, and real play has not shown the fault"]


def test_a_fault_that_real_play_shows_too_is_said_to(desk):
    words = search(1500, "--keep-going", castle("debt", "invent"))
    failure = desk.json(1, *words).failure
    assert (failure["plays"], failure["in_real_play"]) == (["feast"], True)
    # Either kind of case may be the one that is told.
    said = ["the position was invented, and real play showed the fault too"] if failure["invented"] else []
    assert origins(desk.run(1, *words)) == said


def test_a_fault_of_real_play_is_not_called_invented(desk):
    words = search(1500, castle("debt"))
    failure = desk.json(1, *words).failure
    assert (failure["invented"], failure["in_real_play"]) == (False, True)
    assert origins(desk.run(1, *words)) == []


def test_declined_positions_are_dropped_and_raise_no_alarm(desk):
    report = desk.json(0, *search(1500, castle("invent", "recording"))).report
    assert report["invented"] > 0
    assert report["dropped"] == sum(game.declined for game in recorded(desk)) > 0
    assert (report["skipped"], report["warnings"]) == (0, [])


def test_a_position_that_fails_before_any_play_is_dropped(desk):
    report = desk.json(0, *search(3000, castle("invent", "careless", "recording"))).report
    assert report["dropped"] > sum(game.declined for game in recorded(desk))


@pytest.mark.parametrize(("fussy", "other"), [("engine", "model"), ("model", "engine")])
def test_a_position_that_either_side_declines_is_dropped(desk, fussy, other):
    sides = [f"--{fussy}={program('castle', 'invent', 'fussy')}", f"--{other}={program('castle', 'invent')}"]
    report = desk.json(0, *search(1000, *sides)).report
    assert report["dropped"] > 0
    assert report["ended"] > 0


@pytest.mark.parametrize(
    ("fault", "shows"),
    [
        ("flush", lambda it: len({card[1] for card in it["hand"]}) == 1),
        ("broke", lambda it: it["purses"][0] <= 2),
        ("exact", lambda it: 50 < it["score"] < 100),
        ("hoard", lambda it: len(it["hand"]) > 20),
        ("tiled", lambda it: it["floor"].count("#") >= 9),
    ],
)
def test_edits_get_far_in_a_game_that_counts_its_pieces(desk, fault, shows):
    failure = desk.json(1, *search(6000, "--keep-going", *pair("parlour", fault))).failure
    assert failure["invented"]
    assert shows(failure["setup"])


def test_those_edits_raise_no_alarm(desk):
    report = desk.json(0, *search(2000, *pair("parlour"))).report
    assert report["invented"] > 200


def test_shrinking_a_file_does_not_say_what_real_play_shows(desk):
    failure = desk.json(1, *search(3000, castle("deserted", "invent"))).failure
    done = desk.run(1, "shrink", failure["file"], castle("deserted", "invent"))
    assert origins(done) == ["the position was invented"]


def test_a_run_too_short_to_invent_says_so(desk):
    warnings = desk.json(0, "check", "--cases=2", "--seed=1", castle("invent")).report["warnings"]
    assert "no invented position was played: the run was too short; run more cases" in warnings
