//! What a run checked and what it did not, so that a pass is not read as more than it is.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::output::{FAINT, NOTICE, Output};

const ALWAYS: &str = "crashes, and any invariants that the game has";
/// The checks that can say that a result is wrong, by their names in a report.
const OF_RESULTS: [(&str, &str); 4] = [
    ("model", "the view, against the model"),
    ("simplified", "some results, against a simplified model"),
    ("rules", "the stated rules"),
    ("symmetries", "the symmetries"),
];
const OTHERS: [(&str, &str); 8] = [
    ("refusals", "illegal plays"),
    ("undo", "undo"),
    ("reload", "saves"),
    ("copy", "copies"),
    ("secrets", "secrets"),
    ("fairness", "the fairness of chance"),
    ("must_end", "that the game can always end"),
    ("whole_position", "rebuilt positions"),
];

/// The names of the checks that ran.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Checked(BTreeSet<String>);

impl Checked {
    pub(super) fn of(names: &[&str]) -> Self {
        Self(names.iter().map(|&name| name.into()).collect())
    }

    /// What either shard checked.
    pub(crate) fn merged(mut self, shard: Self) -> Self {
        self.0.extend(shard.0);
        self
    }

    /// Each is one line, with semicolons between its items.
    pub(crate) fn print(&self, output: Output, states_rules: bool) {
        let done = OF_RESULTS.iter().chain(&OTHERS).filter(|(name, _)| self.has(name)).map(|(_, what)| *what);
        output.labelled(FAINT, "checked", Vec::from_iter([ALWAYS].into_iter().chain(done)).join("; "));
        let left = OTHERS.iter().filter(|(name, _)| !self.has(name)).map(|(_, what)| *what);
        let left = Vec::from_iter(self.gap_in_the_results(states_rules).into_iter().chain(left));
        if !left.is_empty() {
            output.labelled(if self.has("model") { FAINT } else { NOTICE }, "not checked", left.join("; "));
        }
    }

    fn gap_in_the_results(&self, states_rules: bool) -> Option<&'static str> {
        if self.has("model") {
            None
        } else if self.has("simplified") || self.has("rules") {
            Some("no whole model: results were compared only where a rule or a simplified model applied")
        } else if self.has("symmetries") {
            Some("no model, and no rule applied: results were compared only with their mirror images")
        } else if states_rules {
            Some("no model, and no rule ever applied: results were not compared")
        } else {
            Some("no model and no rules: results were not compared")
        }
    }

    fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }
}
