//! For each thing that a play was seen to do, a position just before it happened.
//!
//! A deep fault is a seldom used rule in a strange setting. So invention edits such a position, and makes the same plays
//! again.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use serde_json::Value;

use super::line::Notes;
use super::novelty::Novelty;
use super::sight::Feature;
use crate::game::{Game, Step};
use crate::player::Parts;
use crate::random::Dice;

const MOST_EVENTS: usize = 4_096;
const MOST_PLAYS: usize = 12;
/// Shares of the moments: those that take the place of an earlier one, and those that start a few decisions sooner.
const REPLACE: f64 = 0.3;
const START_SOONER: f64 = 0.3;

pub(super) struct Moment<G: Game> {
    pub(super) position: G::Setup,
    /// The last of them is the event.
    pub(super) plays: Vec<G::Play>,
    /// Some that were legal in the position.
    pub(super) offered: Vec<Arc<Parts>>,
    /// The first position after them, or else the view in which the game ended.
    pub(super) outcome: Option<G::Setup>,
    pub(super) last_view: Option<Value>,
    pub(super) is_invented: bool,
}

struct Event<G: Game> {
    feature: Feature,
    /// Of real play, and of an invented position.
    moments: [Option<Arc<Moment<G>>>; 2],
    visits: u32,
}

pub(super) struct Moments<G: Game> {
    events: Vec<Event<G>>,
    numbers: FxHashMap<u64, usize>,
    /// As of the end of the last round.
    worth: Vec<f64>,
}

impl<G: Game> Moments<G> {
    pub(super) fn new() -> Self {
        Self { events: Vec::new(), numbers: FxHashMap::default(), worth: Vec::new() }
    }

    /// Those worth keeping, each with its event.
    pub(super) fn of_a_case(
        &self,
        steps: &[Step<G::Play>],
        notes: &Notes<G>,
        is_invented: bool,
        novelty: &Novelty,
        dice: &mut Dice,
    ) -> Vec<(Feature, Arc<Moment<G>>)> {
        let plays: Vec<_> = steps.iter().filter(|step| !step.illegal).map(|step| &step.play).collect();
        let mut moments = Vec::new();
        for of_a_play in notes.features.chunk_by(|a, b| a.0 == b.0) {
            let (at, features) = (of_a_play[0].0, of_a_play.iter().map(|(_, feature)| *feature));
            let wanted: Vec<_> = features.filter(|it| self.wants(it, is_invented, novelty, dice)).collect();
            let after = notes.positions.partition_point(|(its, _)| *its < at);
            let before = after.saturating_sub(if dice.chance(START_SOONER) { 2 + dice.below(3) } else { 1 });
            if let Some((from, position)) = notes.positions.get(before).filter(|_| !wanted.is_empty())
                && let Some(plays) = plays.get(*from..at).filter(|it| (1..=MOST_PLAYS).contains(&it.len()))
            {
                let moment = Arc::new(Moment {
                    position: position.clone(),
                    plays: plays.iter().copied().cloned().collect(),
                    offered: notes
                        .offered
                        .iter()
                        .filter(|(its, _)| its == from)
                        .map(|(_, play)| play.clone())
                        .collect(),
                    outcome: notes.positions.get(after).map(|(_, position)| position.clone()),
                    last_view: notes.last_view.as_ref().filter(|_| after == notes.positions.len()).cloned(),
                    is_invented,
                });
                moments.extend(wanted.into_iter().map(|feature| (feature, moment.clone())));
            }
        }
        moments
    }

    fn wants(&self, feature: &Feature, is_invented: bool, novelty: &Novelty, dice: &mut Dice) -> bool {
        match self.numbers.get(&feature.id) {
            Some(&at) => self.events[at].moments[usize::from(is_invented)].is_none() || dice.chance(REPLACE),
            None => feature.is_an_event && self.events.len() < MOST_EVENTS && novelty.is_telling(feature),
        }
    }

    pub(super) fn keep(&mut self, feature: Feature, moment: Arc<Moment<G>>, room: usize) {
        if self.events.len() >= room && !self.numbers.contains_key(&feature.id) {
            return;
        }
        let at = *self.numbers.entry(feature.id).or_insert(self.events.len());
        if at == self.events.len() {
            self.events.push(Event { feature, moments: [None, None], visits: 0 });
        }
        let slot = usize::from(moment.is_invented);
        self.events[at].moments[slot] = Some(moment);
    }

    /// With the number of its event.
    pub(super) fn draw(&self, dice: &mut Dice) -> Option<(usize, &Moment<G>)> {
        let at = dice.weighted(self.worth.iter().copied())?;
        let [real, invented] = self.events[at].moments.each_ref().map(Option::as_deref);
        Some((at, if dice.chance(0.5) { real.or(invented) } else { invented.or(real) }?))
    }

    pub(super) fn count_visit(&mut self, number: usize) {
        self.events[number].visits += 1;
    }

    pub(super) fn end_round(&mut self, novelty: &Novelty) {
        let weigh = |it: &Event<G>| novelty.worth_of_an_event(&it.feature) / f64::from(1 + it.visits).sqrt();
        self.worth = self.events.iter().map(weigh).collect();
    }
}
