"""A report says what was checked and what was not, and its page has each side's own picture."""

import json
import re
import shlex

from finding import adapted, bare, search

NOT_COMPARED = "not checked: no model and no rules: results were not compared"


def test_a_pass_says_what_was_checked(desk):
    alone = desk.run(0, *search(bare("delve", "recall"), cases=30)).out
    assert re.search(r"^checked: .*saves; copies", alone, re.MULTILINE)
    assert f"{NOT_COMPARED}; undo; secrets" in alone
    beside = desk.run(0, *search(bare("delve"), bare("delve", role="model"), cases=5)).out
    assert "the view, against the model" in beside
    assert "no model" not in beside


def test_a_check_that_could_prove_nothing_is_not_listed(desk):
    few, many = (desk.json(0, *search(bare("casino"), cases=cases)).report for cases in (2, 400))
    assert (few["draws"] > 0, "fairness" in few["checked"], "fairness" in many["checked"]) == (
        True,
        False,
        True,
    )


def test_merged_shards_say_it_too(desk):
    for shard in "12":
        desk.write(shard, desk.json(0, *search(bare("delve"), f"--shard={shard}/2", cases=10)).out)
    assert NOT_COMPARED in desk.run(0, "merge", "1", "2").out


def test_unfair_chance_comes_with_the_command_that_repeats_it(desk):
    first = desk.run(1, "check", "--jobs=1", bare("casino", "sattolo")).out
    [command] = re.findall(r"repeat \| misplay (.*)", first)
    again = desk.run(1, *shlex.split(command)).out
    assert again.split("repeat |")[0] == first.split("repeat |")[0]


def test_an_error_in_a_picture_costs_only_that_picture(desk):
    desk.run(1, *search(adapted("bazaar.py", "undo:stock"), "--report=page.html"))
    [data] = re.findall(r'id="data">(.*?)</script>', (desk.folder / "page.html").read_text(encoding="utf-8"))
    [case] = json.loads(data)["report"]["cases"]
    start, played, *_ = (frame["pictures"][1] for frame in case["runs"][0]["frames"])
    assert "ZeroDivisionError" in start["error"]
    assert played == {"picture": "12 hours to a turn"}
