//! Whether two shrunk findings, which were sorted apart, are one fault after all.

use super::traded::fails_with_the_card_of;
use crate::case::Finding;
use crate::failure::{Kind, Stop};
use crate::game::{Game, Signature, Step};
use crate::lockstep::{Depth, Fixed, Runner};
use crate::triage::{Clue, Occurrences, RARE};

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
    let fails_less =
        |it, share: f64| play_of(it).is_some_and(|play| (it.count as f64) < share * totals.of(play) as f64);
    let merely_differ = [a, b].iter().all(|it| {
        matches!(it.failure.kind, Kind::ViewsDiffer | Kind::PlaysDiffer) && it.failure.class.is_empty()
    });
    // What a card gets wrong shows in one place or another, as the position has it.
    let is_a_rare_card = ours.words().next().is_some()
        && play_of(a).is_some_and(|play| totals.share_of_the_plays(play) < RARE);
    if ours == theirs && a.case.steps == b.case.steps
        || merely_differ && is_a_rare_card && play_of(a) == play_of(b)
    {
        return true;
    }
    let may_meet = play_of(a) != play_of(b)
        && fails_less(a, SELDOM)
        && fails_less(b, SELDOM)
        && are_alike(&ours, &theirs);
    let may_trade =
        merely_differ && ours.verb == theirs.verb && (fails_less(a, MOSTLY) || fails_less(b, MOSTLY));
    [(a, b), (b, a)].into_iter().any(|(a, b)| {
        may_meet && fails_in_place_of(runner, a, b) || may_trade && fails_with_the_card_of(runner, a, b)
    })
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
