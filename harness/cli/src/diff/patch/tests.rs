use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};

use super::*;

fn patch(old: &str, new: &str) -> Patch {
    let version =
        |text: &str| Some(Version::Bytes(text.into(), std::fs::metadata(".").unwrap().permissions()));
    Patch::new(vec![File { path: "game.py".into(), old: version(old), new: version(new), moved_from: None }])
}

fn text(patch: &Patch, applied: &Edits) -> String {
    String::from_utf8(patch.version(0, applied).unwrap().bytes().to_vec()).unwrap()
}

#[test]
fn no_edit_gives_the_old_text_and_all_give_the_new() {
    let texts = ("([abc=+ ]{0,9}\r?\n){0,9}[ab]{0,2}", "([abc=+ ]{0,9}\r?\n){0,9}[ab]{0,2}");
    let rng = proptest::test_runner::TestRng::deterministic_rng(Config::default().rng_algorithm);
    let outcome = TestRunner::new_with_rng(Config::with_cases(500), rng).run(&texts, |(old, new)| {
        let patch = patch(&old, &new);
        prop_assert_eq!([text(&patch, &Edits::new()), text(&patch, &patch.all())], [old, new]);
        prop_assert_eq!(patch.texts(&patch.all()).is_empty(), patch.all().is_empty());
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn two_edits_of_one_line_and_one_of_the_next_can_each_be_undone() {
    let patch = patch("card(cost=3, draws=2)\nHAND = 5\n", "card(cost=4, draws=1)\nHAND = 6\n");
    assert_eq!(text(&patch, &[1].into()), "card(cost=3, draws=1)\nHAND = 5\n");
    let units = [Unit::Hunk, Unit::Line, Unit::Edit].map(|unit| patch.units(&patch.all(), unit).len());
    assert_eq!(units, [1, 2, 3]);
}

#[test]
fn a_rename_is_one_unit_and_leaves_a_slip_beside_it_free() {
    let patch = patch(
        "def heal(hero):\n\nif left >= 2: heal(hero)\n",
        "def mend(hero):\n\nif left >= 3: mend(hero)\n",
    );
    assert_eq!(patch.units(&patch.all(), Unit::Edit), [[1].into(), Edits::from([0, 2])]);
}

#[test]
fn a_changed_line_is_found_where_an_undone_edit_has_moved_it() {
    let patch = patch("first\nsecond = 1\n", "added\nlines\nfirst\nsecond = 2\n");
    assert_eq!(patch.changed_lines(0, &[1].into()), [(1, 2, 4, &b"second = 2"[..])]);
}

#[test]
fn a_new_rule_takes_in_the_helpers_that_it_names_and_no_others() {
    let patch = patch("a\nb\nc\npay(1)\n", "def bonus(): 1\na\nif bonus(): 2\nb\nc\npay(1 + bonus())\n");
    assert_eq!(patch.with_helpers([2].into()), [0, 2].into());
}

#[test]
fn a_function_that_gains_a_parameter_is_one_group_with_its_callers() {
    let patch = patch(
        "def gather(a):\nb\nHAND = 5\nc\ngather(1)\n",
        "def gather(a, b):\nb\nHAND = 6\nc\ngather(1, 2)\n",
    );
    assert_eq!(patch.linked_hunks(&patch.all()), [[1].into(), Edits::from([0, 2])]);
}
