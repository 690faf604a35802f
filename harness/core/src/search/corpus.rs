//! The places where something rare showed, to go back to and play on from, as in Go-Explore.

use std::sync::Arc;

use super::feedback::{Feature, Novelty};
use crate::case::Step;
use crate::game::Setup;
use crate::random::Dice;

/// Of real play, and as many again of invented positions.
const MOST_ENTRIES: usize = 512;

/// The legal plays of one case, with the positions that they passed through.
pub(super) struct Route {
    pub(super) setup: Setup,
    pub(super) steps: Vec<Step>,
    /// Only those near an entry, each after the number of steps that lead to it.
    pub(super) positions: Vec<(usize, Setup)>,
    pub(super) is_an_opening: bool,
    pub(super) is_invented: bool,
}

pub(super) struct Entry {
    pub(super) route: Arc<Route>,
    /// How many of the route's steps lead here.
    pub(super) steps: usize,
    pub(super) feature: Feature,
    pub(super) visits: u32,
}

pub(super) struct Corpus {
    entries: Vec<Entry>,
    /// As of the end of the last round, for each entry that there was then.
    worth: Vec<f64>,
}

impl Route {
    /// The last position within this many steps.
    pub(super) fn position_by(&self, steps: usize) -> Option<&(usize, Setup)> {
        self.positions.iter().rfind(|(at, _)| *at <= steps)
    }
}

impl Corpus {
    pub(super) fn new() -> Self {
        Self { entries: Vec::new(), worth: Vec::new() }
    }

    /// One that `fits`, with its number. A long route weighs less if it has to be replayed.
    pub(super) fn draw(
        &self,
        by_replay: bool,
        fits: fn(&Entry) -> bool,
        dice: &mut Dice,
    ) -> Option<(usize, &Entry)> {
        let cost = |entry: &Entry| if by_replay { 20.0 + entry.steps as f64 } else { 1.0 };
        let weights = self
            .entries
            .iter()
            .zip(&self.worth)
            .map(|(it, worth)| if fits(it) { worth / cost(it) } else { 0.0 });
        dice.weighted(weights.collect::<Vec<_>>().into_iter()).map(|at| (at, &self.entries[at]))
    }

    pub(super) fn count_visit(&mut self, number: usize) {
        self.entries[number].visits += 1;
    }

    pub(super) fn extend(&mut self, entries: Vec<Entry>) {
        self.entries.extend(entries);
    }

    /// Call it just before the end of a round.
    pub(super) fn forget_the_invented(&mut self) {
        self.entries.retain(|entry| !entry.route.is_invented);
    }

    /// Weighs every entry anew, and drops the dullest. The numbers of the entries change.
    pub(super) fn end_round(&mut self, novelty: &Novelty, room: usize) {
        let weigh = |entry: Entry| (novelty.worth(&entry.feature) / f64::from(1 + entry.visits), entry);
        let mut weighed: Vec<_> = self.entries.drain(..).map(weigh).collect();
        // The later of two equals stays, so that a long run keeps moving on.
        weighed.reverse();
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut kept = [0, 0];
        weighed.retain(|(_, entry)| {
            kept[usize::from(entry.route.is_invented)] += 1;
            kept[usize::from(entry.route.is_invented)] <= MOST_ENTRIES.min(room)
        });
        weighed.reverse();
        (self.worth, self.entries) = weighed.into_iter().unzip();
    }
}
