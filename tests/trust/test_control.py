"""A side that differs from itself is named, and no rule, leak or earlier game is blamed."""

import os

import pytest
from desk import check, ferry


def with_hash_seed(seed):
    others = {name: value for name, value in os.environ.items() if name != "PYTHONHASHSEED"}
    return {"env": others | ({"PYTHONHASHSEED": seed} if seed else {})}


def test_sets_are_walked_alike_in_every_process(desk):
    desk.run(0, *check(ferry("crew")), **with_hash_seed(None))
    desk.run(0, *check(ferry("crew"), ferry("crew", role="model")), **with_hash_seed(None))


@pytest.mark.parametrize("model", [[], [ferry("crew", role="model")]], ids=["alone", "with-a-model"])
def test_the_users_own_hash_seed_stays_and_what_it_varies_is_named(desk, model):
    failure = desk.run(1, *check(ferry("crew"), *model, "--json"), **with_hash_seed("random")).failure
    assert failure["kind"] == "unrepeatable"
    assert "the engine differs from itself at crew" in failure["detail"]
    assert "earlier game" not in failure["summary"]


def test_a_fresh_id_is_no_wrong_rule(desk):
    sides = [ferry("ticket"), ferry("ticket", role="model")]
    failure = desk.json(1, *check(*sides)).failure
    assert failure["kind"] == "unrepeatable"
    assert "differs from itself at ticket" in failure["detail"]
    assert desk.json(1, "replay", failure["file"], *sides).failure["kind"] == "unrepeatable"
