//! What happens in cases, and how often, in failing and passing ones alike.

use rustc_hash::FxHashMap;

use crate::game::{Description, GoalId};
use crate::random::hash;

/// A program may invent plays without end.
const MOST_PLAYS: usize = 100_000;

/// Something that happened: a goal was met, or a play was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Clue {
    Goal(GoalId),
    /// A play by its verb and names, whoever made it.
    Play(u64),
    /// A play that names squares or playing cards, with those.
    Move(u64),
    /// What a play changed in the leader's view.
    Change(u64),
}

impl Clue {
    /// Without the squares and playing cards, which are too many to say anything.
    pub(crate) fn of_words(play: &Description) -> Self {
        Self::Play(hash((&play.verb, play.words().collect::<Vec<_>>())))
    }

    pub(crate) fn of_move(play: &Description) -> Option<Self> {
        let has_squares = play.names().count() > play.words().count();
        has_squares.then(|| Self::Move(hash((&play.verb, play.names().collect::<Vec<_>>()))))
    }
}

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
