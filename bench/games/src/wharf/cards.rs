//! The cards and their prices.

use serde::{Deserialize, Serialize};

macro_rules! cards {
    ($($card:ident = $name:literal, cost $cost:literal, copies $copies:literal;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub(super) enum Card { $(#[serde(rename = $name)] $card,)* }

        pub(super) const CARDS: &[(Card, &str, u32, usize)] = &[$((Card::$card, $name, $cost, $copies),)*];
    };
}

// Rats and money, then workers with the attacks last, then buildings. The copies are those in the stock.
cards! {
    Rat = "rat", cost 0, copies 0;
    Penny = "penny", cost 1, copies 0;
    Ingot = "ingot", cost 3, copies 8;
    Porter = "porter", cost 2, copies 5;
    Scribe = "scribe", cost 3, copies 4;
    Broker = "broker", cost 3, copies 3;
    Forge = "forge", cost 4, copies 3;
    Foreman = "foreman", cost 6, copies 2;
    Bard = "bard", cost 4, copies 4;
    Mason = "mason", cost 3, copies 3;
    Galleon = "galleon", cost 7, copies 2;
    Guard = "guard", cost 2, copies 3;
    Turncoat = "turncoat", cost 6, copies 2;
    Raider = "raider", cost 3, copies 5;
    Smuggler = "smuggler", cost 4, copies 3;
    Piper = "piper", cost 4, copies 3;
    Bombard = "bombard", cost 9, copies 2;
    Warehouse = "warehouse", cost 4, copies 3;
    Vault = "vault", cost 5, copies 2;
    Tower = "tower", cost 5, copies 2;
    Customs = "customs", cost 6, copies 2;
    Cathedral = "cathedral", cost 10, copies 2;
}

impl Card {
    pub(super) fn name(self) -> &'static str {
        CARDS[self as usize].1
    }

    pub(super) fn cost(self) -> u32 {
        CARDS[self as usize].2
    }

    pub(super) fn is_worker(self) -> bool {
        (Self::Porter..=Self::Bombard).contains(&self)
    }

    pub(super) fn is_reaction(self) -> bool {
        matches!(self, Self::Guard | Self::Turncoat)
    }

    pub(super) fn is_attack(self) -> bool {
        (Self::Raider..=Self::Bombard).contains(&self)
    }

    pub(super) fn is_building(self) -> bool {
        self >= Self::Warehouse
    }
}

pub(super) fn count(cards: &[Card], card: Card) -> u32 {
    cards.iter().filter(|&&other| other == card).count() as u32
}

/// Removes the first copy of a card.
pub(super) fn take(cards: &mut Vec<Card>, card: Card) -> Card {
    cards.remove(cards.iter().position(|&other| other == card).expect("a listed play names a card there"))
}
