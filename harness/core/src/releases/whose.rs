//! Which of two releases a failure belongs to.

use crate::case::{Finding, Replay, Step};
use crate::error::Error;
use crate::executor::{Executor, Fixed, Trace};
use crate::failure::{Difference, Failure, Kind, Stop};
use crate::game::{Setup, Testable, Who};
use crate::protocol::Outside;
use crate::variation::plays_as_written;

const DECLINED: &str = "unsupported";

/// The sides that fail so when each plays the case by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    /// They only differ.
    Neither,
    /// The fault is gone.
    Old,
    /// The fault is new.
    New,
    /// The fault is shared.
    Both,
}

/// Does `work` with this side as the leader.
pub(super) fn led_by<T>(
    executor: &mut Executor<'_>,
    who: Who,
    work: impl FnOnce(&mut Executor<'_>) -> T,
) -> T {
    let game = executor.game;
    executor.game.has_a_model &= who == Who::Model;
    let done = work(executor);
    executor.game = game;
    done
}

/// Notes it in the failure of the run, if that has one.
pub(crate) fn find_whose(executor: &mut Executor<'_>, trace: &mut Trace) {
    if matches!(trace.outcome, Err(Stop::Unsupported(_))) {
        return find_who_declines(executor, trace);
    }
    let is_of_one_side =
        |it: &&Failure| !it.is_between_sides && !matches!(it.kind, Kind::Expectation | Kind::Unrepeatable);
    let Some(hangs) = trace.failure().filter(is_of_one_side).map(|it| it.hangs) else { return };
    let [(old, old_misfits), (new, new_misfits)] = [Who::Model, Who::Engine].map(|who| {
        led_by(executor, who, |it| it.impatiently(hangs, |it| alone(it, &trace.setup, &trace.steps)))
    });
    trace.outcome = Err(match (old, new) {
        (Some(old), Some(new)) if are_alike(&old, &new) => Failure { whose: Whose::Both, ..new }.into(),
        (_, Some(new)) => Failure { whose: Whose::New, ..new }.into(),
        (Some(old), None) => Failure { whose: Whose::Old, ..old }.into(),
        _ if old_misfits && new_misfits => {
            Stop::Unsupported("neither side takes the plays of the case".into())
        }
        _ => return,
    });
}

/// What only one of them declines is a difference like any other.
fn find_who_declines(executor: &mut Executor<'_>, trace: &mut Trace) {
    let [old, new] = [Who::Model, Who::Engine].map(|who| {
        match led_by(executor, who, |it| it.lead(&trace.setup, &mut Fixed(&trace.steps), &mut |_, _| Ok(())))
            .outcome
        {
            Err(Stop::Unsupported(why)) => why.lines().next().map(String::from).or(Some(String::new())),
            _ => None,
        }
    });
    if old.is_some() != new.is_some() && !executor.halt.is_due() {
        let failure = Failure::new(Kind::ViewsDiffer, "only one side declines the case")
            .differences(["old", "new"], vec![Difference::beside_the_views(DECLINED, old, new)]);
        trace.outcome = Err(failure.completed(executor.game, trace.steps.last().map(|it| &it.play)).into());
    }
}

impl Failure {
    /// Of a failure before any play. A release need not read the positions of an earlier one.
    pub(crate) fn keeps_the_new_from_starting(&self) -> bool {
        self.whose == Whose::New || self.differences.iter().any(|it| it.is_about(DECLINED))
    }
}

/// The leader's own failure. Also says whether it only answered a play otherwise than the case has it, which is no fault
/// unless its own list says so.
fn alone(executor: &mut Executor<'_>, setup: &Setup, steps: &[Step]) -> (Option<Failure>, bool) {
    let trace = executor.lead(setup, &mut Fixed(steps), &mut |_, _| Ok(()));
    let misfits = trace.failure().is_some_and(Failure::is_a_wrong_answer)
        && !plays_as_written(executor, setup, &trace.steps);
    (trace.failure().filter(|_| !misfits).cloned(), misfits)
}

/// Whether the old release, which is `game`'s engine, fails a case of the new one as that does.
pub fn fails_too(game: &Outside, Finding { case, failure, .. }: &Finding) -> Result<bool, Error> {
    let executor = &mut Executor::new(game.as_dyn());
    let Replay { failure: its, steps, .. } = case.replay_on(executor)?;
    let fits = !failure.is_a_wrong_answer() || plays_as_written(executor, &case.setup, &case.steps);
    Ok(fits && steps == case.steps.len() && its.is_some_and(|its| are_alike(&its, failure)))
}

/// A refactor moves a crash to another function, so only the name of an invariant or a rule must be the same too.
fn are_alike(a: &Failure, b: &Failure) -> bool {
    a.kind == b.kind && (!matches!(a.kind, Kind::Invariant | Kind::Rule) || a.cause == b.cause)
}
