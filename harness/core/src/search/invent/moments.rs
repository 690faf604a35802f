//! For each thing that a play was seen to do, a position just before it happened.
//!
//! A deep fault is a seldom used rule in a strange setting. So invention edits such a position, and makes the same plays
//! again.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::case::Step;
use crate::game::{Play, Setup};
use crate::policy::Parts;
use crate::random::Dice;
use crate::search::feedback::{Feature, Novelty};
use crate::search::player::Notes;

const MOST_EVENTS: usize = 4_096;
const MOST_PLAYS: usize = 12;
/// Shares of the moments: those that take the place of an earlier one, and those that start a few decisions sooner.
const REPLACE: f64 = 0.3;
const START_SOONER: f64 = 0.3;

pub(crate) struct Moment {
    pub(crate) position: Setup,
    /// The last of them is the event.
    pub(crate) plays: Vec<Play>,
    /// Some that were legal in the position.
    pub(crate) offered: Vec<Arc<Parts>>,
    /// The first position after them, or else the view in which the game ended.
    pub(crate) outcome: Option<Setup>,
    pub(crate) last_view: Option<Value>,
    pub(crate) is_invented: bool,
}

struct Event {
    feature: Feature,
    /// Of real play, and of an invented position.
    moments: [Option<Arc<Moment>>; 2],
    visits: u32,
}

pub(crate) struct Moments {
    events: Vec<Event>,
    numbers: FxHashMap<u64, usize>,
    /// As of the end of the last round.
    worth: Vec<f64>,
}

impl Moments {
    pub(crate) fn new() -> Self {
        Self { events: Vec::new(), numbers: FxHashMap::default(), worth: Vec::new() }
    }

    /// Those worth keeping, each with its event.
    pub(crate) fn of_a_case(
        &self,
        steps: &[Step],
        notes: &Notes,
        is_invented: bool,
        novelty: &Novelty,
        dice: &mut Dice,
    ) -> Vec<(Feature, Arc<Moment>)> {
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

    pub(crate) fn keep(&mut self, feature: Feature, moment: Arc<Moment>, room: usize) {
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
    pub(crate) fn draw(&self, dice: &mut Dice) -> Option<(usize, &Moment)> {
        let at = dice.weighted(self.worth.iter().copied())?;
        let [real, invented] = self.events[at].moments.each_ref().map(Option::as_deref);
        Some((at, if dice.chance(0.5) { real.or(invented) } else { invented.or(real) }?))
    }

    pub(crate) fn count_visit(&mut self, number: usize) {
        self.events[number].visits += 1;
    }

    pub(crate) fn end_round(&mut self, novelty: &Novelty) {
        let weigh = |it: &Event| novelty.worth_of_an_event(&it.feature) / f64::from(1 + it.visits).sqrt();
        self.worth = self.events.iter().map(weigh).collect();
    }
}
