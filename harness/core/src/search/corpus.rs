//! The places where something rare showed, to go back to and play on from, as in Go-Explore.

use std::sync::Arc;

use super::feedback::{Feature, Novelty};
use crate::case::Step;
use crate::game::Setup;
use crate::policy::Swarm;
use crate::random::Dice;

/// Of each kind of route.
const MOST_ENTRIES: usize = 512;
const ENTRIES_OF_A_CASE: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RouteKind {
    Observed,
    Rollout,
    /// From an invented position.
    Invented,
}

/// The legal plays of one case, with the positions that they passed through.
pub(super) struct Route {
    pub(super) setup: Setup,
    pub(super) steps: Vec<Step>,
    /// Only those near an entry, each after the number of steps that lead to it.
    pub(super) positions: Vec<(usize, Setup)>,
    pub(super) kind: RouteKind,
    /// The one that got there, if it lasted for the whole case.
    pub(super) swarm: Option<Swarm>,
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
    /// For each kind of route: the worth that it takes to stay.
    floors: [f64; 3],
}

/// The places of a case's rarest features, of those that are worth `floor`.
pub(super) fn rarest(
    features: impl Iterator<Item = (usize, Feature)>,
    novelty: &Novelty,
    floor: f64,
) -> Vec<(usize, Feature)> {
    let weighed = features.map(|(at, feature)| (novelty.worth(&feature), at, feature));
    let mut rarest: Vec<_> = weighed.filter(|(worth, ..)| *worth >= floor).collect();
    // Of a row of records, the last.
    rarest.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    let mut chosen = Vec::<(usize, Feature)>::new();
    for (_, at, feature) in rarest {
        if chosen.len() == ENTRIES_OF_A_CASE {
            break;
        } else if chosen.iter().all(|(other, its)| *other != at && its.family != feature.family) {
            chosen.push((at, feature));
        }
    }
    chosen
}

impl Route {
    pub(super) fn entries(self, places: Vec<(usize, Feature)>) -> Vec<Entry> {
        let route = Arc::new(self);
        places.into_iter().map(|(steps, feature)| Entry { route: route.clone(), steps, feature, visits: 0 }).collect()
    }

    pub(super) fn is_invented(&self) -> bool {
        self.kind == RouteKind::Invented
    }

    /// The last position within this many steps.
    pub(super) fn position_by(&self, steps: usize) -> Option<&(usize, Setup)> {
        self.positions.iter().rfind(|(at, _)| *at <= steps)
    }
}

impl Corpus {
    pub(super) fn new() -> Self {
        Self { entries: Vec::new(), worth: Vec::new(), floors: [0.0; 3] }
    }

    /// One that `fits`, with its number. A long route weighs less if it has to be replayed.
    pub(super) fn draw(
        &self,
        by_replay: bool,
        fits: impl Fn(&Entry) -> bool,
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

    pub(super) fn floor(&self, kind: RouteKind) -> f64 {
        self.floors[kind as usize]
    }

    pub(super) fn count_visit(&mut self, number: usize) {
        self.entries[number].visits += 1;
    }

    pub(super) fn extend(&mut self, entries: Vec<Entry>) {
        self.entries.extend(entries);
    }

    /// Call it just before the end of a round.
    pub(super) fn forget_the_invented(&mut self) {
        self.entries.retain(|entry| !entry.route.is_invented());
    }

    /// Weighs every entry anew, and drops the dullest. The numbers of the entries change.
    pub(super) fn end_round(&mut self, [of_the_observed, of_rollouts]: [&Novelty; 2], room: usize) {
        let weigh = |entry: Entry| {
            let novelty = if entry.route.kind == RouteKind::Rollout { of_rollouts } else { of_the_observed };
            (novelty.worth(&entry.feature) / f64::from(1 + entry.visits), entry)
        };
        let mut weighed: Vec<_> = self.entries.drain(..).map(weigh).collect();
        // The later of two equals stays, so that a long run keeps moving on.
        weighed.reverse();
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut kept, most) = ([0; 3], MOST_ENTRIES.min(room));
        weighed.retain(|(worth, entry)| {
            let kind = entry.route.kind as usize;
            kept[kind] += 1;
            if kept[kind] == most {
                self.floors[kind] = *worth;
            }
            kept[kind] <= most
        });
        weighed.reverse();
        (self.worth, self.entries) = weighed.into_iter().unzip();
    }
}
