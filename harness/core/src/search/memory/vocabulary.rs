//! Tells a setup that an older engine wrote from one that today's could have.
//!
//! An engine may start from a position that lacks a new key, or holds a card that is gone, and crash many plays later. That would be a
//! false alarm. So each file has the words of some openings, which are compared with those that the same seeds give today.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::error::Error;
use crate::executor::{Executor, Fixed};
use crate::game::Start;
use crate::random::Dice;
use crate::search::feedback::is_a_name;

const OPENINGS: u64 = 24;

pub(super) type Words = BTreeSet<String>;

#[derive(Default)]
pub(super) struct Vocabulary {
    /// The keys and names of the openings, and of their first positions.
    pub(super) words: Words,
    /// The keys that all those positions have, and those that all the openings have.
    required: [Option<Words>; 2],
}

/// How today's vocabulary differs from a file's.
pub(super) struct Change {
    gone: Words,
    /// As `required`, but only the new ones.
    required: [Words; 2],
}

impl Vocabulary {
    /// `None` if the leader starts from none of the openings, or hangs. That says nothing of which lines still fit.
    pub(super) fn of(executor: &mut Executor<'_>) -> Result<Option<Self>, Error> {
        let (mut vocabulary, mut has_started) = (Self::default(), false);
        for seed in 0..OPENINGS {
            let Some(setup) = executor.game.roll_setup(&mut Dice::new(seed, 0), Start::Opening)? else {
                continue;
            };
            vocabulary.learn(&setup.written(), true);
            let trace = executor.lead(&setup, &mut Fixed(&[]), &mut |pair, _| {
                pair.ask(|leader| leader.position())?.inspect(|it| vocabulary.learn(&it.written(), false));
                Ok(())
            });
            if trace.failure().is_some_and(|failure| failure.hangs) {
                return Ok(None);
            }
            has_started |= trace.outcome.is_ok();
        }
        Ok(has_started.then_some(vocabulary))
    }

    fn learn(&mut self, setup: &Value, is_an_opening: bool) {
        let (keys, names) = words_of(setup);
        self.words.extend(keys.union(&names).cloned());
        let required = &mut self.required[usize::from(is_an_opening)];
        *required = Some(required.as_ref().map_or(keys.clone(), |so_far| so_far & &keys));
    }

    pub(super) fn since(&self, old: &Words) -> Change {
        let new = |keys: &Option<Words>| keys.as_ref().map(|keys| keys - old).unwrap_or_default();
        Change { gone: old - &self.words, required: self.required.each_ref().map(new) }
    }
}

impl Change {
    pub(super) fn spares(&self, setup: &Value, is_an_opening: bool) -> bool {
        let (keys, names) = words_of(setup);
        self.required[usize::from(is_an_opening)].is_subset(&keys)
            && self.gone.is_disjoint(&keys)
            && self.gone.is_disjoint(&names)
    }
}

/// Its keys, and its names, at any depth.
fn words_of(setup: &Value) -> (Words, Words) {
    let (mut keys, mut names, mut left) = (Words::new(), Words::new(), vec![setup]);
    while let Some(value) = left.pop() {
        match value {
            Value::String(text) if is_a_name(text) => _ = names.insert(text.clone()),
            Value::Array(items) => left.extend(items),
            Value::Object(table) => {
                keys.extend(table.keys().cloned());
                left.extend(table.values());
            }
            _ => {}
        }
    }
    (keys, names)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn with_a_position(position: &Value) -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        vocabulary.learn(&json!({"seed": 1}), true);
        vocabulary.learn(position, false);
        vocabulary
    }

    #[test]
    fn a_setup_is_stale_only_if_it_has_what_is_gone_or_lacks_what_is_new() {
        let old = with_a_position(&json!({"deck": ["Moat", "Witch"]})).words;
        let spares = |today: Value, setup: Value, is_an_opening| {
            with_a_position(&today).since(&old).spares(&setup, is_an_opening)
        };
        let late = || json!({"deck": ["Witch", "Curse"], "pending": 1});
        assert!(spares(json!({"deck": ["Witch", "Moat", "Spy"]}), late(), false));
        assert!(spares(json!({"deck": ["Witch"]}), late(), false));
        assert!(!spares(json!({"deck": ["Moat", "Hag"]}), late(), false));
        assert!(!spares(json!({"pile": ["Moat", "Witch"]}), late(), false));
        assert!(!spares(json!({"deck": ["Moat", "Witch"], "debt": 0}), late(), false));
        assert!(spares(json!({"deck": ["Moat", "Witch"], "debt": 0}), json!({"seed": 7}), true));
    }
}
