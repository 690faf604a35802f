"""The lab's tables say what is so, and say when they cannot know."""

import shlex
import sys

import pytest
from desk import PROGRAMS


def doors(words: str, games: int = 60) -> list[str]:
    engine = shlex.join([sys.executable, str(PROGRAMS / "doors.py"), *words.split()])
    return ["lab", "--jobs=1", f"--games={games}", f"--engine={engine}"]


def column(entries, key):
    return [entry[key] for entry in entries]


def test_a_seat_that_always_wins_shows_though_the_bots_are_even(desk):
    lab = [*doors("turn"), "--bots=random,random"]
    report = desk.json(0, *lab).report
    assert column(report["rows"], "wins") == [0.5, 0.5]
    assert [(it["seat"], it["wins"]) for it in report["seats"]] == [(0, 1), (1, 0)]
    assert 0.9 < report["seats"][0]["wins_low"] < 1
    printed = [line.split() for line in desk.run(0, *lab).out.splitlines()]
    assert ["seat", "0", "100.0%", "94.0%", "100.0%", "0.0%"] in printed
    assert {("random", "#1"), ("random", "#2")} <= {tuple(line[1:3]) for line in printed}


def test_every_seat_is_told_where_one_bot_is_named(desk):
    assert column(desk.json(0, *doors("turn")).report["seats"], "wins") == [1, 0]


@pytest.mark.parametrize("words", ["silent", "named", "silent lab"])
def test_wins_that_are_not_told_are_unknown(desk, words):
    report = desk.json(0, *doors(words, 30)).report
    for entries in (report["rows"], report["seats"], report["choices"]):
        assert set(column(entries, "wins")) == {None}
    assert {row.get("wins_change") for row in report["rows"]} == {None}
    assert "wins are unknown" in report["notes"][0]
    assert "`winners`" in report["notes"][0]


def test_wins_that_are_all_shared_come_with_a_note(desk):
    team, alone = (
        " ".join(desk.json(0, *doors(words, 4)).report["notes"]) for words in ("turn team", "turn")
    )
    assert ("every win was shared" in team, "every win was shared" in alone) == (True, False)


def test_the_sample_of_init_gets_no_rate_of_wins(desk):
    desk.run(0, "init", "python")
    printed = desk.run(0, "lab", "--games=5", "--jobs=1").out
    assert "unknown" in printed
    assert "0.0%" not in printed


@pytest.mark.parametrize("way", ["turn", "to_act", "prefix"])
def test_each_play_goes_to_the_seat_that_makes_it(desk, way):
    report = desk.json(0, *doors(f"twice gold {way}", 1), "--bots=search,random", "--budget=4").report
    made = {it["bot"]: it["chosen"] for it in report["choices"] if it["name"] is None}
    assert made == {"search": 2, "random": 1}
    assert "whose turn" not in str(report["notes"])


def test_a_guess_at_whose_turn_it_is_is_admitted(desk):
    report = desk.json(0, *doors("twice gold count", 4), "--bots=random,random").report
    assert len(report["seats"]) == 2
    assert "`to_act`" in str(report["notes"])


def test_an_inferred_mover_and_number_of_seats_are_noted(desk):
    [note] = desk.json(0, *doors("turn", 1)).report["notes"]
    assert "`turn`" in note
    assert "2 seats" in note


def test_draws_do_not_make_a_game_for_two_into_solitaire(desk):
    report = desk.json(0, *doors("gold draws", 1), "--bots=random,random").report
    assert column(report["seats"], "seat") == [0, 1]
    assert "2 seats" in str(report["notes"])


@pytest.mark.parametrize("way", ["turn", "to_act", "untold"])
def test_winners_that_are_counted_from_1_invent_no_seat(desk, way):
    report = desk.json(0, *doors(f"gold from-1 {way}", 1), "--bots=random,random").report
    assert column(report["seats"], "wins") == [None, None]
    assert "Count the winners from 0" in report["notes"][0]


def test_a_count_of_rounds_is_not_taken_for_the_mover(desk):
    assert "nothing says whose turn" in str(desk.json(0, *doors("gold rounds", 1)).report["notes"])


def test_the_door_that_wins_stands_out(desk):
    lab = doors("turn gold", 300)
    choices = desk.json(0, *lab).report["choices"]
    gold, every = choices[0], next(it for it in choices if it["name"] is None)
    assert (gold["verb"], gold["name"], gold["offered"], every["chosen"]) == ("open", "gold", 600, 600)
    assert 160 < gold["chosen"] < 240
    # Seat 0 always wins with it, and seat 1 in two games of three.
    assert abs(gold["wins"] - 5 / 6) < gold["wins_margin"] < 0.07
    assert "open gold" in desk.run(0, *lab).out.split("Choices")[1].splitlines()[2]


def test_names_without_end_are_bounded(desk):
    report = desk.json(0, *doors("turn endless")).report
    assert len(report["choices"]) == 501
    assert next(it for it in report["choices"] if it["name"] is None)["chosen"] == 120
    assert "500 names" in str(report["notes"])
    assert len(desk.run(0, *doors("turn endless")).out.splitlines()) < 50


def test_a_comparison_opens_with_the_differences_that_matter(desk):
    lab = doors("lab", 100)
    found = [(it["seat"], it["measure"]) for it in desk.json(0, *lab).report["differences"]]
    assert found == [(0, "wins"), (1, "wins"), (None, "prizes"), (None, "prizes")]
    assert desk.run(0, *lab).out.splitlines()[2].split()[:4] == ["gold", "seat", "0", "wins"]


def test_a_crash_in_an_imagined_game_is_saved_as_that_game(desk):
    failure = desk.json(1, *doors("turn crash"), "--bots=search").failure
    assert (failure["kind"], failure["plays"]) == ("crash", ["open tin"])
