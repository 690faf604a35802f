//! Where the text of a play has its parts, so that one of them can be changed and the play keep its shape.

use std::ops::Range;

use super::{Parts, Word};
use crate::game::{is_word, names_a_seat};
use crate::random::hash;

/// What may stand in the place of an argument.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Sort {
    Number,
    /// `true`, `false` or `null`.
    Literal,
    Name,
    /// A square, a playing card or an id.
    Code,
}

/// The layout of a play's text.
pub(crate) struct Shape {
    /// The arguments, in the order of the text. A name of several words is one.
    pub(crate) slots: Vec<Range<usize>>,
    /// The same for two plays that differ only in their seat and in what fills their slots.
    pub(crate) frame: Word,
}

impl Sort {
    pub(crate) fn of(argument: &str) -> Self {
        match argument {
            "true" | "false" | "null" => Self::Literal,
            _ if argument.trim_start_matches('-').chars().all(|c| c.is_ascii_digit() || c == '.') => {
                Self::Number
            }
            _ if is_word(argument) => Self::Name,
            _ => Self::Code,
        }
    }
}

impl Parts {
    /// Those that the text spells as they are described.
    pub(crate) fn arguments(&self) -> Vec<Range<usize>> {
        let mut places = Vec::<Range<usize>>::from_iter(self.seat());
        let seats = places.len();
        for argument in self.description.arguments.iter().filter(|argument| !argument.is_empty()) {
            let is_free =
                |place: &Range<usize>| places.iter().all(|it| it.end <= place.start || place.end <= it.start);
            let free = self.places_of(argument).find(is_free);
            places.extend(free);
        }
        places.split_off(seats)
    }

    pub(crate) fn shape(&self) -> &Shape {
        self.shape.get_or_init(|| {
            let (text, mut slots) = (&self.text, self.arguments());
            slots.sort_by_key(|slot| slot.start);
            slots.dedup_by(|next, name| {
                let goes_on =
                    self.are_adjacent_words(name, next) && text[name.start..].starts_with(char::is_uppercase);
                name.end = if goes_on { next.end } else { name.end };
                goes_on
            });
            let mut blanks: Vec<_> = slots.iter().cloned().chain(self.seat()).collect();
            blanks.sort_by_key(|blank| blank.start);
            let (frame, end) = blanks.into_iter().fold((0, 0), |(frame, end), blank| {
                (hash((frame, &text[end..blank.start], Sort::of(&text[blank.clone()]))), blank.end)
            });
            Shape { slots, frame: hash((frame, &text[end..])) }
        })
    }

    /// Whether only a space parts them, so that they may be one name.
    pub(crate) fn are_adjacent_words(&self, first: &Range<usize>, second: &Range<usize>) -> bool {
        self.text.get(first.end..second.start) == Some(" ")
            && [first, second].iter().all(|it| is_word(&self.text[(*it).clone()]))
    }

    /// The text as this seat would play it.
    pub(crate) fn seated(&self, new: Option<usize>) -> String {
        self.seat()
            .zip(new)
            .map_or_else(|| self.text.clone(), |(old, new)| self.replaced(&old, &new.to_string()))
    }

    pub(crate) fn replaced(&self, place: &Range<usize>, word: &str) -> String {
        format!("{}{word}{}", &self.text[..place.start], &self.text[place.end..])
    }

    fn seat(&self) -> Option<Range<usize>> {
        let key = |place: &Range<usize>| {
            self.text[..place.start].trim_end_matches([' ', '"', ':']).rsplit('"').next()
        };
        self.places_of(&self.description.seat?.to_string())
            .min_by_key(|place| !key(place).is_some_and(names_a_seat))
    }

    /// In JSON, only those that are a whole value.
    fn places_of(&self, word: &str) -> impl Iterator<Item = Range<usize>> {
        let is_json = self.text.starts_with(['{', '[']) && self.text.contains('"');
        occurrences(&self.text, word).filter(move |place| {
            let (before, after) = (&self.text[..place.start], &self.text[place.end..]);
            let after = after.strip_prefix('"').filter(|_| before.ends_with('"')).unwrap_or(after);
            !is_json
                || after.trim_start().starts_with([',', ']', '}'])
                    && before.ends_with(['"', ':', '[', ',', ' '])
        })
    }
}

/// Not those within a longer word or number.
pub(crate) fn occurrences(text: &str, word: &str) -> impl Iterator<Item = Range<usize>> {
    let joins = |a: Option<char>, b: Option<char>| {
        a.zip(b)
            .is_some_and(|(a, b)| a.is_alphabetic() && b.is_alphabetic() || a.is_numeric() && b.is_numeric())
    };
    text.match_indices(word).map(|(at, _)| at..at + word.len()).filter(move |place| {
        !joins(text[..place.start].chars().next_back(), word.chars().next())
            && !joins(word.chars().next_back(), text[place.end..].chars().next())
    })
}
