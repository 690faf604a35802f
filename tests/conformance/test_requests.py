"""Single requests, and their replies."""

import json

import pytest
from expected import INVARIANT, REFUSAL, RULE, exactly, view

NOTE = 'é 糖 🍬 "q" \\ / \b\f\n\r\t \x00\x1f\x7f \x85 \u2028 \\u0041'


def test_the_handshake_says_what_the_game_offers(sound):
    said = sound.handshake
    assert (said["protocol"], said["game"], said["rules"]) == (1, "jar", [RULE])
    assert said["generate"] is said["cases"] is True
    assert said.get("refuses_illegal", True) is True
    assert not said.get("guesses_over")


def test_a_start_gives_the_whole_state(sound, scoop):
    state = sound.start()
    assert exactly(state["view"]) == exactly(view(9, 0))
    assert state["plays"] == ["take 1", "take 2", scoop]
    assert state.get("all_plays", sound.handshake.get("all_plays")) is True
    assert state["position"] == {"left": 9, "turn": 0, "note": ""}
    assert not any(state.get(key) for key in ("over", "broken", "refused", "applied"))


def test_a_game_is_played_to_its_end(sound, scoop):
    sound.start(left=6, turn=1)
    states = [sound.play(play) for play in (scoop, "take 2", "take 1")]
    assert exactly([state["view"] for state in states]) == exactly([view(3, 0), view(1, 1), view(0, 0)])
    assert [state.get("plays", []) for state in states] == [["take 1", "take 2", scoop], ["take 1"], []]
    assert [state.get("over", False) for state in states] == [False, False, True]


def test_a_picture_comes_only_on_request_and_the_game_goes_on(sound):
    assert "picture" in sound.handshake.get("can", []) + sound.handshake.get("perhaps", [])
    assert "picture" not in sound.start(left=3)
    assert sound.ask(op="picture") == {"picture": "(ooo)\n糖"}
    assert sound.play("take 1")["view"] == view(2, 1)


def test_a_position_starts_the_same_game(sound):
    sound.start(note="née")
    position = sound.play("take 2")["position"]
    assert sound.start(**position)["view"] == view(7, 1, "née")


def test_an_illegal_play_is_refused_and_the_game_goes_on(sound, scoop):
    sound.start(left=2)
    for play in (scoop, "take 0", "", "prends 🍬"):
        state = sound.play(play)
        assert (state["refused"], state["view"], state.get("applied", [])) == (REFUSAL, view(2, 0), [])
    assert sound.play("take 1")["view"] == view(1, 1)


def test_a_state_lists_the_plays_that_must_be_refused(sound, scoop, language):
    if language == "rust":
        pytest.skip("a Rust game's near misses are drawn, and not listed")
    assert sound.start(left=2)["illegal"] == [scoop]
    assert sound.play("take 1")["illegal"] == ["take 2", scoop]
    assert [sound.play(play)["refused"] for play in ("take 2", scoop)] == [REFUSAL] * 2


def test_a_play_that_is_an_object_goes_by_its_content(sound, scoop):
    if isinstance(scoop, str):
        pytest.skip("this library's plays are all text")
    sound.start()
    for unlisted in ({"count": 2, "verb": "scoop"}, {"count": 3}, [3], 3):
        assert sound.play(unlisted)["refused"]
    assert sound.play({"verb": "scoop", "count": 3})["view"] == view(6, 1)


@pytest.mark.parametrize("setup", [{"left": 31}, {"left": -1}, {"turn": 2}], ids=json.dumps)
def test_a_setup_can_be_unsupported_and_then_no_game_is_in_progress(sound, setup):
    sound.start()
    assert "no such jar" in sound.start(**setup)["unsupported"]
    assert "crash" in sound.play("take 1")


def test_a_seed_gives_one_setup(sound, language):
    seeds = [0, 1, 7, 2**31, 2**32 - 1]
    setups, again = ([sound.ask(op="generate", seed=seed)["setup"] for seed in seeds] for _ in range(2))
    assert setups == again
    assert len({setup["left"] for setup in setups}) > 1
    if language != "rust":
        assert setups == [{"left": 8 + seed % 13, "turn": seed % 2, "note": "née"} for seed in seeds]


@pytest.mark.parametrize("escaped", [False, True])
def test_any_text_comes_back_as_it_was_sent(sound, escaped):
    line = json.dumps({"op": "start", "setup": {"note": NOTE}}, ensure_ascii=escaped)
    sound.send(line.replace("/", "\\/" if escaped else "/").encode())
    assert sound.reply()["view"]["note"] == NOTE


def test_a_line_may_be_longer_than_any_buffer(sound):
    note = "糖🍬é" * 30_000
    assert sound.start(note=note)["view"]["note"] == note


def test_spaces_and_unknown_keys_are_passed_over(sound):
    unknown = b'"new": [-0, 1E+2, -1.5e-3, 123456789012345678901234567890, true, null, {"": []}]'
    sound.send(b' { "setup" :\t{ "left" : 3 } , ' + unknown + b', "op" : "start" } \r')
    assert sound.reply()["view"] == view(3, 0)


def test_plays_may_be_sent_ahead_of_their_replies(sound):
    sound.start(left=30)
    sound.send(b"\n".join([b'{"op":"play","play":"take 1"}'] * 30))
    assert [sound.reply()["view"]["left"] for _ in range(30)] == list(range(29, -1, -1))


@pytest.mark.parametrize(
    "line",
    [
        b"nonsense",
        b"{",
        b'{"op":"start","setup":{"note":"cut',
        b'{"op":"start","setup":{"note":"\\x"}}',
        b'{"op":"start","setup":{}} and more',
        b"[]",
        b"null",
        b"{}",
        b'{"op":7}',
        b'{"op":"fly"}',
        b'{"op":"generate"}',
        b"\xff\xfe",
    ],
)
def test_a_malformed_request_gets_one_error_and_the_next_start_works(sound, line):
    sound.send(line)
    error = sound.reply()
    assert sound.start()["view"] == view(9, 0)
    assert error.get("crash") or error.get("unusable")


def test_a_rule_is_named_only_where_it_applies(sound, scoop):
    sound.start()
    [applied] = sound.play("take 1")["applied"]
    # A library may leave out fields that it has found to hold.
    assert applied in ({"name": RULE}, {"name": RULE, "expects": {"turn": 1}})
    assert not sound.play(scoop).get("applied")


def test_a_rule_that_does_not_hold_says_what_it_expects(launch):
    faulty = launch("rule")
    faulty.start(left=6)
    faulty.play("take 1")
    assert faulty.play("take 2")["applied"] == [{"name": RULE, "expects": {"turn": 0}}]


def test_a_broken_invariant_is_named(launch):
    faulty = launch("invariant")
    faulty.start(left=5)
    assert faulty.play("take 2")["broken"] in ([INVARIANT], [{"name": INVARIANT}])


def test_a_crash_is_answered_and_so_are_the_plays_that_were_sent_ahead(launch):
    faulty = launch("crash")
    faulty.start(left=5)
    assert "the jar broke" in faulty.play("take 2")["crash"]
    assert faulty.play("take 1").keys() & {"crash", "view"}
    assert faulty.start()["view"] == view(9, 0)
