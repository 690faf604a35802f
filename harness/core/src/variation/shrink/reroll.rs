//! Plays fresh, shorter lines. It finds a short cut that no deletion leads to, as where a deletion changes every
//! later shuffle.
//!
//! A long case is imitated: a line favours the words of the best case so far, most of all those of its last plays.
//! So each gain also makes the next line likelier to fail.

use std::sync::Arc;

use arbitrary::Unstructured;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::Candidate;
use super::original::Original;
use crate::case::{Case, Step};
use crate::error::Error;
use crate::executor::{Claim, Fixed, Generated, Next, Pair, Source};
use crate::game::{DynGame, Listing, Setup, Start};
use crate::policy::{Dictionary, Parts, Policy, Swarm, Word};
use crate::random;
use crate::random::Dice;
use crate::text::names_a_seed;

/// A shorter case is already as short as a report needs.
const SHORTEST_WORTH_IT: usize = 3;
/// Up to this length, plays drawn as the game would draw them have a chance too.
const SHORT: usize = 6;
const LINES_OF_A_SHORT_CASE: usize = 48;
const LINES_FOR_EACH_STEP: usize = 30;

type Judged = Result<Option<Candidate>, Error>;
type Judge<'j> = dyn FnMut(&Setup, &mut dyn Source) -> Judged + 'j;

/// Only a failure in lockstep is worth many lines: a test's own assertion would have to run for each.
pub(super) fn seeds(case: &Case, fails: bool) -> impl Iterator<Item = u64> + use<> {
    let steps = case.steps.len();
    let lines = match steps {
        ..SHORTEST_WORTH_IT => 0,
        _ if steps <= SHORT || !fails => LINES_OF_A_SHORT_CASE,
        _ => LINES_FOR_EACH_STEP * steps.min(100),
    };
    (0..lines).map(move |line| random::hash((steps, line)))
}

pub(super) fn play(
    game: DynGame<'_>,
    best: &Case,
    original: Option<&Original>,
    seed: u64,
    dictionary: &mut Dictionary,
    judge: &mut Judge<'_>,
) -> Judged {
    let (mut dice, most_steps) = (Dice::new(seed, 0), best.steps.len() - 1);
    let Some(original) = original.filter(|_| best.steps.len() > SHORT) else {
        return judge(
            &best.setup,
            &mut Generated::new(game, Unstructured::new(&dice.bytes::<512>()), &[], most_steps),
        );
    };
    let setup = dice.chance(0.5).then(|| another_setup(game, best, original, &mut dice)).flatten();
    let kept = if setup.is_some() || dice.chance(0.3) { 0 } else { dice.below(most_steps) };
    let mut imitation = Imitation::new(game, &best.steps, kept, dictionary, dice);
    judge(setup.as_ref().unwrap_or(&best.setup), &mut imitation)
}

/// A simpler one, the same with another seed, or another opening.
fn another_setup(game: DynGame<'_>, best: &Case, original: &Original, dice: &mut Dice) -> Option<Setup> {
    let mut setup = None;
    if dice.chance(0.2) {
        let simpler = game.simpler(&Case::new(best.setup.clone(), Vec::new()));
        let valid = dice.any(&simpler).filter(|it| !(it.is_a_guess && original.could_be_nonsense));
        setup = valid.map(|it| it.setup.clone());
    }
    let mut tree = setup.as_ref().unwrap_or(&best.setup).json();
    if dice.chance(0.85) && reseed(&mut tree, dice) {
        return game.read_valid_setup(&tree).ok();
    }
    setup.or_else(|| game.roll_setup(dice, Start::Opening).ok()?)
}

/// Says whether there was any seed.
fn reseed(setup: &mut Value, dice: &mut Dice) -> bool {
    let entries = setup.as_object_mut().into_iter().flatten();
    let seeds = entries.filter(|(key, value)| names_a_seed(key) && value.is_u64());
    seeds.map(|(_, seed)| *seed = (1 + dice.below(9_999)).into()).count() > 0
}

struct Imitation<'i> {
    game: DynGame<'i>,
    steps: &'i [Step],
    /// How many of them are kept as they are.
    kept: usize,
    last: Arc<Parts>,
    /// The verb of the play before the last.
    cue: Option<Word>,
    /// How often the case has each verb and phrase.
    counts: FxHashMap<Word, f64>,
    /// How closely the counts are followed.
    fidelity: f64,
    policy: Policy,
    dictionary: &'i mut Dictionary,
    dice: Dice,
}

impl<'i> Imitation<'i> {
    fn new(
        game: DynGame<'i>,
        steps: &'i [Step],
        kept: usize,
        dictionary: &'i mut Dictionary,
        mut dice: Dice,
    ) -> Self {
        let plays: Vec<_> = steps.iter().map(|step| dictionary.parts(game, &step.play)).collect();
        let mut counts = FxHashMap::default();
        for word in plays.iter().flat_map(|play| play.phrases().chain([play.verb])) {
            *counts.entry(word).or_default() += 1.0;
        }
        let recent =
            plays.iter().rev().filter(|play| !play.names.is_empty()).take(dice.among([1, 2, 3, 4, 6, 10]));
        let loved = recent.filter(|_| dice.chance(0.8)).flat_map(|play| play.names.iter().copied()).collect();
        let policy = Policy { swarm: Swarm::loving(loved, &mut dice), made: Vec::new() };
        let (last, cue) = (plays[plays.len() - 1].clone(), plays.iter().nth_back(1).map(|play| play.verb));
        Self {
            game,
            steps,
            kept,
            last,
            cue,
            counts,
            fidelity: dice.among([0.0, 0.5, 1.0, 1.0]),
            policy,
            dictionary,
            dice,
        }
    }
}

impl Source for Imitation<'_> {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        if so_far.len() + 1 >= self.steps.len() {
            return Ok(None);
        }
        let is_new = so_far.iter().filter(|step| !step.illegal).count() > self.policy.made.len();
        let before =
            so_far.last().filter(|_| is_new).map(|step| self.dictionary.parts(self.game, &step.play));
        self.policy.made.extend(before.clone());
        if so_far.len() < self.kept {
            return Fixed(self.steps).next(lead, so_far);
        }
        let last = &self.steps[self.steps.len() - 1];
        let is_cued = before.is_some_and(|play| Some(play.verb) == self.cue);
        if last.illegal && is_cued && !lead.lists(&last.play)? {
            if lead.can_judge() && self.dice.chance(0.9) {
                // If it is refused, it is no step of the case.
                return Ok(Some((last.play.clone(), Claim::Attempt)));
            } else if lead.listing == Listing::All && !lead.can_judge() {
                return Ok(Some((last.play.clone(), Claim::Illegal)));
            }
        }
        if lead.plays().is_empty() {
            return Ok(None);
        }
        let offers = self.dictionary.offers(self.game, lead.plays(), &[], &mut self.dice);
        let count = |word| self.counts.get(&word).copied().unwrap_or(0.0);
        let worth = |play: &Parts| {
            // A verb that the case does without may well end the game.
            let of_the_verb = if count(play.verb) == 0.0 { 0.03 } else { 1.0 };
            let of_the_names =
                play.phrases().map(|it| count(it) + 0.2).fold(0.0, f64::max).powf(self.fidelity);
            of_the_verb
                * of_the_names
                * if play.key == self.last.key && !play.names.is_empty() { 5.0 } else { 1.0 }
        };
        let chosen = self.policy.choose(&offers, &worth, &mut self.dice);
        Ok(Some((lead.plays().get(offers[chosen].at), Claim::Legal)))
    }

    fn beginning(&self) -> &[Step] {
        &self.steps[..self.kept]
    }
}
