//! Replays a case with every check on, and says how it stands.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::Case;
use crate::checks::{Verified, control, is_a_difference, seen_only_once};
use crate::error::Error;
use crate::executor::Executor;
use crate::failure::{Failure, Kind, Stop};
use crate::game::{DynGame, GoalId, Who};
use crate::{checks, text};

/// How often, and for how long, a case that passes is tried if it failed by chance, or if it is known.
const TRIES_OF_A_FLAKY_CASE: (u64, Duration) = (500, Duration::from_secs(10));
const TRIES_OF_A_KNOWN_CASE: (u64, Duration) = (20, Duration::from_secs(1));

/// Case file 1 has no signature, and marks a case that failed by chance with this title.
const FORMAT_1_FLAKY_TITLE: &str = "The same case gives different runs";
const ONCE_FIXED: &str = "; once you know that it is, delete its `signature` and any `known`";

/// How many fresh starts are compared: for a case that has varied so before, and for a new difference.
const CONTROL_RUNS: (usize, usize) = (4, 2);

/// What came of replaying a case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The verdict.
    pub standing: Standing,
    /// What failed, if anything did.
    pub failure: Option<Failure>,
    /// Why the case was not run, if the engine does not support its setup.
    pub skipped: Option<String>,
    /// How many steps were played, the failing one included.
    pub steps: usize,
    /// The goals that it met, sorted.
    pub goals: Vec<String>,
    /// Why the verdict says less than it seems to. It is worded to follow the name of the case.
    pub warning: Option<String>,
    pub(crate) last_goals: BTreeSet<GoalId>,
}

/// How a case stands, given its failure and whether it is marked as known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Standing {
    /// It passes.
    Passes,
    /// It fails, and nothing excuses that.
    Fails,
    /// It is marked as known, and still fails as its signature says.
    Known,
    /// It is marked as known, and no longer fails.
    Fixed,
    /// It passed, but it may fail again: it had failed only by chance, or in a way that was not tried now.
    Unproven,
    /// A side does not support its setup, so it was not run.
    Unsupported,
}

impl Case {
    pub(crate) fn replay_on(&self, executor: &mut Executor<'_>) -> Result<Replay, Error> {
        let (usual, stricter) = (executor.game, self.stricter(executor.game));
        executor.game = stricter;
        let replay = self.replay_as_it_is(executor);
        executor.game = usual;
        let mut replay = replay?;
        if let Some(failure) =
            replay.failure.as_ref().filter(|_| replay.standing == Standing::Known && self.signature.is_none())
        {
            replay.warning = Some(match self.signed(usual, failure) {
                Ok(_) => "had no signature, and now has one, so that it excuses no other failure".into(),
                Err(error) => format!("has no signature, so it excuses almost any failure: {error}"),
            });
        }
        Ok(replay)
    }

    fn replay_as_it_is(&self, executor: &mut Executor<'_>) -> Result<Replay, Error> {
        let (tries, Verified { trace, untried }) = match self.is_flaky() {
            true => executor.afresh(|executor| self.try_often(executor)),
            false => self.try_often(executor),
        };
        let last_goals = trace.last_goals().collect();
        let (mut steps, mut outcome) = (trace.steps.len(), trace.outcome);
        if let Some((until, varies)) = self.control(executor, &outcome) {
            (steps, outcome) = (until, Err(varies.into()));
        }
        // The plays of a case that goes another way each time soon no longer fit.
        let misfits = |failure: &Failure| self.is_flaky() && failure.is_a_wrong_answer();
        let (failure, skipped) = match outcome {
            Ok(()) => (None, None),
            Err(Stop::Failed(failure)) if tries > 1 || misfits(&failure) => {
                (Some(seen_only_once(*failure)), None)
            }
            Err(Stop::Failed(failure)) => (Some(*failure), None),
            Err(Stop::Unsupported(why)) => (None, Some(why)),
            Err(Stop::Unusable(error)) => return Err(error),
        };

        let unseen = self.unseen_place(executor.game);
        let unseen = unseen.map(|place| format!("it had failed at `{place}`, which a view now lacks"));
        let needs_a_model =
            [Kind::ViewsDiffer, Kind::PlaysDiffer].into_iter().any(|kind| self.has_failed_as(kind))
                && !self.expect.contains_key(&self.steps.len());
        let has_no_opinion = trace.alone && !trace.compared.could_show(self.signature.as_ref());
        let unseen = unseen
            .or((has_no_opinion && needs_a_model)
                .then(|| "there was no model to compare the engine with".into()));
        let is_vouched_for = self.generated && self.signature.is_none() && self.known.is_none();
        let doubt = unseen.or(untried).filter(|_| failure.is_none() && !is_vouched_for);
        let standing = match (&skipped, &doubt) {
            (Some(_), _) => Standing::Unsupported,
            (None, Some(_)) => Standing::Unproven,
            (None, None) => self.standing_after(failure.as_ref(), steps),
        };
        let warning = match standing {
            Standing::Unproven if doubt.is_some() => {
                let advice = if self.generated && self.signature.is_some() { ONCE_FIXED } else { "" };
                doubt.map(|doubt| {
                    format!("passed, but {doubt}, so that does not show that it is fixed{advice}")
                })
            }
            Standing::Unproven => Some(format!(
                "passed in {}, but it failed only by chance, so that does not show that it is fixed{ONCE_FIXED}",
                text::counted(tries, "replay")
            )),
            _ => None,
        };
        let failure = failure.map(|failure| self.with_advice(failure, standing));
        Ok(Replay {
            standing,
            failure,
            skipped,
            steps,
            goals: executor.reached.names_of(&trace.marks),
            warning,
            last_goals,
        })
    }

    pub(super) fn standing_after(&self, failure: Option<&Failure>, steps: usize) -> Standing {
        match (failure, &self.known) {
            (Some(failure), Some(_)) if self.excuses(failure, steps) => Standing::Known,
            (Some(_), _) => Standing::Fails,
            (None, known) if self.is_flaky() && (known.is_some() || self.signature.is_some()) => {
                Standing::Unproven
            }
            (None, Some(_)) => Standing::Fixed,
            (None, None) => Standing::Passes,
        }
    }

    fn excuses(&self, failure: &Failure, steps: usize) -> bool {
        let Some(own) = &self.signature else {
            // A saved case failed at its last step, and nobody writes plays for a game that cannot start.
            let cannot_start = steps == 0 && matches!(failure.kind, Kind::Crash | Kind::Hang);
            return steps == self.steps.len() || self.is_flaky() || !(self.generated || cannot_start);
        };
        let now = failure.signature();
        own.covers(&now) && (own.flaky || !own.class.is_empty() || own.names == now.names)
    }

    /// What varies from one fresh start to the next, if that is behind the `outcome` or is what the case is about.
    fn control(&self, executor: &mut Executor<'_>, outcome: &Result<(), Stop>) -> Option<(usize, Failure)> {
        let is_as_signed =
            |failure: &Failure| self.signature.iter().any(|own| own.covers(&failure.signature()));
        match outcome {
            _ if !self.earlier.is_empty() => None,
            Err(Stop::Failed(failure)) if is_as_signed(failure) || !is_a_difference(failure) => None,
            Ok(()) | Err(Stop::Failed(_)) if self.has_failed_as(Kind::Unrepeatable) => {
                control(executor, self, None, CONTROL_RUNS.0)
            }
            Err(Stop::Failed(failure)) => control(executor, self, Some(failure), CONTROL_RUNS.1),
            _ => None,
        }
    }

    /// A place where it failed, and which a partial view has left out.
    fn unseen_place(&self, game: DynGame<'_>) -> Option<&String> {
        let programs = game.programs?;
        self.signature.as_ref()?.places.iter().find(|place| programs.has_passed_over(place))
    }

    fn is_flaky(&self) -> bool {
        self.earlier.is_empty()
            && self
                .signature
                .as_ref()
                .map_or(self.title == FORMAT_1_FLAKY_TITLE, |own| own.flaky || own.is(Kind::Unrepeatable))
    }

    /// One pass must not call a fault fixed that shows only now and then. Also returns the number of tries.
    fn try_often(&self, executor: &mut Executor<'_>) -> (u64, Verified) {
        let (most, time) = match self.known {
            _ if self.is_flaky() => TRIES_OF_A_FLAKY_CASE,
            Some(_) if self.earlier.is_empty() => TRIES_OF_A_KNOWN_CASE,
            _ => (1, Duration::ZERO),
        };
        let (started, mut tries) = (Instant::now(), 0);
        loop {
            let verified = checks::verify(executor, self);
            tries += 1;
            if verified.trace.outcome.is_err() || tries == most || started.elapsed() > time {
                return (tries, verified);
            }
        }
    }

    /// As much of it as `failure` needs, which came after so many `steps`.
    pub(crate) fn up_to(&self, steps: usize, failure: &Failure) -> Self {
        let mut case = self.clone();
        case.steps.truncate(steps);
        case.detours.retain(|(after, _)| *after <= steps && failure.is_of_a_follow_up);
        case.twin.take_if(|_| !failure.is_of_a_follow_up);
        case.twin.iter_mut().for_each(|twin| twin.1.truncate(steps));
        case
    }

    fn with_advice(&self, failure: Failure, standing: Standing) -> Failure {
        let advice = if self.known.is_some() && standing == Standing::Fails {
            "the case is marked as known for another failure; if this is the same fault, run \
             `misplay replay --sign` on it"
        } else if failure.kind == Kind::RefusedLegal && failure.side == Some(Who::Model) {
            // When it is the model that refuses a play, the case is more likely wrong than the model.
            "if the play is meant to be refused, add `illegal = true` to its step"
        } else {
            return failure;
        };
        failure.noting(advice)
    }
}
