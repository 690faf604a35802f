use std::collections::BTreeSet;
use std::iter;

use domination_engine::Card::{self, *};
use domination_engine::{Asking, ChoiceKind, Game, Play, Seat, Verb};

use crate::support::*;

fn queue(game: &Game) -> Vec<(Card, ChoiceKind)> {
    game.choices(0).iter().map(|choice| (choice.card, choice.kind)).collect()
}

#[test]
fn a_stack_program_resumes_in_place() {
    let mut game = start([holding(&[ThroneRoom, Remodel, Estate, Gold])]);
    play(&mut game, 0, Verb::Play(ThroneRoom));
    play(&mut game, 0, pick(&[Remodel]));
    let waiting = [(Remodel, ChoiceKind::StackChoice), (ThroneRoom, ChoiceKind::StackChoice)];
    assert_eq!(queue(&game), waiting);

    play(&mut game, 0, pick(&[Estate]));
    assert_eq!(queue(&game), waiting);
    assert_eq!(game.choices(0)[0].text, "move 1 card costing up to 4 from supply to discard");

    play(&mut game, 0, pick(&[Silver]));
    assert_eq!(game.trash(), [Estate, Gold]);
    assert_eq!(game.choices(0)[0].text, "move 1 card costing up to 8 from supply to discard");
}

#[test]
fn a_loop_resumes_in_place() {
    let mut game = start([with_deck(&[Library], &[Smithy, Copper, Village])]);
    play(&mut game, 0, Verb::Play(Library));
    let waiting = queue(&game);
    play(&mut game, 0, Verb::Yes);
    assert_eq!((queue(&game), game.players()[0].aside()), (waiting, &[Smithy, Village][..]));
    play(&mut game, 0, Verb::No);
    let player = &game.players()[0];
    assert_eq!((player.hand(), player.discard()), (&[Copper, Village][..], &[Smithy][..]));
}

#[test]
fn a_run_of_simple_instructions_is_one_step() {
    let mut game = start([with_deck(&[Market], &[Gold])]);
    game.submit(&Play { seat: 0, verb: Verb::Play(Market) }).unwrap();
    assert_eq!((game.to_act(), game.asking(), game.coins()), (None, Asking::Nothing, 0));
    assert_eq!(iter::from_fn(|| game.step()).count(), 1);
    assert_eq!((game.actions(), game.buys(), game.coins(), game.players()[0].hand()), (1, 2, 1, &[Gold][..]));
}

#[test]
fn every_kind_of_choice_is_resolved_in_real_play() {
    let mut kinds = BTreeSet::new();
    random_games(3000, |_, step, _| kinds.extend(step.and_then(|step| step.choice_kind())));
    assert_eq!(kinds, ChoiceKind::ALL.into());
}

#[test]
fn a_pick_with_one_answer_is_never_asked() {
    let mut picks = 0;
    random_games(1000, |before, step, _| {
        if step.is_none() && before.asking() == Asking::Pick {
            assert_eq!(legal_plays(before, 2).len(), 2, "{before:?}");
            picks += 1;
        }
    });
    assert!(picks > 100);
}

#[test]
fn throne_rooms_nest_to_any_depth() {
    const DEPTH: usize = 3000;
    let mut hand = vec![ThroneRoom; DEPTH];
    hand.push(Monument);
    let mut game = start([holding(&hand)]);
    play(&mut game, 0, Verb::Play(ThroneRoom));
    for _ in 1..DEPTH {
        play(&mut game, 0, pick(&[ThroneRoom]));
    }
    assert_eq!(Game::decode(&game.encode()).as_ref(), Ok(&game));
    play(&mut game, 0, pick(&[Monument]));
    assert_eq!((game.asking(), game.coins(), game.score(0)), (Asking::Action, 4, 2));
}

#[test]
fn a_huge_hand_moves_in_bulk() {
    let many: Vec<_> = [Gold, Copper].into_iter().cycle().take(50_000).collect();
    let mut seat = Seat { discard: many[..].into(), ..holding(&many) };
    seat.hand.push(Cellar);
    let mut game = start([seat]);
    play(&mut game, 0, Verb::Play(Cellar));
    assert_eq!(legal_plays(&game, 100).len(), 100);
    play(&mut game, 0, pick(&many));
    let player = &game.players()[0];
    assert_eq!((player.hand().len(), player.deck().len()), (50_000, 50_000));
    assert!(player.hand().is_sorted());
}
