//! Which keys of the model's views the engine's partial views ever had.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde_json::Value;

/// A view may have keys made of data, such as identifiers, without end.
const MOST_KEYS: usize = 10_000;

#[derive(Default)]
pub(super) struct Coverage {
    /// By a hash of the path, so that a key seen before costs no allocation.
    keys: FxHashMap<u64, Key>,
    /// Hashes of the sets of keys that were recorded already.
    met: FxHashSet<u64>,
    pub(super) any_view: bool,
    pub(super) any_value: bool,
}

struct Key {
    path: String,
    compared: bool,
}

impl Coverage {
    /// Whether views with just these keys have been here before, so that recording them would add nothing.
    pub(super) fn has_met(&mut self, keys: u64) -> bool {
        if self.met.len() == MOST_KEYS {
            self.met.clear();
        }
        !self.met.insert(keys)
    }

    pub(super) fn record(&mut self, model: &Value, engine: &Value) {
        self.any_view = true;
        self.walk(0, model, engine);
    }

    pub(super) fn never_compared(&self) -> Vec<String> {
        let paths: BTreeSet<_> =
            self.keys.values().filter(|key| !key.compared).map(|key| key.path.clone()).collect();
        paths.into_iter().collect()
    }

    fn walk(&mut self, parent: u64, model: &Value, engine: &Value) {
        match (model, engine) {
            (Value::Object(ours), Value::Object(theirs)) => {
                for (name, value) in ours {
                    let (id, other) = (self.enter(parent, name), theirs.get(name));
                    if let Some(other) = other {
                        self.keys.entry(id).and_modify(|key| key.compared = true);
                        self.walk(id, value, other);
                    }
                }
            }
            (Value::Array(ours), Value::Array(theirs)) if ours.iter().any(Value::is_object) => {
                let id = self.enter(parent, "N");
                self.keys.entry(id).and_modify(|key| key.compared = true);
                ours.iter().zip(theirs).for_each(|(value, other)| self.walk(id, value, other));
            }
            _ => self.any_value = true,
        }
    }

    fn enter(&mut self, parent: u64, name: &str) -> u64 {
        let id = FxBuildHasher.hash_one((parent, name));
        if self.keys.len() < MOST_KEYS && !self.keys.contains_key(&id) {
            let path =
                self.keys.get(&parent).map_or_else(|| name.to_owned(), |key| format!("{}.{name}", key.path));
            self.keys.insert(id, Key { path, compared: false });
        }
        id
    }
}
