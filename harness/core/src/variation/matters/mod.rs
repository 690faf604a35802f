//! What matters in a shrunk case: which of its names, numbers, lists and plays can be others, and which must be so.
//!
//! One thing is varied at a time, with values from [`Samples`] of the game. Each variant is a [`trial`], which fails
//! as the case does, passes, or proves nothing. A [`fact`] speaks only of those of the first two sorts.

mod fact;
mod lists;
mod names;
mod numbers;
mod plays;
mod trial;

use self::trial::Trials;
use super::Samples;
use crate::case::Finding;
use crate::checks;
use crate::executor::Executor;
use crate::failure::{Kind, guard};

/// A few lines, with what must be so first. It is never an error: what cannot be tried is left unsaid.
pub(crate) fn of(executor: &mut Executor<'_>, finding: &Finding) -> Vec<String> {
    if executor.halt.is_due() || !is_worth_varying(finding) {
        return Vec::new();
    }
    // In a fresh process, the answers cannot depend on which games it happened to get in the search.
    let work = |executor: &mut Executor<'_>| guard("game", || vary(executor, finding));
    executor.impatiently(false, |executor| executor.afresh(work)).ok().flatten().unwrap_or_default()
}

fn is_worth_varying(Finding { case, failure, caveat, .. }: &Finding) -> bool {
    // Each variant would cost a wait, a search for an ending, or every damage to its save.
    let is_costly = failure.hangs || failure.is_of_a_follow_up && checks::ALL[failure.check].is_costly();
    let depends_on_more =
        matches!(failure.kind, Kind::Unfair | Kind::Unrepeatable) || !case.earlier.is_empty();
    !is_costly && !depends_on_more && caveat.is_none()
}

fn vary(executor: &mut Executor<'_>, finding: &Finding) -> Option<Vec<String>> {
    let samples = &Samples::draw(executor, &finding.case);
    let trials = &mut Trials::new(executor, finding)?;
    // Each gets a share of what the earlier ones have left, so that a large case cannot starve the last.
    let mut facts = trials.with_a_share(2, |trials| names::facts(trials, samples));
    let told: Vec<_> = facts.iter().map(|fact| fact.subject.clone()).collect();
    facts.extend(trials.with_a_share(3, |trials| plays::facts(trials, samples, &told)));
    facts.extend(trials.with_a_share(3, |trials| lists::facts(trials, samples)));
    facts.extend(trials.with_a_share(1, |trials| numbers::facts(trials, samples)));
    Some(fact::lines(facts))
}
