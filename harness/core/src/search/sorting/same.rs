//! Whether two shrunk findings, which were sorted apart, are one fault after all.

use super::traded::fails_with_the_card_of;
use crate::case::Finding;
use crate::failure::{Kind, Stop};
use crate::game::{Game, Signature, Step};
use crate::lockstep::{Depth, Fixed, Runner};
use crate::triage::{Clue, Occurrences};

/// Two plays that each fail this seldom do not both fail at one decision by chance.
const SELDOM: f64 = 0.1;
/// A play that fails this often needs no other explanation.
const MOSTLY: f64 = 0.8;

pub(super) fn is_one_fault<G: Game>(
    runner: &mut Runner<'_, G>,
    totals: &Occurrences,
    a: &Finding<G>,
    b: &Finding<G>,
) -> bool {
    let (ours, theirs) = (a.failure.signature(), b.failure.signature());
    if [a, b].iter().any(|it| it.failure.kind == Kind::Unrepeatable) {
        return a.failure.kind == b.failure.kind && ours.matches(&theirs);
    }
    if a.failure.is_of_a_follow_up || b.failure.is_of_a_follow_up {
        return ours == theirs;
    }
    let play_of = |it: &Finding<G>| it.failure.play.as_ref().map(Clue::of_words);
    let fails_at_most =
        |it, share: f64| play_of(it).is_some_and(|play| (it.count as f64) < share * totals.of(play) as f64);
    let is_worth_a_try = play_of(a) != play_of(b)
        && fails_at_most(a, SELDOM)
        && fails_at_most(b, SELDOM)
        && are_alike(&ours, &theirs);
    ours == theirs && a.case.steps == b.case.steps
        || is_worth_a_try && (fails_in_place_of(runner, a, b) || fails_in_place_of(runner, b, a))
        || (fails_at_most(a, MOSTLY) || fails_at_most(b, MOSTLY))
            && (fails_with_the_card_of(runner, a, b) || fails_with_the_card_of(runner, b, a))
}

/// Whether the last play of `other` fails as it did, when it is made in the place of that of `finding`.
fn fails_in_place_of<G: Game>(runner: &mut Runner<'_, G>, finding: &Finding<G>, other: &Finding<G>) -> bool {
    let (game, case, mut like) = (runner.game, &finding.case, None);
    let wanted = other.failure.play.as_ref().map(Clue::of_words);
    let Some((_, before)) = case.steps.split_last().filter(|(last, _)| !last.illegal) else { return false };
    let _ = runner.drive(&case.setup, &mut Fixed(before), Depth::Plan, &mut |pair, at| {
        if at == before.len() {
            like = pair
                .plays()
                .iter()
                .find(|play| Some(Clue::of_words(&game.describe(play))) == wanted)
                .cloned();
        }
        Ok(())
    });
    like.is_some_and(|play| {
        let outcome = runner.run(&case.setup, &mut Fixed(&[before, &[Step::legal(play)]].concat()));
        matches!(outcome, Err(Stop::Failed(its)) if are_alike(&its.signature(), &other.failure.signature()))
    })
}

/// But for their plays. A hang costs too much to be tried again.
pub(super) fn are_alike(a: &Signature, b: &Signature) -> bool {
    (&a.kind, &a.class, &a.cause, &a.site) == (&b.kind, &b.class, &b.cause, &b.site)
        && a.kind != Kind::Hang.to_string()
        && (a.places.is_subset(&b.places) || b.places.is_subset(&a.places))
}
