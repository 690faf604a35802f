//! Names the paths at which two views differ.

use serde::Serialize;
use serde_json::Value;

use super::{Comparison, Watcher};
use crate::json::{Path, Segment};
use crate::text;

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
    /// `expected` or `actual`, if that side has no such key at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) lacking: Option<&'static str>,
    /// The parts of `path`, since a key may hold a dot. Empty for what is no part of a view.
    #[serde(skip)]
    pub(crate) segments: Vec<Segment>,
    /// What it is about, if that is no part of a view.
    #[serde(skip)]
    pub(crate) topic: Option<&'static str>,
}

impl Difference {
    /// A difference in something that the views do not hold.
    pub(crate) fn beside_the_views(
        what: &'static str,
        expected: impl Into<Value>,
        actual: impl Into<Value>,
    ) -> Self {
        Self {
            path: format!("({what})"),
            expected: expected.into(),
            actual: actual.into(),
            lacking: None,
            segments: Vec::new(),
            topic: Some(what),
        }
    }

    pub(crate) fn at(segments: Vec<Segment>, expected: Value, actual: Value) -> Self {
        let path = segments.iter().map(Segment::to_string).collect::<Vec<_>>().join(".");
        Self { path, expected, actual, lacking: None, segments, topic: None }
    }

    pub(crate) fn is_about(&self, topic: &str) -> bool {
        self.topic == Some(topic)
    }

    /// Worded to end a summary: ` at hands.1`.
    pub(crate) fn whereabouts(&self) -> String {
        match self.topic {
            Some(_) => format!(" {}", self.path),
            None if self.path.is_empty() => String::new(),
            None => format!(" at {}", self.path),
        }
    }

    /// The path without its indices and squares.
    pub(crate) fn place(&self) -> String {
        self.path.split('.').filter(|key| !text::is_a_coordinate(key)).collect::<Vec<_>>().join(".")
    }

    /// As a signature has them.
    pub(crate) fn places(&self) -> Vec<String> {
        self.fields().into_iter().map(|place| place + self.of_a_cell()).collect()
    }

    /// On a board, a piece too many, a piece too few and a wrong piece come of different faults.
    pub(crate) fn of_a_cell(&self) -> &'static str {
        let is_filler = |c| matches!(c, ' ' | '.' | '-' | '_');
        let is_blank =
            |cell: &Value| cell.is_null() || cell.as_str().is_some_and(|it| it.chars().all(is_filler));
        match (is_blank(&self.expected), is_blank(&self.actual)) {
            _ if !self.path.rsplit('.').next().is_some_and(text::is_a_coordinate) => "",
            (true, false) => " (added)",
            (false, true) => " (lost)",
            _ => "",
        }
    }

    /// Its place, or else the fields that differ in a text that holds several things, as a FEN does: `fen#3`.
    pub(crate) fn fields(&self) -> Vec<String> {
        fn fields(value: &Value) -> Option<Vec<&str>> {
            let text = value.as_str().filter(|text| text.contains(|c: char| c.is_ascii_digit()))?;
            Some(text.split(' ').collect()).filter(|fields: &Vec<_>| (3..=16).contains(&fields.len()))
        }
        match fields(&self.expected).zip(fields(&self.actual)) {
            Some((ours, theirs)) if ours.len() == theirs.len() => (0..ours.len())
                .filter(|&at| ours[at] != theirs[at])
                .map(|at| format!("{}#{}", self.place(), at + 1))
                .collect(),
            _ => vec![self.place()],
        }
    }
}

impl Watcher<Value> for Vec<Difference> {
    fn differs(&mut self, path: &Path<'_>, expected: Option<&Value>, actual: Option<&Value>) {
        let lacking = expected.map_or(Some("expected"), |_| actual.is_none().then_some("actual"));
        let [expected, actual] = [expected, actual].map(|value| value.cloned().unwrap_or_default());
        self.push(Difference { lacking, ..Difference::at(path.segments(), expected, actual) });
    }
}

impl Comparison<'_> {
    pub(crate) fn differences(&self, expected: &Value, actual: &Value) -> Vec<Difference> {
        let mut found = Vec::new();
        self.walk(&Path::Top, expected, actual, &mut found);
        found
    }
}
