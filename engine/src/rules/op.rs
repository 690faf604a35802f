//! The instructions of the stack machine.

use super::{Filter, Pick, Place};

/// One instruction of a [stack program](super::Rule::StackChoice).
///
/// `a → b` means that it pops `a` and pushes `b`. Yes and no are the numbers 1 and 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Op {
    /// `→ number`: the player picks cards, which move. Pushes how many.
    Pick(Pick),
    /// `→ card`: the player picks at most one card, which moves. With none, the program stops.
    PickOne(Pick),
    /// `number →`: the player gains such a card, costing up to that much, to this place.
    GainUpTo(Filter, Place),
    /// `→ number`: the player says yes or no.
    Ask,
    /// `→ card`: moves the top card of the deck to this place. With none, the program stops.
    TurnOver(Place),
    /// `card →`: moves it from the first place to the second.
    Move(Place, Place),
    /// `card →`: follows its text in full before the program goes on.
    Follow,
    /// `number →`: draws that many cards.
    Draw,
    /// `number →`: "+1 card" for each.
    GainCards,
    /// `number →`: "+1 coin" for each.
    GainCoins,
    /// `→ number`: how many cards are in this place.
    Size(Place),
    /// `card → number`: its cost.
    Cost,
    /// `card → number`: whether it passes the filter.
    Is(Filter),
    /// `number → number`: adds this much.
    Add(u8),
    /// `a → a a`
    Dup,
    /// `a →`
    Drop,
    /// `number →`: stops the program if it is less than this.
    StopBelow(u8),
    /// `number →`: stops the program if it is this or more.
    StopAt(u8),
    /// `number →`: goes to this instruction if it is 0.
    JumpIfZero(u8),
    /// Goes to this instruction.
    Jump(u8),
}
