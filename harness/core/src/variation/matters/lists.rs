//! Takes each item out of the short lists of the setup, and adds one.

use serde_json::Value;

use super::fact::{Fact, Rank};
use super::trial::Trials;
use crate::json::{Part, parts};
use crate::variation::{Samples, Verdict};

const MOST_LISTS: usize = 12;
const MOST_ITEMS: usize = 8;

pub(super) fn facts(trials: &mut Trials<'_, '_>, samples: &Samples) -> Vec<Fact> {
    let setup = trials.setup.clone();
    // A list that is as long in every game is a board or a pair.
    let may_change = |part: &Part<'_>, length: usize| {
        samples.lengths.get(&part.place()).is_some_and(|lengths| lengths.iter().any(|other| *other != length))
    };
    let lists = parts(&setup).into_iter().filter_map(|part| Some((part.value.as_array()?, part)));
    let lists = lists.filter(|(items, part)| items.len() <= MOST_ITEMS && may_change(part, items.len()));
    trials.for_each(lists.take(MOST_LISTS).collect(), |trials, (items, part)| {
        let mut passes =
            |items: Vec<Value>| trials.of_setup(part.replaced(&setup, items.into())) == Verdict::Passes;
        let Some(last) = items.last() else {
            let seen = samples.items.get(&part.place())?;
            let is_needed = seen.iter().all(|item| passes(vec![item.clone()]));
            return is_needed.then(|| Fact::must_be(Rank::Needed, &part.name(), "empty".into()));
        };
        let needs_all = (0..items.len()).all(|at| passes([&items[..at], &items[at + 1..]].concat()));
        let takes_no_more = needs_all && passes(items.iter().chain([last]).cloned().collect());
        let all = match items.len() {
            1 => "its one item".to_owned(),
            2 => "both items".to_owned(),
            count => format!("all {count} items"),
        };
        match (needs_all, takes_no_more) {
            (_, true) => Some((Rank::Needed, format!("needs {all}, and passes with one more"))),
            // That much the shrinker has shown.
            (true, _) if items.len() == 1 => None,
            (true, _) => Some((Rank::Minor, format!("needs {all}"))),
            _ => None,
        }
        .map(|(rank, rest)| Fact::other(rank, &part.name(), rest))
    })
}
