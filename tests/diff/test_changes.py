"""Each change is told once, and none hides another."""

import re

import pytest
from project import BETTER_REST, CRASH, MORE_CARDS, PYTHON, REFACTOR, STINGY_HARVEST

NEW_KEY = ('"day": self.day}', '"day": self.day, "season": self.day // 4}')
RENAME = [('["rest"]', '["sleep"]'), ('== "rest"', '== "sleep"')]
REDRAW = ("self.rng = random.Random(seed)", "self.rng = random.Random(seed + 1)")


def test_a_refactor_is_no_change_and_its_lines_are_accounted_for(project):
    project.edit(*REFACTOR, ("            self.trees = 0\n", "            self.trees = 1\n"))
    done = project.diff(0)
    reached = {it["line"]: it["reached"] for it in done["changed_lines"]}
    unreached = project.line("self.trees = 1")
    assert done["changes"] == []
    assert [line for line in reached if not reached[line]] == [unreached]
    assert reached[project.line("self.coins += bonus")]
    assert f"never reached: orchard.py:{unreached}\n" in project.diff(0, as_json=False).out


@pytest.mark.parametrize("meant", [MORE_CARDS, BETTER_REST])
def test_a_common_change_hides_no_slip_and_the_refactor_is_not_blamed(project, meant):
    project.edit(*REFACTOR, meant, STINGY_HARVEST)
    done = project.diff(1)
    assert done.lines == [[project.line(meant[1])], [project.line(STINGY_HARVEST[1])]]
    common, slip = done["changes"]
    [difference] = slip["differences"]
    assert common["share"] == 1
    assert 0 < slip["share"] < 1
    assert (difference["path"], difference["expected"] - difference["actual"]) == ("coins", 2)


def test_two_changes_of_one_place_at_one_play_are_parted(project):
    project.edit(
        BETTER_REST,
        ("self.hand.append(self.pick())", "self.hand.append(self.pick())\n        self.coins += 5"),
    )
    gains = [
        it["differences"][0]["actual"] - it["differences"][0]["expected"] for it in project.diff(1)["changes"]
    ]
    assert sorted(gains) == [1, 5]


def test_two_rows_of_a_data_file_are_two_changes(project):
    project.edit(('"apple": 1', '"apple": 2'), ('"pear": 2', '"pear": 5'), file="prices.json")
    done = project.diff(1)
    assert done.lines == [[2], [3]]
    assert sorted(it["plays"][-1] for it in done["changes"]) == ["sell apple", "sell pear"]


def test_a_change_names_the_untracked_file_that_it_needs(project):
    project.write("weather.py", "def rain():\n    return 2\n")
    project.edit(
        ("import random", "import random\nimport weather"),
        ("self.coins += 1", "self.coins += weather.rain()"),
    )
    [change] = project.diff(1)["changes"]
    assert {hunk["file"] for hunk in change["hunks"]} == {"orchard.py", "weather.py"}


def test_a_slip_that_only_a_change_makes_reachable_is_found(project):
    project.edit(("self.day > 1000", "self.day > 12"))
    project.branch().edit(
        ("self.day >= 12", "self.day >= 14"), ("            self.trees = 0\n", "            self.coins = 0\n")
    )
    assert project.diff(1).lines == [[project.line("self.day >= 14")], [project.line("self.coins = 0")]]


@pytest.mark.parametrize(
    ("edits", "nature"),
    [
        ([NEW_KEY], "keys"),
        (RENAME, "renamed-play"),
        ([REDRAW], "chance"),
        ([('"plum"]', '"apple"]')], "values"),
        ([("self.coins >= 4", "self.coins >= 5")], "plays"),
    ],
)
def test_each_nature_of_change_is_named_and_hides_nothing(project, edits, nature):
    project.edit(*edits, STINGY_HARVEST)
    assert sorted(it["nature"] for it in project.diff(1)["changes"]) == [nature, "values"]


def test_a_play_on_another_square_is_no_new_name(project):
    project.edit(
        ('moves.append("plant")', 'moves.append("plant a1")'),
        ('move == "plant":', 'move.startswith("plant"):\n            self.plot = move.split()[1]'),
        ('"day": self.day}', '"day": self.day, "plot": vars(self).get("plot")}'),
    )
    project.branch().edit(("plant a1", "plant b1"))
    assert [it["nature"] for it in project.diff(1)["changes"]] == ["plays"]


def test_another_generator_is_a_change(project):
    project.edit(('{"seed": seed},', '{"seed": seed, "coins": 3},'), file="adapter.py")
    assert [it["nature"] for it in project.diff(1)["changes"]] == ["setups"]


def test_a_new_crash_fails_beside_a_common_change_and_cannot_be_accepted(project):
    project.edit(MORE_CARDS, CRASH)
    done = project.diff(1, "--accept")
    [failure] = done["failures"]
    assert [hunk["first"] for hunk in failure["hunks"]] == [project.line(CRASH[1])]
    assert str(project.folder / "orchard.py") in failure["detail"]
    project.run(1, "replay", failure["file"])


def test_a_crash_that_is_gone_is_a_change(project):
    project.edit(CRASH)
    project.branch().edit(CRASH[::-1])
    done = project.diff(1)
    assert [it["nature"] for it in done["changes"]] == ["fault-gone"]
    assert done["failures"] == done["shared"] == []


def test_a_shared_crash_neither_fails_the_run_nor_stops_it(project):
    project.edit(("self.hand.remove(fruit)", 'self.hand.remove(fruit if fruit != "plum" else "")'))
    project.branch().edit(*REFACTOR)
    assert [it["kind"] for it in project.diff(0)["shared"]] == ["crash"]
    project.edit(STINGY_HARVEST)
    done = project.diff(1)
    assert (len(done["changes"]), len(done["shared"]), done["failures"]) == (1, 1, [])


def test_a_timestamp_is_no_change_and_can_be_left_out(project):
    project.edit(("import json", "import json, time"), ('{"hand"', '{"at": time.time(), "hand"'))
    project.branch().edit(*REFACTOR)
    done = project.diff(2)
    assert done["changes"] == []
    assert 'ignore = ["at"]' in done["untested"][0]
    assert project.diff(0, "--ignore=at")["shared"] == []
    project.run(0, "check", "--ignore=at", "--cases=20")


def test_a_saved_case_shows_a_change_that_no_search_would_reach(project):
    project.write(
        "misplay-failures/rich.toml",
        'format = 1\ngame = "orchard"\n[setup]\nseed = 1\ncoins = 7777\n[[step]]\nplay = "rest"\n',
    )
    project.edit(("self.coins += 1", "self.coins += 1 + (self.coins == 7777)"))
    assert project.diff(1)["changes"][0]["setup"]["coins"] == 7777


def with_no_patch(project, *edits, words=""):
    for name in ("adapter.py", "orchard.py", "prices.json"):
        project.write(f"old/{name}", (project.folder / name).read_text())
    (project.folder / ".git").rename(project.folder / "no-git")
    project.edit(*edits)
    return [f"--engine={PYTHON} adapter.py {words}", f"--base-engine={PYTHON} old/adapter.py {words}"]


def test_with_no_patch_a_new_key_and_a_new_name_are_seen_past(project):
    done = project.diff(1, *with_no_patch(project, NEW_KEY, *RENAME, STINGY_HARVEST))
    assert [it["nature"] for it in done["changes"]] == ["keys", "renamed-play", "values"]


def test_with_no_patch_the_games_are_joined_at_positions(project):
    done = project.diff(1, *with_no_patch(project, MORE_CARDS, STINGY_HARVEST, words="position"))
    assert {it["differences"][0]["path"] for it in done["changes"]} == {"hand", "coins"}


def test_with_no_patch_and_no_position_it_says_what_went_uncompared(project):
    done = project.diff(1, *with_no_patch(project, MORE_CARDS, STINGY_HARVEST))
    assert done["uncompared"] == 1
    assert "100% of random play" in done["warnings"][-1]


def test_with_no_patch_only_the_accepted_case_is_excused(project):
    sides = with_no_patch(project, BETTER_REST)
    project.diff(0, *sides, "--accept")
    project.diff(0, *sides)
    project.edit(STINGY_HARVEST, ("self.coins += 2", "self.coins += 2 if self.day < 3 else 9"))
    project.edit(("self.coins -= 4", "self.coins -= 3"))
    assert False in [it["accepted"] for it in project.diff(1, *sides)["changes"]]


def test_markdown_keeps_the_text_of_the_game_as_text(project):
    project.edit(('"day": self.day}', '"day": "\\n```\\n# <b>loud</b>"}'))
    project.diff(1, "--markdown=review.md")
    review = (project.folder / "review.md").read_text()
    [before, within, _] = review.split("````")
    assert "<b>loud</b>" in within
    assert "loud" not in before
    project.diff(2, "nowhere", "--markdown=review.md")
    assert "did not finish" in (project.folder / "review.md").read_text()


def test_an_invariant_that_both_sides_break_hides_nothing_in_that_play_or_after_it(project):
    broken = 'all_plays=True,\n        broken=lambda game: ["no trees"] * bool(game.trees),'
    project.edit(("all_plays=True,", broken), file="adapter.py")
    project.branch().edit(("self.coins -= 4", "self.coins -= 3"), STINGY_HARVEST)
    done = project.diff(1)
    assert (len(done["changes"]), [it["kind"] for it in done["shared"]]) == (2, ["invariant"])


def test_a_crash_of_half_a_change_is_no_failure(project):
    project.edit(
        ("self.day = 0", "self.day = 0\n        self.slots = [0] * 3"),
        ('{"hand"', '{"slots": list(self.slots), "hand"'),
    )
    project.edit(
        ("self.trees += 1", "self.trees += 1 + self.slots[2]"),
        ("self.day += 1", "self.day += 1 + self.slots[0]"),
    )
    project.branch().edit(("[0] * 3", "[0] * 4"), ("slots[2]", "slots[3]"))
    done = project.diff(1)
    assert (done.lines, done["failures"]) == ([[project.line("[0] * 4"), project.line("slots[3]")]], [])


def test_with_no_patch_a_shared_crash_excuses_no_new_one_at_its_line(project):
    project.edit(("self.day += 1", "self.day += 1\n            assert self.trees != 3 and self.day != 99"))
    assert len(project.diff(1, *with_no_patch(project, ("!= 99", "!= 2")))["failures"]) == 1


def test_a_new_play_counts_though_the_lists_are_not_said_to_be_complete(project):
    project.edit(("all_plays=True", "refuses_illegal=False"), file="adapter.py")
    project.branch().edit(("self.coins >= 4", "self.coins >= 3"))
    assert project.diff(1)["changes"][0]["offered"] == ["plant"]


def test_a_state_that_only_one_side_declines_is_a_change(project):
    decline = "self.trees += 1\n            raise __import__('misplay').Unsupported('no trees')"
    project.edit(("self.trees += 1", decline))
    assert project.diff(1)["changes"][0]["differences"][0]["actual"] == "no trees"


def test_another_format_of_positions_is_no_failure(project):
    project.configure(f"{PYTHON} adapter.py position")
    project.branch().edit(
        ("Orchard(**setup)", "Orchard(setup['seed'], **setup['state'] if len(setup) > 1 else {})"),
        file="adapter.py",
    )
    project.edit(("**game.view()", "'state': game.view()"), file="adapter.py")
    project.diff(0)


def test_a_slip_within_one_edit_shows_in_the_amounts(project):
    project.edit(("self.coins += 1", "self.coins += 2 if self.day != 9 else 0"))
    assert re.search(r"moves coins by \+1 in \d+ plays, -1 in", project.diff(1, as_json=False).out)


def test_a_line_that_is_gone_from_a_block_that_never_runs_is_unreached(project):
    project.edit(("            self.trees = 0\n", "            self.trees = 0\n            self.coins = 0\n"))
    project.branch().edit(("            self.coins = 0\n", ""))
    assert [it["reached"] for it in project.diff(0)["changed_lines"]] == [False]


def test_keys_that_are_new_in_every_run_end_the_search(project):
    project.edit(("import json", "import json, uuid"), ('{"hand"', '{"units": {uuid.uuid4().hex: 1}, "hand"'))
    project.branch().edit(*REFACTOR)
    assert "cannot be compared" in project.diff(2)["error"]


def test_what_only_a_mixture_of_old_and_new_shows_is_no_change(project):
    both = """        if fruit in ("pear", "plum"):\n            self.coins += 1\n"""
    project.edit(("    def sell(self, fruit):\n", f"    def sell(self, fruit):\n{both}"))
    apart = (
        """        self.coins += PRICES[fruit]\n        if fruit == "pear":\n            self.trees += 1\n"""
    )
    apart += """        if fruit == "plum":\n            self.coins += 1\n"""
    project.branch().edit((', "plum"):', ",):"), ("        self.coins += PRICES[fruit]\n", apart))
    assert [it["plays"] for it in project.diff(1)["changes"]] == [["sell pear"]]
