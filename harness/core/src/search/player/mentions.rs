//! Where a view mentions each word: a card as one in the mover's hand, or a square as one that is empty.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use crate::game::{MOST_SEATS, names_the_mover};
use crate::random::hash;
use crate::search::feedback::is_data;

/// The rest of a huge view is passed over.
const MOST_VALUES: usize = 4_000;

#[derive(Default)]
pub(super) struct Mentions {
    /// For each word, a hash of the set of its places.
    places: FxHashMap<u64, u64>,
    seen: FxHashSet<(u64, u64)>,
    values: usize,
}

impl Mentions {
    /// `seat` is the one that is to play, if the plays say so.
    pub(super) fn within(view: &Value, seat: Option<usize>) -> Self {
        let mut mentions = Self::default();
        let by_the_view = || {
            let mut keys = view.as_object()?.iter().filter(|(key, _)| names_the_mover(key));
            keys.find_map(|(_, value)| value.as_u64()).map(|seat| seat as usize)
        };
        mentions.walk(view, 0, seat.or_else(by_the_view));
        mentions
    }

    /// The same for words that the view has in the same places.
    pub(super) fn of(&self, word: &str) -> u64 {
        self.places.get(&spelt(word)).copied().unwrap_or(0)
    }

    fn walk(&mut self, value: &Value, place: u64, seat: Option<usize>) {
        self.values += 1;
        match value {
            _ if self.values > MOST_VALUES => {}
            Value::Array(items) => {
                for (at, item) in items.iter().enumerate() {
                    if items.len() > MOST_SEATS {
                        self.entry(at as u64, item, hash((place, false)), seat);
                    } else {
                        let is_the_movers = seat == Some(at) && (item.is_array() || item.is_object());
                        self.walk(item, hash((place, is_the_movers)), seat);
                    }
                }
            }
            Value::Object(table) => {
                for (key, item) in table {
                    let place = hash((place, Some(key).filter(|key| !is_data(key))));
                    self.entry(spelt(key), item, place, seat);
                }
            }
            plain => plain
                .as_u64()
                .or(plain.as_str().map(spelt))
                .into_iter()
                .for_each(|word| self.note(word, place)),
        }
    }

    /// Its key is mentioned as the one of that value.
    fn entry(&mut self, key: u64, item: &Value, place: u64, seat: Option<usize>) {
        if !item.is_array() && !item.is_object() {
            self.note(key, hash((place, item)));
        }
        self.walk(item, place, seat);
    }

    fn note(&mut self, word: u64, place: u64) {
        if self.seen.insert((word, place)) {
            let places = self.places.entry(word).or_default();
            *places = places.wrapping_add(place);
        }
    }
}

/// A whole number stands for itself, so that one in a view need not be spelt.
fn spelt(word: &str) -> u64 {
    word.parse().unwrap_or_else(|_| hash(word))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn words_in_the_same_places_are_alike() {
        let view =
            json!({"hands": [["9C", "TC"], ["JS"]], "board": [".", ".", ".", "x", ".", ".", "."], "ko": 4});
        let (first, second) = (Mentions::within(&view, Some(0)), Mentions::within(&view, Some(1)));
        assert!(first.of("9C") == first.of("TC") && first.of("9C") == second.of("JS"));
        assert!(first.of("9C") != first.of("JS") && first.of("AH") != first.of("JS"));
        assert!(
            first.of("5") == first.of("6")
                && first.of("5") != first.of("3")
                && first.of("5") != first.of("4")
        );
    }
}
