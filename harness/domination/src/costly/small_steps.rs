//! Small steps: each reports what it did, and together they are the play.

use domination_engine::internals::{GameInternals, PlayerInternals};
use domination_engine::rules::Rule;
use domination_engine::{Event, Game, Phase, Play, Refusal, Step, Work};

/// Takes a legal play step by step, shows `look` each state on the way, and returns the last with all the events.
pub(crate) fn one_at_a_time(before: &Game, play: &Play, mut look: impl FnMut(&Game)) -> (Game, Vec<Event>) {
    let (mut game, mut told) = (before.clone(), Vec::new());
    game.submit_with(play, &mut |event| told.push(event)).expect("lockstep took this play");
    loop {
        look(&game);
        let earlier = game.clone();
        if game.to_act().is_none() && game.phase() != Phase::Over {
            assert_eq!(game.submit(play), Err(Refusal::StepsPending));
            assert!(game.for_each_play(1, |play| panic!("{play:?} is listed between steps")));
        }
        let Some(step) = game.step_with(&mut |event| told.push(event)) else {
            assert_eq!(game, earlier, "a step that was not taken changes the game");
            return (game, told);
        };
        reports_what_it_did(step, &earlier, &game);
    }
}

pub(crate) fn every_way_to_play_agrees(before: &Game, play: &Play, after: &Game, told: &[Event]) {
    let (mut unheard, mut in_halves, mut heard) = (before.clone(), before.clone(), before.clone());
    let mut events = Vec::new();
    unheard.play(play).expect("the play is legal");
    heard.play_with(play, &mut |event| events.push(event)).expect("the play is legal");
    in_halves.submit(play).expect("the play is legal");
    in_halves.advance();
    assert_eq!([&unheard, &heard, &in_halves], [after; 3], "advancing differs from single steps");
    assert_eq!(events, told, "advancing tells other events than single steps");
}

fn reports_what_it_did(step: Step, before: &Game, after: &Game) {
    let (seat, choice) = before.head().expect("a step works on a choice");
    let rule = before.rulebook().node(choice.node).rule;
    let work = match rule {
        _ if before.offer().is_some() => Work::Picked,
        Rule::StackChoice { .. } => Work::Ran,
        Rule::Aim { attack: true, .. } => Work::Landed,
        Rule::Aim { .. } => Work::Aimed,
        _ if rule.parts().is_empty() => Work::Applied,
        _ => Work::Unfolded,
    };
    assert_eq!((step.seat(), step.choice_kind(), step.work()), (seat, Some(rule.kind()), work), "{rule}");
    assert!(!rule.is_nothing(), "a step is spent on nothing");

    let [was, is] = [before, after].map(|game| game.players()[seat].queue());
    if let (Work::Ran, Some(head)) = (work, is.last())
        && (is.len(), head.node) == (was.len(), choice.node)
    {
        let went_round = head.next_op <= choice.next_op;
        assert!(went_round || after.to_act().is_some(), "{rule} paused with nothing to wait for");
    }
}
