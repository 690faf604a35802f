//! Which values go where in a position, as real play has shown, and which edits the game accepts.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::Edit;
use crate::game::weight;
use crate::random::hash;
use crate::search::feedback::{holds_data, is_a_name, is_data};
use crate::search::player::Counts;

const MOST_PATHS: usize = 4_000;
const MOST_VALUES: usize = 96;
/// Larger parts are not kept whole.
const LARGEST_VALUE: usize = 200;

/// A path without its indices, and without those keys that are data.
pub(super) type Place = u64;

pub(super) const TOP: Place = 0;

/// What has stood at one path.
#[derive(Default)]
pub(crate) struct Slot {
    pub(crate) values: Vec<Value>,
    pub(crate) keys: Vec<String>,
    pub(crate) least: i64,
    pub(crate) most: i64,
    /// In invented positions too.
    pub(crate) most_accepted: i64,
}

#[derive(Default)]
pub(crate) struct Shapes {
    slots: FxHashMap<Place, Slot>,
    /// Where each name was first seen. Paths that have held one name hold one kind of thing.
    homes: FxHashMap<u64, Place>,
    kin: FxHashMap<Place, Place>,
    tried: Counts,
    accepted: Counts,
    positions: u64,
}

pub(super) fn item(list: Place) -> Place {
    hash((list, 0))
}

pub(super) fn entry(table: Place, entries: &Map<String, Value>, key: &str) -> Place {
    if table != TOP && is_data(key) && holds_data(entries) { hash((table, 1)) } else { hash((table, key)) }
}

impl Shapes {
    pub(crate) fn learn(&mut self, position: &Value) {
        self.positions += 1;
        self.walk(position, TOP);
    }

    /// Of an invented position that both sides took, only its highest numbers are worth knowing.
    pub(crate) fn learn_invented(&mut self, position: &Value) {
        self.learn_caps(position, TOP);
    }

    fn learn_caps(&mut self, value: &Value, path: Place) {
        match value {
            Value::Array(items) => items.iter().for_each(|value| self.learn_caps(value, item(path))),
            Value::Object(table) => {
                table.iter().for_each(|(key, value)| self.learn_caps(value, entry(path, table, key)))
            }
            _ => {
                if let Some((slot, number)) = self.slots.get_mut(&path).zip(value.as_i64()) {
                    slot.most_accepted = slot.most_accepted.max(number);
                }
            }
        }
    }

    pub(crate) fn slot(&self, path: Place) -> Option<&Slot> {
        self.slots.get(&path)
    }

    /// The same for two paths if they hold the same kind of thing.
    pub(crate) fn kind(&self, mut path: Place) -> Place {
        while let Some(&elder) = self.kin.get(&path) {
            path = elder;
        }
        path
    }

    pub(crate) fn judge(&mut self, edits: &[Edit], is_dropped: bool) {
        for edit in edits {
            self.tried.add(edit.id, 1);
            self.accepted.add(edit.id, u32::from(!is_dropped && edit.is_taken));
        }
    }

    /// The share of the positions with this edit that were accepted. An edit that was never tried gets its chance.
    pub(crate) fn acceptance(&self, edit: u64) -> f64 {
        (self.accepted.of(edit) + 1.0) / (self.tried.of(edit) + 1.5)
    }

    fn walk(&mut self, value: &Value, path: Place) {
        if self.slots.len() >= MOST_PATHS && !self.slots.contains_key(&path) {
            return;
        }
        let slot = self.slots.entry(path).or_default();
        if let Some(number) = value.as_i64() {
            let (least, most) =
                if slot.values.is_empty() { (number, number) } else { (slot.least, slot.most) };
            (slot.least, slot.most) = (least.min(number), most.max(number));
            slot.most_accepted = slot.most_accepted.max(number);
        }
        if path != TOP && !slot.values.contains(value) && weight(value).0 <= LARGEST_VALUE {
            match slot.values.len() {
                MOST_VALUES => {
                    slot.values[hash((self.positions, path)) as usize % MOST_VALUES] = value.clone()
                }
                _ => slot.values.push(value.clone()),
            }
        }
        match value {
            Value::String(name) if is_a_name(name) => self.relate(name, path),
            Value::Array(items) => items.iter().for_each(|value| self.walk(value, item(path))),
            Value::Object(table) => {
                let new: Vec<_> = table.keys().filter(|key| !slot.keys.contains(key)).cloned().collect();
                slot.keys.extend(new.into_iter().take(MOST_VALUES.saturating_sub(slot.keys.len())));
                table.iter().for_each(|(key, value)| self.walk(value, entry(path, table, key)));
            }
            _ => {}
        }
    }

    fn relate(&mut self, name: &str, path: Place) {
        if self.homes.len() < MOST_PATHS * MOST_VALUES {
            let home = *self.homes.entry(hash(name)).or_insert(path);
            let (ours, theirs) = (self.kind(path), self.kind(home));
            if ours != theirs {
                self.kin.insert(ours, theirs);
            }
        }
    }
}
