//! How often each goal was met and each play was made, in failing and passing cases alike.

use rustc_hash::FxHashMap;

use super::Clue;
use crate::game::GoalId;

/// A program may invent plays without end.
const MOST_PLAYS: usize = 100_000;

#[derive(Default)]
pub(crate) struct Occurrences {
    counts: FxHashMap<Clue, u64>,
    plays: u64,
}

impl Occurrences {
    #[inline]
    pub(crate) fn count(&mut self, clue: Clue) {
        let is_a_play = matches!(clue, Clue::Play(_) | Clue::Move(_));
        self.plays += u64::from(matches!(clue, Clue::Play(_)));
        if !is_a_play || self.counts.len() < MOST_PLAYS || self.counts.contains_key(&clue) {
            *self.counts.entry(clue).or_default() += 1;
        }
    }

    pub(crate) fn count_goal(&mut self, goal: GoalId, times: u64) {
        *self.counts.entry(Clue::Goal(goal)).or_default() += times;
    }

    pub(crate) fn of(&self, clue: Clue) -> u64 {
        self.counts.get(&clue).copied().unwrap_or(0)
    }

    pub(crate) fn share_of_the_plays(&self, play: Clue) -> f64 {
        self.of(play) as f64 / self.plays.max(1) as f64
    }
}
