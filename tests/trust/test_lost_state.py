"""A faulty copy, undo or save gets one report, at whichever entries of a table it shows."""

import pytest
from finding import adapted, search


def run(desk, status: int, faults: str, *more: str):
    return desk.json(status, *search(adapted("bazaar.py", faults), "--keep-going", *more, cases=100)).report


def places(report) -> list[str]:
    return sorted(f"{it['kind']} {it['differences'][0]['path'].split('.')[0]}" for it in report["failures"])


@pytest.mark.parametrize(
    ("faults", "expected"),
    [
        ("copy:stock copy:barn copy:tolls", ["copy barn", "copy stock", "copy tolls"]),
        ("undo:stock reload:barn", ["round-trip barn", "undo stock"]),
        ("undo:day.bells undo:day.carts", ["undo day", "undo day"]),
    ],
)
def test_each_table_is_one_fault_and_each_field_is_one(desk, faults, expected):
    assert places(run(desk, 1, faults)) == expected


def test_the_one_report_as_known_excuses_its_table_and_no_other(desk):
    assert places(run(desk, 1, "undo:stock")) == ["undo stock"]
    desk.mark_known()
    assert places(run(desk, 1, "undo:stock undo:barn", "--known=known")) == ["undo barn"]


def test_a_known_case_excuses_no_entry_that_was_not_seen_to_fail(desk):
    faults = "undo:stock.salt undo:stock.tea undo:stock.silk"
    [failure] = run(desk, 1, faults)["failures"]
    assert "it excuses stock.salt, stock.silk, stock.tea" in failure["detail"]
    desk.mark_known()
    run(desk, 0, faults, "--known=known")
    [failure] = run(desk, 1, f"{faults} undo:stock.wine", "--known=known")["failures"]
    assert [it["path"] for it in failure["differences"]] == ["stock.wine"]
