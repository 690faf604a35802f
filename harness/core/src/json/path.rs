//! The way from the top of a value to one of its parts.

use std::fmt::{self, Display};

use serde_json::Value;

/// A key of a table, or an index into a list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Segment {
    Key(String),
    Index(usize),
}

/// A path that lives on the stack of a recursive walk, and so costs no allocation.
#[derive(Clone, Copy)]
pub(crate) enum Path<'p> {
    Top,
    Key(&'p Path<'p>, &'p str),
    Index(&'p Path<'p>, usize),
}

impl Path<'_> {
    pub(crate) fn depth(&self) -> usize {
        match self {
            Self::Top => 0,
            Self::Key(parent, _) | Self::Index(parent, _) => parent.depth() + 1,
        }
    }

    pub(crate) fn segments(&self) -> Vec<Segment> {
        let (parent, last) = match *self {
            Self::Top => return Vec::new(),
            Self::Key(parent, key) => (parent, Segment::Key(key.to_owned())),
            Self::Index(parent, index) => (parent, Segment::Index(index)),
        };
        let mut segments = parent.segments();
        segments.push(last);
        segments
    }
}

impl Display for Segment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => f.write_str(key),
            Self::Index(index) => index.fmt(f),
        }
    }
}

/// The items of a list or the entries of a table, each with the step that leads to it.
pub(crate) fn inner_parts(value: &Value) -> impl Iterator<Item = (Segment, &Value)> {
    let items = value.as_array().into_iter().flatten().enumerate().map(|(at, it)| (Segment::Index(at), it));
    items.chain(value.as_object().into_iter().flatten().map(|(key, it)| (Segment::Key(key.clone()), it)))
}

/// `path` must lead to a part of `value`.
pub(crate) fn part_mut<'v>(value: &'v mut Value, path: &[Segment]) -> &'v mut Value {
    path.iter().fold(value, |part, segment| match segment {
        Segment::Key(key) => &mut part[key],
        Segment::Index(index) => &mut part[index],
    })
}

pub(crate) fn part<'v>(value: &'v Value, path: &[Segment]) -> Option<&'v Value> {
    path.iter().try_fold(value, |part, segment| match segment {
        Segment::Key(key) => part.get(key),
        Segment::Index(index) => part.get(index),
    })
}
