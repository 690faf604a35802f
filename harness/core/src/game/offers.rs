//! What a game offers, as a plain value. A handshake holds the same value, so serving a game can lose none of it.

use serde::{Deserialize, Serialize};

use super::Game;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Offers {
    pub(crate) strict: bool,
    pub(crate) tolerance: f64,
    pub(crate) invent: bool,
    pub(crate) follows_chance: bool,
    pub(crate) undo_rewinds_chance: bool,
    pub(crate) must_end: bool,
    pub(crate) whole_position: bool,
}

/// How a side offers an optional request, such as `undo`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Commitment {
    No,
    /// A Rust game has not said. Only trying can tell.
    Perhaps,
    /// A connector offers it to every game, so a run that cannot use it only gets a warning.
    Tries,
    /// A run that cannot use it is no pass.
    Yes,
}

impl Default for Offers {
    fn default() -> Self {
        Self {
            strict: true,
            tolerance: 0.0,
            invent: false,
            follows_chance: false,
            undo_rewinds_chance: true,
            must_end: false,
            whole_position: false,
        }
    }
}

impl Offers {
    pub(crate) fn of(game: &impl Game) -> Self {
        Self {
            strict: game.strict(),
            tolerance: game.tolerance(),
            invent: game.invent(),
            follows_chance: game.follows_chance(),
            undo_rewinds_chance: game.undo_rewinds_chance(),
            must_end: game.must_end(),
            whole_position: game.whole_position(),
        }
    }

    /// What holds for a game if either of two parties to it may ask for a check, or for leniency.
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            strict: self.strict && other.strict,
            tolerance: self.tolerance.max(other.tolerance),
            invent: self.invent || other.invent,
            follows_chance: self.follows_chance || other.follows_chance,
            undo_rewinds_chance: self.undo_rewinds_chance && other.undo_rewinds_chance,
            must_end: self.must_end || other.must_end,
            whole_position: self.whole_position || other.whole_position,
        }
    }
}
