//! Runs one variant of a case, within a budget, and says what it proves.

use serde_json::Value;

use crate::case::{Case, Finding};
use crate::checks::twin_setup;
use crate::executor::Executor;
use crate::failure::{Failure, Signature};
use crate::variation::repair::AsWritten;
use crate::variation::{Like, Renaming, Trial, Tried, Verdict};

/// For all the variants of one case. A start counts as a play.
const MOST_PLAYS: usize = 4_000;

pub(super) struct Trials<'t, 'g> {
    pub(super) executor: &'t mut Executor<'g>,
    pub(super) case: &'t Case,
    /// The case's, as the report shows it.
    pub(super) setup: Value,
    signature: Signature,
    /// Its limit is the end of the present share.
    trial: Trial,
}

impl<'t, 'g> Trials<'t, 'g> {
    /// `None` if the case itself does not fail as it is reported.
    pub(super) fn new(
        executor: &'t mut Executor<'g>,
        Finding { case, failure, .. }: &'t Finding,
    ) -> Option<Self> {
        let (trial, own) = Trial::of(executor, case).ok()?;
        let trial = Trial { limit: executor.spent + MOST_PLAYS, ..trial };
        let trials =
            Self { executor, case, setup: case.setup.written(), signature: failure.signature(), trial };
        trials.is_the_same(&own.found?, Renaming::default()).then_some(trials)
    }

    /// Gives `work` one of so many `shares` of the plays that are left.
    pub(super) fn with_a_share<T>(&mut self, shares: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, spent) = (self.trial.limit, self.executor.spent);
        self.trial.limit = outer.min(spent + outer.saturating_sub(spent) / shares);
        let done = work(self);
        self.trial.limit = outer;
        done
    }

    /// Shares the plays that are left among `subjects`. Of too many, only the first get a share that is of use.
    pub(super) fn for_each<S, T>(
        &mut self,
        subjects: Vec<S>,
        mut work: impl FnMut(&mut Self, S) -> Option<T>,
    ) -> Vec<T> {
        const LEAST_TRIALS: usize = 6;
        let (mut left, mut done) = (subjects.len(), Vec::new());
        for subject in subjects {
            let affordable =
                self.trial.limit.saturating_sub(self.executor.spent) / (self.case.steps.len() + 1);
            let shares = left.min(affordable / LEAST_TRIALS).max(1);
            done.extend(self.with_a_share(shares, |trials| work(trials, subject)));
            left -= 1;
        }
        done
    }

    pub(super) fn is_spent(&self) -> bool {
        self.trial.is_spent(self.executor)
    }

    /// The case from another setup. Its twin differs from that as it did from the old one.
    fn with_setup(&self, setup: Value) -> Option<Case> {
        let game = self.executor.game;
        let mut variant = Case { setup: game.read_edited_setup(&setup)?, ..self.case.clone() };
        if let Some((its, _)) = variant.twin.as_deref_mut() {
            *its = twin_setup(game, self.case, setup)?;
        }
        Some(variant)
    }

    pub(super) fn of_setup(&mut self, setup: Value) -> Verdict {
        self.with_setup(setup).map_or(Verdict::Declined, |variant| self.of(&variant))
    }

    pub(super) fn of(&mut self, variant: &Case) -> Verdict {
        self.of_renamed(variant, Renaming::default())
    }

    /// The names may be among the paths that differ.
    pub(super) fn of_renamed(&mut self, variant: &Case, renaming: Renaming<'_>) -> Verdict {
        match self.trial.run(
            self.executor,
            &variant.setup,
            &mut AsWritten(&variant.steps),
            Like::Exactly(variant),
        ) {
            Ok(Tried { found: Some(found), trace, .. })
                if !variant.steps.starts_with(&trace.steps) || !self.is_the_same(&found, renaming) =>
            {
                Verdict::Void
            }
            Ok(tried) => tried.verdict,
            Err(_) => Verdict::Void,
        }
    }

    /// It resembles the case's own failure, and comes at the same step or verb.
    fn is_the_same(&self, (case, failure): &(Case, Failure), renaming: Renaming<'_>) -> bool {
        let (own, its) = (&self.signature, failure.signature());
        (own.resembles(&its) || renaming.signature(own).resembles(&its))
            && (case.steps.len() == self.case.steps.len() || own.verb == its.verb)
    }
}
