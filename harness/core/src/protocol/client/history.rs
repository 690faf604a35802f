//! The games that one process has played, in case one of them leaks into a later one.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::process::lock;
use crate::case::Earlier;
use crate::game::{Play, Setup};

/// Past about this much, the oldest games are forgotten.
const MOST_BYTES: usize = 1 << 20;
const BYTES_OF_A_PLAY: usize = 32;

#[derive(Clone, Default)]
pub(super) struct History(Arc<Mutex<Games>>);

#[derive(Default)]
struct Games {
    /// Each with the bytes of its setup.
    kept: VecDeque<(Earlier, usize)>,
    bytes: usize,
    forgotten: usize,
}

impl History {
    /// Returns the number of the game that now begins.
    pub(super) fn begin(&self, setup: &Setup, bytes: usize) -> usize {
        let games = &mut *lock(&self.0);
        while games.bytes > MOST_BYTES
            && games.kept.len() > 2
            && let Some(((_, plays), bytes)) = games.kept.pop_front()
        {
            games.bytes -= bytes + BYTES_OF_A_PLAY * plays.len();
            games.forgotten += 1;
        }
        games.kept.push_back(((setup.clone(), Vec::new()), bytes));
        games.bytes += bytes;
        games.forgotten + games.kept.len() - 1
    }

    pub(super) fn note(&self, play: &Play) {
        let games = &mut *lock(&self.0);
        if let Some(((_, plays), _)) = games.kept.back_mut() {
            plays.push(play.clone());
            games.bytes += BYTES_OF_A_PLAY;
        }
    }

    /// The games before that of this number.
    pub(super) fn before(&self, number: usize) -> Vec<Earlier> {
        let games = lock(&self.0);
        games.kept.iter().take(number.saturating_sub(games.forgotten)).map(|(game, _)| game.clone()).collect()
    }
}
