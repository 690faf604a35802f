//! Holds the list of plays to the validator.
//!
//! A listed play that is refused, or an unlisted one that is taken, shows only if that very play is tried. So the search counts what each
//! play was tried beside, and prefers what is new. It counts *pairs* of a play and one fact of the view, as in pairwise testing, since mostly
//! one value decides, such as a pile that is just full. It also counts a play's *setting*: where the view mentions its arguments.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::mentions::Mentions;
use crate::policy::{Offer, Parts, Word};
use crate::random::{Dice, hash};

/// All share so many counters, so memory is flat.
const COUNTERS: usize = 1 << 20;
/// Of a larger view, a sample counts.
const MOST_FACTS: usize = 64;
const MOST_VERBS: usize = 200;
const PLAYS_OF_A_VERB: usize = 256;
const UNLISTED_WEIGHED: usize = 64;
/// Turns the worth of the best unlisted play, which is 1 in a new setting, into the odds of trying one.
const EAGERNESS: f64 = 10.0;

/// What a run has tried.
#[derive(Default)]
pub(crate) struct Tried {
    counters: Vec<u16>,
    /// Some that were legal, by verb.
    plays: FxHashMap<Word, Vec<Arc<Parts>>>,
}

/// What one case tries.
#[derive(Default)]
pub(crate) struct Audit {
    /// These two are of the present position.
    facts: Vec<u64>,
    mentions: Mentions,
    /// The unlisted plays that it has tried there.
    refused: Vec<Word>,
    counted: Vec<u32>,
    plays: Vec<Arc<Parts>>,
}

impl Tried {
    pub(crate) fn absorb(&mut self, audit: Audit) {
        self.counters.resize(COUNTERS, 0);
        for at in audit.counted {
            self.counters[at as usize] = self.counters[at as usize].saturating_add(1);
        }
        for play in audit.plays {
            if self.plays.len() < MOST_VERBS || self.plays.contains_key(&play.verb) {
                let plays = self.plays.entry(play.verb).or_default();
                match plays.iter().any(|old| old.whole == play.whole) {
                    true => {}
                    false if plays.len() < PLAYS_OF_A_VERB => plays.push(play),
                    false => plays[play.whole as usize % PLAYS_OF_A_VERB] = play.clone(),
                }
            }
        }
    }

    fn times(&self, counter: u32) -> f64 {
        self.counters.get(counter as usize).copied().unwrap_or(0).into()
    }
}

impl Audit {
    pub(super) fn look(&mut self, facts: &[u64], mentions: Mentions, dice: &mut Dice) {
        let share = MOST_FACTS as f64 / facts.len() as f64;
        self.facts = facts.iter().copied().filter(|_| share >= 1.0 || dice.chance(share)).collect();
        self.mentions = mentions;
        self.refused.clear();
    }

    /// The index of the listed play to try. Each has a `weight` of its own too.
    pub(super) fn listed(
        &self,
        run: &Tried,
        offers: &[Offer],
        weight: &dyn Fn(&Parts) -> f64,
        dice: &mut Dice,
    ) -> usize {
        // Nearly always the best. The cases of one round know the same, and must not all play alike.
        let worth = |it: &Offer| (weight(&it.parts) * self.novelty(run, &it.parts, true)).powi(4);
        dice.weighted(Vec::from_iter(offers.iter().map(worth)).into_iter()).unwrap_or(0)
    }

    /// A play of a verb on offer that was legal elsewhere and is not listed here, if one is worth a try.
    pub(super) fn unlisted<'r>(
        &self,
        run: &'r Tried,
        offers: &[Offer],
        dice: &mut Dice,
    ) -> Option<&'r Parts> {
        let mut verbs: Vec<_> = offers.iter().map(|it| it.parts.verb).collect();
        verbs.sort_unstable();
        verbs.dedup();
        let known = verbs.iter().filter_map(|verb| run.plays.get(verb)).flatten();
        let share = UNLISTED_WEIGHED as f64 / known.clone().count() as f64;
        let is_open =
            |whole| !self.refused.contains(&whole) && offers.iter().all(|it| it.parts.whole != whole);
        let sample: Vec<_> =
            known.filter(|it| (share >= 1.0 || dice.chance(share)) && is_open(it.whole)).collect();
        // A setting that is sometimes legal gets past most of the validator, and deserves more tries.
        let worth = |play: &Parts| {
            let [legal, refused] = [true, false].map(|is_legal| self.setting(play, is_legal));
            let times = |what| 1.0 + run.times(counter(what));
            times(legal).powf(0.25) / times(refused).sqrt() / times(hash((refused, play.whole)))
        };
        let worths: Vec<_> = sample.iter().map(|play| worth(play)).collect();
        let best = worths.iter().copied().fold(0.0, f64::max);
        dice.chance(EAGERNESS * best).then_some(())?;
        let odds = sample.iter().zip(worths).map(|(play, worth)| match worth < best / 8.0 {
            true => 0.0,
            false => (worth * self.novelty(run, play, false)).powi(2),
        });
        Some(sample[dice.weighted(Vec::from_iter(odds).into_iter())?])
    }

    pub(super) fn count(&mut self, play: &Arc<Parts>, is_legal: bool) {
        let setting = self.setting(play, is_legal);
        let counters: Vec<_> =
            self.pairs(play, is_legal).chain([setting, hash((setting, play.whole))].map(counter)).collect();
        self.counted.extend(counters);
        if is_legal { self.plays.push(play.clone()) } else { self.refused.push(play.whole) }
    }

    /// From 1, if all its pairs are new, down towards 0.
    fn novelty(&self, run: &Tried, play: &Parts, is_legal: bool) -> f64 {
        let each = self.pairs(play, is_legal).map(|pair| (1.0 + run.times(pair)).powi(-2));
        (each.sum::<f64>() + f64::EPSILON) / (self.facts.len() as f64 + 1.0)
    }

    fn pairs(&self, play: &Parts, is_legal: bool) -> impl Iterator<Item = u32> {
        self.facts.iter().map(move |fact| counter(hash((play.whole, fact, is_legal))))
    }

    fn setting(&self, play: &Parts, is_legal: bool) -> u64 {
        let arguments = play.description.arguments.iter().map(|argument| self.mentions.of(argument));
        arguments.fold(hash((play.verb, is_legal)), |setting, places| hash((setting, places)))
    }
}

fn counter(hash: u64) -> u32 {
    (hash % COUNTERS as u64) as u32
}
