//! The supply piles.

use serde::{Deserialize, Serialize};

use crate::Card;
use crate::block::Block;

/// The piles that every game has.
pub(crate) const BASIC: [Card; 7] =
    [Card::Copper, Card::Curse, Card::Duchy, Card::Estate, Card::Gold, Card::Province, Card::Silver];

/// Each pile's card and size, ascending by card.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Supply(Block<(Card, u32), 20>);

impl Supply {
    /// The basic piles and those of `kingdom`, at their usual sizes.
    pub(crate) fn new(kingdom: &[Card], players: u32) -> Self {
        // A set of bits sorts the cards and drops repeats in one go.
        let mut wanted = BASIC.iter().chain(kingdom).fold(0u128, |set, &card| set | 1 << card as u8);
        let mut piles = Block::default();
        while wanted != 0 {
            let card = Card::ALL[wanted.trailing_zeros() as usize];
            piles.push((card, usual_size(card, players)));
            wanted &= wanted - 1;
        }
        Self(piles)
    }

    #[inline]
    pub(crate) fn piles(&self) -> &[(Card, u32)] {
        &self.0
    }

    /// The size of a card's pile, if it has one.
    #[inline]
    pub fn size(&self, card: Card) -> Option<u32> {
        self.find(card).map(|at| self.0[at].1)
    }

    /// The size of a card's pile, to change.
    #[inline]
    pub fn size_mut(&mut self, card: Card) -> Option<&mut u32> {
        self.find(card).map(|at| &mut self.0[at].1)
    }

    #[inline]
    fn find(&self, card: Card) -> Option<usize> {
        self.0.binary_search_by_key(&card, |pile| pile.0).ok()
    }

    /// Takes one card off its pile, and tells whether there was one.
    pub(crate) fn take(&mut self, card: Card) -> bool {
        self.size_mut(card).filter(|size| **size > 0).map(|size| *size -= 1).is_some()
    }

    #[inline]
    pub(crate) fn empty_piles(&self) -> usize {
        self.0.iter().filter(|pile| pile.1 == 0).count()
    }
}

fn usual_size(card: Card, players: u32) -> u32 {
    let sets = if players >= 5 { 2 } else { 1 };
    match card {
        Card::Copper => 60 * sets - 7 * players,
        Card::Silver => 40 * sets,
        Card::Gold => 30 * sets,
        Card::Platinum => 12,
        Card::Curse => 10 * (players - 1).max(1),
        Card::Province if players >= 5 => 3 * players,
        _ if card.is_victory() && players <= 2 => 8,
        _ if card.is_victory() => 12,
        _ => 10,
    }
}
