//! Zones of cards.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::Card;
use crate::block::Block;
use crate::turn::HAND_SIZE;

/// The storage of a zone: 32 bytes, and on the heap only past 24 cards.
pub(crate) type Zone = Block<Card, 24>;

/// Cards whose order means nothing. They are kept ascending, so that equal positions compare equal.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pile(Zone);

impl Pile {
    /// Up to this many cards, a plain pass beats searching and sorting.
    const FEW: usize = 16;

    /// A pile of these cards, given in any order.
    pub fn of(cards: &[Card]) -> Self {
        let mut pile = Self::default();
        pile.add_all(cards);
        pile
    }

    /// Adds one card.
    #[inline]
    pub fn add(&mut self, card: Card) {
        if self.len() > Self::FEW {
            let at = self.partition_point(|&held| held <= card);
            return self.0.insert(at, card);
        }
        let greatest = carry(&mut self.0, card);
        self.0.push(greatest);
    }

    /// Adds cards given in any order.
    #[inline(always)]
    pub fn add_all(&mut self, cards: &[Card]) {
        let held = self.len();
        match <[Card; HAND_SIZE as usize]>::try_from(cards) {
            // A new hand. With its size known, it is sorted in registers.
            Ok(mut hand) if held == 0 => {
                insert_each(&mut hand, 0);
                self.0.0 = SmallVec::from_slice(&hand);
            }
            _ => {
                cards.iter().for_each(|&card| self.0.push(card));
                sort_in(&mut self.0, held);
            }
        }
    }

    /// Adds cards that are in order already, in one pass from the back.
    pub(crate) fn merge(&mut self, ascending: &[Card]) {
        let (mut held, mut new) = (self.len(), ascending.len());
        ascending.iter().for_each(|&card| self.0.push(card));
        let all = self.0.as_mut_slice();
        while held > 0 && new > 0 {
            let (ours, theirs) = (all[held - 1], ascending[new - 1]);
            all[held + new - 1] = ours.max(theirs);
            held -= usize::from(ours > theirs);
            new -= usize::from(ours <= theirs);
        }
        all[..new].copy_from_slice(&ascending[..new]);
    }

    /// Moves to `other` the cards for which `goes`, which sees them in ascending order, says so.
    #[inline]
    pub(crate) fn give_to(&mut self, other: &mut Pile, mut goes: impl FnMut(Card) -> bool) {
        let held = other.len();
        self.retain(|card| {
            let goes = goes(card);
            if goes {
                other.0.push(card);
            }
            !goes
        });
        if held != 0 {
            sort_in(&mut other.0, held);
        }
    }

    /// Removes one card, and tells whether it was there.
    #[inline]
    pub fn remove(&mut self, card: Card) -> bool {
        let found = self.iter().position(|&held| held == card);
        found.map(|at| self.0.remove(at)).is_some()
    }

    /// Removes one card for each of `ascending`, all of which must be here.
    pub(crate) fn remove_all(&mut self, ascending: &[Card]) {
        let mut unwanted = ascending.iter().peekable();
        self.retain(|card| unwanted.next_if_eq(&&card).is_none());
    }

    /// Keeps, of each name, no more cards than `other` has.
    pub(crate) fn limit_to(&mut self, other: &Pile) {
        let mut supplied = Matcher::new(other.iter().copied());
        self.retain(|card| supplied.take(card));
    }

    /// Keeps the cards for which `keep`, which sees them in ascending order, says so.
    #[inline]
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(Card) -> bool) {
        let cards = self.0.as_mut_slice();
        let mut kept = 0;
        for at in 0..cards.len() {
            let card = cards[at];
            cards[kept] = card;
            kept += usize::from(keep(card));
        }
        self.0.truncate(kept);
    }

    /// Removes every card.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Trades the cards for an empty zone, without copying those on the heap.
    pub(crate) fn pour_into(&mut self, empty: &mut Zone) {
        debug_assert!(empty.is_empty());
        std::mem::swap(&mut self.0, empty);
    }
}

/// Sorts cards of which the first `held` ascend.
#[inline]
fn sort_in(cards: &mut [Card], held: usize) {
    if cards.len() - held > Pile::FEW { cards.sort() } else { insert_each(cards, held) }
}

#[inline(always)]
fn insert_each(cards: &mut [Card], held: usize) {
    for end in held..cards.len() {
        let card = cards[end];
        cards[end] = carry(&mut cards[..end], card);
    }
}

/// Puts `card` in its place among ascending cards, and returns the greatest, for which there is then no room.
/// It takes no branch on the cards, which a processor could not predict.
#[inline]
fn carry(ascending: &mut [Card], card: Card) -> Card {
    ascending.iter_mut().fold(card, |carried, held| carried.max(std::mem::replace(held, carried.min(*held))))
}

impl Deref for Pile {
    type Target = [Card];

    #[inline]
    fn deref(&self) -> &[Card] {
        &self.0
    }
}

impl fmt::Debug for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Matches one ascending run of cards against another in a single pass, using each card once.
pub(crate) struct Matcher<I: Iterator>(std::iter::Peekable<I>);

impl<I: Iterator<Item = Card>> Matcher<I> {
    pub(crate) fn new(ascending: I) -> Self {
        Self(ascending.peekable())
    }

    pub(crate) fn take(&mut self, card: Card) -> bool {
        while self.0.next_if(|&next| next < card).is_some() {}
        self.0.next_if_eq(&card).is_some()
    }
}
