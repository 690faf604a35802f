//! Tries the edits of the passes one by one.

use std::cell::Cell;
use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::repair::{Gap, Repair};
use super::turns::{Pass, Turns};
use super::{Edit, Original, delete, follow_up, plainer, reroll, restart, simplify};
use crate::error::Error;
use crate::failure::{Failure, Stop};
use crate::game::{Case, Game, Step};
use crate::json;
use crate::lockstep::{Apart, Depth, Fixed, Runner, Source, Trace};
use crate::player::Dictionary;
use crate::random::hash;

/// A case, with its failure if it has one.
pub(crate) type Candidate<G> = (Case<G>, Option<Failure>);

/// The state of a shrink, apart from the game, so that a proptest `ValueTree` can hold it.
pub(crate) struct Shrinker<G: Game> {
    pub(crate) best: Candidate<G>,
    /// The failure to keep. Without one, any case that can be played is offered, and the caller decides.
    pub(super) original: Option<Original>,
    thorough: bool,
    turns: Turns,
    /// Those of each pass for the best case. Listing them may cost a run.
    edits: FxHashMap<Pass, Vec<Edit<G>>>,
    tried: FxHashSet<u64>,
    dictionary: Dictionary,
    /// The plays of follow-ups since they were last counted.
    spent_aside: Cell<usize>,
}

impl<G: Game> Shrinker<G> {
    /// Runs the case to learn how it fails.
    pub(crate) fn new(runner: &mut Runner<'_, G>, case: &Case<G>) -> Result<Self, Error> {
        let (game, mut first) = (runner.game, Trace::new());
        let quick =
            runner.run_watched(&case.setup, &mut Fixed(&case.steps), &mut |pair, _| first.note(game, pair));
        let thorough = quick.is_ok();
        let best = match quick.and_then(|()| runner.rerun_thoroughly(&case.setup, &first)) {
            Err(Stop::Unusable(error)) => return Err(error),
            Err(Stop::Failed(failure)) => (runner.case(&case.setup), Some(*failure)),
            Err(_) => (case.clone(), None),
            Ok(()) => match runner.aside().follow_up(case, Apart::No)? {
                Some((found, failure)) => {
                    (Case { signature: Some(failure.signature()), ..found }, Some(failure))
                }
                None => (case.clone(), None),
            },
        };
        let original = best.1.as_ref().map(|failure| Original::new(runner, &best.0, failure));
        let (turns, edits, mut tried, dictionary): (_, _, FxHashSet<_>, _) = Default::default();
        tried.insert(identity(&best.0.setup, &best.0.steps, &best.0));
        let thorough = thorough && original.is_some();
        Ok(Self { thorough, best, original, turns, edits, tried, dictionary, spent_aside: Cell::new(0) })
    }

    /// The next smaller case that fails in the same way, or `None` when no edit is left.
    pub(crate) fn propose(&mut self, runner: &mut Runner<'_, G>) -> Result<Option<Candidate<G>>, Error> {
        while let ControlFlow::Continue(candidate) = self.try_next(runner)? {
            if candidate.is_some() {
                return Ok(candidate);
            }
        }
        Ok(None)
    }

    pub(crate) fn accept(&mut self, candidate: Candidate<G>) {
        self.tried.insert(identity(&candidate.0.setup, &candidate.0.steps, &candidate.0));
        self.best = candidate;
        self.edits.clear();
        self.turns.note_gain();
    }

    /// Tries one edit, if any is left.
    pub(super) fn try_next(
        &mut self,
        runner: &mut Runner<'_, G>,
    ) -> Result<ControlFlow<(), Option<Candidate<G>>>, Error> {
        while !runner.halt.is_due() {
            let pass = self.turns.pass();
            let edits = self.edits.remove(&pass).unwrap_or_else(|| self.list_edits(runner));
            let candidate = self.turns.next_edit(edits.len()).map(|at| self.try_edit(runner, &edits[at]));
            self.edits.insert(pass, edits);
            if let Some(candidate) = candidate {
                return candidate.map(ControlFlow::Continue);
            } else if !self.turns.move_on() {
                break;
            }
        }
        Ok(ControlFlow::Break(()))
    }

    fn list_edits(&self, runner: &mut Runner<'_, G>) -> Vec<Edit<G>> {
        let case = &self.best.0;
        match self.turns.pass() {
            Pass::FollowUp if self.follows_up() => follow_up::edits(case),
            Pass::FollowUp => Vec::new(),
            // A twin's plays have no place in a new line.
            Pass::Reroll if case.twin.is_some() => Vec::new(),
            Pass::Restart => restart::edits(runner, case),
            Pass::Delete => delete::edits(runner, case),
            Pass::Simplify => simplify::edits(runner.game, case, self.original.as_ref()),
            Pass::Plainer => plainer::edits(runner, case),
            Pass::Reroll => reroll::seeds(case, self.original.is_some()).map(Edit::Reroll).collect(),
        }
    }

    fn try_edit(
        &mut self,
        runner: &mut Runner<'_, G>,
        edit: &Edit<G>,
    ) -> Result<Option<Candidate<G>>, Error> {
        let (game, best, pass) = (runner.game, &self.best.0, self.turns.pass());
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
            Edit::Reroll(seed) => {
                let mut dictionary = std::mem::take(&mut self.dictionary);
                let candidate = reroll::play(
                    game,
                    best,
                    self.original.as_ref(),
                    *seed,
                    &mut dictionary,
                    &mut |setup, source| self.judge(runner, setup, source, best),
                );
                self.dictionary = dictionary;
                self.turns.spend(runner.steps.len() + self.spent_aside.take());
                return candidate;
            }
        };
        if !self.tried.insert(identity(setup, wanted, like)) {
            return Ok(None);
        }
        for gap in Gap::ALL {
            let mut repair = Repair::new(game, wanted, gap, most_steps);
            let candidate = self.judge(runner, setup, &mut repair, like)?;
            self.turns.spend(runner.steps.len() + self.spent_aside.take());
            // What the repair made of it may be a later edit as it stands.
            self.tried.insert(identity(setup, &runner.steps, like));
            if candidate.is_some() || !repair.met_a_gap {
                return Ok(candidate
                    .filter(|(case, _)| pass != Pass::Plainer || plainer::is_plainer(game, case, best)));
            }
        }
        Ok(None)
    }

    fn follows_up(&self) -> bool {
        self.best.1.as_ref().is_some_and(|failure| failure.is_of_a_follow_up)
    }

    /// `like` has the detours or the twin to carry over.
    fn judge(
        &self,
        runner: &mut Runner<'_, G>,
        setup: &G::Setup,
        source: &mut dyn Source<G>,
        like: &Case<G>,
    ) -> Result<Option<Candidate<G>>, Error> {
        let outcome = match &self.original {
            Some(_) if self.follows_up() => runner.run(setup, source),
            None => runner.drive(setup, source, Depth::Plan, &mut |_, _| Ok(())),
            Some(_) if self.thorough => runner.run_twice(setup, source),
            Some(_) => runner.run(setup, source),
        };
        Ok(match (outcome, &self.original) {
            (Err(Stop::Unusable(error)), _) => return Err(error),
            (Ok(()), Some(original)) if self.follows_up() => {
                let mut aside = runner.aside();
                let found = follow_up::carry(&mut aside, like, runner.case(setup))?;
                self.spent_aside.set(aside.spent);
                let found =
                    found.filter(|(_, its)| its.is_of_a_follow_up && original.is_met_again(runner, its));
                found.map(|(case, its)| (Case { signature: Some(its.signature()), ..case }, Some(its)))
            }
            _ if self.follows_up() => None,
            // A setup that fails before any play has been spoilt by the edit, as when cards are missing.
            (Err(Stop::Failed(_)), _) if runner.steps.is_empty() && !self.best.0.steps.is_empty() => None,
            (Err(Stop::Failed(failure)), Some(original)) if original.is_met_again(runner, &failure) => {
                Some((runner.case(setup), Some(*failure)))
            }
            (Ok(()), None) => Some((runner.case(setup), None)),
            _ => None,
        })
    }
}

fn identity<G: Game>(setup: &G::Setup, steps: &[Step<G::Play>], like: &Case<G>) -> u64 {
    let detours: Vec<_> = like.detours.iter().map(|(at, one)| (at, one.text())).collect();
    let steps: Vec<_> = steps.iter().map(|step| (step.play.to_string(), step.illegal)).collect();
    hash((json::to_value(setup).ok(), steps, detours))
}
