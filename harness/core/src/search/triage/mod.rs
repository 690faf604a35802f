//! Decides which failures are the same fault.
//!
//! One fault fails in many ways, and a run may meet it thousands of times. Only failures that look new are
//! shrunk. Those are kept as samples, each standing for the failures like it, and [`blame`] sorts the samples
//! into faults.

mod blame;
mod likeness;
mod sighting;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use self::blame::Evidence;
use self::likeness::Likeness;
pub(crate) use self::sighting::{Clue, Sighting};
use crate::{Finding, Game};

/// Shrinking an outside engine's failure costs as much as some hundred cases.
const FIRST_SHRINKS: u64 = 64;
const CASES_TO_A_SHRINK: u64 = 32;
const MOST_SAMPLES: usize = 400;
/// A program may invent plays without end.
const MOST_CLUES: usize = 100_000;

pub(super) struct Sample<G: Game> {
    pub(super) finding: Finding<G>,
    /// What the failures that shrank to it all had.
    sighting: Sighting,
    likeness: Likeness,
    is_known: bool,
    size: (usize, usize),
}

/// One fault, by the numbers of its samples.
pub(super) struct Fault {
    /// The sample that was met first.
    pub(super) first: usize,
    pub(super) smallest: usize,
    pub(super) count: u64,
}

pub(super) struct Triage<G: Game> {
    /// Those of known cases come first.
    pub(super) samples: Vec<Sample<G>>,
    /// How often each clue occurred, in failing and passing cases alike.
    totals: FxHashMap<Clue, u64>,
    shrinks: u64,
}

impl<G: Game> Triage<G> {
    pub(super) fn new() -> Self {
        Self { samples: Vec::new(), totals: FxHashMap::default(), shrinks: 0 }
    }

    pub(super) fn tally(&mut self, clue: Clue) {
        if self.totals.len() < MOST_CLUES || self.totals.contains_key(&clue) {
            *self.totals.entry(clue).or_default() += 1;
        }
    }

    pub(super) fn add_known(&mut self, mut finding: Finding<G>) {
        finding.count = 0;
        self.samples.push(Sample::new(finding, true));
    }

    /// Counts a failure under the sample that is most like it, or says that it should be shrunk instead.
    pub(super) fn absorbs(&mut self, unshrunk: &Sighting, cases: u64, may_shrink: bool) -> bool {
        let likeness = |(at, sample): &(usize, &mut Sample<G>)| {
            let Sighting { places, clues, .. } = &sample.sighting;
            let (places, shared) =
                (places.intersection(&unshrunk.places).count(), clues.intersection(&unshrunk.clues).count());
            (sample.sighting.explains(unshrunk), 2 * shared as i64 - clues.len() as i64, places, Reverse(*at))
        };
        let has_room = self.samples.len() < MOST_SAMPLES;
        let can_afford = may_shrink && has_room && self.shrinks < FIRST_SHRINKS + cases / CASES_TO_A_SHRINK;
        let of_its_class =
            self.samples.iter_mut().enumerate().filter(|(_, sample)| sample.sighting.class == unshrunk.class);
        if let Some((_, nearest)) = of_its_class.max_by_key(likeness) {
            // Now and then one is shrunk all the same: it may come out smaller, or as something else.
            let count = nearest.finding.count + 1;
            let is_spot_check = count.is_power_of_two() && count.ilog2() % 2 == 1;
            let shrinks = can_afford && (is_spot_check || !nearest.sighting.explains(unshrunk));
            if !shrinks {
                nearest.finding.count = count;
                return true;
            }
        }
        self.shrinks += 1;
        false
    }

    /// Takes in what came of shrinking a failure that was not absorbed.
    pub(super) fn add(&mut self, mut finding: Finding<G>, unshrunk: &Sighting) {
        finding.count = 1;
        let new = Sample::new(finding, false);
        let same = self.samples.iter().position(|old| old.finding.sighting == new.finding.sighting);
        let sample = if let Some(at) = same {
            let old = &mut self.samples[at];
            old.finding.count += 1;
            if !old.is_known && new.size < old.size {
                (old.finding.case, old.finding.failure) = (new.finding.case, new.finding.failure);
                (old.size, old.likeness) = (new.size, new.likeness);
            }
            old
        } else {
            self.samples.push(new);
            self.samples.last_mut().expect("it was just added")
        };
        // The shrinker adds clues of its own, as when it empties a deck. Those cannot be what the fault needs.
        sample.sighting.clues.retain(|clue| unshrunk.clues.contains(clue));
    }

    /// The faults in the order in which they were met, known ones first. Each known case is one.
    pub(super) fn faults(&self) -> Vec<Fault> {
        let evidence: Vec<_> = self.samples.iter().map(Sample::evidence).collect();
        let mut faults = Vec::new();
        for members in blame::faults(&evidence, &self.totals) {
            let count = |at: &usize| self.samples[*at].finding.count;
            let (mut known, new): (Vec<usize>, Vec<usize>) = members.iter().partition(|&&at| self.samples[at].is_known);
            known.sort_unstable();
            let mut unclaimed = new.iter().map(count).sum();
            for at in &known {
                faults.push(Fault { first: *at, smallest: *at, count: count(at) + std::mem::take(&mut unclaimed) });
            }
            let smallest = new.iter().min_by_key(|&&at| (self.samples[at].size, at));
            if let (Some(&first), Some(&smallest), true) = (new.iter().min(), smallest, known.is_empty()) {
                faults.push(Fault { first, smallest, count: unclaimed });
            }
        }
        faults.sort_by_key(|fault| fault.first);
        faults
    }

    pub(super) fn is_known(&self, fault: &Fault) -> bool {
        self.samples[fault.first].is_known
    }
}

impl<G: Game> Sample<G> {
    fn new(finding: Finding<G>, is_known: bool) -> Self {
        let (case, sighting) = (&finding.case, finding.sighting.clone());
        let setup = serde_json::to_value(&case.setup).unwrap_or_default();
        let likeness = Likeness::new(&setup, &case.plays(), sighting.places.clone());
        Self { size: (case.steps.len(), setup.to_string().len()), finding, sighting, likeness, is_known }
    }

    fn evidence(&self) -> Evidence<'_> {
        let Self { finding, sighting, likeness, .. } = self;
        Evidence { shrunk: &finding.sighting, needed: sighting, likeness, count: finding.count }
    }
}
