//! A position. Model and engine share these types, and none of the rules.

use serde::{Deserialize, Serialize};

use crate::{Card, Dice};

/// Healing stops here.
pub const FULL_LIFE: usize = 20;
/// Drawing stops here.
pub const FULL_HAND: usize = 5;

/// Everything about a duel between two turns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// Whose turn it is: 0 or 1.
    pub turn: usize,
    /// Where every coin and card comes from.
    pub dice: Dice,
    /// By seat.
    pub fighters: [Fighter; 2],
}

/// One side of a duel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighter {
    /// With none, the duel is over.
    pub life: usize,
    /// Takes damage first.
    pub shield: usize,
    /// Whether a Hex waits for the next card.
    pub hexed: bool,
    /// Oldest first. Casting uses the oldest copy.
    pub hand: Vec<Card>,
}

impl State {
    /// A new duel: full life, and three cards each.
    pub fn opening(mut dice: Dice) -> Self {
        let mut fighter = || Fighter {
            life: FULL_LIFE,
            shield: 0,
            hexed: false,
            hand: (0..3).map(|_| dice.card()).collect(),
        };
        Self { turn: 0, fighters: [fighter(), fighter()], dice }
    }

    /// Whether a fighter has no life left.
    pub fn is_over(&self) -> bool {
        self.fighters.iter().any(|fighter| fighter.life == 0)
    }

    /// Says why this is not a position of the game.
    pub fn check(&self) -> Result<(), &'static str> {
        let anyone = |is: fn(&Fighter) -> bool| self.fighters.iter().any(is);
        if self.turn > 1 {
            Err("the turn is 0 or 1")
        } else if anyone(|fighter| fighter.life > FULL_LIFE) {
            Err("life is at most 20")
        } else if anyone(|fighter| fighter.hand.len() > FULL_HAND) {
            Err("a hand has at most 5 cards")
        } else {
            Ok(())
        }
    }
}
