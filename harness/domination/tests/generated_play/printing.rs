//! What is printed only for a programmer: outlines of rules trees, and `Debug`. No expected text is written down.

use std::collections::{HashMap, HashSet};

use domination_engine::Game;
use domination_engine::rules::Rule;

use crate::texts::shown_parts;
use crate::wording::{self, words};

#[derive(Default)]
pub(crate) struct TreesMet {
    addresses: HashSet<*const Rule>,
    by_text: HashMap<String, &'static Rule>,
}

impl TreesMet {
    pub(crate) fn meet(&mut self, rule: &'static Rule) {
        if !self.addresses.insert(rule) {
            return;
        }
        let (line, outline) = (rule.to_string(), format!("{rule:#}"));
        the_outline_nests_its_parts(rule, &line, &outline);
        assert_eq!(words(&format!("{rule:?}")).next(), Some(&*rule.kind().to_string()), "the kind of {rule}");

        // On one line, a sequence of one is just that part.
        let is_a_wrapper = matches!(rule, Rule::And(parts) if parts.len() == 1);
        for text in [Some(outline), Some(line).filter(|_| !is_a_wrapper)].into_iter().flatten() {
            wording::names_every_detail(&text, rule).unwrap();
            assert_eq!(*self.by_text.entry(text).or_insert(rule), rule, "two trees print alike");
        }
        rule.parts().into_iter().for_each(|part| self.meet(part));
    }
}

/// Below the heading stands the outline of each part, two spaces in, after its role if it has one.
fn the_outline_nests_its_parts(rule: &Rule, line: &str, outline: &str) {
    let mut lines = outline.lines();
    let heading = lines.next().unwrap_or_default();
    wording::is_well_formed(heading).unwrap();
    if shown_parts(rule).is_empty() {
        assert_eq!(heading, line, "a leaf prints in two ways");
    }
    for (label, part) in shown_parts(rule) {
        let nested = format!("{part:#}");
        for (at, expected) in nested.lines().enumerate() {
            let lead = lines.next().and_then(|found| found.strip_prefix("  ")?.strip_suffix(expected));
            let lead = lead.unwrap_or_else(|| panic!("this outline does not nest its parts:\n{outline}"));
            let fits = if at > 0 || matches!(rule, Rule::And(_) | Rule::Aim { .. }) {
                lead.is_empty()
            } else {
                let role = lead.strip_suffix(": ").filter(|role| words(role).eq([*role]));
                role.is_some() && label.is_none_or(|label| role == Some(label))
            };
            assert!(fits, "{lead:?} is the wrong role in:\n{outline}");
        }
    }
    assert_eq!(lines.next(), None, "this outline has more than its parts:\n{outline}");
}

/// Failed assertions, here and in users' tests, are read through `Debug`.
pub(crate) fn debug_output_shows_the_cards(game: &Game) {
    let player = &game.players()[game.turn()];
    let shown = format!("{player:?}");
    for zone in [player.hand(), player.deck()] {
        assert!(shown.contains(&format!("{zone:?}")), "{shown} does not show {zone:?}");
    }
}
