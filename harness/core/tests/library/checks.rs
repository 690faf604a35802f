//! Each check of lockstep can fail, with a model and without.

use misplay::{Case, Check, Finding, Kind, Lockstep, Stop};

use crate::climb::{Bug, Climb, RUNG, Up, case};

fn alone(bug: Option<Bug>) -> Climb {
    Climb { bug, without_model: true, ..Climb::default() }
}

/// The search finds this kind of failure, and its case fails with the bug and passes without.
#[track_caller]
fn finds(game: Climb, kind: Kind) -> Finding<Climb> {
    let mut report = Check::new(&game).run().unwrap();
    let finding = report.findings.pop().expect("nothing was found");
    assert_eq!(finding.failure.kind, kind, "{finding:?}");
    assert!(finding.case.steps.len() <= 2, "{finding:?}");
    assert_eq!(finding.case.replay(&game).unwrap().failure.map(|failure| failure.kind), Some(kind));
    assert_eq!(finding.case.replay(&Climb::default()).unwrap().failure, None);
    finding
}

#[test]
fn a_sound_engine_passes_with_a_model_and_without() {
    for game in [Climb::default(), alone(None)] {
        let report = Check::new(&game).cases(2_000).run().unwrap();
        assert!(report.findings.is_empty() && report.unreached().is_empty(), "{:?}", report.findings);
        assert!(report.cases == 2_000 && report.refused > 0 && report.plays > report.refused);
    }
}

#[test]
fn views_that_differ_are_named_by_path_with_both_values() {
    let failure = finds(Climb::with(Bug::Slips), Kind::ViewsDiffer).failure;
    let [difference] = &failure.differences[..] else { panic!("{failure}") };
    assert_eq!(difference.path, "rung");
    assert_eq!([&difference.expected, &difference.actual], [RUNG + 3, RUNG + 2]);
}

#[test]
fn both_sides_must_end_together() {
    assert!(finds(Climb::with(Bug::EndsEarly), Kind::ViewsDiffer).failure.summary.contains("game over"));
}

#[test]
fn both_sides_must_list_the_same_plays() {
    assert!(finds(Climb::with(Bug::HidesAPlay), Kind::PlaysDiffer).failure.to_string().contains("up 3"));
}

#[test]
fn a_legal_play_must_be_accepted() {
    assert!(finds(Climb::with(Bug::RefusesAPlay), Kind::RefusedLegal).failure.detail.contains("too far"));
    finds(alone(Some(Bug::RefusesAPlay)), Kind::RefusedLegal);
}

#[test]
fn a_nearly_legal_play_must_be_refused_also_once_the_game_is_over() {
    for bug in [Bug::AcceptsFour, Bug::PlaysOnAfterTheEnd] {
        finds(Climb::with(bug), Kind::AcceptedIllegal);
        finds(alone(Some(bug)), Kind::AcceptedIllegal);
    }
}

#[test]
fn a_refusal_must_change_nothing() {
    finds(Climb::with(Bug::SlipsOnRefusal), Kind::RefusalChangedState);
    finds(alone(Some(Bug::SlipsOnRefusal)), Kind::RefusalChangedState);
}

#[test]
fn invariants_are_checked_between_small_steps() {
    let game = Climb::with(Bug::BreaksInMidAir);
    let mut case = case::<Climb>(0, 9, &[1]);
    case.setup.springs = vec![1, 2];
    assert!(case.replay(&game).unwrap().failure.unwrap().summary.contains("one hand holds on"));
    finds(game, Kind::Invariant);
    finds(alone(game.bug), Kind::Invariant);
}

#[test]
fn the_state_must_survive_encoding() {
    finds(Climb::with(Bug::ForgetsWhenSaved), Kind::RoundTrip);
    finds(alone(Some(Bug::ForgetsWhenSaved)), Kind::RoundTrip);
}

#[test]
fn the_same_case_must_give_the_same_run() {
    let report = Check::new(&alone(Some(Bug::Drifts))).run().unwrap();
    assert_eq!(report.findings[0].failure.kind, Kind::Unrepeatable);
}

#[test]
fn a_panic_is_a_failure_with_its_message_and_place() {
    let failure = finds(Climb::with(Bug::Panics), Kind::Crash).failure;
    assert_eq!(failure.summary, "the engine panicked: the rung broke");
    assert!(failure.detail.contains("climb.rs:"), "{failure}");
    finds(alone(Some(Bug::Panics)), Kind::Crash);
}

#[test]
fn a_game_must_not_stick() {
    finds(alone(Some(Bug::Sticks)), Kind::Stuck);
    finds(Climb::with(Bug::Sticks), Kind::PlaysDiffer);
}

#[test]
fn small_steps_must_end() {
    finds(Climb::with(Bug::BouncesForEver), Kind::Endless);
}

#[test]
fn a_goal_that_no_case_met_is_reported() {
    let game = Climb { with_a_goal_out_of_reach: true, ..Climb::default() };
    assert_eq!(Check::new(&game).cases(200).run().unwrap().unreached(), ["the moon"]);
}

#[test]
fn plays_can_come_from_anywhere() {
    let (game, start): (_, Case<Climb>) = (Climb::with(Bug::Slips), case(RUNG - 1, 20, &[]));
    let mut pair = Lockstep::start(&game, &start.setup).unwrap();
    assert_eq!(pair.plays(), [Up(1), Up(2), Up(3)]);
    assert_eq!((pair.play(&game, &Up(4)), pair.play(&game, &Up(1))), (Ok(false), Ok(true)));
    assert!(matches!(pair.play(&game, &Up(3)), Err(Stop::Failed(_))));
}

#[test]
fn the_shrinker_does_not_break_an_invariant_by_itself() {
    let mut padded: Case<Climb> = case(RUNG - 1, 20, &[1, 3]);
    padded.setup.springs = vec![15, 18];
    let finding = padded.shrink(&Climb::with(Bug::LosesTheSprings)).unwrap().unwrap();
    assert_eq!((finding.case.plays(), finding.case.setup.springs.len()), (vec!["up 3".to_owned()], 1));
}
