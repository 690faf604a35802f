//! Deletes runs of plays: loops, whole rounds, and then any.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Edit;
use crate::case::Case;
use crate::executor::{Executor, Fixed};
use crate::random::hash;

/// In a shorter case, every run is tried.
const LONG: usize = 8;
/// A run may reach to the next decision like its first, or over this many of them.
const ROUNDS_AT_ONCE: [usize; 6] = [1, 2, 4, 8, 16, 64];
/// The rest of a long list of plays says nothing more.
const PLAYS_LOOKED_AT: usize = 64;

pub(super) fn edits(executor: &mut Executor<'_>, case: &Case) -> Vec<Edit> {
    let (length, mut ranges) = (case.steps.len(), Vec::new());
    if length > LONG {
        let [views, lists, rounds] = likenesses(executor, case);
        ranges.extend(between_alike(&views));
        // Long runs first: most fail, but one that passes saves trying many short ones.
        let mut others: Vec<_> =
            between_alike(&lists).chain(between_alike(&rounds)).chain(halves(length)).collect();
        others.sort_by_key(|range| Reverse(range.len().ilog2()));
        ranges.extend(others);
    }
    let sizes = (1..=if length > LONG { 4 } else { length }).rev();
    ranges.extend(sizes.flat_map(|size| (size..=length).map(move |end| end - size..end)));
    let mut seen = FxHashSet::default();
    ranges
        .into_iter()
        .filter(|range| seen.insert(range.clone()))
        .map(|range| Edit::Splice(range, None))
        .collect()
}

/// For each decision, three ever rougher hashes: of the view, of the legal plays, and of the seat and verbs.
fn likenesses(executor: &mut Executor<'_>, case: &Case) -> [Vec<u64>; 3] {
    let (game, mut all) = (executor.game, [const { Vec::new() }; 3]);
    executor.lead(&case.setup, &mut Fixed(&case.steps[..case.steps.len() - 1]), &mut |pair, _| {
        let plays = pair.plays();
        let mut verbs: Vec<_> = [plays.iter().next(), plays.iter().next_back()]
            .into_iter()
            .flatten()
            .map(|play| game.describe(&play))
            .map(|it| (it.seat, it.verb))
            .collect();
        verbs.dedup();
        let texts: Vec<_> = plays.iter().take(PLAYS_LOOKED_AT).map(|play| play.to_string()).collect();
        let view = pair.leader().view_json()?;
        all.iter_mut()
            .zip([hash((view, &texts)), hash(texts), hash(verbs)])
            .for_each(|(list, own)| list.push(own));
        Ok(())
    });
    all
}

/// Runs from one decision to a later one that is like it. Those of one length overlap by half at most.
fn between_alike(decisions: &[u64]) -> impl Iterator<Item = Range<usize>> {
    let mut alike = FxHashMap::<u64, Vec<usize>>::default();
    decisions.iter().enumerate().for_each(|(at, own)| alike.entry(*own).or_default().push(at));
    let mut ranges = Vec::new();
    for places in alike.values().filter(|places| places.len() > 1) {
        for rounds in ROUNDS_AT_ONCE.into_iter().chain([places.len() - 1]) {
            ranges.extend(places.windows(rounds + 1).step_by(rounds.div_ceil(2)).map(|it| it[0]..it[rounds]));
        }
    }
    ranges.sort_by_key(|range| (Reverse(range.len()), range.start));
    ranges.into_iter()
}

/// Even in length, so that two players who take turns keep their sides.
fn halves(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(length / 2), |size| Some(size / 2)).map(|size| size & !1);
    sizes
        .take_while(|&size| size > 4)
        .flat_map(move |size| (size..length).step_by(size).map(move |end| end - size..end))
}
