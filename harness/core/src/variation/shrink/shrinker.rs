//! Tries the edits of the passes one by one.

use std::ops::ControlFlow;

use arbitrary::Unstructured;
use rustc_hash::{FxHashMap, FxHashSet};

use super::original::Original;
use super::reroll::{Imitator, Probing};
use super::turns::{Pass, Turns};
use super::{Edit, delete, plainer, reroll, restart, simplify};
use crate::case::{Case, Step};
use crate::checks;
use crate::checks::Check;
use crate::error::Error;
use crate::executor::{Batch, ByWeights, Executor, Generated, Rollout, Source};
use crate::failure::Failure;
use crate::game::Setup;
use crate::policy::{Chooser, Dictionary};
use crate::random::{Dice, hash};
use crate::variation::{Gap, Like, Repair, Trial, Tried, cost_of};

/// In plays, beside its own.
const COST_OF_A_RUN: usize = 9;
/// So many plays of rollouts count as one: in full, and summed up by programs.
const DISCOUNT: (usize, usize) = (8, 128);

/// A case, with its failure if it has one.
pub(crate) type Candidate = (Case, Option<Failure>);

/// The state of a shrink, apart from the game, so that a proptest `ValueTree` can hold it.
pub(crate) struct Shrinker {
    pub(crate) best: Candidate,
    /// The failure to keep. Without one, any case that can be played is offered, and the caller decides.
    pub(super) original: Option<Original>,
    trial: Trial,
    turns: Turns,
    /// Those of each pass for the best case. Listing them may cost a run.
    edits: FxHashMap<Pass, Vec<Edit>>,
    tried: FxHashSet<u64>,
    dictionary: Dictionary,
    imitator: Imitator,
    /// Whether that has seen the best case.
    is_imitated: bool,
}

impl Shrinker {
    /// Runs the case to learn how it fails.
    pub(crate) fn new(executor: &mut Executor<'_>, case: &Case) -> Result<Self, Error> {
        let (trial, Tried { trace, found, .. }) = Trial::of(executor, case)?;
        let original = found.as_ref().map(|(case, failure)| Original::new(executor, &trace, case, failure));
        let best = found.map_or_else(|| (case.clone(), None), |(case, failure)| (case, Some(failure)));
        let tried = FxHashSet::from_iter([identity(&best.0.setup, &best.0.steps, &best.0)]);
        Ok(Self {
            trial,
            best,
            original,
            turns: Turns::default(),
            edits: FxHashMap::default(),
            tried,
            dictionary: Dictionary::default(),
            imitator: Imitator::default(),
            is_imitated: false,
        })
    }

    /// The next smaller case that fails in the same way, or `None` when no edit is left.
    #[cfg(feature = "proptest")]
    pub(crate) fn propose(&mut self, executor: &mut Executor<'_>) -> Result<Option<Candidate>, Error> {
        while let ControlFlow::Continue(candidate) = self.try_next(executor)? {
            if candidate.is_some() {
                return Ok(candidate);
            }
        }
        Ok(None)
    }

    pub(crate) fn accept(&mut self, candidate: Candidate) {
        self.tried.insert(identity(&candidate.0.setup, &candidate.0.steps, &candidate.0));
        self.turns.note_gain((self.best.0.steps.len(), candidate.0.steps.len()));
        self.best = candidate;
        self.edits.clear();
        self.is_imitated = false;
    }

    /// Tries one edit, if any is left.
    pub(super) fn try_next(
        &mut self,
        executor: &mut Executor<'_>,
    ) -> Result<ControlFlow<(), Option<Candidate>>, Error> {
        while !executor.halt.is_due() {
            let pass = self.turns.pass();
            let edits = self.edits.remove(&pass).unwrap_or_else(|| self.list_edits(executor));
            let before = executor.spent;
            let candidate = self.turns.next_edit(edits.len()).map(|at| self.try_edit(executor, &edits[at]));
            self.turns.spend(executor.spent - before);
            self.edits.insert(pass, edits);
            if let Some(candidate) = candidate {
                return candidate.map(ControlFlow::Continue);
            } else if !self.turns.move_on() {
                break;
            }
        }
        Ok(ControlFlow::Break(()))
    }

    fn list_edits(&self, executor: &mut Executor<'_>) -> Vec<Edit> {
        let case = &self.best.0;
        match self.turns.pass() {
            Pass::FollowUp => {
                self.trial.follow_up.map_or_else(Vec::new, |check| of_a_follow_up(checks::ALL[check], case))
            }
            // A twin's plays have no place in a new line.
            Pass::Reroll if case.twin.is_some() => Vec::new(),
            Pass::Restart => restart::edits(executor, case),
            Pass::Delete => delete::edits(executor, case),
            Pass::Simplify => simplify::edits(executor.game, case, self.original.as_ref()),
            Pass::Plainer => plainer::edits(executor, case),
            Pass::Reroll => reroll::seeds(case, self.original.is_some()).map(Edit::Reroll).collect(),
        }
    }

    fn try_edit(&mut self, executor: &mut Executor<'_>, edit: &Edit) -> Result<Option<Candidate>, Error> {
        let (game, best, pass) = (executor.game, &self.best.0, self.turns.pass());
        let like = match edit {
            Edit::Become(case) if !case.detours.is_empty() || case.twin.is_some() => case,
            _ => best,
        };
        let most_steps = match pass {
            Pass::FollowUp => like.steps.len(),
            Pass::Simplify | Pass::Plainer => best.steps.len(),
            _ => best.steps.len().saturating_sub(1),
        };
        let spliced;
        let (setup, wanted) = match edit {
            Edit::Become(case) => (&case.setup, &case.steps),
            Edit::Splice(range, step) => {
                spliced = [&best.steps[..range.start], step.as_slice(), &best.steps[range.end..]].concat();
                (&best.setup, &spliced)
            }
            Edit::Reroll(seed) => return self.reroll(executor, Dice::new(*seed, 0)),
        };
        if !self.tried.insert(identity(setup, wanted, like)) {
            return Ok(None);
        }
        for gap in Gap::ALL {
            let playable = if matches!(edit, Edit::Splice(..)) { &best.steps[..] } else { &[] };
            let mut repair = Repair::new(game, wanted, gap, most_steps).beginning_as(playable);
            let (candidate, steps) = self.judge(executor, setup, &mut repair, like)?;

            // What the repair made of it may be a later edit as it stands.
            self.tried.insert(identity(setup, &steps, like));
            if candidate.is_some() || !repair.met_a_gap {
                return Ok(candidate
                    .filter(|(case, _)| pass != Pass::Plainer || plainer::is_plainer(game, case, best)));
            }
        }
        Ok(None)
    }

    fn reroll(&mut self, executor: &mut Executor<'_>, mut dice: Dice) -> Result<Option<Candidate>, Error> {
        let (game, best) = (executor.game, &self.best.0);
        let Some(original) = self.original.as_ref().filter(|_| best.steps.len() > reroll::SHORT) else {
            let bytes = dice.bytes::<512>();
            let source = &mut Generated::new(game, Unstructured::new(&bytes), &[], best.steps.len() - 1);
            return Ok(self.judge(executor, &best.setup, source, best)?.0);
        };
        if !std::mem::replace(&mut self.is_imitated, true) {
            self.imitator.learn(executor, best, &mut self.dictionary);
        }
        let (weights, rollouts) =
            (self.imitator.weights(&mut dice), reroll::lines(game, best, original, &mut dice));
        let mut dictionary = std::mem::take(&mut self.dictionary);
        let batch = Batch { weights: &weights, rollouts: &rollouts, room: usize::MAX, is_a_search: false };
        let candidate = self.first_to_fail(executor, batch, &mut dictionary);
        self.dictionary = dictionary;
        if matches!(candidate, Ok(Some(_))) {
            self.imitator.proven = Some(weights);
        }
        candidate
    }

    /// Where a failure needs more than legal plays and the usual checks, lines are dear, and only the first is tried.
    fn first_to_fail(
        &self,
        executor: &mut Executor<'_>,
        batch: Batch<'_>,
        dictionary: &mut Dictionary,
    ) -> Result<Option<Candidate>, Error> {
        let (game, best, before) = (executor.game, &self.best.0, executor.spent);
        if !self.trial.is_plain() || best.steps.last().is_some_and(|last| last.illegal) {
            let Some(rollout @ Rollout { setup: Some(setup), .. }) = batch.rollouts.first() else {
                return Ok(None);
            };
            let chooser = &mut Chooser::new(game, batch.weights, dictionary);
            let line = ByWeights::new(game, rollout, chooser);
            let source = &mut Probing { line, game, best: &best.steps, tried_at: None };
            return Ok(self.judge(executor, setup, source, best)?.0);
        }
        let trace = executor.roll_out(batch, dictionary)?.pop();
        let sums_up = game.programs.is_some_and(|it| it.can_summarize() && !it.summaries.are_in_vain());
        let discount = if sums_up { DISCOUNT.1 } else { DISCOUNT.0 };
        executor.spent = before + COST_OF_A_RUN + (executor.spent - before) / discount;
        let Some(trace) = trace.filter(|it| !it.steps.is_empty()) else { return Ok(None) };
        executor.spent += cost_of(game, &trace.outcome);
        let is_met_again =
            |failure: &Failure| self.original.as_ref().is_some_and(|it| it.is_met_again(&trace, failure));
        Ok(trace
            .found()?
            .filter(|(_, failure)| is_met_again(failure))
            .map(|(case, failure)| (case, Some(failure))))
    }

    /// Also returns the steps that were made. `like` has the detours or the twin to carry over.
    fn judge(
        &self,
        executor: &mut Executor<'_>,
        setup: &Setup,
        source: &mut dyn Source,
        like: &Case,
    ) -> Result<(Option<Candidate>, Vec<Step>), Error> {
        executor.spent += COST_OF_A_RUN;
        let Some(original) = &self.original else {
            let trace = executor.lead(setup, source, &mut |_, _| Ok(()));
            return trace.found().map(|_| (trace.outcome.is_ok().then(|| (trace.case(), None)), trace.steps));
        };
        let Tried { trace, found, .. } = self.trial.run(executor, setup, source, Like::EditedFrom(like))?;
        let found = found.filter(|(_, failure)| original.is_met_again(&trace, failure));
        Ok((found.map(|(case, failure)| (case, Some(failure))), trace.steps))
    }
}

/// Less of what the check has added. A case to which it has added nothing ends earlier, the shortest first.
fn of_a_follow_up(check: &dyn Check, case: &Case) -> Vec<Edit> {
    if !case.detours.is_empty() || case.twin.is_some() {
        return check.smaller(case).into_iter().map(Box::new).map(Edit::Become).collect();
    }
    let length = case.steps.len();
    let ends: Vec<_> =
        std::iter::successors(Some(length), |end| (*end > 0).then_some(end / 2)).skip(1).collect();
    ends.into_iter().rev().map(|end| Edit::Splice(end..length, None)).collect()
}

fn identity(setup: &Setup, steps: &[Step], like: &Case) -> u64 {
    let detours: Vec<_> = like.detours.iter().map(|(at, one)| (at, one.text())).collect();
    let steps: Vec<_> = steps.iter().map(|step| (step.play.to_string(), step.illegal)).collect();
    hash((setup.json(), steps, detours))
}
