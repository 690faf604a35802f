//! The failures of a run, counted by face.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::grouping::{Grouping, PLENTY};
use super::{Clue, Face, Occurrences};

/// Past this many, a new face is counted under one that it resembles.
const MOST_FACES: usize = 600;
/// Of the faces that differ only in their squares.
const MOST_MOVES: usize = 2;

pub(super) struct Tally {
    pub(super) face: Face,
    pub(super) count: u64,
    /// How many of its failures had each.
    pub(super) clues: FxHashMap<Clue, u64>,
}

/// Numbered in the order in which they were met.
#[derive(Default)]
pub(crate) struct Faces(Vec<Tally>);

impl Faces {
    /// The number of this face. A known case gives one with no failure to count.
    pub(crate) fn number(&mut self, mut face: Face) -> usize {
        let is_another_move = |it: &&Tally| {
            it.face.exactly != face.exactly
                && it.face.play == face.play
                && it.face.places == face.places
                && it.face.class == face.class
        };
        if self.0.iter().filter(is_another_move).count() >= MOST_MOVES
            && self.0.iter().all(|it| it.face != face)
        {
            face.exactly = None;
        }
        let like =
            || self.0.iter().position(|it| it.face.resembles(&face)).filter(|_| self.0.len() >= MOST_FACES);
        self.0.iter().position(|it| it.face == face).or_else(like).unwrap_or_else(|| {
            self.0.push(Tally { face, count: 0, clues: FxHashMap::default() });
            self.0.len() - 1
        })
    }

    /// `clues` are what happened at the failing play and just before it.
    pub(crate) fn count(&mut self, number: usize, clues: BTreeSet<Clue>) {
        self.0[number].count += 1;
        clues.into_iter().for_each(|clue| *self.0[number].clues.entry(clue).or_default() += 1);
    }

    pub(crate) fn is_unheard_of(&self, face: &Face) -> bool {
        !self.0.iter().any(|it| it.face.resembles(face))
    }

    /// Each fault as the numbers of its faces, and how many failures it had, in the order met.
    pub(crate) fn faults(&self, totals: &Occurrences) -> Vec<(Vec<usize>, u64)> {
        let grouping = Grouping { tallies: &self.0, totals };
        let counted = |mut group: Vec<usize>| {
            group.sort_unstable();
            let count = grouping.failures(&group);
            (group, count)
        };
        let apart = |group: Vec<usize>| {
            let mut parts = BTreeMap::<_, Vec<_>>::new();
            group.into_iter().for_each(|at| parts.entry(&self.0[at].face.likeness).or_default().push(at));
            parts.into_values()
        };
        let groups = grouping.faults().into_iter().flat_map(apart);
        let mut faults: Vec<_> = groups.map(counted).collect();
        faults.sort();
        faults
    }

    /// The faces of those faults that have often shown, and only ever at one move.
    pub(crate) fn of_one_move(&self, totals: &Occurrences) -> Vec<usize> {
        let is_of_one_move = |(faces, count): &(Vec<usize>, u64)| {
            let first = self.0[faces[0]].face.exactly;
            *count >= PLENTY && first.is_some() && faces.iter().all(|&at| self.0[at].face.exactly == first)
        };
        self.faults(totals).into_iter().filter(is_of_one_move).flat_map(|(faces, _)| faces).collect()
    }
}
