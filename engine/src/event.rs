//! What a display is told.

use crate::Card;
use crate::rules::{Bonus, Place, Rewrite};

/// Something that happened, for a display to show. The rules never read events.
///
/// A listener is any `FnMut(Event)`. The methods that take none pass an empty closure, so the compiler removes
/// the events altogether.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Event {
    /// `seat` starts to follow the text of `card`. Under Throne Room that happens twice.
    Played { seat: usize, card: Card },
    /// `seat` paid for `card`, and is about to gain it.
    Bought { seat: usize, card: Card },
    /// `card` went from the deck to the hand.
    Drew { seat: usize, card: Card },
    /// `card` went from the supply or the trash to a place of `seat`.
    Gained { seat: usize, card: Card, to: Place },
    /// `card` went to the discard pile from another place of `seat`.
    Discarded { seat: usize, card: Card },
    /// `seat` put `card` in the trash.
    Trashed { seat: usize, card: Card },
    /// `card` moved in any other way.
    Moved { seat: usize, card: Card, from: Place, to: Place },
    /// The discard pile of `seat` became the deck.
    Shuffled { seat: usize },
    /// `seat` flipped a coin.
    Flipped { seat: usize, heads: bool },
    /// The turn has this many more actions.
    GotActions(u32),
    /// The turn has this many more buys.
    GotBuys(u32),
    /// `seat` got coins, tokens or a promise of coins.
    GotBonus { seat: usize, bonus: Bonus },
    /// The attack of `card` landed on `victim`.
    Attacked { victim: usize, card: Card },
    /// `seat` used the window's entry for `card`.
    Reacted { seat: usize, card: Card },
    /// The attack on `seat` is cancelled.
    Blocked { seat: usize },
    /// Cards played from now on are rewritten.
    Rewrote(Rewrite),
    /// The turn passed to `seat`.
    TurnBegan { seat: usize },
    /// The game ended.
    GameOver,
}

impl Event {
    #[inline]
    pub(crate) fn of_move(seat: usize, card: Card, from: Place, to: Place) -> Self {
        match (from, to) {
            (_, Place::Trash) => Self::Trashed { seat, card },
            (Place::Supply | Place::Trash, _) => Self::Gained { seat, card, to },
            (_, Place::Discard) => Self::Discarded { seat, card },
            (Place::Deck, Place::Hand) => Self::Drew { seat, card },
            _ => Self::Moved { seat, card, from, to },
        }
    }
}

pub(crate) trait Listener: FnMut(Event) {}

impl<F: FnMut(Event)> Listener for F {}

/// The listener of a game that nobody watches.
#[inline(always)]
pub(crate) fn unheard(_: Event) {}
