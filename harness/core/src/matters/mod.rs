//! What matters in a shrunk case: which of its names, numbers, lists and plays can be others, and which must be so.
//!
//! One thing is varied at a time, with values from [`samples`] of the game. Each variant is a [`trial`], which fails
//! as the case does, passes, or proves nothing. A [`fact`] speaks only of those of the first two sorts.

mod fact;
mod lists;
mod names;
mod numbers;
mod parts;
mod plays;
mod rename;
mod samples;
mod trial;

pub(crate) use self::rename::Renaming;
pub(crate) use self::samples::Samples;
use self::trial::Trials;
use crate::case::Finding;
use crate::failure::{Kind, guard};
use crate::game::{Game, Impatience, afresh, impatiently};
use crate::lockstep::Runner;

/// A few lines, with what must be so first. It is never an error: what cannot be tried is left unsaid.
pub(crate) fn of<G: Game>(runner: &mut Runner<'_, G>, finding: &Finding<G>) -> Vec<String> {
    let (game, halt) = (runner.game, runner.halt);
    if halt.is_due() || !is_worth_varying(finding) {
        return Vec::new();
    }
    let impatience = Impatience { expects_a_hang: false, gives_up: &|| halt.is_due() };
    // In a fresh process, the answers cannot depend on which games it happened to get in the search.
    let work = || afresh(game, || guard("game", || vary(runner, finding)));
    impatiently(game, &impatience, work).ok().flatten().unwrap_or_default()
}

fn is_worth_varying<G: Game>(Finding { case, failure, caveat, .. }: &Finding<G>) -> bool {
    // Each variant would cost a wait, a search for an ending, or every damage to its save.
    let is_dear = failure.hangs() || matches!(failure.kind, Kind::CannotEnd | Kind::DamagedSave);
    let depends_on_more =
        matches!(failure.kind, Kind::Unfair | Kind::Unrepeatable) || !case.earlier.is_empty();
    !is_dear && !depends_on_more && caveat.is_none()
}

fn vary<G: Game>(runner: &mut Runner<'_, G>, finding: &Finding<G>) -> Option<Vec<String>> {
    let trials = &mut Trials::new(runner.aside(), finding)?;
    let samples = &Samples::draw(runner, &finding.case);
    // Each gets a share of what the earlier ones have left, so that a large case cannot starve the last.
    let mut facts = trials.with_a_share(2, |trials| names::facts(trials, samples));
    let told: Vec<_> = facts.iter().map(|fact| fact.subject.clone()).collect();
    facts.extend(trials.with_a_share(3, |trials| plays::facts(trials, samples, &told)));
    facts.extend(trials.with_a_share(3, |trials| lists::facts(trials, samples)));
    facts.extend(trials.with_a_share(1, |trials| numbers::facts(trials, samples)));
    Some(fact::lines(facts))
}
