//! Why a play is not legal.

use crate::{Asking, Card, Label};

/// Why a play was refused. The game is as it was before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// Nothing is legal once the game has ended.
    #[error("the game is over")]
    GameOver,
    /// The last play has small steps left to run.
    #[error("the last play is still being carried out; advance the game first")]
    StepsPending,
    /// It is this other seat that must play.
    #[error("seat {0} is to act")]
    OtherSeatToAct(usize),
    /// The verb does not answer this question.
    #[error("the game is waiting for {}", .0.answers())]
    WrongVerb(Asking),
    /// Playing a card takes an action.
    #[error("no action is left")]
    NoActionLeft,
    /// Buying a card takes a buy.
    #[error("no buy is left")]
    NoBuyLeft,
    /// Only Actions are played one by one.
    #[error("{0} is not an Action")]
    NotAnAction(Card),
    /// A card is played from the hand.
    #[error("{0} is not in the hand")]
    NotInHand(Card),
    /// The card is not part of this game's supply.
    #[error("the supply has no {0} pile")]
    NoPile(Card),
    /// The card has run out.
    #[error("the {0} pile is empty")]
    EmptyPile(Card),
    /// The buyer has too few coins.
    #[error("{card} costs {}, which is more than {coins}", .card.cost())]
    TooDear {
        /// The card to buy.
        card: Card,
        /// The coins to spend.
        coins: u32,
    },
    /// The window never had an entry for the card, or has none left.
    #[error("{0} is not in the reaction window")]
    NotInWindow(Card),
    /// A pick or a choice names too much or too little.
    #[error("the answer names {named}, but must name {}", range(*.min, *.max))]
    WrongCount {
        /// How many cards or options the answer names.
        named: usize,
        /// The fewest allowed.
        min: usize,
        /// The most allowed.
        max: usize,
    },
    /// The card is of the wrong type or cost for the pick.
    #[error("{0} does not qualify for this pick")]
    DoesNotQualify(Card),
    /// The card is not where the pick takes from, or not that many times.
    #[error("the answer names more of {0} than there are to pick from")]
    NotThere(Card),
    /// The card in progress has no option with this label.
    #[error("`{0}` is not one of the options")]
    NoSuchOption(Label),
    /// Options must differ.
    #[error("`{0}` is named twice")]
    RepeatedOption(Label),
}

fn range(min: usize, max: usize) -> String {
    if min == max { format!("exactly {min}") } else { format!("{min} to {max}") }
}
