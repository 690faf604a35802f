//! Where the text of a play has its parts, so that one of them can be changed.

use std::ops::Range;

use super::Parts;

impl Parts {
    /// Those that the text spells as they are described.
    pub(crate) fn arguments(&self) -> Vec<Range<usize>> {
        let mut places = Vec::<Range<usize>>::from_iter(self.seat());
        let seats = places.len();
        for argument in self.description.arguments.iter().filter(|argument| !argument.is_empty()) {
            let is_free =
                |place: &Range<usize>| places.iter().all(|it| it.end <= place.start || place.end <= it.start);
            let free = occurrences(&self.text, argument).find(is_free);
            places.extend(free);
        }
        places.split_off(seats)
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
        occurrences(&self.text, &self.description.seat?.to_string()).next()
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
