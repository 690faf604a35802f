//! A goal is a feature that the game has named. A branch of its code counts as one.

use super::{Feature, Novelty};
use crate::executor::Trace;
use crate::game::Mark;
use crate::random::hash;

/// Goals at most this many steps apart make a pair, and each pairs with at most so many others.
const NEAR: usize = 1;
const MOST_PARTNERS: usize = 8;

/// Each goal where it was first met, counted in legal plays.
pub(crate) fn goal_features(trace: &Trace, marks: &[Mark]) -> Vec<(usize, Feature)> {
    let mut marks: Vec<_> = marks.iter().map(|mark| (mark.goal, mark.step)).collect();
    marks.sort_unstable();
    marks.dedup_by_key(|(goal, _)| *goal);
    by_legal_plays(trace, marks.into_iter().map(|(goal, step)| (step, hash(goal), goal)))
}

/// For a case whose views are not read: the goals, and pairs of goals close together, that no earlier round has seen.
/// `marks` are in the order of the steps.
pub(crate) fn new_goal_pairs(trace: &Trace, marks: &[Mark], novelty: &Novelty) -> Vec<(usize, Feature)> {
    let mut new = Vec::new();
    for (index, mark) in marks.iter().enumerate() {
        let near = marks[..=index].iter().rev().take_while(|other| mark.step - other.step <= NEAR);
        let pairs = near.take(MOST_PARTNERS).map(|other| mark.goal.wrapping_add(other.goal));
        new.extend(pairs.filter(|&pair| novelty.is_new(pair)).map(|pair| (mark.step, pair, 0)));
    }
    by_legal_plays(trace, new.into_iter())
}

fn by_legal_plays(trace: &Trace, features: impl Iterator<Item = (usize, u64, u64)>) -> Vec<(usize, Feature)> {
    let refused = std::cell::LazyCell::new(|| {
        Vec::from_iter((0..trace.steps.len()).filter(|&at| trace.steps[at].illegal))
    });
    let legal_by = |step: usize| trace.steps.len().min(step + 1) - refused.partition_point(|&at| at <= step);
    features
        .map(|(step, id, family)| {
            (legal_by(step), Feature { id, family, number: f32::NAN, is_an_event: true })
        })
        .collect()
}
