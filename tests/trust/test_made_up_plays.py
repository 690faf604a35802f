"""misplay tries plays that nobody listed, which an engine must refuse."""

import json

import pytest
from desk import check, on, over
from finding import adapted
from learning import engine, pair, recorded, search


@pytest.mark.parametrize(
    ("fault", "shows_it"),
    [
        ("seat", lambda plays: int(plays[-1][0]) == len(plays) % 2),
        ("name", lambda plays: plays[-1][2] in [play[2] for play in plays[:-1]]),
        ("amount", lambda plays: plays[-1][3] == "3"),
    ],
    ids=["seat", "name", "amount"],
)
def test_accepting_a_nearly_legal_play_fails(desk, fault, shows_it):
    failure = desk.json(1, *search(2000, engine("market", fault))).failure
    assert failure["kind"] == "accepted-illegal"
    assert shows_it([play.split() for play in failure["plays"]])
    assert len(failure["plays"]) <= (1 if fault == "amount" else 2)
    desk.json(1, "replay", failure["file"], engine("market", fault))
    desk.json(0, "replay", failure["file"], engine("market"))


@pytest.mark.parametrize("seed", [1, 3])
def test_a_program_that_plays_whole_cases_is_sent_a_verb_that_is_not_on_offer(desk, seed):
    words = ["check", f"--seed={seed}", "--jobs=1", "--plays=900", "--shrink-time=0", adapted("tiles.py")]
    failure = desk.json(1, *words).failure
    assert (failure["kind"], failure["signature"]["verb"]) == ("accepted-illegal", "right")


def test_an_engine_that_accepts_what_its_model_refuses_fails(desk):
    failure = desk.json(1, *search(2000, *pair("market", "amount"))).failure
    assert failure["plays"][-1].endswith(" 3")


def test_an_engine_that_refuses_them_passes(desk):
    report = desk.json(0, *search(600, engine("market", "recording"))).report
    assert report["warnings"] == []
    games = recorded(desk)
    ever_legal = {play for game in games for play in game.legal}
    assert {play for game in games for play in game.refused} - ever_legal


def test_a_play_that_a_partial_list_leaves_out_may_be_accepted(desk):
    assert desk.json(0, *search(600, engine("market", "partial"))).report["warnings"] == []


def test_a_crash_on_one_fails(desk):
    words = [engine("market", "brittle")]
    failure = desk.json(1, *search(600, *words)).failure
    assert failure["kind"] == "crash"
    assert "LookupError: no price" in failure["summary"]
    desk.json(1, "replay", failure["file"], *words)


def test_an_engine_that_does_not_refuse_gets_none(desk):
    trusting = engine("market", "trusting", "strict", "brittle", "amount", "recording")
    report = desk.json(0, *search(600, trusting)).report
    assert (report["refused"], report["warnings"]) == (0, [])
    games = recorded(desk)
    assert games
    assert not any(game.refused or play.endswith("3") for game in games for play in game.sent)


def test_a_run_says_so_if_samples_kept_it_from_making_plays_up(desk):
    assert "`all_plays`" in desk.run(0, *search(200, engine("market", "partial"))).out
    assert "`all_plays`" not in desk.run(0, *search(200, engine("market"))).out


def test_a_made_up_play_in_json_has_the_keys_and_types_of_a_listed_one(desk):
    def plays(seat):
        bids = [{"suit": suit, "tricks": tricks} for suit in ("clubs", "hearts") for tricks in (1, 2)]
        return [{"type": "pass", "player": seat}, *({"type": "bid", "player": seat} | bid for bid in bids)]

    listed, states = plays(0) + plays(1), [on({"lap": lap}, *plays(lap % 2)) for lap in range(8)]
    sides = desk.scripted("engine", *states, over({"lap": 8}), record=True)
    desk.run(0, *check(sides, cases=200))
    requests = [json.loads(line)[0] for line in (desk.folder / "record").read_text().splitlines()]
    made_up = [it["play"] for it in requests if it["op"] == "play" and it["play"] not in listed]

    def shape(play):
        return isinstance(play, dict) and {key: type(value) for key, value in play.items()}

    assert made_up
    assert [play for play in made_up if shape(play) not in map(shape, listed)] == []


def test_no_play_that_is_legal_in_another_spelling_is_made_up_for_the_built_in_engine(desk):
    desk.run(0, *check("--no-model", cases=200))


def test_a_play_that_is_listed_twice_does_not_make_another_order_illegal(desk):
    listed = ["swap wood ore", "swap wood clay", "swap clay ore", "pass", "pass"]
    turned = [f"swap {play.split()[2]} {play.split()[1]}" for play in listed[:3]]
    desk.run(0, *check(desk.scripted("engine", *[on({"lap": 1}, *listed)] * 9, over({}), accept=turned)))
