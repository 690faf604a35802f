//! What a card can ask, and which answers there are.

use smallvec::SmallVec;

use crate::model::require;
use crate::player::Pile;
use crate::{Cards, Illegal, Labels, Verb};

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
    /// Refuses a `verb` that does not answer this, for a player whose reaction window is `window`.
    pub(crate) fn check(&self, verb: &Verb, window: &Pile) -> Result<(), Illegal> {
        match (self, verb) {
            (Question::React, Verb::React(card)) => {
                require(window.contains(card), "the window has no such entry")
            }
            (Question::React, Verb::Done) | (Question::YesNo, Verb::Yes | Verb::No) => Ok(()),
            (Question::Pick { from, min, max, .. }, Verb::Pick(cards)) => {
                require(cards.len() >= *min, "too few cards are named")?;
                require(cards.len() <= *max, "too many cards are named")?;
                require(is_among(&Pile::of(cards), from), "a card does not qualify")
            }
            (Question::Choose { labels, count }, Verb::Choose(chosen)) => {
                require(chosen.len() == *count, "the number of options is wrong")?;
                let offered = labels.iter().filter(|label| chosen.contains(label)).count();
                require(offered == *count, "an option is repeated or not offered")
            }
            _ => require(false, "that does not answer the question"),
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
