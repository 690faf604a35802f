//! Whether two shrunk findings, which were sorted apart, are one fault after all.

use std::collections::BTreeSet;

use super::bucket::{Bucket, Class};
use super::grouping::RARE;
use super::tables::are_of_one_table;
use super::{Clue, Occurrences};
use crate::case::{Case, Finding};
use crate::executor::Executor;
use crate::failure::{Kind, Likeness, Signature, guard};
use crate::game::{DynGame, Play, is_word};
use crate::variation::{Renaming, Samples, Trial, with_other_last_plays};

/// Two plays that each fail this seldom do not both fail at one decision by chance.
const SELDOM: f64 = 0.1;
/// A play that fails this often needs no other explanation.
const MOSTLY: f64 = 0.8;

pub(crate) fn is_one_fault(
    executor: &mut Executor<'_>,
    totals: &Occurrences,
    a: &Finding,
    b: &Finding,
) -> bool {
    let (ours, theirs) = (a.failure.signature(), b.failure.signature());
    if [a, b].iter().any(|it| it.failure.kind == Kind::Unrepeatable) {
        return a.failure.kind == b.failure.kind && ours.matches(&theirs);
    }
    if a.failure.is_of_a_follow_up || b.failure.is_of_a_follow_up {
        return ours == theirs || are_of_one_table(executor, [a, b]);
    }
    let play_of = |it: &Finding| it.failure.play.as_ref().map(Clue::of_words);
    let fails_less =
        |it, share: f64| play_of(it).is_some_and(|play| (it.count as f64) < share * totals.of(play) as f64);
    let merely_differ = [a, b].iter().all(|it| {
        matches!(it.failure.kind, Kind::ViewsDiffer | Kind::PlaysDiffer) && it.failure.class.is_empty()
    });
    // What a card gets wrong shows in one place or another, as the position has it.
    let is_a_rare_card = ours.words().next().is_some()
        && play_of(a).is_some_and(|play| totals.share_of_the_plays(play) < RARE);
    let [first, its_first] =
        [a, b].map(|it| it.case.steps.first().map(|step| executor.game.describe(&step.play)));
    let start_alike = first.zip(its_first).is_some_and(|(first, its)| {
        let play = Clue::of_words(&first);
        first.words().next().is_some()
            && play == Clue::of_words(&its)
            && totals.share_of_the_plays(play) < RARE
    }) && a.case.steps.len() == b.case.steps.len()
        && ours.verb == theirs.verb;
    let plays_a_card_of = |it: &Finding, other: &Signature| {
        let mut plays = it.case.steps.iter().map(|step| executor.game.describe(&step.play));
        plays.any(|play| play.words().any(|word| other.words().any(|its| its == word)))
    };
    // A check that names its own cause, after the same card or at a play that is a bystander.
    let [bucket, its_bucket] = [a, b].map(|it| Bucket::new(&it.failure, BTreeSet::new(), Likeness::New));
    let is_one_cause = !merely_differ
        && are_alike(&ours, &theirs)
        && bucket.class != Class::Parted
        && (bucket == its_bucket && bucket.play.is_none()
            || ours.verb != theirs.verb && (plays_a_card_of(a, &theirs) || plays_a_card_of(b, &ours)));
    if ours == theirs && a.case.steps == b.case.steps
        || is_one_cause
        || merely_differ && (start_alike || is_a_rare_card && play_of(a) == play_of(b))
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
        may_meet && fails_in_place_of(executor, a, b) || may_trade && fails_with_the_card_of(executor, a, b)
    })
}

/// Whether the last play of `other` fails as it did, when it is made in the place of that of `finding`.
fn fails_in_place_of(executor: &mut Executor<'_>, finding: &Finding, other: &Finding) -> bool {
    let (game, wanted) = (executor.game, other.failure.play.as_ref().map(Clue::of_words));
    let is_like = |play: &Play| Some(Clue::of_words(&game.describe(play))) == wanted;
    let ends_legally = finding.case.steps.last().is_some_and(|last| !last.illegal);
    ends_legally
        && with_other_last_plays(executor, &finding.case, &is_like)
            .next()
            .and_then(|it| Trial::QUICK.failure_of(executor, &it))
            .is_some_and(|(_, its)| are_alike(&its.signature(), &other.failure.signature()))
}

/// Whether the case of `finding` fails as `other` does, once the last card in which they differ is traded. A shrunk case
/// holds only what its fault needs, so both then need the same.
fn fails_with_the_card_of(executor: &mut Executor<'_>, finding: &Finding, other: &Finding) -> bool {
    let game = executor.game;
    let samples = &Samples::of_setups(game, &[&finding.case.setup, &other.case.setup]);
    let (ours, theirs) = (words(game, samples, &finding.case), words(game, samples, &other.case));
    let pairs = || ours.iter().rev().zip(theirs.iter().rev());
    let Some(((_, own), (_, its))) = pairs().find(|(a, b)| a.1 != b.1) else { return false };
    let trade = Renaming(&[(own, its), (its, own)]);
    let traded = guard("game", || trade.case(game, samples, &finding.case)).ok().flatten();
    let Some((case, failure)) = traded.and_then(|case| Trial::QUICK.failure_of(executor, &case)) else {
        return false;
    };
    let (before, shown) = (finding.failure.signature(), failure.signature());
    // An empty table is all that many faults need, so the two must have more in common: another card, or a place.
    let are_akin = pairs().any(|(a, b)| a.1 == b.1)
        || before.resembles(&shown)
        || trade.signature(&before).resembles(&shown);
    ours.iter().all(|(at, _)| *at < case.steps.len())
        && are_akin
        && are_alike(&shown, &other.failure.signature())
}

/// Each with the number of its step.
fn words(game: DynGame<'_>, samples: &Samples, case: &Case) -> Vec<(usize, String)> {
    let mut words = Vec::new();
    for (at, step) in case.steps.iter().enumerate() {
        let text = step.play.to_string();
        let names = samples.mentions(game, &step.play).into_iter().map(|mention| &text[mention.range]);
        words.extend(names.filter(|name| is_word(name)).map(|word| (at, word.to_owned())));
    }
    words
}

/// But for their plays, and for knock-on effects. A hang costs too much to be tried again.
fn are_alike(a: &Signature, b: &Signature) -> bool {
    a.resembles(b) && !a.is(Kind::Hang) && (a.places.is_subset(&b.places) || b.places.is_subset(&a.places))
}
