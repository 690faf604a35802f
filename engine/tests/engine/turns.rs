use domination_engine::Card::*;
use domination_engine::{Ending, Game, MAX_COUNT, Phase, Players, Seat, Setup, SetupError, Verb};

use crate::support::*;

fn after_a_turn(setup: &Setup) -> Game {
    let mut game = Game::new(setup).unwrap();
    play(&mut game, setup.turn, Verb::End);
    play(&mut game, setup.turn, Verb::End);
    game
}

#[test]
fn the_opening_deal_follows_from_the_seed() {
    let mut setup = Setup::new(Players::Deal(2));
    setup.seed = 2024;
    let game = Game::new(&setup).unwrap();
    assert_eq!(game.players()[0].deck(), [Copper, Copper, Estate, Copper, Estate]);
    assert_eq!(game.players()[1].deck(), [Copper, Estate, Copper, Copper, Copper]);
    assert_eq!(game.players()[1].hand(), [Copper, Copper, Copper, Estate, Estate]);
}

#[test]
fn pile_sizes_depend_on_the_number_of_players() {
    let sizes = |players| {
        let mut setup = Setup::new(Players::Deal(players));
        setup.kingdom = [Platinum, Nobles, Moat, Moat, Gold].into_iter().collect();
        Game::new(&setup).unwrap().supply().iter().map(|pile| pile.1).collect::<Vec<_>>()
    };
    // Copper, Curse, Duchy, Estate, Gold, Moat, Nobles, Platinum, Province, Silver
    assert_eq!(sizes(1), [53, 10, 8, 8, 30, 10, 8, 12, 8, 40]);
    assert_eq!(sizes(4), [32, 30, 12, 12, 30, 10, 12, 12, 12, 40]);
    assert_eq!(sizes(6), [78, 50, 12, 12, 60, 10, 12, 12, 18, 80]);
}

#[test]
fn a_bad_setup_is_refused() {
    let error = |change: fn(&mut Setup)| {
        let mut setup = Setup::new(Players::Deal(2));
        change(&mut setup);
        Game::new(&setup).unwrap_err()
    };
    assert_eq!(error(|setup| setup.players = Players::Deal(7)), SetupError::PlayerCount(7));
    assert_eq!(error(|setup| setup.players = Players::Seats(vec![])), SetupError::PlayerCount(0));
    assert_eq!(error(|setup| setup.turn = 2), SetupError::NoSuchSeat(2));
    assert_eq!(error(|setup| setup.supply.push((Moat, 1))), SetupError::NoPile(Moat));
    assert_eq!(error(|setup| setup.coins = u32::MAX), SetupError::CountTooLarge(u32::MAX));
}

#[test]
fn counts_stop_at_the_limit() {
    let mut setup = setup([holding(&[Gold])]);
    setup.coins = MAX_COUNT - 1;
    let mut game = Game::new(&setup).unwrap();
    play(&mut game, 0, Verb::End);
    assert_eq!(game.coins(), MAX_COUNT);
}

#[test]
fn merchant_pays_once_for_each_time_played_if_a_silver_moves_into_play() {
    let coins = |treasure| {
        let mut game = start([holding(&[ThroneRoom, Merchant, treasure, treasure])]);
        play(&mut game, 0, Verb::Play(ThroneRoom));
        play(&mut game, 0, pick(&[Merchant]));
        play(&mut game, 0, Verb::End);
        game.coins()
    };
    assert_eq!((coins(Silver), coins(Harem)), (6, 4));
}

#[test]
fn a_tie_goes_to_those_with_a_turn_fewer() {
    let winners = |turn| {
        let mut setup = setup([holding(&[Duchy]), holding(&[Duchy]), holding(&[Duchy]), holding(&[Estate])]);
        (setup.turn, setup.supply) = (turn, vec![(Province, 0)]);
        after_a_turn(&setup).winners()
    };
    assert_eq!([0, 1, 2].map(winners), [vec![1, 2], vec![2], vec![0, 1, 2]]);
}

#[test]
fn the_long_ending_waits_for_a_margin_greater_than_the_points_left() {
    let phase = |tokens: &[u32]| {
        let mut setup =
            setup(tokens.iter().map(|&tokens| Seat { tokens, ..Seat::default() }).collect::<Vec<_>>());
        setup.ending = Ending::Long;
        setup.supply = vec![(Province, 0), (Duchy, 1), (Estate, 0), (Curse, 2)];
        after_a_turn(&setup).phase()
    };
    assert_eq!(
        [phase(&[1, 7, 2]), phase(&[1, 8, 2]), phase(&[99])],
        [Phase::Action, Phase::Over, Phase::Action]
    );
}

#[test]
fn the_order_of_an_unordered_zone_is_no_part_of_a_position() {
    assert_eq!(start([holding(&[Gold, Moat])]), start([holding(&[Moat, Gold])]));
    assert_ne!(start([with_deck(&[], &[Gold, Moat])]), start([with_deck(&[], &[Moat, Gold])]));
}
