//! The paths of the view that no play has changed. A counter that nobody counts shows there.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::feedback::{holds_data, is_data};
use crate::game::MOST_SEATS;

/// Past this many changed parts, as in a table of fresh identifiers, the whole counts as changed.
const MOST_PARTS: usize = 1_000;
/// The paths are those that so many views have.
const VIEWS_KEPT: usize = 8;

/// What plays have changed in a value.
#[derive(Default)]
pub(crate) struct Changes {
    is_whole: bool,
    /// By key or index.
    parts: BTreeMap<String, Self>,
}

/// Of one case, or of a whole run.
#[derive(Default)]
pub(crate) struct Unchanged {
    changes: Changes,
    views: Vec<Value>,
}

impl Unchanged {
    /// Notes one play of a case, as far as it is news to the `run`.
    pub(crate) fn note(&mut self, run: &Self, before: &Value, after: &Value) {
        self.changes.note(Some(&run.changes), before, after);
        if self.views.is_empty() && run.views.len() < VIEWS_KEPT {
            self.views.push(before.clone());
        }
    }

    pub(super) fn absorb(&mut self, case: Self) {
        self.changes.absorb(case.changes);
        self.views.extend(case.views.into_iter().take(VIEWS_KEPT - self.views.len()));
    }

    /// Keys with dots between, and `*` for every entry of a list or table.
    pub(super) fn paths(&self) -> Vec<String> {
        let mut paths = BTreeSet::new();
        self.views.iter().for_each(|view| within(view, &[&self.changes], &mut Vec::new(), &mut paths));
        let is_told = |path: &Vec<String>| paths.iter().any(|other| other != path && covers(other, path));
        paths.iter().filter(|path| !is_told(path)).map(|path| path.join(".")).collect()
    }
}

/// Whether all that is at `path` is also at `wider`.
pub fn covers(wider: &[impl AsRef<str>], path: &[impl AsRef<str>]) -> bool {
    let fits = |(wide, key): (&str, &str)| wide == "*" || wide == key;
    wider.len() <= path.len() && wider.iter().map(AsRef::as_ref).zip(path.iter().map(AsRef::as_ref)).all(fits)
}

/// Adds the unchanged parts of a value. `changes` are those at `path`, of which there are several after a `*`.
fn within(value: &Value, changes: &[&Changes], path: &mut Vec<String>, paths: &mut BTreeSet<Vec<String>>) {
    let (entries, are_alike): (Vec<_>, _) = match value {
        _ if changes.iter().any(|it| it.is_whole) => return,
        Value::Array(items) => {
            (items.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect(), true)
        }
        Value::Object(table) => (
            table.iter().map(|(key, it)| (key.clone(), it)).collect(),
            holds_data(table) && table.keys().all(|key| is_data(key)),
        ),
        _ => return,
    };
    for (key, part) in &entries {
        // A board has squares that stay empty, so it is told of only as a whole.
        let own =
            (!are_alike || entries.len() <= MOST_SEATS && !path.iter().any(|it| it == "*")).then_some(&**key);
        for key in own.into_iter().chain(are_alike.then_some("*")) {
            let parts = changes.iter().flat_map(|it| &it.parts).filter(|(its, _)| key == "*" || *its == key);
            let changes: Vec<_> = parts.map(|(_, changes)| changes).collect();
            path.push(key.into());
            if changes.is_empty() {
                paths.insert(path.clone());
            } else {
                within(part, &changes, path, paths);
            }
            path.pop();
        }
    }
}

impl Changes {
    fn note(&mut self, known: Option<&Self>, before: &Value, after: &Value) {
        if self.is_whole || known.is_some_and(|it| it.is_whole) {
            return;
        }
        match (before, after) {
            (Value::Object(ours), Value::Object(theirs)) => {
                ours.iter().for_each(|(key, it)| self.note_part(known, key, Some(it), theirs.get(key)));
                let added = theirs.iter().filter(|(key, _)| !ours.contains_key(*key));
                added.for_each(|(key, it)| self.note_part(known, key, None, Some(it)));
            }
            (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
                for (at, (ours, theirs)) in ours.iter().zip(theirs).enumerate().filter(|(_, (a, b))| a != b) {
                    self.note_part(known, &at.to_string(), Some(ours), Some(theirs));
                }
            }
            // In a list that grows or shrinks, there is no telling which item is which.
            _ => self.is_whole = before != after,
        }
    }

    fn note_part(&mut self, known: Option<&Self>, key: &str, before: Option<&Value>, after: Option<&Value>) {
        let known = known.and_then(|it| it.parts.get(key));
        if known.is_some_and(|it| it.is_whole) || before == after {
            return;
        }
        let part = self.parts.entry(key.into()).or_default();
        match before.zip(after) {
            Some((before, after)) => part.note(known, before, after),
            None => part.is_whole = true,
        }
    }

    fn absorb(&mut self, other: Self) {
        self.is_whole |= other.is_whole || self.parts.len() > MOST_PARTS;
        if self.is_whole {
            return self.parts.clear();
        }
        other.parts.into_iter().for_each(|(key, part)| self.parts.entry(key).or_default().absorb(part));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Each game is a list of views.
    fn paths(games: Value) -> Vec<String> {
        let mut run = Unchanged::default();
        for game in games.as_array().unwrap() {
            let mut case = Unchanged::default();
            game.as_array().unwrap().windows(2).for_each(|views| case.note(&run, &views[0], &views[1]));
            run.absorb(case);
        }
        run.paths()
    }

    #[test]
    fn the_widest_path_is_named_once() {
        let view = |turn, hp| json!({"turn": turn, "size": [3, 3], "seats": [{"hp": hp, "fouls": 0}, {"hp": 9, "fouls": 0}]});
        assert_eq!(paths(json!([[view(0, 9), view(1, 8)]])), ["seats.*.fouls", "seats.1", "size"]);
    }

    #[test]
    fn what_differs_only_between_games_is_unchanged_and_one_change_in_any_game_counts() {
        let games = json!([[{"a": 1, "b": 1}, {"a": 1, "b": 1}], [{"a": 2, "b": 1}, {"a": 2, "b": 2}]]);
        assert_eq!(paths(games), ["a"]);
    }

    #[test]
    fn a_star_holds_for_seats_that_only_later_games_have() {
        let mut games = vec![json!([{"s": [{"x": 0, "y": 0}]}, {"s": [{"x": 0, "y": 1}]}]); VIEWS_KEPT];
        games.push(json!([{"s": [{"x": 0}, {"x": 0}]}, {"s": [{"x": 0}, {"x": 1}]}]));
        assert_eq!(paths(games.into()), ["s.0.x"]);
    }

    #[test]
    fn no_square_of_a_board_and_no_part_of_what_comes_and_goes_is_named() {
        let before = json!({"board": [0, 0, 0, 0, 0, 0, 0, 0], "hand": ["A", "B"], "ko": 3});
        let after = json!({"board": [1, 0, 0, 0, 0, 0, 0, 0], "hand": ["A"]});
        assert_eq!(paths(json!([[before, after]])), [""; 0]);
    }
}
