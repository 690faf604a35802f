//! Decides which failures are one fault, and which of those are known.
//!
//! One fault fails in many ways, and a run may meet it thousands of times. Where a game guides the search, cases are
//! short, so the failures that look new are shrunk. Those are kept as samples, each standing for the failures like it,
//! and [`blame`] sorts the samples into faults. For any other game, [`faces`] sorts the failures as they are met.
//! Triage holds no case: it speaks of samples and faces by their numbers.

mod blame;
mod face;
mod faces;
mod grouping;
mod joins;
mod occurrences;
mod story;
mod symptom;
mod way;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde_json::Value;

use self::blame::Evidence;
pub(crate) use self::face::Face;
pub(crate) use self::faces::Faces;
pub(crate) use self::grouping::RARE;
pub(crate) use self::occurrences::Occurrences;
use self::story::Story;
pub(crate) use self::symptom::{Clue, Symptom};
use crate::case::Finding;
use crate::failure::{Failure, Kind};
use crate::game::{Description, Game, Likeness, Mark};
use crate::json;

/// Shrinking is rationed, because one shrink costs as much as some hundred cases.
const FIRST_SHRINKS: u64 = 64;
const CASES_TO_A_SHRINK: u64 = 32;
const MOST_SAMPLES: usize = 400;
/// Cases of up to this many plays are all short enough to report.
const SHORT: usize = 3;

/// A shrunk failure.
pub(crate) struct Sample {
    symptom: Symptom,
    /// What the failures that shrank to it all had.
    needed: Symptom,
    /// Where the views of any of its failures differed.
    places: BTreeSet<String>,
    story: Story,
    steps: usize,
    setup_size: usize,
    is_known: bool,
    /// Whether it was last sorted under a known fault.
    is_excused: bool,
    /// How many failures it stands for, how many of those shrank to it, and how many looked as if they would.
    count: u64,
    shrunk_to: u64,
    matched: u64,
}

/// One fault, by the numbers of its samples.
#[derive(Default)]
pub(crate) struct Fault {
    /// The sample that was met first.
    pub(crate) first: usize,
    pub(crate) shown: usize,
    pub(crate) count: u64,
    pub(crate) is_known: bool,
    /// If it looks like a known fault that does not excuse it: where the views of any of its failures differed.
    pub(crate) further_places: BTreeSet<String>,
}

/// What became of a sample that was added.
pub(crate) enum Added {
    New,
    /// It tells the story of the sample of this number, with a smaller setup.
    Improves(usize),
    Repeats,
}

#[derive(Default)]
pub(crate) struct Triage {
    /// Those of known cases come first.
    samples: Vec<Sample>,
    shrinks: u64,
}

impl Triage {
    pub(crate) fn add_known(&mut self, sample: Sample) {
        self.samples.push(Sample { is_known: true, is_excused: true, ..sample });
    }

    /// A failure that no search met, after all the known ones.
    pub(crate) fn add_new(&mut self, sample: Sample) {
        self.samples.push(Sample { count: 1, ..sample });
    }

    /// Whether a failure is like no sample, and so most likely a new fault.
    pub(crate) fn is_unheard_of(&self, unshrunk: &Symptom) -> bool {
        !self.samples.iter().any(|sample| sample.needed.resembles(unshrunk))
    }

    /// Counts a failure under the sample that is most like it, or says that it should be shrunk instead.
    pub(crate) fn absorbs(
        &mut self,
        (unshrunk, failure): (&Symptom, &Failure),
        cases: u64,
        may_shrink: bool,
    ) -> bool {
        let is_unheard_of = self.is_unheard_of(unshrunk);
        let has_room = self.samples.len() < MOST_SAMPLES;
        let can_afford = may_shrink && has_room && self.shrinks < FIRST_SHRINKS + cases / CASES_TO_A_SHRINK;
        let its_class = (&unshrunk.class, unshrunk.may_be_known);
        let of_its_class = self
            .samples
            .iter_mut()
            .rev()
            .filter(|it| (&it.needed.class, it.needed.may_be_known) == its_class);
        if let Some(nearest) = of_its_class.max_by_key(|sample| sample.needed.nearness(unshrunk)) {
            let is_explained = nearest.needed.explains(unshrunk);
            nearest.matched += u64::from(is_explained);
            // Now and then one is shrunk all the same: it may come out smaller, or as something else.
            let is_spot_check = nearest.matched.is_power_of_two() && nearest.matched.ilog2() % 2 == 1;
            // No ration may let a known fault take in a failure that is nothing like it.
            let must_shrink = nearest.is_excused && is_unheard_of;
            if !can_afford && !must_shrink || is_explained && !is_spot_check {
                nearest.count += 1;
                nearest.places.extend(places_in_views(failure));
                return true;
            }
        }
        self.shrinks += 1;
        false
    }

    /// Takes in what came of shrinking a failure that was not absorbed.
    pub(crate) fn add(&mut self, new: Sample, (unshrunk, failure): (&Symptom, &Failure)) -> Added {
        let is_the_same = |old: &Sample| old.symptom == new.symptom && old.steps == new.steps;
        let at = self.samples.iter().position(is_the_same).unwrap_or(self.samples.len());
        let added = match self.samples.get_mut(at) {
            None => {
                self.samples.push(new);
                Added::New
            }
            Some(old) if !old.is_known && new.setup_size < old.setup_size => {
                (old.setup_size, old.story) = (new.setup_size, new.story);
                Added::Improves(at)
            }
            Some(_) => Added::Repeats,
        };
        let sample = &mut self.samples[at];
        sample.count += 1;
        sample.shrunk_to += 1;
        sample.places.extend(places_in_views(failure));
        // The shrinker adds clues of its own, as when it empties a deck. Those cannot be what the fault needs.
        sample.needed.clues.retain(|clue| unshrunk.clues.contains(clue));
        added
    }

    /// The faults in the order in which they were met, known ones first. Each known case is one.
    pub(crate) fn faults(&mut self, occurrences: &Occurrences) -> Vec<Fault> {
        let evidence: Vec<_> = self.samples.iter().map(Sample::evidence).collect();
        let count = |at: &usize| self.samples[*at].count;
        let (mut faults, mut excused) = (Vec::new(), vec![false; evidence.len()]);
        let apart = |all: Vec<usize>| {
            let has_a_known_one = all.iter().any(|&at| self.samples[at].is_known);
            <[Vec<_>; 2]>::from(all.into_iter().partition(|&at| self.samples[at].symptom.may_be_known))
                .map(|members| (members, has_a_known_one))
        };
        for (mut members, looks_known) in blame::faults(&evidence, occurrences).into_iter().flat_map(apart) {
            members.sort_unstable();
            let (known, new) = members.split_at(members.partition_point(|&at| self.samples[at].is_known));
            members.iter().for_each(|&at| excused[at] = !known.is_empty());
            let mut unclaimed = new.iter().map(count).sum();
            for at in known {
                let count = count(at) + std::mem::take(&mut unclaimed);
                faults.push(Fault { first: *at, shown: *at, count, is_known: true, ..Fault::default() });
            }
            if let Some(&shown) =
                new.iter().min_by_key(|&&at| self.samples[at].rank()).filter(|_| known.is_empty())
            {
                let places =
                    new.iter().filter(|_| looks_known).flat_map(|&at| self.samples[at].places.clone());
                let (first, further_places) = (new[0], places.collect());
                faults.push(Fault { first, shown, count: unclaimed, is_known: false, further_places });
            }
        }
        self.samples.iter_mut().zip(excused).for_each(|(sample, is_excused)| sample.is_excused = is_excused);
        faults.sort_by_key(|fault| fault.first);
        faults
    }

    /// For a run that reports one failure only: the best sample of all, if there is any.
    pub(crate) fn as_one_fault(&self) -> Vec<Fault> {
        let count = self.samples.iter().map(|sample| sample.count).sum();
        let shown = (0..self.samples.len()).min_by_key(|&at| self.samples[at].rank());
        shown.map(|shown| Fault { shown, count, ..Fault::default() }).into_iter().collect()
    }
}

fn places_in_views(failure: &Failure) -> BTreeSet<String> {
    if failure.kind == Kind::ViewsDiffer { failure.signature().places } else { BTreeSet::new() }
}

impl Sample {
    /// `marks` are the goals that the finding's case meets.
    pub(crate) fn of<G: Game>(
        game: &G,
        Finding { case, failure, .. }: &Finding<G>,
        marks: &[Mark],
        likeness: &Likeness,
    ) -> Self {
        let plays: Vec<_> = case.steps.iter().map(|step| game.describe(&step.play)).collect();
        let setup = json::to_value(&case.setup).unwrap_or_default();
        Self::new(Symptom::new(game, failure, &case.steps, marks, likeness).shrunk(), &setup, &plays)
    }

    fn new(symptom: Symptom, setup: &Value, plays: &[Description]) -> Self {
        Self {
            needed: symptom.clone(),
            places: BTreeSet::new(),
            story: Story::new(setup, plays, symptom.places.clone()),
            symptom,
            steps: plays.len(),
            setup_size: setup.to_string().len(),
            is_known: false,
            is_excused: false,
            count: 0,
            shrunk_to: 0,
            matched: 0,
        }
    }

    /// The lowest is shown. A typical case beats the very shortest, which often leans on a second fault.
    fn rank(&self) -> impl Ord {
        (self.steps.max(SHORT), Reverse(self.shrunk_to), self.steps, self.setup_size)
    }

    fn evidence(&self) -> Evidence<'_> {
        let Self { symptom, needed, story, count, is_known, .. } = self;
        Evidence { shrunk: symptom, needed, story, count: *count, is_known: *is_known }
    }
}
