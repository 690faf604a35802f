//! How much of the game the stated rules and a simplified model spoke of.

use std::collections::BTreeMap;

use misplay::Report;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use super::reach::listed;
use crate::output::{FAINT, Output, counted};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Stated {
    pub(super) rules: Vec<Rule>,
    /// By verb.
    modelled_plays: BTreeMap<String, Plays>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Rule {
    name: String,
    applied: u64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Plays {
    accepted: u64,
    compared: u64,
}

impl Serialize for Stated {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shares =
            BTreeMap::from_iter(self.modelled_plays.iter().map(|(verb, plays)| (verb, plays.share())));
        json!({"rules": self.rules, "modelled": shares, "modelled_plays": self.modelled_plays})
            .serialize(serializer)
    }
}

impl Stated {
    pub(super) fn of(report: &Report) -> Self {
        let by_verb = report
            .modelled
            .iter()
            .map(|(verb, it)| (verb.clone(), Plays { accepted: it.plays, compared: it.compared }));
        Self {
            rules: report.rules.iter().map(|it| Rule { name: it.name.clone(), applied: it.count }).collect(),
            modelled_plays: by_verb.collect(),
        }
    }

    pub(super) fn absorb(&mut self, shard: Self) {
        for rule in shard.rules {
            match self.rules.iter_mut().find(|own| own.name == rule.name) {
                Some(own) => own.applied = own.applied.saturating_add(rule.applied),
                None => self.rules.push(rule),
            }
        }
        for (verb, plays) in shard.modelled_plays {
            let own = self.modelled_plays.entry(verb).or_default();
            *own = own.and(plays);
        }
    }

    pub(super) fn print(&self, output: Output) {
        let applied = self.rules.iter().map(|it| format!("{} {}", it.name, counted(it.applied, "time")));
        if let Some(applied) = listed(applied, ", ") {
            output.labelled(FAINT, "rules applied", applied);
        }
        let mut verbs = Vec::from_iter(&self.modelled_plays);
        verbs.sort_by(|a, b| b.1.share().total_cmp(&a.1.share()));
        if let Some(verbs) =
            listed(verbs.iter().map(|(verb, plays)| format!("{verb} {}", plays.percent())), ", ")
        {
            let all = self.modelled_plays.values().copied().fold(Plays::default(), Plays::and).percent();
            output.labelled(FAINT, "modelled", format_args!("{all} of the plays were compared: {verbs}"));
        }
    }
}

impl Plays {
    fn and(self, other: Self) -> Self {
        Self {
            accepted: self.accepted.saturating_add(other.accepted),
            compared: self.compared.saturating_add(other.compared),
        }
    }

    fn share(self) -> f64 {
        self.compared as f64 / self.accepted.max(1) as f64
    }

    /// It is 0% or 100% only if it is just that.
    fn percent(self) -> String {
        let (whole, is_a_part) =
            ((100.0 * self.share()).round(), (1..self.accepted).contains(&self.compared));
        format!("{}%", if is_a_part { whole.clamp(1.0, 99.0) } else { whole })
    }
}
