"""Fairness is judged on a sample that favours no outcome, and nothing keeps it from being judged."""

import pytest
from desk import check, program


def tombola(*quirks):
    return f"--engine={program('tombola', *quirks)}"


def know(desk, *quirks):
    desk.run(1, *check(tombola(*quirks)))
    desk.mark_known()


@pytest.mark.parametrize("quirk", ["shared", "picky"], ids=["shared-seeds", "declined-deals"])
def test_a_fair_drum_is_not_called_unfair(desk, quirk):
    assert desk.json(0, *check(tombola(quirk), cases=600)).report["draws"] > 100


def test_nor_where_a_known_crash_loses_every_high_ball(desk):
    know(desk, "high")
    done = desk.json(2, *check(tombola("high"), "--known=known", cases=1000))
    assert done.report["failures"] == []
    assert "known failures hide too many draws of `spin`" in done.report["error"]


def test_a_known_crash_does_not_keep_a_loaded_drum_from_being_found(desk):
    know(desk, "rude")
    desk.run(0, *check(tombola("rude"), "--known=known", cases=300))
    done = desk.json(1, *check(tombola("rude", "loaded"), "--known=known", cases=1000))
    assert {failure["kind"] for failure in done.report["failures"]} == {"unfair"}


def test_a_crash_in_a_deal_that_is_only_counted_fails(desk):
    failure = desk.json(1, *check(tombola("jam"), cases=300)).failure
    assert "the drum has jammed" in failure["summary"]
    desk.json(1, "replay", failure["file"], tombola("jam"))
