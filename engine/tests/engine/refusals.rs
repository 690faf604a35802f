use domination_engine::Card::*;
use domination_engine::{Asking, Game, Label, Play, Refusal, Verb};

use crate::support::*;

#[track_caller]
fn refusal(game: &Game, seat: usize, verb: Verb) -> Refusal {
    let mut tried = game.clone();
    let outcome =
        tried.play_with(&Play { seat, verb }, &mut |event| panic!("a refused play told of {event:?}"));
    assert_eq!(&tried, game);
    outcome.unwrap_err()
}

#[test]
fn the_plays_of_a_turn() {
    let mut setup = setup([holding(&[Smithy, Moat, Silver]), holding(&[])]);
    setup.supply = vec![(Province, 0)];
    let mut game = Game::new(&setup).unwrap();
    assert_eq!(refusal(&game, 1, Verb::End), Refusal::OtherSeatToAct(0));
    assert_eq!(refusal(&game, usize::MAX, Verb::End), Refusal::OtherSeatToAct(0));
    assert_eq!(refusal(&game, 0, Verb::Buy(Copper)), Refusal::WrongVerb(Asking::Action));
    assert_eq!(refusal(&game, 0, Verb::Play(Silver)), Refusal::NotAnAction(Silver));
    assert_eq!(refusal(&game, 0, Verb::Play(Village)), Refusal::NotInHand(Village));

    game.submit(&Play { seat: 0, verb: Verb::Play(Smithy) }).unwrap();
    assert_eq!(refusal(&game, 0, Verb::End), Refusal::StepsPending);
    game.advance();
    assert_eq!(refusal(&game, 0, Verb::Play(Moat)), Refusal::NoActionLeft);

    play(&mut game, 0, Verb::End);
    assert_eq!(refusal(&game, 0, Verb::Buy(Moat)), Refusal::NoPile(Moat));
    assert_eq!(refusal(&game, 0, Verb::Buy(Province)), Refusal::EmptyPile(Province));
    assert_eq!(refusal(&game, 0, Verb::Buy(Silver)).to_string(), "Silver costs 3, which is more than 2");
    play(&mut game, 0, Verb::Buy(Estate));
    assert_eq!(refusal(&game, 0, Verb::Buy(Copper)), Refusal::NoBuyLeft);
    play(&mut game, 0, Verb::End);
    assert_eq!(refusal(&game, 0, Verb::End), Refusal::GameOver);
}

#[test]
fn picks() {
    let mut game = start([holding(&[Mine, Copper, Estate])]);
    play(&mut game, 0, Verb::Play(Mine));
    assert_eq!(refusal(&game, 0, pick(&[Copper, Copper])), Refusal::WrongCount { named: 2, min: 0, max: 1 });
    assert_eq!(refusal(&game, 0, pick(&[Estate])), Refusal::DoesNotQualify(Estate));
    assert_eq!(refusal(&game, 0, pick(&[Gold])), Refusal::NotThere(Gold));
    play(&mut game, 0, pick(&[Copper]));
    assert_eq!(refusal(&game, 0, pick(&[Gold])), Refusal::DoesNotQualify(Gold));
    assert_eq!(refusal(&game, 0, pick(&[])).to_string(), "the answer names 0, but must name exactly 1");
}

#[test]
fn options_and_reactions() {
    let mut game = start([holding(&[Pawn, Witch]), holding(&[Moat])]);
    play(&mut game, 0, Verb::Play(Pawn));
    assert_eq!(refusal(&game, 0, choose(&[Label::Buys])), Refusal::WrongCount { named: 1, min: 2, max: 2 });
    assert_eq!(refusal(&game, 0, choose(&[Label::Buys; 2])), Refusal::RepeatedOption(Label::Buys));
    assert_eq!(refusal(&game, 0, choose(&[Label::Buys, Label::Gain])), Refusal::NoSuchOption(Label::Gain));
    play(&mut game, 0, choose(&[Label::Buys, Label::Actions]));
    play(&mut game, 0, Verb::Play(Witch));
    assert_eq!(refusal(&game, 1, Verb::React(SecretChamber)), Refusal::NotInWindow(SecretChamber));
    assert_eq!(refusal(&game, 1, Verb::Yes).to_string(), "the game is waiting for `react` or `done`");
}

#[test]
fn a_play_is_refused_exactly_when_it_is_not_listed() {
    let mut random = Random(7);
    random_games(300, |_, _, game| {
        let seat = random.below(game.players().len());
        let card = random.one_of(&[game.players()[seat].hand(), &[Copper, Curse]].concat());
        let label = random.one_of(&Label::ALL);
        let legal = legal_plays(game, usize::MAX);
        let verbs =
            [Verb::Play(card), Verb::Buy(card), Verb::React(card), pick(&[card]), pick(&[card, card])];
        for verb in verbs.into_iter().chain([pick(&[]), choose(&[label]), Verb::End, Verb::Done, Verb::Yes]) {
            let (play, mut tried) = (Play { seat, verb }, game.clone());
            assert_eq!(tried.submit(&play).is_ok(), legal.contains(&play), "{play:?} in {game:?}");
            assert!(legal.contains(&play) || tried == *game);
        }
    });
}
