//! Edits of one part.

use serde_json::Value;

use super::shapes::{Place, entry, item};
use super::{Change, Editor};
use crate::random::hash;
use crate::search::feedback::is_data;

/// A text such as a FEN is one part, and is edited as often as this many.
const THINGS_IN_A_TEXT: f64 = 5.0;

impl Editor<'_> {
    /// A path is chosen before one of its parts, so that a board does not crowd out the counters beside it.
    pub(super) fn change_a_part(&mut self) -> Option<()> {
        let mut options: Vec<_> =
            self.parts.iter().flat_map(|it| it.changes.iter().map(|&change| (it.path, change))).collect();
        options.sort_unstable_by_key(|&(path, change)| (path, change as u8));
        let options: Vec<_> =
            options.chunk_by(|a, b| a == b).map(|alike| (alike[0], alike.len() as f64)).collect();
        let weights = options.iter().map(|&((path, change), parts)| {
            let holds = if change == Change::Respell { THINGS_IN_A_TEXT } else { 1.0 };
            self.shapes.acceptance(hash((change, path))) * holds * parts.powf(0.4)
        });
        let ((path, change), _) = options[self.dice.weighted(weights)?];
        let pointer = self.any_part(|part| part.path == path && part.changes.contains(&change))?;
        let old = self.position.pointer(&pointer)?.clone();
        let new = self.changed(old, path, change)?;
        self.put(&pointer, new);
        self.note(change, path);
        Some(())
    }

    fn changed(&mut self, mut old: Value, path: Place, change: Change) -> Option<Value> {
        let (shapes, slot) = (self.shapes, self.shapes.slot(path)?);
        Some(match change {
            Change::Recall => self.dice.any(&slot.values)?.clone(),
            Change::Copy | Change::Swap => {
                let other = self.any_part(|part| shapes.kind(part.path) == shapes.kind(path))?;
                let other =
                    self.position.pointer_mut(&other).filter(|it| !it.is_array() && !it.is_object())?;
                if change == Change::Swap { std::mem::replace(other, old) } else { other.clone() }
            }
            Change::Low => self.dice.among([0, 0, 1, 1, 2]).into(),
            Change::Nudge => {
                old.as_i64()?.saturating_add(self.dice.among([-3, -2, -1, -1, 1, 1, 2, 3])).into()
            }
            Change::Limit => self.limit(slot.least, slot.most).into(),
            Change::Respell => self.respelt(old.as_str()?, &slot.values)?.into(),
            Change::Level => {
                let level = self.dice.any(old.as_array()?)?.clone();
                old.as_array()?
                    .iter()
                    .map(|own| if self.dice.chance(0.8) { &level } else { own }.clone())
                    .collect()
            }
            Change::Remove => {
                let size = old.as_array().map_or(1, Vec::len);
                for _ in 0..self.dice.among([1, 1, size / 2, size.saturating_sub(1), size]) {
                    self.take_from(&mut old);
                }
                old
            }
            Change::Add => {
                let key = self.dice.any(&slot.keys);
                let inner =
                    key.zip(old.as_object()).map_or(item(path), |(key, table)| entry(path, table, key));
                let new = self.dice.any(&shapes.slot(inner)?.values)?.clone();
                self.add_to(old, key, new)?
            }
            Change::Move if old.is_object() => {
                let (key, moved) =
                    (self.dice.any(&slot.keys).filter(|key| is_data(key))?, self.take_from(&mut old)?);
                self.add_to(old, Some(key), moved)?
            }
            Change::Move => {
                let from = self.any_part(|part| shapes.kind(item(part.path)) == shapes.kind(item(path)))?;
                let mut source = self.position.pointer(&from).filter(|it| **it != old)?.clone();
                let moved = self.take_from(&mut source)?;
                self.put(&from, source);
                self.add_to(old, None, moved)?
            }
            _ => return None,
        })
    }

    /// At or just short of the ends that were seen, or of a round number not far beyond them.
    fn limit(&mut self, least: i64, most: i64) -> i64 {
        let round = self.round_number(most);
        let limit = self.dice.among([least, most, most, round, round, round]);
        limit.saturating_sub(self.dice.among([0, 1, 1, 2])).max(least.min(0))
    }

    fn respelt(&mut self, text: &str, seen: &[Value]) -> Option<String> {
        let mut fields: Vec<_> = text.split(' ').map(str::to_owned).collect();
        let at = self.dice.below(fields.len());
        let elsewhere = self.dice.any(seen)?.as_str()?.split(' ').nth(at)?;
        fields[at] = match fields[at].parse::<i64>() {
            Ok(number) => self.limit(0, number.max(elsewhere.parse().unwrap_or(0))).to_string(),
            _ if self.dice.chance(0.2) => elsewhere.into(),
            _ => {
                let mut characters: Vec<_> = fields[at].chars().collect();
                let (a, b) = (self.dice.below(characters.len()), self.dice.below(characters.len()));
                let mut others: Vec<_> = elsewhere.chars().chain(characters.iter().copied()).collect();
                others.sort_unstable();
                others.dedup();
                match self.dice.below(3) {
                    0 => characters.get(a).is_some().then(|| characters.swap(a, b))?,
                    1 => *characters.get_mut(a)? = *characters.get(b)?,
                    _ => *characters.get_mut(a)? = *self.dice.any(&others)?,
                }
                characters.into_iter().collect()
            }
        };
        Some(fields.join(" "))
    }

    fn take_from(&mut self, from: &mut Value) -> Option<Value> {
        match from {
            Value::Array(items) if !items.is_empty() => Some(items.remove(self.dice.below(items.len()))),
            Value::Object(table) => table.remove(&table.keys().nth(self.dice.below(table.len()))?.clone()),
            _ => None,
        }
    }

    fn add_to(&mut self, mut to: Value, key: Option<&String>, new: Value) -> Option<Value> {
        match &mut to {
            Value::Array(items) => items.insert(self.dice.below(items.len() + 1), new),
            other => _ = other.as_object_mut()?.insert(key?.clone(), new),
        }
        Some(to)
    }
}
