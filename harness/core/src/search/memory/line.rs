//! A start and a few legal plays, and how a case is cut into such lines.

use crate::executor::Trace;
use crate::game::{Play, Setup};
use crate::search::feedback::{Feature, Novelty};
use crate::search::plan::Plan;
use crate::search::player::Notes;

/// Where there are positions, a line starts at one after so many plays. Fewer would part a play from its answers.
const PLAYS_OF_A_LINE: usize = 4;
const LINES_OF_A_CASE: usize = 8;

#[derive(Clone)]
pub(crate) struct Line {
    pub(crate) setup: Setup,
    pub(crate) plays: Vec<Play>,
    pub(crate) is_an_opening: bool,
    pub(crate) is_invented: bool,
}

pub(crate) struct Candidate {
    pub(super) line: Line,
    /// Each with the number of the line's plays that lead to it, in that order.
    pub(super) features: Vec<(usize, Feature)>,
}

impl Candidate {
    /// Those with the most to show. A case that failed gives only what came before its last play.
    pub(crate) fn of_a_case(trace: &Trace, plan: &Plan, notes: &Notes, novelty: &Novelty) -> Vec<Self> {
        let mut plays: Vec<_> = trace.legal_steps().map(|step| &step.play).collect();
        plays.truncate(plays.len().saturating_sub(trace.outcome.is_err().into()));
        let mut starts = vec![(0, &trace.setup)];
        for (at, position) in notes.positions.iter().filter(|(at, _)| *at < plays.len()) {
            if *at >= starts[starts.len() - 1].0 + PLAYS_OF_A_LINE {
                starts.push((*at, position));
            }
        }
        let mut features = notes.features.clone();
        features.retain(|(at, it)| (1..=plays.len()).contains(at) && novelty.is_worth_remembering(it));
        features.sort_by_key(|(at, _)| *at);
        let mut candidates = Vec::new();
        for &(from, setup) in starts.iter().rev() {
            let own = features.split_off(features.partition_point(|(at, _)| *at <= from));
            let Some(&(to, _)) = own.last() else { continue };
            let line = Line {
                setup: setup.clone(),
                plays: plays[from..to].iter().copied().cloned().collect(),
                is_an_opening: from == 0 && plan.is_an_opening,
                is_invented: plan.case.invented,
            };
            let worth: f64 = own.iter().map(|(_, it)| novelty.worth(it)).sum();
            let features = own.into_iter().map(|(at, it)| (at - from, it)).collect();
            candidates.push((worth, Self { line, features }));
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        candidates.into_iter().take(LINES_OF_A_CASE).map(|(_, candidate)| candidate).collect()
    }
}
