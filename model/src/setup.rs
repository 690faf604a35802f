//! A start position, as a case file writes it.

use std::{collections::BTreeMap, fmt};

use serde::de::{self, MapAccess, SeqAccess, Unexpected, Visitor, value::SeqAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize};

use crate::Card;

/// A start position.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// Who plays, and what they hold.
    pub players: Players,
    /// Decides every shuffle and flip.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u32,
    /// The piles beside the seven basic ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kingdom: Vec<Card>,
    /// Pile sizes to use instead of the usual ones.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "each_pile_once")]
    pub supply: BTreeMap<Card, u32>,
    /// The cards in the trash.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trash: Vec<Card>,
    /// When the game is over.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ending: Ending,
    /// Whose action phase it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: usize,
    /// That player's actions.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub actions: u32,
    /// That player's buys.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub buys: u32,
    /// That player's coins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub coins: u32,
}

/// The players of a [`Setup`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Players {
    /// This many players, each with the opening deal.
    Deal(usize),
    /// Players who hold the given cards.
    Seats(Vec<Seat>),
}

/// What one player starts with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of one player's cards")]
#[non_exhaustive]
pub struct Seat {
    /// The hand.
    #[serde(skip_serializing_if = "is_default")]
    pub hand: Vec<Card>,
    /// The deck, top first.
    #[serde(skip_serializing_if = "is_default")]
    pub deck: Vec<Card>,
    /// The discard pile.
    #[serde(skip_serializing_if = "is_default")]
    pub discard: Vec<Card>,
    /// Cards in play. They have no lasting effect.
    #[serde(skip_serializing_if = "is_default")]
    pub in_play: Vec<Card>,
    /// Point tokens.
    #[serde(skip_serializing_if = "is_default")]
    pub tokens: u32,
    /// How many chance events the player has had.
    #[serde(skip_serializing_if = "is_default")]
    pub chance: u32,
}

/// When a game is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// The Provinces, the Colonies or several piles are gone.
    #[default]
    Short,
    /// No Victory card is left, or the leader is out of reach.
    Long,
}

/// Why a [`Setup`] is not valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{key}: {why}")]
pub struct SetupError {
    /// The dotted path of the value at fault, as `players.1.tokens`.
    pub key: String,
    /// What is wrong with it.
    pub why: String,
}

impl Setup {
    /// The most players a game may have.
    pub const MAX_PLAYERS: usize = 6;
    /// The largest count that a setup may give. The seed is not a count.
    pub const MAX_COUNT: u32 = 1_000_000;
    /// The most cards that a setup may list, in all its lists together.
    pub const MAX_CARDS: usize = 100_000;

    /// A setup with these players and the default for everything else.
    pub fn new(players: Players) -> Setup {
        Setup {
            players,
            seed: 0,
            kingdom: Vec::new(),
            supply: BTreeMap::new(),
            trash: Vec::new(),
            ending: Ending::Short,
            turn: 0,
            actions: 1,
            buys: 1,
            coins: 0,
        }
    }

    /// Reports the first value that a game cannot start from.
    pub fn check(&self) -> Result<(), SetupError> {
        let players = self.players.count();
        if !(1..=Self::MAX_PLAYERS).contains(&players) {
            return fault("players", format!("a game has 1 to {} players, not {players}", Self::MAX_PLAYERS));
        }
        if self.turn >= players {
            return fault("turn", format!("{} is not a seat; the last seat is {}", self.turn, players - 1));
        }
        check_count("actions", self.actions)?;
        check_count("buys", self.buys)?;
        check_count("coins", self.coins)?;
        for (card, &size) in &self.supply {
            if !Card::BASIC.contains(card) && !self.kingdom.contains(card) {
                return fault(
                    format_args!("supply.{card}"),
                    format!("{card} has no pile; add it to `kingdom`"),
                );
            }
            check_count(format_args!("supply.{card}"), size)?;
        }
        let mut listed = 0;
        check_list("kingdom", &self.kingdom, &mut listed)?;
        check_list("trash", &self.trash, &mut listed)?;
        let Players::Seats(seats) = &self.players else { return Ok(()) };
        for (n, seat) in seats.iter().enumerate() {
            check_list(format_args!("players.{n}.hand"), &seat.hand, &mut listed)?;
            check_list(format_args!("players.{n}.deck"), &seat.deck, &mut listed)?;
            check_list(format_args!("players.{n}.discard"), &seat.discard, &mut listed)?;
            check_list(format_args!("players.{n}.in_play"), &seat.in_play, &mut listed)?;
            check_count(format_args!("players.{n}.tokens"), seat.tokens)?;
            check_count(format_args!("players.{n}.chance"), seat.chance)?;
        }
        Ok(())
    }
}

fn check_count(key: impl fmt::Display, count: u32) -> Result<(), SetupError> {
    if count > Setup::MAX_COUNT {
        return fault(key, format!("{count} is over the limit of {}", Setup::MAX_COUNT));
    }
    Ok(())
}

fn check_list(key: impl fmt::Display, cards: &[Card], listed: &mut usize) -> Result<(), SetupError> {
    *listed += cards.len();
    if *listed > Setup::MAX_CARDS {
        return fault(key, format!("the setup lists more than {} cards in all", Setup::MAX_CARDS));
    }
    Ok(())
}

fn fault(key: impl fmt::Display, why: String) -> Result<(), SetupError> {
    Err(SetupError { key: key.to_string(), why })
}

impl Players {
    /// How many players there are.
    pub fn count(&self) -> usize {
        match self {
            Players::Deal(count) => *count,
            Players::Seats(seats) => seats.len(),
        }
    }
}

// Not derived: `untagged` would hide an error inside a seat behind "did not match any variant".
impl<'de> Deserialize<'de> for Players {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Players, D::Error> {
        struct NumberOrSeats;
        impl<'de> Visitor<'de> for NumberOrSeats {
            type Value = Players;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a number of players or a list of players")
            }

            fn visit_u64<E: de::Error>(self, n: u64) -> Result<Players, E> {
                n.try_into().map(Players::Deal).map_err(|_| E::invalid_value(Unexpected::Unsigned(n), &self))
            }

            fn visit_i64<E: de::Error>(self, n: i64) -> Result<Players, E> {
                n.try_into().map(Players::Deal).map_err(|_| E::invalid_value(Unexpected::Signed(n), &self))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, seats: A) -> Result<Players, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(seats)).map(Players::Seats)
            }
        }
        deserializer.deserialize_any(NumberOrSeats)
    }
}

// `curse` and `Curse` are two keys to TOML but one card, and a plain map would silently keep the last.
fn each_pile_once<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<Card, u32>, D::Error> {
    struct Piles;
    impl<'de> Visitor<'de> for Piles {
        type Value = BTreeMap<Card, u32>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a table of pile sizes")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut piles = BTreeMap::new();
            while let Some((card, size)) = entries.next_entry::<Card, u32>()? {
                if piles.insert(card, size).is_some() {
                    return Err(de::Error::custom(format!("`{card}` is named twice")));
                }
            }
            Ok(piles)
        }
    }
    deserializer.deserialize_map(Piles)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn one() -> u32 {
    1
}

fn is_one(value: &u32) -> bool {
    *value == 1
}
