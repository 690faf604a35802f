//! What one player owns.

use serde::{Deserialize, Serialize};

use crate::Card;
use crate::choice::Queue;
use crate::pile::{Pile, Zone};

/// One player's cards and tokens. Every zone but the deck is listed in ascending order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Player {
    pub(crate) hand: Pile,
    pub(crate) deck: Zone,
    pub(crate) discard: Pile,
    pub(crate) in_play: Pile,
    pub(crate) aside: Pile,
    pub(crate) window: Pile,
    pub(crate) queue: Queue,
    pub(crate) tokens: u32,
    pub(crate) chance: u32,
}

impl Player {
    /// The hand.
    #[inline]
    pub fn hand(&self) -> &[Card] {
        &self.hand
    }

    /// The deck, with the top card last.
    #[inline]
    pub fn deck(&self) -> &[Card] {
        &self.deck
    }

    /// The discard pile.
    #[inline]
    pub fn discard(&self) -> &[Card] {
        &self.discard
    }

    /// The cards in play.
    #[inline]
    pub fn in_play(&self) -> &[Card] {
        &self.in_play
    }

    /// The cards that a card in progress has set aside.
    #[inline]
    pub fn aside(&self) -> &[Card] {
        &self.aside
    }

    /// The entries of the reaction window. [`Card::reaction`] describes each.
    #[inline]
    pub fn reactions(&self) -> &[Card] {
        &self.window
    }

    /// The point tokens.
    #[inline]
    pub fn tokens(&self) -> u32 {
        self.tokens
    }

    /// How many shuffles and flips the player has had.
    #[inline]
    pub fn chance(&self) -> u32 {
        self.chance
    }

    pub(crate) fn score(&self) -> i64 {
        // A table, because a `match` on each card would be a branch that no processor can predict.
        const POINTS: [i8; Card::ALL.len()] = {
            let mut points = [0; Card::ALL.len()];
            let mut at = 0;
            while at < points.len() {
                points[at] = Card::ALL[at].points() as i8;
                at += 1;
            }
            points
        };
        let (mut points, mut gardens, mut cards) = (i64::from(self.tokens), 0, 0);
        for zone in [self.hand(), self.deck(), self.discard(), self.in_play(), self.aside()] {
            cards += zone.len() as i64;
            for &card in zone {
                points += i64::from(POINTS[card as usize]);
                gardens += i64::from(card == Card::Gardens);
            }
        }
        points + gardens * (cards / 10)
    }
}
