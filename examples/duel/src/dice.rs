//! The game's own random generator. It is part of the state, so a case replays exactly.

use serde::{Deserialize, Serialize};

use crate::Card;

/// A linear congruential generator. Any number is a seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice(pub u32);

impl Dice {
    /// Flips a coin.
    pub fn heads(&mut self) -> bool {
        self.below(2) == 1
    }

    /// Draws from the endless deck.
    pub fn card(&mut self) -> Card {
        Card::ALL[self.below(Card::ALL.len())]
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        // The low bits of such a generator repeat quickly.
        (self.0 >> 16) as usize % bound
    }
}
