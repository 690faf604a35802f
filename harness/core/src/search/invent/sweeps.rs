//! Edits of many parts at once.

use std::sync::Arc;

use serde_json::Value;

use super::shapes::{Place, entry, item};
use super::{Change, Editor, Target, pointer_to};
use crate::policy::Parts;
use crate::random::hash;
use crate::search::feedback::{is_a_name, is_data};

const LIST_SIZES: [usize; 14] = [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 9];

impl Editor<'_> {
    /// Refills most lists of one kind of name from a few of them. A uniform sample seldom puts two together.
    pub(super) fn follow_a_theme(&mut self, plays: &[Arc<Parts>]) -> Option<()> {
        let is_a_name = |part: &&Target| {
            self.position.pointer(&part.pointer).and_then(Value::as_str).is_some_and(is_a_name)
        };
        let names: Vec<_> = self.parts.iter().filter(is_a_name).collect();
        let kind = self.shapes.kind(self.dice.any(&names)?.path);
        let mut pool = Vec::new();
        for part in names.iter().filter(|part| self.shapes.kind(part.path) == kind) {
            let here = self.position.pointer(&part.pointer).filter(|name| !pool.contains(name));
            pool.extend(here);
        }
        let mut theme: Vec<_> = (0..2 + self.dice.below(4))
            .filter_map(|_| self.dice.any(&pool))
            .map(|it| (*it).clone())
            .collect();
        let lists = self.lists_of(kind);
        if self.dice.chance(0.85) {
            let slots = lists.iter().filter_map(|(_, path)| self.shapes.slot(item(*path)));
            let seen: Vec<_> = slots.flat_map(|slot| &slot.values).collect();
            let named_by = |play: &Arc<Parts>| {
                let names =
                    seen.iter().filter(|name| name.as_str().is_some_and(|name| play.text.contains(name)));
                names.max_by_key(|name| name.as_str().map(str::len)).map(|name| (*name).clone())
            };
            theme.truncate(if plays.is_empty() { theme.len() } else { self.dice.below(2) });
            theme.extend(plays.iter().filter_map(named_by));
        }
        let acceptance = |path| self.shapes.acceptance(hash((Change::Refill, path)));
        let best = lists.iter().map(|(_, path)| acceptance(*path)).fold(0.0, f64::max);
        // Where refilling is mostly declined, as with one deck of distinct cards, themes become rare.
        self.dice.chance(2.0 * best).then_some(())?;
        for (pointer, path) in lists {
            if self.dice.chance(0.8 * (acceptance(path) / best).powi(2)) {
                let list =
                    (0..self.dice.among(LIST_SIZES)).filter_map(|_| self.dice.any(&theme).cloned()).collect();
                self.put(&pointer, list);
                self.note(Change::Refill, path);
            }
        }
        Some(())
    }

    /// Sets some of all numbers to 0, 1 or 2, or most of those at one path: empty piles, and last cards.
    pub(super) fn lower_numbers(&mut self) -> Option<()> {
        let numbers: Vec<_> = self
            .parts
            .iter()
            .filter(|part| part.changes.contains(&Change::Low))
            .map(|it| (it.pointer.clone(), it.path))
            .collect();
        let drained = Some(self.dice.any(&numbers)?.1).filter(|_| self.dice.chance(0.4));
        let of_the_drained = self.dice.among([0.5, 0.9, 1.0]);
        for (pointer, path) in numbers {
            let odds = if drained == Some(path) {
                of_the_drained
            } else {
                0.15 * self.shapes.acceptance(hash((Change::Low, path)))
            };
            if self.dice.chance(odds) {
                let low = if drained == Some(path) && of_the_drained > 0.5 {
                    0
                } else {
                    self.dice.among([0, 0, 1, 1, 2])
                };
                self.put(&pointer, low.into());
                self.note(Change::Low, path);
            }
        }
        Some(())
    }

    /// Real play seldom gets to a cap. Going a little higher each time finds it, since the game declines the rest.
    pub(super) fn raise_numbers(&mut self) -> Option<()> {
        let numbers = self.parts.iter().filter(|part| part.changes.contains(&Change::Low));
        let mut paths: Vec<_> = numbers.clone().map(|part| part.path).collect();
        paths.sort_unstable();
        paths.dedup();
        let path = *self.dice.any(&paths)?;
        let pointers: Vec<_> =
            numbers.filter(|part| part.path == path).map(|part| part.pointer.clone()).collect();
        let slot = self.shapes.slot(path)?;
        let high = if self.dice.chance(0.5) { self.beyond(slot) } else { slot.most_accepted };
        let high = high.saturating_sub(self.dice.among([0, 0, 1]));
        let (surely, odds) = (self.dice.below(pointers.len()), self.dice.among([0.0, 1.0]));
        for (at, pointer) in pointers.iter().enumerate() {
            if at == surely || self.dice.chance(odds) {
                self.put(pointer, high.into());
            }
        }
        self.note(Change::Fill, path);
        Some(())
    }

    /// With those that a table lacks here and has had elsewhere, since empty lists are often left out.
    pub(super) fn lists_of(&self, kind: Place) -> Vec<(String, Place)> {
        let mut lists = Vec::new();
        for Target { pointer, path, .. } in &self.parts {
            match self.position.pointer(pointer) {
                Some(Value::Array(_)) => lists.push((pointer.clone(), *path)),
                Some(Value::Object(table)) => {
                    let keys = self.shapes.slot(*path).into_iter().flat_map(|slot| &slot.keys);
                    let lacked = keys.filter(|key| !is_data(key) && !table.contains_key(*key));
                    lists.extend(lacked.map(|key| (pointer_to(pointer, key), entry(*path, table, key))));
                }
                _ => {}
            }
        }
        lists.retain(|(_, path)| self.shapes.kind(item(*path)) == kind);
        lists
    }
}
