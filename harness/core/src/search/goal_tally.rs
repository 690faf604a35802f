//! Counts goals on the thread that met them. Between two rounds, that would keep every other thread waiting.

use rustc_hash::FxHashMap;

use crate::game::{GoalId, Mark};

/// The goals of one worker's cases in one round.
#[derive(Default)]
pub(super) struct GoalTally {
    counts: FxHashMap<GoalId, u64>,
    /// Each with its case's ordinal, ascending.
    met: Vec<(u64, GoalId)>,
}

impl GoalTally {
    pub(super) fn note(&mut self, ordinal: u64, marks: &[Mark]) {
        marks.iter().for_each(|mark| *self.counts.entry(mark.goal).or_default() += 1);
        self.met.extend(marks.iter().map(|mark| (ordinal, mark.goal)));
    }

    /// Gives up the counts of the cases before `end`. A worker may have run later ones before it heard that the
    /// round ends there.
    pub(super) fn take(&mut self, end: u64) -> impl Iterator<Item = (GoalId, u64)> {
        for (_, goal) in self.met.drain(..).rev().take_while(|(ordinal, _)| *ordinal >= end) {
            self.counts.entry(goal).and_modify(|count| *count -= 1);
        }
        self.counts.drain().filter(|(_, count)| *count > 0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn cases_past_the_end_of_a_round_count_neither_in_it_nor_in_the_next() {
        let mut tally = GoalTally::default();
        for (ordinal, goals) in [(3, [1, 1]), (4, [1, 2]), (5, [2, 3]), (8, [1, 3])] {
            tally.note(ordinal, &goals.map(|goal| Mark { goal, step: 0 }));
        }
        assert_eq!(BTreeMap::from_iter(tally.take(5)), [(1, 3), (2, 1)].into());
        tally.note(5, &[Mark { goal: 3, step: 0 }]);
        assert_eq!(BTreeMap::from_iter(tally.take(6)), [(3, 1)].into());
    }
}
