//! Whether what a seat sees settles a part of a position, so that `search` may keep that part as it really is.

use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;
use serde_json::Value;

use super::stage::Seen;

/// The places of a sight that one edit of the position changed, each with what is there now.
pub(super) type Change = BTreeMap<String, String>;

/// A position of another game, and what the seat saw of it.
pub(super) type Example<'v> = (&'v Value, &'v Value);

/// A plain value, the length of a list or the presence of a key, which is not drawn anew.
pub(super) struct Kept {
    pub(super) pointer: String,
    /// For each alternative that the game accepted.
    pub(super) changes: Vec<Change>,
    /// A key may show just where its value does.
    pub(super) is_a_key: bool,
}

/// The pointers of the parts that the sight may not settle. Hidden parts change the places in `blurred`.
///
/// A part is settled if each alternative shows in a place that no unsettled part can change. Two numbers that
/// show only in their sum are not, since a change in one can make up for a change in the other.
pub(super) fn unsettled(mut parts: Vec<Kept>, blurred: &HashSet<String>) -> Vec<String> {
    loop {
        let places = parts.iter().flat_map(|part| {
            part.changes.iter().flat_map(Change::keys).unique().map(move |place| (place, part))
        });
        let changers: HashMap<_, Vec<_>> = places.into_group_map();
        let is_settled = |part: &Kept| {
            let is_no_rival = |other: &&Kept| {
                std::ptr::eq(part, *other) || part.is_a_key && is_within(&other.pointer, &part.pointer)
            };
            let is_its_own =
                |place: &String| !blurred.contains(place) && changers[place].iter().all(is_no_rival);
            !part.changes.is_empty() && part.changes.iter().all(|change| change.keys().any(is_its_own))
        };
        let settled = parts.iter().map(is_settled).collect_vec();
        if !settled.contains(&true) {
            return parts.into_iter().map(|part| part.pointer).collect();
        }
        parts = parts.into_iter().zip(settled).filter(|(_, is_settled)| !is_settled).map(|it| it.0).collect();
    }
}

/// Whether one place of the sight `matches` the part at `pointer`, both `here` and in all the `examples`.
/// A match in one game alone may be luck.
pub(super) fn is_mirrored(
    pointer: &str,
    here: Example<'_>,
    examples: &[Example<'_>],
    matches: impl Fn(&Value, &Value) -> bool,
) -> bool {
    let Some(own) = here.0.pointer(pointer).filter(|_| !examples.is_empty()) else { return false };
    parts(here.1).into_iter().filter(|(_, shown)| matches(own, shown)).any(|(place, _)| {
        examples.iter().all(|(position, sight)| match (position.pointer(pointer), sight.pointer(&place)) {
            (Some(part), Some(shown)) => matches(part, shown),
            (part, shown) => part.is_none() && shown.is_none_or(Value::is_null),
        })
    })
}

pub(super) fn change(before: &Seen, after: &Seen) -> Change {
    let (before, mut after) = (places(before), places(after));
    for (place, text) in before {
        if *after.entry(place.clone()).or_default() == text {
            after.remove(&place);
        }
    }
    after
}

/// Each character of a text is a place too, since it may be a square of a board.
fn places(seen: &Seen) -> Change {
    let mut places = Change::from([("is to play".into(), seen.plays.is_some().to_string())]);
    places.extend(seen.plays.iter().flatten().map(|play| (format!("play {play}"), play.clone())));
    for (place, part) in parts(&seen.sight) {
        if let Value::String(text) = part {
            places.extend(text.chars().enumerate().map(|(at, it)| (format!("{place}#{at}"), it.into())));
        }
        let text = match part {
            Value::Array(items) => format!("[{}]", items.len()),
            Value::Object(_) => "{}".into(),
            _ => text_of(part),
        };
        places.insert(place, text);
    }
    places
}

/// Whether one of the places has this value, alone or as a word.
pub(super) fn spells(places: &Change, value: &Value) -> bool {
    let word = text_of(value);
    let has_it =
        |text: &String| *text == word || text.split(|c: char| !c.is_alphanumeric()).contains(&&*word);
    places.values().any(has_it)
}

fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The value and all that is in it, each with its pointer.
pub(super) fn parts(value: &Value) -> Vec<(String, &Value)> {
    let (mut parts, mut next) = (vec![(String::new(), value)], 0);
    while let Some((pointer, part)) = parts.get(next).cloned() {
        match part {
            Value::Array(items) => {
                parts.extend(items.iter().enumerate().map(|(index, it)| (format!("{pointer}/{index}"), it)));
            }
            Value::Object(table) => parts.extend(table.iter().map(|(key, it)| (under(&pointer, key), it))),
            _ => {}
        }
        next += 1;
    }
    parts
}

pub(super) fn under(pointer: &str, key: &str) -> String {
    format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"))
}

pub(super) fn is_within(inner: &str, outer: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
