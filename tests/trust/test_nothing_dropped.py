"""Whatever a game really did is reported, and no failure stands in for another."""

import json

from desk import check, ferry, on, over, program


def test_a_crash_at_a_position_that_play_reached_fails(desk):
    engine = ferry("positions", "forgetful")
    failure = desk.json(1, *check(engine, cases=300)).failure
    assert (failure["kind"], failure["plays"]) == ("crash", [])
    desk.json(1, "replay", failure["file"], engine)


def test_an_invented_position_that_both_sides_accept_must_look_the_same(desk):
    model = ferry("positions", "invent", role="model")
    desk.json(0, *check(ferry("rank"), ferry("positions", role="model"), cases=300))
    failure = desk.json(1, *check(ferry("rank"), model, cases=1000)).failure
    assert (failure["plays"], [it["path"] for it in failure["differences"]]) == ([], ["rank"])


def test_a_crash_of_the_models_does_not_hide_the_engines(desk):
    failure = desk.json(1, *check(ferry("capsize"), ferry("becalmed", role="model"))).failure
    assert "engine" in failure["summary"]
    assert "too much wind" in failure["summary"]
    assert "no wind" in failure["detail"]


def test_a_refusal_by_both_sides_is_not_one_by_the_model(desk):
    refusing = [on({"lap": 1}), on({"lap": 1}, refused="not now")]
    model = desk.scripted("model", *refusing)
    alone = desk.json(1, *check(model, desk.scripted("engine", on({"lap": 1}), over({"lap": 2})))).failure
    both = desk.json(1, *check(model, desk.scripted("engine", *refusing))).failure
    assert "the engine accepts it" in alone["detail"]
    assert "the engine refuses it too" in both["detail"]


def test_a_known_case_does_not_excuse_a_second_place(desk):
    model = ferry(role="model")
    desk.run(1, *check(ferry("toll"), model))
    desk.mark_known()
    desk.run(0, *check(ferry("toll"), model, "--known=known", cases=200))
    failure = desk.json(1, *check(ferry("toll", "spill"), model, "--known=known", cases=200)).failure
    assert "cargo" in [it["path"] for it in failure["differences"]]


def test_nor_a_rare_fault_of_another_play_in_the_same_place(desk):
    model = ferry(role="model")
    desk.run(1, *check(ferry("toll"), model))
    desk.mark_known()
    failure = desk.json(1, *check(ferry("toll", "tip"), model, "--known=known", cases=300)).failure
    assert failure["plays"][-1] == "wait"


def test_nor_a_fault_of_another_verb_where_many_plays_fail(desk):
    model = f"--model={program('stall')}"
    desk.run(1, *check(f"--engine={program('stall', 'buy')}", model))
    desk.mark_known()
    words = check(f"--engine={program('stall', 'buy', 'sell')}", model, "--known=known", cases=200)
    assert any(it["plays"][-1].startswith("sell") for it in desk.json(1, *words).report["failures"])


def test_a_case_that_needs_a_model_is_not_fixed_without_one(desk):
    engine = desk.scripted("engine", on({"lap": 1}, "row", "fly"), over({"lap": 2}))
    desk.run(1, *check(engine, desk.scripted("model", on({"lap": 1}, "row"), over({"lap": 2}))))
    assert "no model" in desk.json(2, "replay", desk.mark_known(), engine).untested


def test_nor_a_second_invariant_at_the_same_play(desk):
    desk.run(1, *check(ferry("mast")))
    desk.mark_known()
    desk.run(0, *check(ferry("mast"), "--known=known", cases=200))
    failure = desk.json(1, *check(ferry("mast", "rudder"), "--known=known", cases=200)).failure
    assert "the rudder holds" in failure["summary"]


def test_a_case_that_is_too_long_to_print_says_where_the_rest_is(desk):
    out = desk.run(1, *check(ferry("wide", "aground"), "--shrink-time=0")).out
    assert "earlier, which the case file has" in out


def test_a_long_game_is_tried_from_a_late_position_before_it_is_replayed(desk):
    desk.run(1, *check(ferry("wide", "aground", "positions", "recording"), "--start=opening"))
    record = [json.loads(line) for line in (desk.folder / "record").read_text().splitlines()]
    crash = next(at for at, (_, reply) in enumerate(record) if "crash" in reply)
    starts = [request["setup"] for request, _ in record[crash:] if request["op"] == "start"]
    assert starts[0].get("at", 0) > 300
