//! Named goals: the corners of the rules that a run got to.

use std::collections::BTreeSet;
use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

/// A program may invent goal names without end; past this many, new ones are ignored.
const MOST_NAMES: usize = 10_000;

pub(crate) type GoalId = u64;

/// Collects the goals that a play met. See [`Rules::reached`](crate::Rules::reached).
#[derive(Debug, Default)]
pub struct Reached {
    pub(crate) marks: Vec<Mark>,
    pub(crate) names: FxHashMap<GoalId, Box<str>>,
    /// The step being played.
    pub(crate) step: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub(crate) goal: GoalId,
    pub(crate) step: usize,
}

impl Reached {
    /// Notes that the goal of this name was met.
    #[inline]
    pub fn mark(&mut self, name: &str) {
        let goal = goal_id(name);
        if self.names.contains_key(&goal) || self.learn(goal, name) {
            self.marks.push(Mark { goal, step: self.step });
        }
    }

    #[cold]
    fn learn(&mut self, goal: GoalId, name: &str) -> bool {
        self.names.len() < MOST_NAMES && self.names.insert(goal, name.into()).is_none()
    }

    /// Sorted, and each once.
    pub(crate) fn names_of(&self, marks: &[Mark]) -> Vec<String> {
        let names: BTreeSet<_> = marks.iter().map(|mark| self.names[&mark.goal].to_string()).collect();
        names.into_iter().collect()
    }
}

/// A hash, not a number in order of discovery, so that every thread agrees on it.
#[inline]
pub(crate) fn goal_id(name: &str) -> GoalId {
    let mut hasher = FxHasher::default();
    hasher.write(name.as_bytes());
    hasher.finish()
}
