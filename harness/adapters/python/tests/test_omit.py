"""Keys that misplay says it will not read."""

from counting import HELLO, START, UP, counter

KEYS = ["illegal", "weights", "position", "inspect", "knows", "shown"]


def test_their_callbacks_are_not_called_in_that_game():
    called = []
    callbacks = {key: lambda *_, key=key: called.append(key) or [1] for key in KEYS}
    ask = counter(plays=lambda _: ["up"], **callbacks)
    assert ask(HELLO)["omits"] is True
    ask(START | {"omit": [*KEYS, "view", "weather"]})
    assert (ask(UP), called) == ({"view": {"count": 1}, "plays": ["up"], "over": False}, [])
    assert ask(START).keys() >= set(KEYS)


def test_an_illegal_play_that_is_not_text_still_reaches_the_engine_as_listed():
    wrong, got = (0, {"far": (1, 2)}), []
    ask = counter(plays=lambda _: [(0, 1)], illegal=lambda _: [wrong], play=lambda _, play: got.append(play))
    ask(START | {"omit": ["illegal"]})
    ask({"op": "play", "play": [0, {"far": [1, 2]}]})
    assert got[0] is wrong
