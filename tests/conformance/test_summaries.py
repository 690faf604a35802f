"""A batch of games for one request, where the handshake offers that."""

import pytest
from expected import RULE

AT_THE_FAULT = {"setup": {"left": 6}, "plays": ["take 1", "take 2", "take 1"]}
HARMLESS = {"setup": {"left": 4}, "plays": ["take 1"]}


@pytest.fixture(autouse=True)
def only_where_offered(sound, language):
    assert sound.handshake.get("summaries", False) is (language != "rust")
    if language == "rust":
        pytest.skip("this library offers no summaries")


def summaries(program, *games, **keys):
    program.request(**{"op": "summarize", "compare": "plays", "policy": {}, "games": games} | keys)
    while (reply := program.reply()) == {}:
        pass
    return reply["games"]


def digest(program, game, **keys):
    [only] = summaries(program, game, **keys)
    return only["digest"]


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize(
    "policy",
    [{}, {"verbs": {"scoop": {"weight": 3}}, "ends": [0.2, 0.2], "cycle": 2}],
    ids=["even", "steered"],
)
def test_a_game_gets_the_plays_that_a_case_would(sound, policy, quick):
    courses = [{"seed": seed, "most": most, "prefer": ["take 2"]} for seed in (1, 2) for most in (3, 99)]
    games = [{"setup": {"left": 30}, "plays": ["take 1"]} | course for course in courses]
    for course, summary in zip(courses, summaries(sound, *games, policy=policy, quick=quick), strict=True):
        steps = [{"op": "play", "play": "take 1"}]
        *states, last = sound.case(setup={"left": 30}, steps=steps, policy=policy | course)[1:]
        assert summary["plays"] == [state["plays"][state["next"]] for state in states]
        assert summary["over"] is last.get("over", False) is (course["most"] == 99)


def test_a_game_with_no_setup_takes_that_of_its_seed(sound):
    [summary] = summaries(sound, {"seed": 7, "most": 1})
    assert summary["setup"] == sound.ask(op="generate", seed=7)["setup"]


def test_to_follow_a_game_gives_the_digest_of_leading_it_in_any_process(sound, launch):
    [led] = summaries(sound, {"setup": {"left": 4}, "seed": 1, "most": 9})
    # From 4 on, this fault never strikes.
    assert digest(launch("crash"), {"setup": {"left": 4}, "plays": led["plays"]}) == led["digest"]


@pytest.mark.parametrize("quick", [False, True])
def test_one_wrong_digit_in_a_view_on_the_way_changes_the_digest(sound, launch, quick):
    past_four = {"setup": {"left": 5}, "plays": ["take 1", "take 1"]}
    assert digest(sound, past_four, quick=quick) != digest(launch("view"), past_four, quick=quick)


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("fault", ["plays", "over"])
def test_plays_and_over_change_the_digest_only_if_they_are_compared(sound, launch, fault, quick):
    game = {"setup": {"left": 5}, "plays": ["take 1", "take 2", "take 2"]}
    for compare in ("view", "plays"):
        right, wrong = (digest(it, game, compare=compare, quick=quick) for it in (sound, launch(fault)))
        assert (right == wrong) is (compare == "view")


def test_it_says_at_which_plays_a_rule_applied(sound, scoop):
    [summary] = summaries(sound, {"setup": {}, "plays": ["take 1", "take 1", scoop, "take 2"], "passed": 1})
    assert summary["reached"] == {RULE: [1, 3]}


def test_no_game_starts_once_the_room_is_used_up(sound):
    assert len(summaries(sound, *[{"setup": {"left": 30}, "seed": 1, "most": 4}] * 5, room=6)) == 2


@pytest.mark.parametrize(
    ("fault", "key"),
    [("crash", "stopped"), ("invariant", "stopped"), ("refuses", "stopped"), ("rule", "differ")],
)
def test_a_batch_ends_at_its_first_trouble(launch, fault, key):
    first, last = summaries(launch(fault), HARMLESS, AT_THE_FAULT, HARMLESS)
    assert key not in first
    assert last[key]


def test_a_batch_ends_at_an_unsupported_setup(sound):
    [only] = summaries(sound, {"setup": {"left": 31}, "plays": []}, HARMLESS)
    assert "no such jar" in only["unsupported"]
