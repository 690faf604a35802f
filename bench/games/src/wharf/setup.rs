//! Reading and checking setups.

use serde::Deserialize;
use serde_json::{Value, json};

use super::cards::{CARDS, Card};
use super::{Game, HAND, MARKET, Mistake, PLOTS, RATS, TARGET, Town, WALLS};
use crate::{Table, require};

pub(super) fn opening(seed: u32) -> Value {
    let town = || {
        let discard = [vec![Card::Penny; 7], vec![Card::Porter]].concat();
        Town { walls: WALLS, discard, ..Town::default() }
    };
    let mut stock: Vec<Card> = CARDS.iter().flat_map(|&(card, _, _, copies)| vec![card; copies]).collect();
    fastrand::Rng::with_seed(seed.into()).shuffle(&mut stock);
    let market = stock.split_off(stock.len() - MARKET);
    let mut game = Game { seed, towns: [town(), town()], market, stock, rats: RATS, ..Game::default() };
    game.draw(0, HAND);
    game.draw(1, HAND);
    json!(game)
}

pub(super) fn start(setup: &Value, fault: Option<&str>) -> Result<Box<dyn Table>, String> {
    let mistake = fault.map(Mistake::named).transpose()?;
    let game = Game::deserialize(setup).map_err(|error| error.to_string())?;
    require(game.turn < 2, "the turn is not a seat's")?;
    require(game.rats <= RATS, "too many rats")?;
    require(game.market.len() <= MARKET && game.stock.len() <= 100, "too many cards are for sale")?;
    require(game.pending.len() <= 10 && game.pending.iter().all(|card| card.is_worker()), "no such effects")?;
    let asks = |&effect: &Card| !game.trading && !game.choices(effect).is_empty();
    require(game.pending.last().is_none_or(asks), "the waiting effect has no choice to offer")?;
    for town in &game.towns {
        require((1..=WALLS).contains(&town.walls) && town.renown < TARGET, "walls or renown out of range")?;
        require(town.coins <= 200 && town.voyages <= 10, "too many coins or voyages")?;
        require(town.buildings.len() <= PLOTS, "too many buildings")?;
        require(town.buildings.iter().all(|card| card.is_building()), "only buildings stand on plots")?;
        require(town.goods <= town.store(), "the goods do not fit the store")?;
        require(town.cards().count() <= 100, "a deck is too large")?;
        require(!town.cards().any(Card::is_building), "a building is in a deck")?;
    }
    Ok(Box::new(Game { mistake, ..game }))
}
