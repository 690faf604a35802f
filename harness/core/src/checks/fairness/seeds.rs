//! Which games have chance of their own. Two that share a seed draw alike, whatever else their setups hold.
//!
//! A key with `seed` in its name is taken for one. Any other part of a setup may be one too, until two games that agree
//! in it have drawn otherwise. Only earlier games decide whether a game counts, so the choice favours no outcome.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use crate::game::{Draw, item_name};
use crate::random::hash;
use crate::text::names_a_seed;

const MOST_PARTS: usize = 64;
/// Each must be remembered, so that none counts twice.
const MOST_REMEMBERED: usize = 4_000_000;

/// What tells the chance of one game from that of others.
pub(super) struct Origin {
    /// Of the keys that are named as seeds, or else of the whole setup.
    pub(super) seed: u64,
    /// The path and the value of each part of the setup.
    parts: Vec<(u64, u64)>,
    /// What its first draw was of, and how that came out.
    first_draw: Option<(u64, u64)>,
}

#[derive(Default)]
pub(super) struct Seeds {
    counted: FxHashSet<u64>,
    /// By path. `None` once it has proved to be no seed.
    suspects: FxHashMap<u64, Option<Suspect>>,
    remembered: usize,
}

/// A part of the setup that may be a seed.
#[derive(Default)]
struct Suspect {
    first_draws: FxHashMap<u64, Option<(u64, u64)>>,
    /// Any one of those, and whether there are others. Chance that ignores the part has none.
    some_draw: Option<(u64, u64)>,
    sways_chance: bool,
}

impl Origin {
    pub(super) fn new(setup: &Value, first_draw: Option<&Draw>) -> Self {
        let (mut named, mut parts) = (Vec::new(), Vec::new());
        walk(setup, 0, &mut named, &mut parts);
        let seed = if named.is_empty() { hash(item_name(setup)) } else { hash(named) };
        parts.truncate(MOST_PARTS);
        Self { seed, parts, first_draw: first_draw.map(as_the_generator_saw_it) }
    }
}

impl Seeds {
    pub(super) fn len(&self) -> usize {
        self.counted.len()
    }

    /// Whether no earlier game may have had its chance.
    pub(super) fn is_new(&mut self, Origin { seed, parts, first_draw }: &Origin) -> bool {
        if self.counted.len() + self.remembered >= MOST_REMEMBERED || self.counted.contains(seed) {
            return false;
        }
        let mut is_new = true;
        for (path, value) in parts {
            let slot = self.suspects.entry(*path).or_insert_with(|| Some(Suspect::default()));
            let Some(suspect) = slot else { continue };
            let earlier = suspect.first_draws.get(value).copied();
            is_new &= earlier.is_none() || !suspect.sways_chance;
            if differ(earlier.flatten(), *first_draw) {
                self.remembered -= suspect.first_draws.len();
                *slot = None;
            } else if earlier.flatten().is_none() {
                self.remembered += usize::from(suspect.first_draws.insert(*value, *first_draw).is_none());
                suspect.sways_chance |= suspect.some_draw.zip(*first_draw).is_some_and(|(a, b)| a != b);
                suspect.some_draw = suspect.some_draw.or(*first_draw);
            }
        }
        is_new && self.counted.insert(*seed)
    }
}

fn differ(a: Option<(u64, u64)>, b: Option<(u64, u64)>) -> bool {
    a.zip(b).is_some_and(|(a, b)| a.0 == b.0 && a.1 != b.1)
}

/// By indices, since one seed shuffles any two decks of one size alike. Equal items have no index of their own.
fn as_the_generator_saw_it(draw: &Draw) -> (u64, u64) {
    let items = draw.items();
    let indices: FxHashMap<_, _> = items.iter().zip(0usize..).collect();
    let order: Vec<_> = draw.outcomes().iter().map(|item| indices.get(item).copied()).collect();
    let repeats: Vec<_> = items.iter().map(|item| indices[item]).collect();
    (hash((&draw.label, repeats)), hash(order))
}

fn walk(value: &Value, path: u64, named: &mut Vec<String>, parts: &mut Vec<(u64, u64)>) {
    match value {
        Value::Object(table) => {
            for (key, inner) in table {
                named.extend((names_a_seed(key) && !inner.is_array()).then(|| item_name(inner)));
                walk(inner, hash((path, key)), named, parts);
            }
        }
        Value::Array(items) if items.len() <= 4 || items.iter().any(Value::is_object) => {
            parts.push((path, hash(item_name(value))));
            items.iter().enumerate().for_each(|(at, item)| walk(item, hash((path, at)), named, parts));
        }
        whole => parts.push((path, hash(item_name(whole)))),
    }
}
