//! Triage on failures that are written out, with no game.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::{Bucket, Buckets, Clue, Occurrences};
use crate::failure::{Difference, Failure, Kind, Likeness};
use crate::game::{Description, goal_id};
use crate::specimen::for_all;

/// So many failures: where the views differ, at which play, and the goal that it met.
type Met<'m> = (u64, &'m [&'static str], &'m str, Option<&'m str>);

/// How many failures each fault has. Each play was made a thousand times, and each goal met a hundred.
fn faults(met: &[Met<'_>], likeness: impl Fn(&str) -> Likeness) -> Vec<u64> {
    let (mut buckets, mut totals) = (Buckets::default(), Occurrences::default());
    for play in BTreeSet::from_iter(met.iter().map(|it| it.2)) {
        (0..1_000).for_each(|_| totals.count(Clue::of_words(&Description::guess(play))));
    }
    BTreeSet::from_iter(met.iter().filter_map(|it| it.3))
        .iter()
        .for_each(|goal| totals.count_goal(goal_id(goal), 100));
    for &(count, places, text, goal) in met {
        let differences = places.iter().map(|place| Difference::beside_the_views(place, 1, 2)).collect();
        let (play, goals) = (Description::guess(text), BTreeSet::from_iter(goal.map(goal_id)));
        let clues: BTreeSet<_> =
            goals.iter().copied().map(Clue::Goal).chain([Clue::of_words(&play)]).collect();
        let failure =
            Failure { play: Some(play), ..Failure::new(Kind::ViewsDiffer, "").between_sides(differences) };
        let number = buckets.number(Bucket::new(&failure, goals, likeness(text)));
        (0..count).for_each(|_| buckets.count(number, clues.clone()));
    }
    buckets.faults(&totals).iter().map(|fault| fault.count).collect()
}

fn new_faults(met: &[Met<'_>]) -> Vec<u64> {
    faults(met, |_| Likeness::New)
}

#[test]
fn further_places_are_knock_on_effects_and_other_places_are_other_faults() {
    assert_eq!(
        new_faults(&[(30, &["gold"], "buy Tea", None), (5, &["gold", "score"], "buy Tea", None)]),
        [35]
    );
    assert_eq!(new_faults(&[(30, &["gold"], "buy Tea", None), (5, &["cargo"], "sail North", None)]), [30, 5]);
}

#[test]
fn two_plays_in_one_place_are_two_faults_and_many_are_one() {
    let met = ["buy Tea", "buy Salt", "buy Silk", "buy Rum"].map(|play| (10, &["gold"][..], play, None));
    assert_eq!((new_faults(&met[..2]), new_faults(&met)), (vec![10, 10], vec![40]));
}

#[test]
fn a_goal_that_mostly_fails_is_one_fault_wherever_it_shows() {
    let met = |goal| [(40, &["hand"][..], "play Smithy", goal), (30, &["deck"], "play Sentry", goal)];
    assert_eq!((new_faults(&met(Some("a reshuffle"))), new_faults(&met(None))), (vec![70], vec![40, 30]));
}

#[test]
fn a_known_fault_takes_in_another_verb_only_if_that_meets_its_goal() {
    let likeness = |play: &str| {
        if play.starts_with("buy") { Likeness::Covered } else { Likeness::ButForItsVerb("sell".into()) }
    };
    let met =
        |goal| ["buy Tea", "buy Salt", "buy Silk", "sell Rum"].map(|play| (10, &["gold"][..], play, goal));
    assert_eq!(
        (faults(&met(None), likeness), faults(&met(Some("a toll")), likeness)),
        (vec![30, 10], vec![40])
    );
}

#[test]
fn no_failure_is_lost_or_counted_twice_and_none_that_is_new_joins_a_known_one() {
    let places = prop::sample::subsequence(&["gold", "score", "cargo"][..], 1..3);
    let plays = prop::sample::select(&["buy Tea", "buy Salt", "sell Rum", "sail North"][..]);
    let goals = prop::option::of(prop::sample::select(&["a toll", "a storm"][..]));
    for_all(64, prop::collection::vec((1..40u64, places, plays, goals), 1..8), |met| {
        // Each failure of the known verb counts a thousand times more, so that the sums tell the two apart.
        let weight = |play: &str| if play.starts_with("sail") { 1_000 } else { 1 };
        let met: Vec<_> = met
            .iter()
            .map(|(count, places, play, goal)| (count * weight(play), &places[..], *play, *goal))
            .collect();
        let counts = faults(&met, |play| if weight(play) > 1 { Likeness::Covered } else { Likeness::New });
        assert_eq!(counts.iter().sum::<u64>(), met.iter().map(|it| it.0).sum::<u64>());
        assert!(counts.iter().all(|count| *count < 1_000 || count % 1_000 == 0), "{counts:?}");
    });
}
