//! Names the paths at which two serialized views differ.

use serde::Serialize;
use serde_json::Value;

use crate::{Error, Game, Stop, guard, text};

/// One path, and what each side has there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// Keys and indices with dots between, as in a case file's `expect`.
    pub path: String,
    /// The model's value, or the one that the case expects. `null` if there is none.
    pub expected: Value,
    /// The engine's value, or the one that was found. `null` if there is none.
    pub actual: Value,
}

impl Difference {
    pub(crate) fn new(path: impl Into<String>, expected: impl Into<Value>, actual: impl Into<Value>) -> Self {
        Self { path: path.into(), expected: expected.into(), actual: actual.into() }
    }

    /// The path without its indices.
    pub(crate) fn place(&self) -> String {
        self.path.split('.').filter(|key| !text::is_number(key)).collect::<Vec<_>>().join(".")
    }
}

/// Serializes a setup or a view. Call it under a [`guard`].
pub(crate) fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_else(|error| {
        guard::raise(Stop::Unusable(Error::new(format_args!(
            "a setup or view cannot be serialized: {error}"
        ))))
    })
}

pub(crate) fn differences<G: Game>(game: &G, expected: &Value, actual: &Value) -> Vec<Difference> {
    let mut walk = Walk { game, path: Vec::new(), found: Vec::new() };
    walk.compare("", expected, actual);
    walk.found
}

enum Segment<'v> {
    Key(&'v str),
    Index(usize),
}

struct Walk<'v, G> {
    game: &'v G,
    path: Vec<Segment<'v>>,
    found: Vec<Difference>,
}

impl<'v, G: Game> Walk<'v, G> {
    fn compare(&mut self, key: &str, expected: &'v Value, actual: &'v Value) {
        match (expected, actual) {
            (Value::Object(ours), Value::Object(theirs)) => {
                let partial = self.game.partial_views();
                for (key, value) in ours {
                    if let Some(other) = theirs.get(key).or((!partial).then_some(&Value::Null)) {
                        self.descend(Segment::Key(key), key, value, other);
                    }
                }
                for (key, other) in theirs.iter().filter(|(key, _)| !partial && !ours.contains_key(*key)) {
                    self.descend(Segment::Key(key), key, &Value::Null, other);
                }
            }
            (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
                if self.game.any_order(key) {
                    if !same_multiset(ours, theirs) {
                        self.note(expected, actual);
                    }
                } else if ours.iter().any(|item| item.is_object() || item.is_array()) {
                    for (index, (value, other)) in ours.iter().zip(theirs).enumerate() {
                        self.descend(Segment::Index(index), "", value, other);
                    }
                } else if !same(expected, actual) {
                    self.note(expected, actual);
                }
            }
            _ if same(expected, actual) => {}
            _ => self.note(expected, actual),
        }
    }

    fn descend(&mut self, segment: Segment<'v>, key: &str, expected: &'v Value, actual: &'v Value) {
        self.path.push(segment);
        self.compare(key, expected, actual);
        self.path.pop();
    }

    fn note(&mut self, expected: &Value, actual: &Value) {
        let segments = self.path.iter().map(|segment| match segment {
            Segment::Key(key) => (*key).to_owned(),
            Segment::Index(index) => index.to_string(),
        });
        let path = segments.collect::<Vec<_>>().join(".");
        self.found.push(Difference::new(path, expected.clone(), actual.clone()));
    }
}

/// Equality in which `3` is `3.0`, since not every language can tell them apart.
pub(crate) fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        _ => a == b,
    }
}

pub(crate) fn same_multiset(a: &[Value], b: &[Value]) -> bool {
    fn sorted_strings(items: &[Value]) -> Option<Vec<&str>> {
        let mut strings: Vec<_> = items.iter().map(Value::as_str).collect::<Option<_>>()?;
        strings.sort_unstable();
        Some(strings)
    }
    if a.len() != b.len() {
        return false;
    }
    if let (Some(a), Some(b)) = (sorted_strings(a), sorted_strings(b)) {
        return a == b;
    }
    let mut unmatched: Vec<_> = b.iter().collect();
    a.iter().all(|item| {
        unmatched.iter().position(|other| same(item, other)).map(|at| unmatched.swap_remove(at)).is_some()
    })
}
