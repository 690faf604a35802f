use std::collections::BTreeSet;

use domination_engine::Card::{self, *};
use domination_engine::{Asking, ChoiceKind, Game, Label, Verb, Work};

use crate::support::*;

fn window(game: &Game, seat: usize) -> &[Card] {
    game.players()[seat].reactions()
}

#[test]
fn a_window_opens_if_and_only_if_an_attack_lands_on_a_hand_with_a_reaction() {
    for card in Card::ALL.into_iter().filter(|card| card.is_action()) {
        let mut game =
            start([holding(&[card, Moat]), holding(&[Gold]), holding(&[Moat, Moat, SecretChamber, Gold])]);
        play(&mut game, 0, Verb::Play(card));
        let expected: &[Card] = if card.is_attack() { &[Moat, Moat, SecretChamber] } else { &[] };
        assert_eq!([window(&game, 0), window(&game, 1), window(&game, 2)], [&[], &[], expected], "{card}");
    }
}

#[test]
fn in_random_play_windows_grow_only_when_an_attack_lands() {
    let mut opened = 0;
    random_games(2000, |before, step, after| {
        let attacker = step.filter(|step| step.work() == Work::Landed).map(|step| step.seat());
        for (seat, player) in after.players().iter().enumerate() {
            if attacker.is_some_and(|attacker| attacker != seat) {
                let held: Vec<_> = player.hand().iter().copied().filter(|card| card.is_reaction()).collect();
                assert_eq!(player.reactions(), held);
                opened += usize::from(!held.is_empty());
            } else {
                assert!(player.reactions().len() <= window(before, seat).len());
            }
        }
    });
    assert!(opened > 100, "only {opened} windows opened");
}

#[test]
fn unfolding_never_opens_a_window() {
    let mut unfolded_with_a_reaction_in_hand = BTreeSet::new();
    random_games(3000, |before, step, after| {
        let Some(step) = step.filter(|step| step.work() == Work::Unfolded) else { return };
        for seat in 0..after.players().len() {
            assert_eq!(window(after, seat), window(before, seat));
        }
        if after.players()[step.seat()].hand().iter().any(|card| card.is_reaction()) {
            let attack = before.choices(step.seat())[0].attack;
            unfolded_with_a_reaction_in_hand.insert((step.choice_kind().unwrap(), attack));
        }
    });
    let compound = [ChoiceKind::If, ChoiceKind::And, ChoiceKind::Or, ChoiceKind::PickN, ChoiceKind::Option];
    let mut all: BTreeSet<_> = compound.into_iter().flat_map(|kind| [(kind, false), (kind, true)]).collect();
    all.remove(&(ChoiceKind::PickN, true)); // No attack has one.
    assert_eq!(unfolded_with_a_reaction_in_hand, all);
}

#[test]
fn the_attack_flag_survives_being_done_and_passes_to_the_parts() {
    let mut game = start([holding(&[Torturer]), holding(&[Moat, Copper, Gold])]);
    let flags =
        |game: &Game| game.choices(1).iter().map(|choice| (choice.kind, choice.attack)).collect::<Vec<_>>();
    play(&mut game, 0, Verb::Play(Torturer));
    play(&mut game, 1, Verb::Done);
    assert_eq!((flags(&game), game.asking()), (vec![(ChoiceKind::Or, true)], Asking::Choose));
    play(&mut game, 1, choose(&[Label::Discard]));
    assert_eq!((flags(&game), game.asking()), (vec![(ChoiceKind::Discard, true)], Asking::Pick));
}

#[test]
fn reacting_uses_one_entry_and_a_block_then_empties_the_window() {
    let mut game = start([holding(&[Witch]), holding(&[Moat, SecretChamber, SecretChamber, Copper, Gold])]);
    play(&mut game, 0, Verb::Play(Witch));
    play(&mut game, 1, Verb::React(SecretChamber));
    assert_eq!(window(&game, 1), [Moat, SecretChamber]);
    let flags: Vec<_> = game.choices(1).iter().map(|choice| choice.attack).collect();
    assert_eq!(flags, [false, true], "the reaction goes ahead of the attack");

    play(&mut game, 1, pick(&[Gold, Copper]));
    play(&mut game, 1, Verb::React(Moat));
    assert_eq!((window(&game, 1), game.players()[1].discard()), (&[][..], &[][..]));
    assert_eq!(game.to_act(), Some(0));
}

#[test]
fn an_entry_goes_when_its_card_leaves_the_hand_and_a_drawn_card_adds_none() {
    let mut game =
        start([holding(&[Witch]), with_deck(&[Moat, Moat, SecretChamber], &[SecretChamber, Gold])]);
    play(&mut game, 0, Verb::Play(Witch));
    play(&mut game, 1, Verb::React(SecretChamber));
    assert_eq!(window(&game, 1), [Moat, Moat]);
    play(&mut game, 1, pick(&[Moat, Gold]));
    assert_eq!(window(&game, 1), [Moat]);
    assert_eq!(game.players()[1].deck(), [Gold, Moat]);
}

#[test]
fn windows_open_together_and_victims_go_from_the_attackers_left() {
    let mut setup = setup([holding(&[Moat]), holding(&[ThroneRoom, Witch]), holding(&[Moat])]);
    setup.turn = 1;
    let mut game = Game::new(&setup).unwrap();
    play(&mut game, 1, Verb::Play(ThroneRoom));
    play(&mut game, 1, pick(&[Witch]));
    for _landing in 0..2 {
        assert_eq!([window(&game, 0), window(&game, 2)], [[Moat], [Moat]]);
        play(&mut game, 2, Verb::React(Moat));
        play(&mut game, 0, Verb::Done);
    }
    assert_eq!(game.players()[0].discard(), [Curse, Curse]);
    assert_eq!(game.asking(), Asking::Action);
}

#[test]
fn exactly_the_reactions_describe_a_reaction() {
    for card in Card::ALL {
        assert_eq!(card.reaction().is_some(), card.is_reaction(), "{card}");
    }
    assert_eq!(Moat.reaction().unwrap().description(), "block the attack");
}
