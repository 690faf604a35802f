"""An accepted change excuses only itself."""

from project import BETTER_REST, MORE_CARDS, REFACTOR, STINGY_HARVEST


def standing(done):
    return sorted((it["hunks"][0]["first"], it["accepted"]) for it in done["changes"])


def test_it_holds_for_any_seed_and_line_ends_and_not_for_a_later_slip(project):
    project.edit(BETTER_REST)
    project.diff(0, "--accept")
    [file] = (project.folder / "misplay-changes").iterdir()
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    project.edit(*REFACTOR[3:], ("import json", "import json\n"))
    project.diff(0, seed=2)
    project.edit(STINGY_HARVEST)
    assert [accepted for _, accepted in standing(project.diff(1, seed=3))] == [True, False]


def test_it_lapses_when_a_helper_of_the_change_is_edited(project):
    helper = "def wage(day):\n    return 2 if day < 5 else 3\n\n\nclass Orchard"
    project.edit(("class Orchard", helper), ("self.coins += 1", "self.coins += wage(self.day)"))
    project.diff(0, "--accept")
    project.edit(("day < 5", "day < 6"))
    assert [it["accepted"] for it in project.diff(1)["changes"]] == [False]


def test_after_the_merge_it_excuses_nothing(project):
    project.edit(MORE_CARDS)
    project.diff(0, "--accept")
    project.branch().edit(("HAND = 4", "HAND = 5"))
    project.diff(1)
    project.edit(("HAND = 5", "HAND = 3"))
    project.branch().edit(MORE_CARDS)
    project.diff(1)
    project.diff(0, "--accept")
    project.diff(0)


def test_a_name_accepts_only_that_change(project):
    project.edit(MORE_CARDS, STINGY_HARVEST)
    name = project.diff(1)["changes"][0]["name"]
    assert "no change is named `other`" in project.diff(2, "--accept=other")["error"]
    project.diff(0, f"--accept={name}", seed=2)
    assert [accepted for _, accepted in standing(project.diff(1))] == [True, False]


def test_a_file_of_a_later_format_is_an_error(project):
    project.write("misplay-changes/next.toml", "format = 2\n")
    assert "next.toml: it has format 2" in project.diff(2).err


def test_it_lapses_when_a_line_that_it_needs_only_late_is_edited(project):
    project.edit(
        ("HAND = 3", "HAND = 3\nWAGE = [1] * 13"), ("self.coins += 1", "self.coins += WAGE[self.day]")
    )
    project.branch().edit(("self.day >= 12", "self.day >= 14"), ("[1] * 13", "[1] * 13 + [1, 1]"))
    project.diff(0, "--accept")
    project.diff(0)
    project.edit(("[1, 1]", "[1, 500]"))
    project.diff(1)


def test_a_change_that_was_reviewed_is_accepted_though_a_new_search_would_miss_it(project):
    project.edit(STINGY_HARVEST)
    [change] = project.diff(1)["changes"]
    project.diff(0, f"--accept={change['name']}", "--max-plays=1")
    assert [it["accepted"] for it in project.diff(0)["changes"]] == [True]
