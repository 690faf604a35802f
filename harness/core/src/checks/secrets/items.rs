//! The parts of a setup, by their paths.

use std::mem::discriminant;

use serde_json::Value;

use crate::json::{Segment, inner_parts, part_mut};

pub(super) struct Item<'v> {
    pub(super) path: Vec<Segment>,
    pub(super) value: &'v Value,
}

impl Item<'_> {
    pub(super) fn is_listed(&self) -> bool {
        matches!(self.path.last(), Some(Segment::Index(_)))
    }

    /// The last key above it, which says what it is.
    pub(super) fn key(&self) -> Option<&Segment> {
        self.path.iter().rfind(|segment| matches!(segment, Segment::Key(_)))
    }

    /// A narrow swap keeps to one key, as from one `hand` to another.
    pub(super) fn can_swap_with(&self, other: &Self, is_narrow: bool) -> bool {
        let are_akin = self.key() == other.key()
            || !is_narrow && (self.value.is_string() || self.is_listed() && other.is_listed());
        are_akin
            && self.value != other.value
            && discriminant(self.value) == discriminant(other.value)
            && !self.path.starts_with(&other.path)
            && !other.path.starts_with(&self.path)
    }
}

/// Shows `each` every scalar, and every item of a list that is as small as a card: `{"rank": 2, "suit": "H"}`,
/// `[2, "H"]`.
pub(super) fn visit<'v>(
    value: &'v Value,
    path: &mut Vec<Segment>,
    each: &mut impl FnMut(&[Segment], &'v Value),
) {
    if !value.is_array() && !value.is_object() {
        if !path.is_empty() {
            each(path, value);
        }
        return;
    }
    let parts = parts(value);
    let is_flat = parts.iter().all(|(_, part)| !part.is_array() && !part.is_object());
    let is_listed = matches!(path.last(), Some(Segment::Index(_)));
    let is_a_card = is_listed && is_flat && (value.is_object() || parts.len() == 2);
    if is_a_card {
        each(path, value);
    }
    // Swapping ranks alone would make cards that the deck does not have.
    let is_mixed = parts.iter().any(|(_, part)| discriminant(*part) != discriminant(parts[0].1));
    if is_a_card && (value.is_object() || is_mixed) {
        return;
    }
    for (segment, part) in parts {
        path.push(segment);
        visit(part, path, each);
        path.pop();
    }
}

pub(super) fn parts(value: &Value) -> Vec<(Segment, &Value)> {
    inner_parts(value).collect()
}

pub(super) fn put(value: &mut Value, path: &[Segment], new: &Value) {
    part_mut(value, path).clone_from(new);
}
