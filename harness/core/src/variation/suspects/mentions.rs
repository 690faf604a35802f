//! Which lines of source name what a failure is about, as `self.gold += 2` does where the views differ at `gold`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::ranking::Line;
use crate::failure::{Failure, Kind};

/// In an invariant's name, a shorter word says nothing.
const SHORTEST_IN_PROSE: usize = 4;

pub(super) fn of(failure: &Failure, files: &BTreeMap<u64, PathBuf>) -> BTreeSet<Line> {
    let places = failure.signature().places.into_iter().filter(|_| failure.kind != Kind::PlaysDiffer);
    let mut topic: BTreeSet<_> =
        places.flat_map(|it| words(it.rsplit('.').next().unwrap_or_default())).collect();
    if failure.kind == Kind::Invariant {
        topic.extend(words(&failure.cause).into_iter().filter(|word| word.len() >= SHORTEST_IN_PROSE));
    }
    let mut lines = BTreeSet::new();
    for (file, path) in files.iter().filter(|_| !topic.is_empty()) {
        let text = std::fs::read(path).unwrap_or_default();
        for (number, line) in (1..).zip(String::from_utf8_lossy(&text).lines()) {
            if words(assigned(line)).iter().any(|word| topic.contains(word)) {
                lines.insert((*file, number));
            }
        }
    }
    lines
}

/// What a line assigns to, or all of it if it is no assignment. To read a value does it no harm.
fn assigned(line: &str) -> &str {
    let signs = [" = ", " += ", " -= ", " *= "];
    &line[..signs.iter().filter_map(|sign| line.find(sign)).min().unwrap_or(line.len())]
}

/// `discard_pile` and `discardPiles` are both `discard` and `pile`.
fn words(text: &str) -> Vec<String> {
    let (mut spaced, mut follows_a_small_letter) = (String::new(), false);
    for letter in text.chars() {
        spaced.extend((letter.is_uppercase() && follows_a_small_letter).then_some(' '));
        spaced.extend(letter.to_lowercase());
        follows_a_small_letter = letter.is_lowercase();
    }
    let words = spaced.split(|it: char| !it.is_alphabetic()).map(|word| word.trim_end_matches('s'));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
