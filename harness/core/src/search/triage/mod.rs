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

/// Shrinking is rationed, because one shrink costs as much as some hundred cases.
const FIRST_SHRINKS: u64 = 64;
const CASES_TO_A_SHRINK: u64 = 32;
const MOST_SAMPLES: usize = 400;
/// A program may invent plays without end.
const MOST_CLUES: usize = 100_000;
/// Cases of up to this many plays are all short enough to report.
const SHORT: usize = 3;

pub(super) struct Sample<G: Game> {
    pub(super) finding: Finding<G>,
    /// What the failures that shrank to it all had.
    needed: Sighting,
    likeness: Likeness,
    is_known: bool,
    /// How many failures shrank to it, and how many looked as if they would.
    shrunk_to: u64,
    matched: u64,
    setup_size: usize,
}

/// One fault, by the numbers of its samples.
pub(super) struct Fault {
    /// The sample that was met first.
    pub(super) first: usize,
    pub(super) shown: usize,
    pub(super) count: u64,
    pub(super) is_known: bool,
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
        self.samples.push(Sample { is_known: true, ..Sample::new(finding) });
    }

    /// Counts a failure under the sample that is most like it, or says that it should be shrunk instead.
    pub(super) fn absorbs(&mut self, unshrunk: &Sighting, cases: u64, may_shrink: bool) -> bool {
        let has_room = self.samples.len() < MOST_SAMPLES;
        let can_afford = may_shrink && has_room && self.shrinks < FIRST_SHRINKS + cases / CASES_TO_A_SHRINK;
        let of_its_class =
            self.samples.iter_mut().rev().filter(|sample| sample.needed.class == unshrunk.class);
        if let Some(nearest) = of_its_class.max_by_key(|sample| sample.needed.nearness(unshrunk)) {
            let is_explained = nearest.needed.explains(unshrunk);
            nearest.matched += u64::from(is_explained);
            // Now and then one is shrunk all the same: it may come out smaller, or as something else.
            let is_spot_check = nearest.matched.is_power_of_two() && nearest.matched.ilog2() % 2 == 1;
            if !can_afford || is_explained && !is_spot_check {
                nearest.finding.count += 1;
                return true;
            }
        }
        self.shrinks += 1;
        false
    }

    /// Takes in what came of shrinking a failure that was not absorbed.
    pub(super) fn add(&mut self, mut finding: Finding<G>, unshrunk: &Sighting) {
        finding.count = 0;
        let new = Sample::new(finding);
        let at = self.samples.iter().position(|old| old.is_the_same_as(&new)).unwrap_or(self.samples.len());
        match self.samples.get_mut(at) {
            None => self.samples.push(new),
            Some(old) if !old.is_known && new.setup_size < old.setup_size => {
                (old.finding.case, old.finding.failure) = (new.finding.case, new.finding.failure);
                (old.setup_size, old.likeness) = (new.setup_size, new.likeness);
            }
            Some(_) => {}
        }
        let sample = &mut self.samples[at];
        sample.finding.count += 1;
        sample.shrunk_to += 1;
        // The shrinker adds clues of its own, as when it empties a deck. Those cannot be what the fault needs.
        sample.needed.clues.retain(|clue| unshrunk.clues.contains(clue));
    }

    /// The faults in the order in which they were met, known ones first. Each known case is one.
    pub(super) fn faults(&self) -> Vec<Fault> {
        let evidence: Vec<_> = self.samples.iter().map(Sample::evidence).collect();
        let count = |at: &usize| self.samples[*at].finding.count;
        let mut faults = Vec::new();
        for mut members in blame::faults(&evidence, &self.totals) {
            members.sort_unstable();
            let (known, new) = members.split_at(members.partition_point(|&at| self.samples[at].is_known));
            let mut unclaimed = new.iter().map(count).sum();
            for at in known {
                let count = count(at) + std::mem::take(&mut unclaimed);
                faults.push(Fault { first: *at, shown: *at, count, is_known: true });
            }
            if let Some(&shown) =
                new.iter().min_by_key(|&&at| self.samples[at].rank()).filter(|_| known.is_empty())
            {
                faults.push(Fault { first: new[0], shown, count: unclaimed, is_known: false });
            }
        }
        faults.sort_by_key(|fault| fault.first);
        faults
    }

    /// For a run that reports one failure only: the best sample of all, if there is any.
    pub(super) fn as_one_fault(&self) -> Vec<Fault> {
        let count = self.samples.iter().map(|sample| sample.finding.count).sum();
        let shown = (0..self.samples.len()).min_by_key(|&at| self.samples[at].rank());
        shown.map(|shown| Fault { first: 0, shown, count, is_known: false }).into_iter().collect()
    }

    pub(super) fn has_known(&self) -> bool {
        self.samples.first().is_some_and(|sample| sample.is_known)
    }
}

impl<G: Game> Sample<G> {
    fn new(finding: Finding<G>) -> Self {
        let needed = finding.sighting.clone();
        let setup = serde_json::to_value(&finding.case.setup).unwrap_or_default();
        let likeness = Likeness::new(&setup, &finding.case.plays(), needed.places.clone());
        let setup_size = setup.to_string().len();
        Self { finding, needed, likeness, is_known: false, shrunk_to: 0, matched: 0, setup_size }
    }

    fn is_the_same_as(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.finding, &other.finding);
        ours.sighting == theirs.sighting && ours.case.steps.len() == theirs.case.steps.len()
    }

    /// The lowest is shown. A typical case beats the very shortest, which often leans on a second fault.
    fn rank(&self) -> impl Ord {
        let steps = self.finding.case.steps.len();
        (steps.max(SHORT), Reverse(self.shrunk_to), steps, self.setup_size)
    }

    fn evidence(&self) -> Evidence<'_> {
        let Self { finding, needed, likeness, .. } = self;
        Evidence { shrunk: &finding.sighting, needed, likeness, count: finding.count }
    }
}
