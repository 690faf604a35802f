//! What a card can ask, and which answers there are.

use smallvec::SmallVec;

use crate::player::Pile;
use crate::{Cards, Labels, Verb};

/// An open question.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// `react` with an entry of the window, or `done`.
    React,
    /// `pick` some cards.
    Pick {
        /// The cards that qualify, ascending, with repeats. A supply pile counts once.
        from: Cards,
        /// The fewest to name, already shrunk.
        min: usize,
        /// The most to name, already shrunk.
        max: usize,
        /// Whether the order in which they are named matters.
        in_order: bool,
    },
    /// `choose` options.
    Choose {
        /// The options, ascending.
        labels: Labels,
        /// How many different ones to name.
        count: usize,
    },
    /// `yes` or `no`.
    YesNo,
}

impl Question {
    /// Whether `verb` answers this, for a player whose reaction window is `window`.
    pub(crate) fn admits(&self, verb: &Verb, window: &Pile) -> bool {
        match (self, verb) {
            (Question::React, Verb::React(card)) => window.contains(card),
            (Question::React, Verb::Done) | (Question::YesNo, Verb::Yes | Verb::No) => true,
            (Question::Pick { from, min, max, .. }, Verb::Pick(cards)) => {
                (*min..=*max).contains(&cards.len()) && is_among(&Pile::of(cards), from)
            }
            (Question::Choose { labels, count }, Verb::Choose(chosen)) => {
                chosen.len() == *count
                    && labels.iter().filter(|label| chosen.contains(label)).count() == *count
            }
            _ => false,
        }
    }

    /// Hands over every answer once. Of a pick with more than `limit`, only that many, and returns false.
    pub(crate) fn answers(&self, window: &Pile, limit: usize, mut found: impl FnMut(Verb)) -> bool {
        match self {
            Question::React => window
                .chunk_by(PartialEq::eq)
                .map(|like| Verb::React(like[0]))
                .chain([Verb::Done])
                .for_each(found),
            Question::YesNo => [Verb::Yes, Verb::No].into_iter().for_each(found),
            Question::Choose { labels, count } => {
                selections(labels, *count, *count, false, usize::MAX, |named| {
                    found(Verb::Choose(named.into()))
                });
            }
            Question::Pick { from, min, max, in_order } => {
                return selections(from, *min, *max, *in_order, limit, |named| {
                    found(Verb::Pick(named.into()))
                });
            }
        }
        true
    }
}

/// Whether one ascending list is part of another, repeats counted.
fn is_among<T: PartialEq>(part: &[T], whole: &[T]) -> bool {
    let mut whole = whole.iter();
    part.iter().all(|item| whole.any(|other| other == item))
}

/// Lists the distinct ways to name `min` to `max` of the ascending items `from`, in lexicographic order.
/// It backtracks in a loop because a hand may be far longer than the call stack is deep.
fn selections<T: Copy + Ord>(
    from: &[T],
    min: usize,
    max: usize,
    in_order: bool,
    mut limit: usize,
    mut found: impl FnMut(&[T]),
) -> bool {
    let mut places = SmallVec::<[usize; 16]>::new();
    let mut named = SmallVec::<[T; 16]>::new();
    loop {
        if named.len() >= min {
            if limit == 0 {
                return false;
            }
            limit -= 1;
            found(&named);
        }
        let mut next = if in_order { 0 } else { places.last().map_or(0, |last| last + 1) };
        let place = loop {
            let free = (next..from.len()).find(|place| !in_order || !places.contains(place));
            // Never entering a branch that cannot reach `min` is what bounds the work by `limit`.
            let leads_on =
                |place: &usize| named.len() < max && (in_order || named.len() + from.len() - place >= min);
            if let Some(place) = free.filter(leads_on) {
                break place;
            }
            let Some(last) = named.pop() else { return true };
            places.pop();
            next = from.partition_point(|&item| item <= last);
        };
        places.push(place);
        named.push(from[place]);
    }
}
