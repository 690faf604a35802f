//! A pick as it stands in one position: judging an answer, and listing the answers.

use smallvec::SmallVec;

use crate::pile::{Matcher, Pile};
use crate::rules::{Count, Pick, Place};
use crate::table::Table;
use crate::{Card, Cards, Refusal};

/// The cards that qualify for a pick, and its bounds after shrinking to them.
#[derive(Debug)]
pub struct Offer {
    /// The pick.
    pub pick: Pick,
    /// The cards that qualify, ascending.
    pub cards: SmallVec<[Card; 32]>,
    /// The fewest to name.
    pub min: usize,
    /// The most to name.
    pub max: usize,
}

impl Offer {
    #[inline]
    pub(crate) fn new(table: &Table, seat: usize, pick: Pick) -> Self {
        let cards: SmallVec<_> = if pick.from == Place::Supply {
            let piles = table.supply.piles().iter();
            piles.filter(|&&(card, size)| size > 0 && pick.admits(card)).map(|&(card, _)| card).collect()
        } else {
            table.cards(seat, pick.from).iter().copied().filter(|&card| pick.admits(card)).collect()
        };
        let all = cards.len();
        let exactly = |count: usize| (count.min(all), count.min(all));
        let (min, max) = match pick.count {
            Count::Exactly(count) => exactly(count.into()),
            Count::UpTo(count) => (0, all.min(count.into())),
            Count::Any => (0, all),
            Count::All => exactly(all),
            Count::AllBut(count) => exactly(all.saturating_sub(count.into())),
            Count::PerEmptyPile => exactly(table.supply.empty_piles()),
        };
        Self { pick, cards, min, max }
    }

    /// The answer, if there is only one.
    #[inline]
    pub(crate) fn only_answer(&self) -> Option<&[Card]> {
        let all_alike = self.cards.first() == self.cards.last();
        let takes_all = self.max == self.cards.len() && !self.pick.in_order;
        (self.min == self.max && (self.max == 0 || all_alike || takes_all)).then(|| &self.cards[..self.max])
    }

    pub(crate) fn judge(&self, answer: &[Card]) -> Result<(), Refusal> {
        let Self { min, max, .. } = *self;
        if !(min..=max).contains(&answer.len()) {
            return Err(Refusal::WrongCount { named: answer.len(), min, max });
        }
        let mut offered = Matcher::new(self.cards.iter().copied());
        match Pile::of(answer).iter().find(|&&card| !offered.take(card)) {
            None => Ok(()),
            Some(&card) if self.pick.admits(card) => Err(Refusal::NotThere(card)),
            Some(&card) => Err(Refusal::DoesNotQualify(card)),
        }
    }

    /// Gives the answers in lexicographic order, `limit` at most, and tells whether that was all of them.
    ///
    /// This is a depth-first walk over prefixes. It enters none that cannot grow into an answer, so the work is
    /// bounded by the length of what it gives.
    pub(crate) fn for_each_answer(&self, mut limit: usize, mut each: impl FnMut(Cards)) -> bool {
        // Each name, and how many of it the prefix has not used.
        let mut names: SmallVec<[(Card, usize); 24]> =
            self.cards.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
        let mut prefix = Cards::new();
        let mut path = SmallVec::<[usize; 16]>::new();
        loop {
            if prefix.len() >= self.min {
                let Some(left) = limit.checked_sub(1) else { return false };
                limit = left;
                each(Cards::from_slice(&prefix));
            }
            let mut from = if self.pick.in_order { 0 } else { path.last().copied().unwrap_or(0) };
            let next = loop {
                if let Some(next) = self.next_name(&names, from, prefix.len()) {
                    break next;
                }
                let Some(last) = path.pop() else { return true };
                prefix.pop();
                names[last].1 += 1;
                from = last + 1;
            };
            names[next].1 -= 1;
            prefix.push(names[next].0);
            path.push(next);
        }
    }

    /// The first name at or after `from` that can extend a prefix of `len` cards towards an answer.
    fn next_name(&self, names: &[(Card, usize)], from: usize, len: usize) -> Option<usize> {
        if len == self.max {
            return None;
        }
        let next = (from..names.len()).find(|&at| names[at].1 > 0)?;
        // An unordered answer ascends, so it must reach its minimum without the names before `next`.
        let reachable = || len + names[next..].iter().map(|name| name.1).sum::<usize>();
        (self.pick.in_order || len + 1 >= self.min || reachable() >= self.min).then_some(next)
    }
}
