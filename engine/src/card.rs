//! The cards, and what is printed around their text. The text itself is in `rules::cards`.

use std::fmt;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// A short list of cards, kept off the heap.
pub type Cards = SmallVec<[Card; 16]>;

const ACTION: u8 = 1;
const TREASURE: u8 = 1 << 1;
const VICTORY: u8 = 1 << 2;
const CURSE: u8 = 1 << 3;
const ATTACK: u8 = 1 << 4;
const REACTION: u8 = 1 << 5;

macro_rules! cards {
    ($($card:ident = $name:literal, $cost:literal, $types:expr;)*) => {
        /// A kind of card. Cards are ordered by name, in byte order, which is the order a shuffle starts from.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum Card {
            $(#[doc = concat!($name, ", which costs ", $cost, ".")] $card,)*
        }

        const COUNT: usize = [$($name),*].len();
        static NAMES: [&str; COUNT] = [$($name),*];
        static COSTS: [u8; COUNT] = [$($cost),*];
        static TYPES: [u8; COUNT] = [$($types),*];

        impl Card {
            /// Every card, ascending.
            pub const ALL: [Card; COUNT] = [$(Card::$card),*];
        }
    };
}

cards! {
    Altar = "Altar", 6, ACTION;
    Armory = "Armory", 4, ACTION;
    Artisan = "Artisan", 6, ACTION;
    Bandit = "Bandit", 5, ACTION | ATTACK;
    Baron = "Baron", 4, ACTION;
    Bazaar = "Bazaar", 5, ACTION;
    Bureaucrat = "Bureaucrat", 4, ACTION | ATTACK;
    Catpurse = "Catpurse", 4, ACTION | ATTACK;
    Cellar = "Cellar", 2, ACTION;
    Chameleon = "Chameleon", 3, ACTION;
    Chapel = "Chapel", 2, ACTION;
    Colony = "Colony", 11, VICTORY;
    Consolation = "Consolation", 2, ACTION;
    Copper = "Copper", 0, TREASURE;
    CouncilRoom = "Council Room", 5, ACTION;
    CountingHouse = "Counting House", 5, ACTION;
    Courtyard = "Courtyard", 2, ACTION;
    Curse = "Curse", 0, CURSE;
    Duchy = "Duchy", 5, VICTORY;
    Estate = "Estate", 2, VICTORY;
    Expand = "Expand", 7, ACTION;
    Festival = "Festival", 5, ACTION;
    Gardens = "Gardens", 4, VICTORY;
    Gold = "Gold", 6, TREASURE;
    Goldfish = "Goldfish", 4, ACTION;
    GreatHall = "Great Hall", 3, ACTION | VICTORY;
    Harbinger = "Harbinger", 3, ACTION;
    Harem = "Harem", 6, TREASURE | VICTORY;
    HuntingLodge = "Hunting Lodge", 5, ACTION;
    Innkeeper = "Innkeeper", 4, ACTION;
    JunkDealer = "Junk Dealer", 5, ACTION;
    Laboratory = "Laboratory", 5, ACTION;
    Library = "Library", 5, ACTION;
    Lurker = "Lurker", 2, ACTION;
    Margrave = "Margrave", 5, ACTION | ATTACK;
    Market = "Market", 5, ACTION;
    Merchant = "Merchant", 3, ACTION;
    Militia = "Militia", 4, ACTION | ATTACK;
    Mill = "Mill", 4, ACTION | VICTORY;
    Mine = "Mine", 5, ACTION;
    Moat = "Moat", 2, ACTION | REACTION;
    Moneylender = "Moneylender", 4, ACTION;
    Monument = "Monument", 4, ACTION;
    Mountebank = "Mountebank", 5, ACTION | ATTACK;
    Nobles = "Nobles", 6, ACTION | VICTORY;
    Oasis = "Oasis", 3, ACTION;
    OldWitch = "Old Witch", 5, ACTION | ATTACK;
    Pawn = "Pawn", 2, ACTION;
    Platinum = "Platinum", 9, TREASURE;
    Poacher = "Poacher", 4, ACTION;
    Province = "Province", 8, VICTORY;
    Remodel = "Remodel", 4, ACTION;
    Scholar = "Scholar", 5, ACTION;
    SecretChamber = "Secret Chamber", 2, ACTION | REACTION;
    Sentry = "Sentry", 5, ACTION;
    Settlers = "Settlers", 2, ACTION;
    Silver = "Silver", 3, TREASURE;
    Smithy = "Smithy", 4, ACTION;
    SnowyVillage = "Snowy Village", 3, ACTION;
    SpiceMerchant = "Spice Merchant", 4, ACTION;
    Stables = "Stables", 5, ACTION;
    Steward = "Steward", 3, ACTION;
    ThroneRoom = "Throne Room", 4, ACTION;
    Torturer = "Torturer", 5, ACTION | ATTACK;
    TradingPost = "Trading Post", 5, ACTION;
    Vassal = "Vassal", 3, ACTION;
    Village = "Village", 3, ACTION;
    Witch = "Witch", 5, ACTION | ATTACK;
    Woodcutter = "Woodcutter", 3, ACTION;
    WorkersVillage = "Worker's Village", 4, ACTION;
    Workshop = "Workshop", 3, ACTION;
}

impl Card {
    /// The name as printed.
    pub const fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    /// The price in coins.
    #[inline]
    pub const fn cost(self) -> u32 {
        COSTS[self as usize] as u32
    }

    /// The coins that it adds as a Treasure; 0 for any other card.
    #[inline]
    pub const fn worth(self) -> u32 {
        // A table, because a `match` would be a branch that no processor can predict.
        const WORTHS: [u8; COUNT] = {
            let mut worths = [0; COUNT];
            worths[Card::Copper as usize] = 1;
            worths[Card::Silver as usize] = 2;
            worths[Card::Harem as usize] = 2;
            worths[Card::Gold as usize] = 3;
            worths[Card::Platinum as usize] = 5;
            worths
        };
        WORTHS[self as usize] as u32
    }

    /// The printed points. Gardens has none printed: its points depend on its owner.
    pub const fn points(self) -> i64 {
        match self {
            Card::Curse => -1,
            Card::Estate | Card::GreatHall | Card::Mill => 1,
            Card::Harem | Card::Nobles => 2,
            Card::Duchy => 3,
            Card::Province => 6,
            Card::Colony => 10,
            _ => 0,
        }
    }

    /// Whether it has the type Action.
    #[inline]
    pub const fn is_action(self) -> bool {
        self.has_type(ACTION)
    }

    /// Whether it has the type Treasure.
    #[inline]
    pub const fn is_treasure(self) -> bool {
        self.has_type(TREASURE)
    }

    /// Whether it has the type Victory.
    #[inline]
    pub const fn is_victory(self) -> bool {
        self.has_type(VICTORY)
    }

    /// Whether it has the type Curse.
    #[inline]
    pub const fn is_curse(self) -> bool {
        self.has_type(CURSE)
    }

    /// Whether it has the type Attack.
    #[inline]
    pub const fn is_attack(self) -> bool {
        self.has_type(ATTACK)
    }

    /// Whether it has the type Reaction.
    #[inline]
    pub const fn is_reaction(self) -> bool {
        self.has_type(REACTION)
    }

    #[inline]
    const fn has_type(self, mask: u8) -> bool {
        TYPES[self as usize] & mask != 0
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
