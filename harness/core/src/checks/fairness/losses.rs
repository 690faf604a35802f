//! Draws that were made and never told. An engine that crashes on a six, or declines a bad deal, tells only the others.

use rustc_hash::FxHashMap;

/// Plays are told apart by a hash of their verb, and the start of a game is one more of them.
#[derive(Default)]
pub(super) struct Losses {
    /// For each label and play: the most draws that one such play has told.
    most: FxHashMap<String, FxHashMap<u64, u64>>,
    /// How often each play failed without telling its draws, and how often it was declined.
    untold: FxHashMap<u64, [u64; 2]>,
}

impl Losses {
    pub(super) fn note_told(&mut self, play: u64, label: &str, draws: u64) {
        let most = self.most.entry(label.into()).or_default().entry(play).or_default();
        *most = draws.max(*most);
    }

    pub(super) fn note_untold(&mut self, play: u64, was_declined: bool) {
        self.untold.entry(play).or_default()[usize::from(was_declined)] += 1;
    }

    /// The most draws of this label that may have been lost: to failures, and in games that were declined.
    pub(super) fn of(&self, label: &str) -> [u64; 2] {
        let plays = || self.most.get(label).into_iter().flatten();
        [0, 1].map(|how| plays().filter_map(|(play, most)| Some(self.untold.get(play)?[how] * most)).sum())
    }
}
