//! Whatever can play one whole game: this process, or an outside program.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use misplay::Stop;

use crate::{Record, Scorecard};

pub(crate) trait Arena: Send + Sync {
    /// Plays to the end, on a blank card. On trouble, `record` holds the plays that were accepted.
    fn play(&self, deal: &Deal<'_>, card: &mut Scorecard, record: Option<&mut Record>) -> Result<(), Stop>;

    /// A user's own bot may be called `search` too, and is none.
    fn has_a_search(&self) -> bool;
}

/// Everything that decides a game.
pub(crate) struct Deal<'d> {
    pub(crate) rule_set: usize,
    pub(crate) seed: u32,
    pub(crate) seats: Vec<Seat>,
    /// A game that is not over after this many plays is stuck.
    pub(crate) most_plays: u32,
    /// The games that `search` imagines for each choice.
    pub(crate) budget: u32,
    /// By seat, whether this rule set's openings hide nothing from it. The first search that needs to know finds out.
    pub(crate) open_starts: &'d [OnceLock<bool>],
    /// Set once nobody waits for this game any more. Only a search takes long enough to look.
    pub(crate) abandoned: &'d AtomicBool,
}

#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub(crate) bot: usize,
    /// The seed of the bot's dice.
    pub(crate) seed: u32,
}

pub(crate) fn illegal_play(bot: &str, play: &str, why: &str) -> Stop {
    Stop::Unusable(misplay::Error::new(format_args!("the bot `{bot}` made the illegal play `{play}`: {why}")))
}
