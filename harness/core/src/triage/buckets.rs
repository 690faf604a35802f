//! The failures of a run, counted by bucket.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::grouping::{Grouping, PLENTY};
use super::tables::Tables;
use super::{Bucket, Clue, Occurrences};
use crate::failure::Likeness;

/// Past this many, a new bucket is counted under one that it resembles.
const MOST_BUCKETS: usize = 600;
/// Of the buckets that differ only in their squares.
const MOST_MOVES: usize = 2;

pub(super) struct Tally {
    pub(super) bucket: Bucket,
    pub(super) count: u64,
    /// Whether a known case fails so.
    pub(super) is_known: bool,
    /// How many of its failures had each.
    pub(super) clues: FxHashMap<Clue, u64>,
    /// The places of its failures that lose state, before any was taken for an entry of a table.
    lost: BTreeSet<BTreeSet<String>>,
}

pub(crate) struct Fault {
    /// By their numbers, ascending.
    pub(crate) buckets: Vec<usize>,
    /// How many failures it had.
    pub(crate) count: u64,
    /// Whether it was grouped with failures that a known case excuses.
    pub(crate) looks_known: bool,
    /// Whether it has often shown, and only ever at one move.
    pub(crate) is_of_one_move: bool,
}

#[derive(Default)]
pub(crate) struct Buckets {
    /// Numbered in the order in which they were met.
    tallies: Vec<Tally>,
    tables: Tables,
}

impl Buckets {
    /// As [`number`](Self::number), for a known case, which has no failure to count.
    pub(crate) fn number_as_known(&mut self, bucket: Bucket) -> usize {
        let number = self.number(bucket);
        self.tallies[number].is_known = true;
        number
    }

    /// The number of this bucket.
    pub(crate) fn number(&mut self, mut bucket: Bucket) -> usize {
        if self.tables.learn(&bucket) {
            self.tallies.iter_mut().for_each(|it| self.tables.fold(&mut it.bucket));
        }
        let lost = bucket.loses_state.then(|| bucket.places.clone());
        self.tables.fold(&mut bucket);
        let is_another_move = |it: &&Tally| {
            it.bucket.exactly != bucket.exactly
                && it.bucket.play == bucket.play
                && it.bucket.places == bucket.places
                && it.bucket.class == bucket.class
        };
        if self.tallies.iter().filter(is_another_move).count() >= MOST_MOVES
            && self.tallies.iter().all(|it| it.bucket != bucket)
        {
            bucket.exactly = None;
        }
        let like = || {
            self.tallies
                .iter()
                .position(|it| it.bucket.resembles(&bucket))
                .filter(|_| self.tallies.len() >= MOST_BUCKETS)
        };
        let number =
            self.tallies.iter().position(|it| it.bucket == bucket).or_else(like).unwrap_or_else(|| {
                let (clues, lost) = Default::default();
                self.tallies.push(Tally { bucket, count: 0, is_known: false, clues, lost });
                self.tallies.len() - 1
            });
        let has_room = self.tallies[number].lost.len() < MOST_BUCKETS;
        self.tallies[number].lost.extend(lost.filter(|_| has_room));
        number
    }

    /// `clues` are what happened at the failing play and just before it.
    pub(crate) fn count(&mut self, number: usize, clues: BTreeSet<Clue>) {
        self.tallies[number].count += 1;
        clues.into_iter().for_each(|clue| *self.tallies[number].clues.entry(clue).or_default() += 1);
    }

    pub(crate) fn is_unheard_of(&self, bucket: &Bucket) -> bool {
        let mut bucket = bucket.clone();
        self.tables.fold(&mut bucket);
        !self.tallies.iter().any(|it| it.bucket.resembles(&bucket))
    }

    /// Each place at which a fault loses state, without those that are only ever knock-on effects.
    pub(crate) fn lost_places(&self, fault: &Fault) -> BTreeSet<String> {
        let all = fault.buckets.iter().flat_map(|&at| &self.tallies[at].lost);
        let plainest = all.clone().filter(|&own| !all.clone().any(|its| its != own && its.is_subset(own)));
        plainest.flatten().cloned().collect()
    }

    /// In the order in which they were met. What a known case may excuse is never one fault with what it may not.
    pub(crate) fn faults(&self, totals: &Occurrences) -> Vec<Fault> {
        let (grouping, mut faults) = (Grouping { tallies: &self.tallies, totals }, Vec::new());
        for mut group in grouping.faults() {
            group.sort_unstable();
            let covered: Vec<_> = group
                .iter()
                .map(|&at| &self.tallies[at].bucket)
                .filter(|it| it.likeness == Likeness::Covered)
                .collect();
            let (looks_known, is_new) = (!covered.is_empty(), |at: &usize| {
                !covered.iter().any(|it| it.vouches_for(&self.tallies[*at].bucket))
            });
            let (new, others) = group.into_iter().partition::<Vec<_>, _>(is_new);
            for buckets in [new, others].into_iter().filter(|buckets| !buckets.is_empty()) {
                let (count, first) = (grouping.failures(&buckets), self.tallies[buckets[0]].bucket.exactly);
                let is_of_one_move = count >= PLENTY
                    && first.is_some()
                    && buckets.iter().all(|&at| self.tallies[at].bucket.exactly == first);
                faults.push(Fault { buckets, count, looks_known, is_of_one_move });
            }
        }
        faults.sort_by_key(|fault| fault.buckets[0]);
        faults
    }
}
