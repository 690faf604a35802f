//! The parts of a setup, each with the way to it.

use serde_json::Value;

use crate::json::{Segment, inner_parts, part_mut};
use crate::text::is_a_coordinate;

/// Of a larger setup, the rest is not looked at.
const MOST_PARTS: usize = 2_000;

pub(crate) struct Part<'v> {
    pub(crate) path: Vec<Segment>,
    pub(crate) value: &'v Value,
}

/// The outer ones first.
pub(crate) fn parts(setup: &Value) -> Vec<Part<'_>> {
    let (mut parts, mut next) = (vec![Part { path: Vec::new(), value: setup }], 0);
    while let Some(Part { path, value }) = parts.get(next) {
        let inner = inner_parts(value).take(MOST_PARTS - parts.len());
        let inner: Vec<_> =
            inner.map(|(last, value)| Part { path: [&path[..], &[last]].concat(), value }).collect();
        parts.extend(inner);
        next += 1;
    }
    parts
}

impl Part<'_> {
    /// As a difference names it: `players.1.hand`.
    pub(crate) fn name(&self) -> String {
        let keys: Vec<_> = self.path.iter().map(Segment::to_string).collect();
        if keys.is_empty() { "the setup".into() } else { keys.join(".") }
    }

    /// What it has in common with the parts that hold the same sort of value: `players.*.hand`.
    pub(crate) fn place(&self) -> String {
        let keys = self.path.iter().map(Segment::to_string);
        keys.map(|key| if is_a_coordinate(&key) { "*".into() } else { key }).collect::<Vec<_>>().join(".")
    }

    pub(crate) fn key(&self) -> Option<&str> {
        match self.path.last()? {
            Segment::Key(key) => Some(key),
            Segment::Index(_) => None,
        }
    }

    /// `setup`, which it is a part of, with another value in its stead.
    pub(crate) fn replaced(&self, setup: &Value, value: Value) -> Value {
        let mut setup = setup.clone();
        *part_mut(&mut setup, &self.path) = value;
        setup
    }
}
