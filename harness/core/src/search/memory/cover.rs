//! Chooses few and short lines that show all the features, by greedy set cover, as fuzzers minimize a corpus.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{Candidate, Line};
use crate::search::feedback::Novelty;

pub(super) const MOST_LINES: usize = 5_000;
/// The features of the lines that are kept. Each takes 32 bytes.
const MOST_FEATURES: usize = 500_000;
/// In plays: to start a line, and to play on after it.
const COST_OF_A_LINE: f64 = 2.0;
/// What a feature is worth to the first lines that show it. A fault is often a rare rule in one setting of several.
const WORTH_BY_TURN: [f64; 3] = [1.0, 0.35, 0.12];

#[derive(Default)]
pub(super) struct Candidates {
    all: Vec<Candidate>,
    features: usize,
}

impl Candidates {
    /// `room` is the most lines to keep, if positions are large.
    pub(super) fn extend(&mut self, more: Vec<Candidate>, novelty: &Novelty, room: usize) {
        self.features += more.iter().map(|it| it.features.len()).sum::<usize>();
        self.all.extend(more);
        let room = room.min(MOST_LINES);
        if self.all.len() > 2 * room || self.features > 2 * MOST_FEATURES {
            let chosen = cover(&self.all, novelty);
            let mut all: Vec<_> = self.all.drain(..).map(Some).collect();
            let cut = |(number, plays): (usize, usize)| {
                let mut kept = all[number].take()?;
                kept.line.plays.truncate(plays);
                kept.features.retain(|(at, _)| *at <= plays);
                Some(kept)
            };
            self.all = chosen.into_iter().take(room).filter_map(cut).collect();
            self.features = self.all.iter().map(|it| it.features.len()).sum();
        }
    }

    /// Those that show most for their plays come first, since a short run gets no further.
    pub(super) fn best(&self, novelty: &Novelty) -> Vec<Line> {
        let cut = |(number, plays): (usize, usize)| {
            let line: &Line = &self.all[number].line;
            Line { plays: line.plays[..plays].to_vec(), ..line.clone() }
        };
        cover(&self.all, novelty).into_iter().map(cut).collect()
    }
}

/// The numbers of the chosen, each with the plays that it needs.
fn cover(candidates: &[Candidate], novelty: &Novelty) -> Vec<(usize, usize)> {
    // What a line adds for each play, and its plays up to the last thing that it adds. A positive float sorts as its bits do.
    let gain = |number: usize, shown: &FxHashMap<u64, usize>| {
        let new = candidates[number].features.iter().filter_map(|(at, it)| {
            let share = WORTH_BY_TURN.get(shown.get(&it.id).copied().unwrap_or(0))?;
            Some((share * novelty.worth_in_memory(it), *at))
        });
        let (worth, plays) = new.fold((0.0, 0), |(sum, _), (worth, at)| (sum + worth, at));
        // The earlier of two equals stays, so that a line is not replaced for nothing.
        (f64::to_bits(worth / (plays as f64 + COST_OF_A_LINE)), Reverse(number), plays)
    };
    let (mut shown, mut chosen, mut features) = (FxHashMap::default(), Vec::new(), 0);
    let mut queue: BinaryHeap<_> = (0..candidates.len()).map(|number| gain(number, &shown)).collect();
    while let Some((_, Reverse(number), _)) = queue.pop() {
        let now @ (worth, _, plays) = gain(number, &shown);
        if worth == 0 {
            continue;
        } else if queue.peek().is_some_and(|next| *next > now) {
            queue.push(now);
            continue;
        }
        let own = candidates[number].features.iter().filter(|(at, _)| *at <= plays);
        features += own.clone().count();
        if chosen.len() == MOST_LINES || features > MOST_FEATURES && !chosen.is_empty() {
            break;
        }
        own.for_each(|(_, it)| *shown.entry(it.id).or_default() += 1);
        chosen.push((number, plays));
    }
    chosen
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;
    use crate::game::{Play, Setup};
    use crate::search::feedback::Feature;
    use crate::specimen::{Purse, for_all};

    fn feature(id: u64) -> Feature {
        Feature { id, family: id, number: f32::NAN, is_an_event: true }
    }

    /// Each play of a line shows one feature.
    fn learnt(lines: &[Vec<u64>]) -> (Vec<Candidate>, Novelty) {
        let mut novelty = Novelty::default();
        lines.iter().flatten().for_each(|&id| _ = novelty.learn(&feature(id)));
        let candidate = |ids: &Vec<u64>| Candidate {
            line: Line {
                setup: Setup::new(Purse::default()),
                plays: ids.iter().map(|id| Play::new(id.to_string())).collect(),
                is_an_opening: true,
                is_invented: false,
            },
            features: (1..).zip(ids.iter().copied().map(feature)).collect(),
        };
        (lines.iter().map(candidate).collect(), novelty)
    }

    #[test]
    fn the_richest_line_comes_first_and_a_feature_is_worth_three_lines() {
        let (candidates, novelty) = learnt(&[vec![1], vec![1], vec![1], vec![9, 1], vec![1, 2, 3, 4, 5, 6]]);
        assert_eq!(cover(&candidates, &novelty), [(4, 6), (3, 2), (0, 1)]);
    }

    #[test]
    fn a_line_ends_at_the_last_thing_that_it_adds() {
        let (candidates, novelty) = learnt(&[vec![2, 3, 1], vec![4, 5, 1], vec![6, 7, 1], vec![9, 1]]);
        assert_eq!(cover(&candidates, &novelty).last(), Some(&(3, 1)));
    }

    #[test]
    fn no_feature_is_lost() {
        use proptest::collection::vec;
        for_all(200, vec(vec(0..30u64, 1..8), 0..20), |lines| {
            let (candidates, novelty) = learnt(&lines);
            let kept = cover(&candidates, &novelty).into_iter().flat_map(|(at, plays)| &lines[at][..plays]);
            assert_eq!(FxHashSet::from_iter(kept), FxHashSet::from_iter(lines.iter().flatten()));
        });
    }

    #[test]
    fn candidates_stay_within_twice_their_room() {
        let (all, novelty) = learnt(&Vec::from_iter((0..100).map(|id| vec![id])));
        let mut candidates = Candidates::default();
        all.into_iter().for_each(|one| candidates.extend(vec![one], &novelty, 10));
        assert!((10..=20).contains(&candidates.best(&novelty).len()));
    }
}
