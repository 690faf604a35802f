//! Reading and checking setups.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::pieces::{KEEPS, Kind, SQUARES, Unit, square_name};
use super::{ARMY, Game, Mistake, ORDERS, PURSE, TOP_RANK, TURNS};
use crate::{Table, require};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Setup {
    /// A letter for each square, from a1 to f6.
    ground: String,
    units: BTreeMap<String, Unit>,
    gold: [u8; 2],
    turn: usize,
    orders: u8,
}

pub(super) fn describe(game: &Game) -> Setup {
    let ground = game.ground.into_iter().map(char::from).collect();
    let units = (0..SQUARES).filter_map(|at| game.units[at].map(|unit| (square_name(at), unit))).collect();
    Setup { ground, units, gold: game.gold, turn: game.turn, orders: game.orders }
}

/// The second side's half of the board is the first's, turned around.
pub(super) fn opening(seed: u32) -> Value {
    let mut rng = fastrand::Rng::with_seed(seed.into());
    let mut half = *b"......wh....~=m...";
    half[6..].chunks_mut(6).for_each(|rank| rng.shuffle(rank));
    let ground = half.iter().chain(half.iter().rev()).map(|&letter| char::from(letter)).collect();
    let mut units = BTreeMap::new();
    for (at, kind) in [(3, Kind::Lord), (7, Kind::Archer), (8, Kind::Pike), (10, Kind::Rider)] {
        units.insert(square_name(at), Unit::new(kind, 0));
        units.insert(square_name(SQUARES - 1 - at), Unit::new(kind, 1));
    }
    json!(Setup { ground, units, gold: [4, 4], turn: 0, orders: ORDERS })
}

pub(super) fn start(setup: &Value, fault: Option<&str>) -> Result<Box<dyn Table>, String> {
    let mistake = fault.map(Mistake::named).transpose()?;
    let Setup { ground, units, gold, turn, orders } = Setup::deserialize(setup).map_err(|e| e.to_string())?;
    let ground: [u8; SQUARES] = ground.as_bytes().try_into().map_err(|_| "the board has 36 squares")?;
    require(ground.iter().all(|letter| b".whm~=x".contains(letter)), "no such ground")?;
    require(KEEPS.iter().all(|&keep| ground[keep] == b'.'), "a keep stands on plain ground")?;
    require(turn < TURNS && (1..=ORDERS).contains(&orders), "the turn or the orders are out of range")?;
    require(gold.iter().all(|&gold| gold <= PURSE), "the gold does not fit the purse")?;
    let mut game = Game { ground, units: [None; SQUARES], gold, turn, orders, result: None, mistake };
    for (name, unit) in units {
        let at = (0..SQUARES).find(|&at| square_name(at) == name).ok_or("no such square")?;
        require(unit.side < 2 && unit.rank <= TOP_RANK, "no such side or rank")?;
        require((1..=unit.full_health()).contains(&unit.health), "a unit's health is out of range")?;
        require(!b"~x".contains(&ground[at]), "a unit stands in water or on a snare")?;
        game.units[at] = Some(unit);
    }
    for side in 0..2 {
        let lords = game.army(side).filter(|(_, unit)| unit.kind == Kind::Lord).count();
        require(lords == 1 && game.army(side).count() <= ARMY, "an army is a lord and up to six more")?;
    }
    Ok(Box::new(game))
}
