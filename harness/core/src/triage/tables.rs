//! Finds the tables among the places at which an undo, a copy, a save or a position loses something.
//!
//! A copy that shares the supply fails at `supply.Gold`, at `supply.Moat` and at every other pile. A view does not say
//! which of its keys are fields and which are entries, so that is told from how they fail. The place of all entries
//! is `supply.*`. That is a guess, so it only groups reports: a known case excuses no entry that was not seen to fail.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::bucket::{Bucket, Class};
use crate::case::{Case, Finding, Move};
use crate::executor::{Executor, Fixed};
use crate::failure::Kind;
use crate::text;

/// Two keys of one parent may be two fields, each with a fault of its own. So many are the entries of a table.
const ENTRIES_OF_A_TABLE: usize = 3;
const ANY_KEY: &str = "*";

type Keys = BTreeSet<String>;

/// For each place with one key left open: the sets of keys that have failed there together, of which none includes another.
#[derive(Default)]
pub(super) struct Tables(BTreeMap<(Class, String), Vec<Keys>>);

impl Tables {
    /// Says whether this failure has shown one more table.
    pub(super) fn learn(&mut self, bucket: &Bucket) -> bool {
        let mut own = BTreeMap::<String, Keys>::new();
        for place in bucket.places.iter().filter(|_| bucket.loses_state) {
            let keys = keys_of(place);
            for at in 1..keys.len() {
                own.entry(left_open(&keys, |its| its == at)).or_default().insert(keys[at].into());
            }
        }
        let mut is_news = false;
        for (place, keys) in own {
            let seen = self.0.entry((bucket.class.clone(), place)).or_default();
            // Further keys beside some that fail by themselves are knock-on effects.
            if seen.len() < ENTRIES_OF_A_TABLE && !seen.iter().any(|it| it.is_subset(&keys)) {
                seen.retain(|it| !it.is_superset(&keys));
                seen.push(keys);
                is_news |= seen.len() == ENTRIES_OF_A_TABLE;
            }
        }
        is_news
    }

    /// Puts each table in the place of its entries.
    pub(super) fn fold(&self, bucket: &mut Bucket) {
        let folded = |place: &String| {
            let keys = keys_of(place);
            let is_an_entry = |at| {
                let seen = self.0.get(&(bucket.class.clone(), left_open(&keys, |its| its == at)));
                seen.is_some_and(|seen| seen.len() >= ENTRIES_OF_A_TABLE)
            };
            if (0..keys.len()).any(is_an_entry) { left_open(&keys, is_an_entry) } else { place.clone() }
        };
        if bucket.loses_state {
            bucket.places = bucket.places.iter().map(folded).collect();
        }
    }
}

/// Whether two shrunk findings differ only in the entries at which they fail. Even two keys are entries if the game
/// uses both as names, in its plays or among its values.
pub(super) fn are_of_one_table(executor: &mut Executor<'_>, findings: [&Finding; 2]) -> bool {
    let [ours, theirs] = &findings.map(|it| it.failure.signature());
    if !findings.iter().all(|it| it.failure.loses_state)
        || !ours.is_of_one_check_with(theirs)
        || ours.places.is_empty()
    {
        return false;
    }
    let names: Keys = findings.iter().flat_map(|it| names_in(executor, &it.case)).collect();
    let is_a_name = |key: &str| names.contains(&text::fold(key));
    let are_alike = |a: &String, b: &String| {
        let (own, its) = (keys_of(a), keys_of(b));
        let fit = |(a, b): (&&str, &&str)| a == b || is_a_name(a) && is_a_name(b);
        // A board that is shared gains, loses and changes pieces alike. An undo has code of its own for each.
        let is_of_the_same_cells = own != its || a == b || ours.is(Kind::Copy);
        own.len() == its.len() && own.iter().zip(&its).all(fit) && is_of_the_same_cells
    };
    let is_within = |a: &Keys, b: &Keys| a.iter().all(|place| b.iter().any(|its| are_alike(place, its)));
    is_within(&ours.places, &theirs.places) && is_within(&theirs.places, &ours.places)
}

/// The names in its plays, and the texts in its setup and its views.
fn names_in(executor: &mut Executor<'_>, case: &Case) -> Keys {
    let mut names = Keys::new();
    for one in case.moves() {
        let plays = match one {
            Move::Play(step) => vec![step.play],
            Move::Copy { plays, .. } => plays,
            Move::Undo | Move::Reload => Vec::new(),
        };
        plays.iter().for_each(|play| names.extend(executor.game.describe(play).names().map(text::fold)));
    }
    add_texts(&case.setup.json(), &mut names);
    executor.lead(&case.setup, &mut Fixed(&case.steps), &mut |pair, _| {
        pair.leader().view_json().map(|view| add_texts(&view, &mut names))
    });
    names
}

fn add_texts(value: &Value, texts: &mut Keys) {
    match value {
        Value::String(own) => drop(texts.insert(text::fold(own))),
        Value::Array(items) => items.iter().for_each(|item| add_texts(item, texts)),
        Value::Object(table) => table.values().for_each(|item| add_texts(item, texts)),
        _ => {}
    }
}

/// Without what a place says of a cell or of a text's field: `board (lost)`, `fen#3`.
fn keys_of(place: &str) -> Vec<&str> {
    let end = [" (added)", " (lost)", "#"].iter().filter_map(|it| place.find(it)).min();
    place[..end.unwrap_or(place.len())].split('.').collect()
}

fn left_open(keys: &[&str], is_open: impl Fn(usize) -> bool) -> String {
    Vec::from_iter(keys.iter().enumerate().map(|(at, key)| if is_open(at) { ANY_KEY } else { key })).join(".")
}
