//! What is printed on each card. What a card does is in `text.rs`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use smallvec::SmallVec;

use crate::names::{ParseError, look_up};

/// A list of cards, off the heap while it is short.
pub type Cards = SmallVec<[Card; 16]>;

// The type letters of the rules: Action, Treasure, Victory, Curse, attacK, Reaction.
const A: u8 = 1;
const T: u8 = 2;
const V: u8 = 4;
const C: u8 = 8;
const K: u8 = 16;
const R: u8 = 32;

struct Printed {
    name: &'static str,
    cost: u32,
    types: u8,
    worth: u32,
    points: i64,
}

macro_rules! cards {
    ($($card:ident, $name:literal, $cost:literal, $types:expr, $worth:literal, $points:literal;)*) => {
        /// A card. Cards compare as their names do in byte order, which is how a shuffle sorts them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum Card {
            $(#[doc = $name] $card,)*
        }

        impl Card {
            /// Every card, ascending.
            pub const ALL: &[Card] = &[$(Card::$card),*];
        }

        static PRINTED: [Printed; Card::COUNT] =
            [$(Printed { name: $name, cost: $cost, types: $types, worth: $worth, points: $points }),*];
    };
}

cards! {
    // card, name, cost, types, worth, points
    Altar,          "Altar",             6, A,     0,  0;
    Armory,         "Armory",            4, A,     0,  0;
    Artisan,        "Artisan",           6, A,     0,  0;
    Bandit,         "Bandit",            5, A | K, 0,  0;
    Baron,          "Baron",             4, A,     0,  0;
    Bazaar,         "Bazaar",            5, A,     0,  0;
    Bureaucrat,     "Bureaucrat",        4, A | K, 0,  0;
    Catpurse,       "Catpurse",          4, A | K, 0,  0;
    Cellar,         "Cellar",            2, A,     0,  0;
    Chameleon,      "Chameleon",         3, A,     0,  0;
    Chapel,         "Chapel",            2, A,     0,  0;
    Colony,         "Colony",           11, V,     0, 10;
    Consolation,    "Consolation",       2, A,     0,  0;
    Copper,         "Copper",            0, T,     1,  0;
    CouncilRoom,    "Council Room",      5, A,     0,  0;
    CountingHouse,  "Counting House",    5, A,     0,  0;
    Courtyard,      "Courtyard",         2, A,     0,  0;
    Curse,          "Curse",             0, C,     0, -1;
    Duchy,          "Duchy",             5, V,     0,  3;
    Estate,         "Estate",            2, V,     0,  1;
    Expand,         "Expand",            7, A,     0,  0;
    Festival,       "Festival",          5, A,     0,  0;
    Gardens,        "Gardens",           4, V,     0,  0;
    Gold,           "Gold",              6, T,     3,  0;
    Goldfish,       "Goldfish",          4, A,     0,  0;
    GreatHall,      "Great Hall",        3, A | V, 0,  1;
    Harbinger,      "Harbinger",         3, A,     0,  0;
    Harem,          "Harem",             6, T | V, 2,  2;
    HuntingLodge,   "Hunting Lodge",     5, A,     0,  0;
    Innkeeper,      "Innkeeper",         4, A,     0,  0;
    JunkDealer,     "Junk Dealer",       5, A,     0,  0;
    Laboratory,     "Laboratory",        5, A,     0,  0;
    Library,        "Library",           5, A,     0,  0;
    Lurker,         "Lurker",            2, A,     0,  0;
    Margrave,       "Margrave",          5, A | K, 0,  0;
    Market,         "Market",            5, A,     0,  0;
    Merchant,       "Merchant",          3, A,     0,  0;
    Militia,        "Militia",           4, A | K, 0,  0;
    Mill,           "Mill",              4, A | V, 0,  1;
    Mine,           "Mine",              5, A,     0,  0;
    Moat,           "Moat",              2, A | R, 0,  0;
    Moneylender,    "Moneylender",       4, A,     0,  0;
    Monument,       "Monument",          4, A,     0,  0;
    Mountebank,     "Mountebank",        5, A | K, 0,  0;
    Nobles,         "Nobles",            6, A | V, 0,  2;
    Oasis,          "Oasis",             3, A,     0,  0;
    OldWitch,       "Old Witch",         5, A | K, 0,  0;
    Pawn,           "Pawn",              2, A,     0,  0;
    Platinum,       "Platinum",          9, T,     5,  0;
    Poacher,        "Poacher",           4, A,     0,  0;
    Province,       "Province",          8, V,     0,  6;
    Remodel,        "Remodel",           4, A,     0,  0;
    Scholar,        "Scholar",           5, A,     0,  0;
    SecretChamber,  "Secret Chamber",    2, A | R, 0,  0;
    Sentry,         "Sentry",            5, A,     0,  0;
    Settlers,       "Settlers",          2, A,     0,  0;
    Silver,         "Silver",            3, T,     2,  0;
    Smithy,         "Smithy",            4, A,     0,  0;
    SnowyVillage,   "Snowy Village",     3, A,     0,  0;
    SpiceMerchant,  "Spice Merchant",    4, A,     0,  0;
    Stables,        "Stables",           5, A,     0,  0;
    Steward,        "Steward",           3, A,     0,  0;
    ThroneRoom,     "Throne Room",       4, A,     0,  0;
    Torturer,       "Torturer",          5, A | K, 0,  0;
    TradingPost,    "Trading Post",      5, A,     0,  0;
    Vassal,         "Vassal",            3, A,     0,  0;
    Village,        "Village",           3, A,     0,  0;
    Witch,          "Witch",             5, A | K, 0,  0;
    Woodcutter,     "Woodcutter",        3, A,     0,  0;
    WorkersVillage, "Worker's Village",  4, A,     0,  0;
    Workshop,       "Workshop",          3, A,     0,  0;
}

impl Card {
    /// How many different cards there are.
    pub const COUNT: usize = Card::ALL.len();

    /// The seven piles that every supply has, ascending.
    pub const BASIC: &[Card] =
        &[Card::Copper, Card::Curse, Card::Duchy, Card::Estate, Card::Gold, Card::Province, Card::Silver];

    /// The name, as the rules spell it.
    pub fn name(self) -> &'static str {
        PRINTED[self as usize].name
    }

    /// The cost in coins.
    pub fn cost(self) -> u32 {
        PRINTED[self as usize].cost
    }

    /// The printed points: 0 for Gardens.
    pub fn points(self) -> i64 {
        PRINTED[self as usize].points
    }

    /// The coins it adds as a Treasure.
    pub fn worth(self) -> u32 {
        PRINTED[self as usize].worth
    }

    /// Whether it is an Action.
    pub fn is_action(self) -> bool {
        PRINTED[self as usize].types & A != 0
    }

    /// Whether it is a Treasure.
    pub fn is_treasure(self) -> bool {
        PRINTED[self as usize].types & T != 0
    }

    /// Whether it is a Victory card.
    pub fn is_victory(self) -> bool {
        PRINTED[self as usize].types & V != 0
    }

    /// Whether it is an Attack.
    pub fn is_attack(self) -> bool {
        PRINTED[self as usize].types & K != 0
    }

    /// Whether it is a Reaction.
    pub fn is_reaction(self) -> bool {
        PRINTED[self as usize].types & R != 0
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Card {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Card, ParseError> {
        look_up("card", text, Card::ALL, Card::name)
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Card {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Card, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
