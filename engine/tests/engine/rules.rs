use domination_engine::Card::{self, *};
use domination_engine::rules::{Bonus, Place, Rewrite, Rule};
use domination_engine::{Event, Game, Label, Verb};

use crate::support::*;

fn rewritten(card: Card, rewrite: Rewrite) -> Rule {
    let mut tree = card.rule().clone();
    rewrite.apply(&mut tree);
    tree
}

fn attacks(rule: &Rule) -> bool {
    matches!(rule, Rule::Aim { attack: true, .. }) || rule.parts().into_iter().any(attacks)
}

#[test]
fn cards_and_labels_are_declared_in_the_order_of_their_names() {
    assert!(Card::ALL.map(Card::name).is_sorted_by(|a, b| a < b));
    assert!(Label::ALL.map(Label::name).is_sorted_by(|a, b| a < b));
}

#[test]
fn each_tree_agrees_with_its_cards_types() {
    for card in Card::ALL {
        assert_eq!(!card.rule().is_nothing(), card.is_action(), "{card}");
        assert_eq!(attacks(card.rule()), card.is_attack(), "{card}");
        assert_eq!(card.worth() > 0, card.is_treasure(), "{card}");
    }
}

#[test]
fn a_tree_prints_as_a_line_and_as_an_outline() {
    let line = "+3 cards, +1 buy, attack everyone else (draw 1, discard all but 3 cards)";
    assert_eq!(Margrave.rule().to_string(), line);
    let outline = "\
in order
  +1 buy
  if the hand has any Estate
    then: may
      yes: in order
        discard 1 Estate
        +4 coins
      no: gain Estate to discard
    else: gain Estate to discard";
    assert_eq!(format!("{:#}", Baron.rule()), outline);
}

#[test]
fn chameleon_swaps_cards_and_coins_at_any_depth() {
    let swapped = |card| rewritten(card, Rewrite::SwapCardsAndCoins).to_string();
    assert_eq!(swapped(Smithy), "+3 coins");
    assert_eq!(swapped(CouncilRoom), "+4 coins, +1 buy, for everyone else (draw 1)");
    assert_eq!(swapped(Merchant), "+1 coin, +1 action, 1 more if a Silver moves into play");
    assert_eq!(
        swapped(SecretChamber),
        "run [move any number of cards from hand to discard; +1 card for each]"
    );
    assert_eq!(swapped(Cellar), Cellar.rule().to_string());
    assert_eq!(
        swapped(Pawn),
        "choose 2: `cards` (+1 coin) or `actions` (+1 action) or `buys` (+1 buy) or `coins` (+1 card)"
    );
}

#[test]
fn snowy_village_removes_actions_at_any_depth() {
    assert_eq!(rewritten(Festival, Rewrite::IgnoreActions).to_string(), "+1 buy, +2 coins");
    let nobles = "choose one: `cards` (+3 cards) or `actions` (nothing)";
    assert_eq!(rewritten(Nobles, Rewrite::IgnoreActions).to_string(), nobles);
}

#[test]
fn a_game_follows_the_rewritten_trees_until_the_phase_ends() {
    let mut setup = setup([holding(&[Chameleon, Chameleon, SnowyVillage])]);
    setup.actions = 3;
    let mut game = Game::new(&setup).unwrap();
    play(&mut game, 0, Verb::Play(Chameleon));
    assert!(Card::ALL.iter().all(|&card| *game.rule(card) == rewritten(card, Rewrite::SwapCardsAndCoins)));
    play(&mut game, 0, Verb::Play(SnowyVillage));
    assert_eq!(game.rule(Village).to_string(), "+1 coin");
    play(&mut game, 0, Verb::Play(Chameleon));
    assert_eq!((game.rule(Village).to_string().as_str(), game.actions()), ("+1 card", 5));
    play(&mut game, 0, Verb::End);
    assert_eq!(game.rule(Village), Village.rule());
}

#[test]
fn the_second_half_of_a_repeat_sees_the_first_halfs_rewrite() {
    let mut game = start([holding(&[ThroneRoom, SnowyVillage])]);
    play(&mut game, 0, Verb::Play(ThroneRoom));
    play(&mut game, 0, pick(&[SnowyVillage]));
    assert_eq!((game.actions(), game.buys()), (4, 3));
}

#[test]
fn the_events_of_an_attack_are_what_the_rules_say() {
    let mut attacker = with_deck(&[Witch], &[Gold]);
    attacker.discard.push(Silver);
    let mut game = start([attacker, holding(&[Moat]), holding(&[])]);
    assert_eq!(
        play(&mut game, 0, Verb::Play(Witch)),
        [
            Event::Moved { seat: 0, card: Witch, from: Place::Hand, to: Place::InPlay },
            Event::Played { seat: 0, card: Witch },
            Event::Drew { seat: 0, card: Gold },
            Event::Shuffled { seat: 0 },
            Event::Drew { seat: 0, card: Silver },
            Event::Attacked { victim: 1, card: Witch },
            Event::Attacked { victim: 2, card: Witch },
        ]
    );
    assert_eq!(
        play(&mut game, 1, Verb::React(Moat)),
        [
            Event::Reacted { seat: 1, card: Moat },
            Event::Blocked { seat: 1 },
            Event::Gained { seat: 2, card: Curse, to: Place::Discard },
        ]
    );
}

#[test]
fn options_are_carried_out_in_the_order_of_the_card() {
    let mut game = start([holding(&[Pawn])]);
    play(&mut game, 0, Verb::Play(Pawn));
    assert_eq!(
        play(&mut game, 0, choose(&[Label::Coins, Label::Buys])),
        [Event::GotBuys(1), Event::GotBonus { seat: 0, bonus: Bonus::Coins(1) }]
    );
}
