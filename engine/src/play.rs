//! What a player can say.

use serde::{Deserialize, Serialize};

use crate::{Card, Cards, Labels};

/// One play by one player.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Play {
    /// Who makes it, counted from 0.
    pub seat: usize,
    /// What they do.
    pub verb: Verb,
}

/// What a play does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Verb {
    /// Plays an Action from the hand.
    Play(Card),
    /// Buys a card from the supply.
    Buy(Card),
    /// Ends the action phase or the buy phase.
    End,
    /// Uses one entry of the reaction window.
    React(Card),
    /// Gives up the rest of the reaction window.
    Done,
    /// Names cards. Where their order matters, the first ends on top.
    Pick(Cards),
    /// Names options, in any order.
    Choose(Labels),
    /// Answers yes.
    Yes,
    /// Answers no.
    No,
}
