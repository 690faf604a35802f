use domination_engine::Card::*;
use domination_engine::{Game, Label, Verb};

use crate::support::*;

fn verbs(game: &Game) -> Vec<Verb> {
    legal_plays(game, usize::MAX).into_iter().map(|play| play.verb).collect()
}

#[test]
fn cards_ascend_and_come_before_end() {
    let mut game = start([holding(&[Village, Moat, Silver, Village])]);
    assert_eq!(verbs(&game), [Verb::Play(Moat), Verb::Play(Village), Verb::End]);
    play(&mut game, 0, Verb::End);
    assert_eq!(verbs(&game), [Verb::Buy(Copper), Verb::Buy(Curse), Verb::Buy(Estate), Verb::End]);
}

#[test]
fn an_unordered_pick_is_listed_once_in_lexicographic_order() {
    let mut game = start([holding(&[Chapel, Gold, Copper, Copper])]);
    play(&mut game, 0, Verb::Play(Chapel));
    let answers: [&[_]; 6] =
        [&[], &[Copper], &[Copper, Copper], &[Copper, Copper, Gold], &[Copper, Gold], &[Gold]];
    assert_eq!(verbs(&game), answers.map(pick));
    assert!(game.for_each_play(6, |_| {}));
    assert!(!game.for_each_play(5, |_| {}));
}

#[test]
fn an_ordered_pick_is_listed_in_every_distinct_order() {
    let mut game = start([holding(&[Witch]), holding(&[SecretChamber, Gold, Gold])]);
    play(&mut game, 0, Verb::Play(Witch));
    assert_eq!(verbs(&game), [Verb::React(SecretChamber), Verb::Done]);
    play(&mut game, 1, Verb::React(SecretChamber));
    assert_eq!(
        verbs(&game),
        [pick(&[Gold, Gold]), pick(&[Gold, SecretChamber]), pick(&[SecretChamber, Gold])]
    );
}

#[test]
fn a_large_pick_with_few_answers_is_listed_without_dead_ends() {
    let hand = [[Copper; 300], [Estate; 300], [Gold; 300]].concat();
    let mut game = start([holding(&[Militia]), holding(&hand)]);
    play(&mut game, 0, Verb::Play(Militia));
    assert_eq!(verbs(&game).len(), 10, "the ways to keep 3 cards of 3 names");
}

#[test]
fn choices_are_in_lexicographic_order_and_know_no_limit() {
    use Label::{Actions, Buys, Cards, Coins};
    let mut game = start([holding(&[Pawn])]);
    play(&mut game, 0, Verb::Play(Pawn));
    let pairs =
        [[Actions, Buys], [Actions, Cards], [Actions, Coins], [Buys, Cards], [Buys, Coins], [Cards, Coins]];
    assert_eq!(verbs(&game), pairs.map(|pair| choose(&pair)));
    assert!(game.for_each_play(0, |_| {}));
}
