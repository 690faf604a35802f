"""`merge` claims no more than its reports tested."""

import json

import pytest
from desk import check, greenhouse, tunnel


def shard(desk, name, share, *, seed=1, cases=20, engine=None):
    words = [f"--shard={share}", f"--seed={seed}", f"--cases={cases}", "--jobs=1", engine or greenhouse()]
    done = desk.json(0, "check", *words)
    desk.write(name, done.out)
    return done.report


def test_all_the_shards_add_up_in_any_order(desk):
    shards = [shard(desk, f"{index}.json", f"{index}/3") for index in range(3)]
    merged = desk.json(0, "merge", "1.json", "0.json", "2.json").report
    assert (merged["cases"], merged["warnings"]) == (20, [])
    assert merged["ended"] == sum(it["ended"] for it in shards)
    assert merged["longest"] == max(it["longest"] for it in shards)


@pytest.mark.parametrize(
    ("others", "said"),
    [
        ([], "missing: 2/2"),
        ([("2/2", {}), ("2/2", {})], "2/2 is repeated"),
        ([("2/2", {}), ("0/2", {})], "2/2 is repeated"),
        ([("2/2", {"seed": 2})], "seeds 1 and 2"),
        ([("2/3", {})], "2 and 3 shards"),
        ([("2/2", {"cases": 30})], "--cases=30"),
        ([("2/2", {"engine": greenhouse("raising")})], "raising"),
        ([("2/2", {"engine": tunnel()})], "`greenhouse` and `tunnel`"),
    ],
    ids=["missing", "repeated", "repeated-as-0", "seed", "count", "cases", "engine", "game"],
)
def test_what_is_not_one_whole_run_is_refused_and_with_partial_is_no_pass(desk, others, said):
    shards = {f"{at}.json": it for at, it in enumerate([("1/2", {}), *others])}
    for name, (share, options) in shards.items():
        shard(desk, name, share, **options)
    refusal = desk.run(2, "merge", *shards).err
    assert said in refusal
    assert "--partial" in refusal
    assert said in desk.json(2, "merge", *shards, "--partial").report["error"]


def test_a_partial_merge_does_not_become_whole_by_merging_it_again(desk):
    for index in (1, 2, 3):
        shard(desk, f"{index}.json", f"{index}/3")
    desk.write("two.json", desk.json(2, "merge", "1.json", "2.json", "--partial").out)
    assert "missing: 3/3" in desk.run(2, "merge", "two.json").err
    assert "2/3 is repeated" in desk.run(2, "merge", "two.json", "2.json", "3.json").err
    assert desk.json(0, "merge", "two.json", "3.json").report["cases"] == 20


def test_a_partial_merge_still_fails_on_a_failure(desk):
    desk.write("1.json", desk.json(1, *check("--shard=1/2", greenhouse("sprinkle"), cases=80)).out)
    assert desk.json(1, "merge", "1.json", "--partial").failure["plays"] == ["sprinkle", "sprinkle"]


def test_reports_of_the_first_release_merge_with_a_warning(desk):
    older = {"seed": 1, "cases": 10, "plays": 70, "seconds": 0.5, "unreached": [], "failures": []}
    for name in ("a.json", "b.json"):
        desk.write(name, json.dumps(older))
    done = desk.json(0, "merge", "a.json", "b.json")
    assert done.report["cases"] == 20
    assert "a.json does not say which shard it is" in done.warnings
    assert "b.json does not say which shard it is" in done.warnings


def test_a_late_shard_completes_a_partial_merge(desk):
    shard(desk, "1.json", "1/2")
    shard(desk, "2.json", "2/2")
    desk.write("part.json", desk.json(2, "merge", "1.json", "--partial").out)
    assert desk.json(0, "merge", "part.json", "2.json").report["untested"] == []
