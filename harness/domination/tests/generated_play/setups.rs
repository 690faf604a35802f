//! A generated setup with one thing spoiled is refused by both sides, and the engine names that thing.

use domination_engine::{Game, MAX_COUNT, MAX_PLAYERS, SetupError};
use domination_model::{Card, Players, Setup};
use misplay::arbitrary::Unstructured;
use misplay::generate::{below, one_in};

use crate::{translate, wording};

pub(crate) fn a_spoiled_one_is_refused(setup: &Setup, u: &mut Unstructured<'_>) {
    let mut spoiled = setup.clone();
    let flaw = spoil(&mut spoiled, u);
    assert!(spoiled.check().is_err(), "the model takes {spoiled:?}");
    assert_eq!(Game::new(&translate::engine_setup(&spoiled)), Err(flaw), "{spoiled:?}");
    wording::names_every_detail(&flaw.to_string(), &flaw).unwrap();
}

fn spoil(setup: &mut Setup, u: &mut Unstructured<'_>) -> SetupError {
    match below(u, 4) {
        0 => {
            let count = if one_in(u, 2) { 0 } else { MAX_PLAYERS + 1 + below(u, 2) };
            match &mut setup.players {
                Players::Deal(dealt) => *dealt = count,
                Players::Seats(seats) => seats.resize_with(count, Default::default),
            }
            SetupError::PlayerCount(count)
        }
        1 => {
            setup.turn = setup.players.count() + below(u, 2);
            SetupError::NoSuchSeat(setup.turn)
        }
        2 => {
            let has_no_pile = |card: &&Card| !Card::BASIC.contains(card) && !setup.kingdom.contains(card);
            let from_anywhere = Card::ALL.iter().cycle().skip(below(u, Card::ALL.len()));
            let card = *from_anywhere.take(Card::ALL.len()).find(has_no_pile).expect("a kingdom is small");
            setup.supply.insert(card, below(u, 3) as u32);
            SetupError::NoPile(translate::engine_card(card))
        }
        _ => {
            let mut counts = vec![&mut setup.actions, &mut setup.buys, &mut setup.coins];
            counts.extend(setup.supply.values_mut());
            if let Players::Seats(seats) = &mut setup.players {
                counts.extend(seats.iter_mut().map(|seat| &mut seat.tokens));
            }
            let too_large = if one_in(u, 2) { MAX_COUNT + 1 } else { u32::MAX };
            *counts.swap_remove(below(u, counts.len())) = too_large;
            SetupError::CountTooLarge(too_large)
        }
    }
}
