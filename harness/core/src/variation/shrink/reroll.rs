//! Plays fresh, shorter lines. It finds a short cut that no deletion leads to, as where a deletion changes every
//! later shuffle.
//!
//! A long case is imitated by rollouts. They take its plays as often as it did, and most of all those that it ends on.
//! Weights that have gained once are tried again, so each gain also makes the next line likelier to fail.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::original::Original;
use crate::case::{Case, Step};
use crate::executor::{ByWeights, Claim, Executor, Fixed, Next, Pair, Rollout, Source};
use crate::game::{DynGame, Listing, Play, Setup, Start};
use crate::policy::{Dictionary, Parts, Swarm, Weights, Word};
use crate::random;
use crate::random::Dice;
use crate::text::names_a_seed;

/// A shorter case is already as short as a report needs.
const SHORTEST_WORTH_IT: usize = 3;
/// Up to this length, plays drawn as the game would draw them have a chance too.
pub(super) const SHORT: usize = 6;
const LINES_OF_A_SHORT_CASE: usize = 48;
/// The pass gives up after so many batches without a gain.
const BATCHES_FOR_EACH_STEP: usize = 8;
const PLAYS_OF_A_BATCH: usize = 600;
const MOST_LINES_OF_A_BATCH: usize = 8;
/// How much the earlier cases still count, after each that fails.
const KEPT: f64 = 0.8;
const TRIES_THE_PROVEN: f64 = 0.2;

/// Only a failure in lockstep is worth many lines: a test's own assertion would have to run for each.
pub(super) fn seeds(case: &Case, fails: bool) -> impl Iterator<Item = u64> + use<> {
    let steps = case.steps.len();
    let lines = match steps {
        ..SHORTEST_WORTH_IT => 0,
        _ if steps <= SHORT || !fails => LINES_OF_A_SHORT_CASE,
        _ => BATCHES_FOR_EACH_STEP * steps.min(200),
    };
    (0..lines).map(move |line| random::hash((steps, line)))
}

/// What the failing cases so far show of how to fail. Its weights home in on that, as in the cross-entropy method.
#[derive(Default)]
pub(super) struct Imitator {
    /// By key: a play, how often it was made, and how often it would be by chance.
    offered: FxHashMap<Word, (Arc<Parts>, f64, f64)>,
    /// Of the last case.
    made: Vec<Arc<Parts>>,
    /// The last with which a line failed.
    pub(super) proven: Option<Weights>,
}

#[derive(Clone, Copy)]
enum Line {
    /// From the start, and mostly of another setup.
    Fresh,
    /// The best case up to some play.
    NewEnding,
    /// The best case without a run of plays, as far as that is legal.
    Abridged,
}

const LINES: [Line; 7] = {
    use Line::{Abridged, Fresh, NewEnding};
    [Fresh, Fresh, Fresh, Fresh, NewEnding, Abridged, Abridged]
};

impl Imitator {
    pub(super) fn learn(&mut self, executor: &mut Executor<'_>, failing: &Case, dictionary: &mut Dictionary) {
        let (game, steps, dice) = (executor.game, legal_steps(failing), &mut Dice::new(0, 0));
        let Self { offered, made, .. } = self;
        offered
            .values_mut()
            .for_each(|(_, made, by_chance)| (*made, *by_chance) = (KEPT * *made, KEPT * *by_chance));
        *made = steps.iter().map(|step| dictionary.parts(game, &step.play)).collect();
        executor.lead(
            &failing.setup,
            &mut Fixed(&steps[..steps.len().saturating_sub(1)]),
            &mut |pair, so_far| {
                let Some(own) = made.get(so_far.len()) else { return Ok(()) };
                offered.entry(own.key).or_insert((own.clone(), 0.0, 0.0)).1 += 1.0;
                for offer in dictionary.offers(game, pair.plays(), &[], dice) {
                    let by_chance = offer.stands_for as f64 / pair.plays().len() as f64;
                    offered.entry(offer.parts.key).or_insert((offer.parts, 0.0, 0.0)).2 += by_chance;
                }
                Ok(())
            },
        );
    }

    pub(super) fn weights(&self, dice: &mut Dice) -> Weights {
        if let Some(proven) = self.proven.as_ref().filter(|_| dice.chance(TRIES_THE_PROVEN)) {
            return proven.clone();
        }
        let recent = self
            .made
            .iter()
            .rev()
            .filter(|play| !play.names.is_empty())
            .take(dice.among([1, 2, 3, 4, 6, 10]));
        let loved = recent.filter(|_| dice.chance(0.8)).flat_map(|play| play.names.iter().copied()).collect();
        let swarm = match dice.below(3) {
            0 => Swarm::loving(loved, dice),
            1 => Swarm::spread(dice),
            _ => Swarm::even(),
        };
        let fidelity = dice.among([1.0, 1.5, 2.5]);
        let worth = |play: &Parts| {
            let (_, made, by_chance) = self.offered[&play.key];
            ((made + 0.3) / (by_chance + 0.6)).powf(fidelity)
        };
        Weights::of(&swarm, self.offered.values().map(|(play, ..)| &**play), &worth)
    }
}

/// Those of one batch.
pub(super) fn lines(game: DynGame<'_>, best: &Case, original: &Original, dice: &mut Dice) -> Vec<Rollout> {
    let (steps, kind) = (legal_steps(best), dice.among(LINES));
    let other = matches!(kind, Line::Fresh).then(|| another_setup(game, best, original, dice)).flatten();
    let most = best.steps.len() - 1;
    let line = |_| {
        let kept = if matches!(kind, Line::Fresh) { 0 } else { dice.below(steps.len()) };
        let most_gone = dice.among([2, 8, 32, most]);
        let gone = 1 + dice.below(most_gone);
        let rest = steps.iter().skip(kept + gone).filter(|_| matches!(kind, Line::Abridged));
        let setup = other.as_ref().map(|it| reseeded(game, it, dice).unwrap_or_else(|| it.clone()));
        Rollout {
            setup: Some(setup.unwrap_or_else(|| best.setup.clone())),
            steps: steps[..kept].to_vec(),
            have_passed: true,
            seed: dice.number() as u32,
            most: most - kept,
            prefer: rest.map(|step| step.play.clone()).collect(),
        }
    };
    (0..(PLAYS_OF_A_BATCH / most).clamp(1, MOST_LINES_OF_A_BATCH)).map(line).collect()
}

fn legal_steps(case: &Case) -> Vec<Step> {
    case.steps.iter().filter(|step| !step.illegal).cloned().collect()
}

/// A simpler one, the same with another seed, or another opening.
fn another_setup(game: DynGame<'_>, best: &Case, original: &Original, dice: &mut Dice) -> Option<Setup> {
    let mut setup = None;
    if dice.chance(0.2) {
        let simpler = game.simpler(&Case::new(best.setup.clone(), Vec::new()));
        let valid = dice.any(&simpler).filter(|it| !(it.is_a_guess && original.could_be_nonsense));
        setup = valid.map(|it| it.setup.clone());
    }
    let reseeded = reseeded(game, setup.as_ref().unwrap_or(&best.setup), dice).filter(|_| dice.chance(0.85));
    reseeded.or(setup).or_else(|| game.roll_setup(dice, Start::Opening).ok()?)
}

/// `None` if it has no seed.
fn reseeded(game: DynGame<'_>, setup: &Setup, dice: &mut Dice) -> Option<Setup> {
    let mut tree: Value = setup.json();
    let entries = tree.as_object_mut().into_iter().flatten();
    let seeds = entries.filter(|(key, value)| names_a_seed(key) && value.is_u64());
    seeds.map(|(_, seed)| *seed = (1 + dice.below(9_999)).into()).last()?;
    game.read_valid_setup(&tree).ok()
}

/// A line of a case that ends on an illegal play. That is tried after each play of the verb that came before it.
pub(super) struct Probing<'p, 'c> {
    pub(super) line: ByWeights<'p, 'c>,
    pub(super) game: DynGame<'p>,
    pub(super) best: &'p [Step],
    /// How many steps there were when it was last tried.
    pub(super) tried_at: Option<usize>,
}

impl Probing<'_, '_> {
    fn is_cued(&self, so_far: &[Step]) -> Option<&Play> {
        let [.., cue, Step { play, illegal: true }] = self.best else { return None };
        let before = so_far.last().filter(|it| !it.illegal && so_far.len() >= self.line.beginning().len())?;
        let is_new = self.tried_at != Some(so_far.len());
        (is_new && self.game.describe(&before.play).verb == self.game.describe(&cue.play).verb)
            .then_some(play)
    }
}

impl Source for Probing<'_, '_> {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        if so_far.len() + 1 >= self.best.len() {
            return Ok(None);
        }
        if let Some(play) = self.is_cued(so_far).cloned()
            && !lead.lists(&play)?
        {
            self.tried_at = Some(so_far.len());
            if lead.can_judge() {
                // If it is refused, it is no step of the case.
                return Ok(Some((play, Claim::Attempt)));
            } else if lead.listing == Listing::All {
                return Ok(Some((play, Claim::Illegal)));
            }
        }
        self.line.next(lead, so_far)
    }

    fn beginning(&self) -> &[Step] {
        self.line.beginning()
    }
}
