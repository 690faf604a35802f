//! Replays a case with every check on, and says how it stands.

use std::time::{Duration, Instant};

use serde::Serialize;

use crate::error::Error;
use crate::failure::{Failure, Kind, Stop, to_json};
use crate::game::{Case, Game, afresh};
use crate::lockstep::{Depth, Fixed, Lockstep, Runner, Trace, is_a_difference, seen_only_once, unrepeatable};
use crate::text;

/// How often, and for how long, a case that passes is tried if it failed by chance, or if it is known.
const TRIES_OF_A_FLAKY_CASE: (u64, Duration) = (500, Duration::from_secs(10));
const TRIES_OF_A_KNOWN_CASE: (u64, Duration) = (20, Duration::from_secs(1));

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

impl<G: Game> Case<G> {
    /// Runs model and engine through the case with every check on, and matches its expectations.
    pub fn replay(&self, game: &G) -> Result<Replay, Error> {
        self.replay_on(&mut Runner::new(game))
    }

    pub(crate) fn replay_on(&self, runner: &mut Runner<'_, G>) -> Result<Replay, Error> {
        let Some(game) = &self.stricter_game(runner.game) else { return self.replay_as_it_is(runner) };
        let mut stricter = Runner { halt: runner.halt, journal: runner.journal, ..Runner::new(game) };
        let replay = self.replay_as_it_is(&mut stricter);
        (runner.steps, runner.reached) = (stricter.steps, stricter.reached);
        replay
    }

    fn replay_as_it_is(&self, runner: &mut Runner<'_, G>) -> Result<Replay, Error> {
        let (tries, mut outcome) = if self.is_flaky() {
            afresh(runner.game, || self.try_often(runner))
        } else {
            self.try_often(runner)
        };
        if let Some((steps, varies)) = self.control(runner, &outcome) {
            (runner.steps, outcome) = (self.steps[..steps].to_vec(), Err(varies.into()));
        }
        // The plays of a case that goes another way each time soon no longer fit.
        let misfits = |failure: &Failure| {
            self.is_flaky() && matches!(failure.kind, Kind::RefusedLegal | Kind::AcceptedIllegal)
        };
        let (failure, skipped) = match outcome {
            Ok(()) => (None, None),
            Err(Stop::Failed(failure)) if tries > 1 || misfits(&failure) => {
                (Some(seen_only_once(*failure)), None)
            }
            Err(Stop::Failed(failure)) => (Some(*failure), None),
            Err(Stop::Unsupported(why)) => (None, Some(why)),
            Err(Stop::Unusable(error)) => return Err(error),
        };
        let steps = runner.steps.len();
        let unseen = self.unseen_place(runner.game);
        let unseen = unseen.map(|place| format!("it had failed at `{place}`, which a view now lacks"));
        let needs_a_model =
            [Kind::ViewsDiffer, Kind::PlaysDiffer].into_iter().any(|kind| self.has_failed_as(kind))
                && !self.expect.contains_key(&self.steps.len());
        let unseen =
            unseen.or((runner.alone && needs_a_model).then(|| "no model was there to differ from".into()));
        let is_vouched_for = self.generated && self.signature.is_none() && self.known.is_none();
        let doubt = unseen.or(runner.untried.take()).filter(|_| failure.is_none() && !is_vouched_for);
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
            Standing::Known if self.signature.is_none() => Some(
                "has no signature, so it excuses almost any failure; `misplay replay --sign` adds one".into(),
            ),
            _ => None,
        };
        let failure = failure.map(|failure| self.with_advice(failure, standing));
        Ok(Replay { standing, failure, skipped, steps, goals: runner.reached.names_since(0), warning })
    }

    /// How this case stands if it was run, and failed in this way at its last step or not at all.
    pub fn standing(&self, failure: Option<&Failure>) -> Standing {
        self.standing_after(failure, self.steps.len())
    }

    fn standing_after(&self, failure: Option<&Failure>, steps: usize) -> Standing {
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
    fn control(&self, runner: &Runner<'_, G>, outcome: &Result<(), Stop>) -> Option<(usize, Failure)> {
        let is_as_signed =
            |failure: &Failure| self.signature.iter().any(|own| own.covers(&failure.signature()));
        match outcome {
            _ if !self.earlier.is_empty() => None,
            Err(Stop::Failed(failure)) if is_as_signed(failure) || !is_a_difference(failure) => None,
            Ok(()) | Err(Stop::Failed(_)) if self.has_failed_as(Kind::Unrepeatable) => {
                runner.control(self, None, CONTROL_RUNS.0)
            }
            Err(Stop::Failed(failure)) => runner.control(self, Some(failure), CONTROL_RUNS.1),
            _ => None,
        }
    }

    /// A place where it failed, and which a partial view has left out.
    fn unseen_place(&self, game: &G) -> Option<&String> {
        let programs = game.hosting().programs?;
        self.signature.as_ref()?.places.iter().find(|place| programs.has_passed_over(place))
    }

    fn is_flaky(&self) -> bool {
        let Failure { kind, summary, .. } = unrepeatable();
        let by_title = || self.title.eq_ignore_ascii_case(&summary);
        self.earlier.is_empty()
            && self.signature.as_ref().map_or_else(by_title, |own| own.flaky || own.kind == kind.to_string())
    }

    /// One pass must not call a fault fixed that shows only now and then. Also returns the number of tries.
    fn try_often(&self, runner: &mut Runner<'_, G>) -> (u64, Result<(), Stop>) {
        let (most, time) = match self.known {
            _ if self.is_flaky() => TRIES_OF_A_FLAKY_CASE,
            Some(_) if self.earlier.is_empty() => TRIES_OF_A_KNOWN_CASE,
            _ => (1, Duration::ZERO),
        };
        let (started, mut tries) = (Instant::now(), 0);
        loop {
            let outcome = self.run_on(runner);
            tries += 1;
            if outcome.is_err() || tries == most || started.elapsed() > time {
                return (tries, outcome);
            }
        }
    }

    /// One run, with every check on.
    pub(crate) fn run_on(&self, runner: &mut Runner<'_, G>) -> Result<(), Stop> {
        let (game, mut first) = (runner.game, Trace::new());
        let mut expect = |pair: &Lockstep<G>, steps| {
            self.check_expectation(game, steps, || pair.lead().ask(|leader| to_json(&leader.view())))
        };
        if !self.earlier.is_empty() {
            return runner.run_after(&self.earlier, self, &mut expect);
        }
        // The costly checks come second, so that a shrunk case shows the failure that search found.
        runner.drive(&self.setup, &mut Fixed(&self.steps), Depth::Quick, &mut |pair, steps| {
            first.note(game, pair).and_then(|()| expect(pair, steps))
        })?;
        runner.rerun_thoroughly(&self.setup, &first)?;
        runner.finish_verifying(self)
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
            "the case is marked as known for another failure; if this is the same fault, `misplay replay --sign` it"
        } else if failure.kind == Kind::RefusedLegal && failure.cause.starts_with("model ") {
            // When it is the model that refuses a play, the case is more likely wrong than the model.
            "if the play is meant to be refused, add `illegal = true` to its step"
        } else {
            return failure;
        };
        failure.noting(advice)
    }
}
