//! Whether two shrunk findings, which were sorted apart, are one fault after all.

use crate::case::Finding;
use crate::failure::{Kind, Stop, guard};
use crate::game::{Case, Game, Signature, Step, read_valid_setup};
use crate::json;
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

/// Whether the case of `finding`, with the card that `other` names last in the place of its own, fails as `other` does.
/// A shrunk case holds only what its fault needs, so both then need the same.
fn fails_with_the_card_of<G: Game>(
    runner: &mut Runner<'_, G>,
    finding: &Finding<G>,
    other: &Finding<G>,
) -> bool {
    let game = runner.game;
    let words = |it: &Finding<G>| -> Vec<_> {
        let of_a_step = |(at, step): (usize, &Step<G::Play>)| {
            game.describe(&step.play).words().map(|word| (at, word.to_owned())).collect::<Vec<_>>()
        };
        it.case.steps.iter().enumerate().flat_map(of_a_step).collect()
    };
    let (ours, theirs) = (words(finding), words(other));
    let (Some(((at, own), before)), Some(((_, its), its_before))) = (ours.split_last(), theirs.split_last())
    else {
        return false;
    };
    let (signature, wanted) = (finding.failure.signature(), other.failure.signature());
    let case = traded(game, &finding.case, own, its);
    let Some(case) =
        case.filter(|_| own != its && [finding, other].iter().all(|it| it.failure.kind == Kind::ViewsDiffer))
    else {
        return false;
    };
    let Err(Stop::Failed(failure)) = runner.run(&case.setup, &mut Fixed(&case.steps)) else { return false };
    // An empty table is all that many faults need, so the two must have more in common: a place, or the way there.
    let has_the_same_cue = before.last().zip(its_before.last()).is_some_and(|(a, b)| a.1 == b.1);
    let shown = failure.signature();
    runner.steps.len() > *at
        && are_alike(&shown, &wanted)
        && (has_the_same_cue || !shown.places.is_disjoint(&signature.places))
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
fn are_alike(a: &Signature, b: &Signature) -> bool {
    (&a.kind, &a.class, &a.cause, &a.site) == (&b.kind, &b.class, &b.cause, &b.site)
        && a.kind != Kind::Hang.to_string()
        && (a.places.is_subset(&b.places) || b.places.is_subset(&a.places))
}

/// The case with each of the two names where the other was.
fn traded<G: Game>(game: &G, case: &Case<G>, a: &str, b: &str) -> Option<Case<G>> {
    let trade = |text: &str| text.split(a).map(|part| part.replace(b, a)).collect::<Vec<_>>().join(b);
    let setup = serde_json::from_str(&trade(&json::to_value(&case.setup).ok()?.to_string())).ok()?;
    let read = || {
        let setup = read_valid_setup(game, &setup).ok()?;
        let step = |step: &Step<G::Play>| {
            Some(Step { play: game.read_play(&setup, &trade(&step.play.to_string())).ok()?, ..step.clone() })
        };
        let steps = case.steps.iter().map(step).collect::<Option<_>>()?;
        Some(Case::new(setup, steps))
    };
    guard("game", read).ok()?
}
