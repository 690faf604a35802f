//! The places where something rare showed, to go back to and play on from, as in Go-Explore.

use std::sync::Arc;

use super::novelty::Novelty;
use super::sight::Feature;
use crate::game::{Game, Step};
use crate::random::Dice;

/// Of real play, and as many again of invented positions.
const MOST_SPOTS: usize = 512;

/// The legal plays of one case, with the positions that they passed through.
pub(super) struct Way<G: Game> {
    pub(super) setup: G::Setup,
    pub(super) steps: Vec<Step<G::Play>>,
    /// Only those near a spot, each after the number of steps that lead to it.
    pub(super) positions: Vec<(usize, G::Setup)>,
    pub(super) is_invented: bool,
}

pub(super) struct Spot<G: Game> {
    pub(super) way: Arc<Way<G>>,
    /// How many of the way's steps lead here.
    pub(super) steps: usize,
    pub(super) feature: Feature,
    pub(super) visits: u32,
}

pub(super) struct Spots<G: Game> {
    spots: Vec<Spot<G>>,
    /// As of the end of the last round, for each spot that there was then.
    worth: Vec<f64>,
}

impl<G: Game> Way<G> {
    /// The last position within this many steps.
    pub(super) fn position_by(&self, steps: usize) -> Option<&(usize, G::Setup)> {
        self.positions.iter().rfind(|(at, _)| *at <= steps)
    }
}

impl<G: Game> Spots<G> {
    pub(super) fn new() -> Self {
        Self { spots: Vec::new(), worth: Vec::new() }
    }

    /// One that `fits`, with its number. A long way weighs less if it has to be replayed.
    pub(super) fn draw(
        &self,
        by_replay: bool,
        fits: fn(&Spot<G>) -> bool,
        dice: &mut Dice,
    ) -> Option<(usize, &Spot<G>)> {
        let cost = |spot: &Spot<G>| if by_replay { 20.0 + spot.steps as f64 } else { 1.0 };
        let weights = self
            .spots
            .iter()
            .zip(&self.worth)
            .map(|(it, worth)| if fits(it) { worth / cost(it) } else { 0.0 });
        dice.weighted(weights.collect::<Vec<_>>().into_iter()).map(|at| (at, &self.spots[at]))
    }

    pub(super) fn count_visit(&mut self, number: usize) {
        self.spots[number].visits += 1;
    }

    pub(super) fn extend(&mut self, spots: Vec<Spot<G>>) {
        self.spots.extend(spots);
    }

    /// Call it just before the end of a round.
    pub(super) fn forget_the_invented(&mut self) {
        self.spots.retain(|spot| !spot.way.is_invented);
    }

    /// Weighs every spot anew, and drops the dullest. The numbers of the spots change.
    pub(super) fn end_round(&mut self, novelty: &Novelty, room: usize) {
        let weigh = |spot: Spot<G>| (novelty.worth(&spot.feature) / f64::from(1 + spot.visits), spot);
        let mut weighed: Vec<_> = self.spots.drain(..).map(weigh).collect();
        // The later of two equals stays, so that a long run keeps moving on.
        weighed.reverse();
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut kept = [0, 0];
        weighed.retain(|(_, spot)| {
            kept[usize::from(spot.way.is_invented)] += 1;
            kept[usize::from(spot.way.is_invented)] <= MOST_SPOTS.min(room)
        });
        weighed.reverse();
        (self.worth, self.spots) = weighed.into_iter().unzip();
    }
}
