//! Everything on the table, and its way from and to a [`Setup`].

use crate::player::Pile;
use crate::{Card, Ending, Phase, Player, Players, Setup};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table {
    pub(crate) seed: u32,
    pub(crate) ending: Ending,
    pub(crate) players: Vec<Player>,
    /// Ascending by card.
    pub(crate) supply: Vec<(Card, u32)>,
    pub(crate) trash: Pile,
    pub(crate) turn: usize,
    pub(crate) phase: Phase,
    pub(crate) actions: u32,
    pub(crate) buys: u32,
    pub(crate) coins: u32,
    pub(crate) lasting: Lasting,
}

/// What the cards played so far mean for the rest of this action phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Lasting {
    pub(crate) chameleon: bool,
    pub(crate) snowy_village: bool,
    pub(crate) merchants: u32,
}

impl Table {
    pub(crate) fn new(setup: &Setup) -> Table {
        let pile = |card| {
            (card, setup.supply.get(&card).copied().unwrap_or(usual_size(card, setup.players.count())))
        };
        let mut supply: Vec<_> = Card::BASIC.iter().chain(&setup.kingdom).copied().map(pile).collect();
        supply.sort_unstable();
        supply.dedup();
        Table {
            seed: setup.seed,
            ending: setup.ending,
            players: match &setup.players {
                Players::Deal(count) => (0..*count).map(|seat| Player::dealt(setup.seed, seat)).collect(),
                Players::Seats(seats) => seats.iter().map(Player::seated).collect(),
            },
            supply,
            trash: Pile::of(&setup.trash),
            turn: setup.turn,
            phase: Phase::Action,
            actions: setup.actions,
            buys: setup.buys,
            coins: setup.coins,
            lasting: Lasting::default(),
        }
    }

    pub(crate) fn to_setup(&self) -> Setup {
        let piles = self.supply.iter().copied();
        Setup {
            players: Players::Seats(self.players.iter().map(Player::to_seat).collect()),
            seed: self.seed,
            kingdom: piles.clone().map(|(card, _)| card).filter(|card| !Card::BASIC.contains(card)).collect(),
            supply: piles.filter(|&(card, size)| size != usual_size(card, self.players.len())).collect(),
            trash: self.trash.to_vec(),
            ending: self.ending,
            turn: self.turn,
            actions: self.actions,
            buys: self.buys,
            coins: self.coins,
        }
    }

    /// The size of a pile; `None` if the supply has no such pile.
    pub(crate) fn left(&self, card: Card) -> Option<u32> {
        self.supply.iter().find(|pile| pile.0 == card).map(|pile| pile.1)
    }

    /// The card of each pile that is not empty, ascending.
    pub(crate) fn on_offer(&self) -> impl Iterator<Item = Card> {
        self.supply.iter().filter(|pile| pile.1 > 0).map(|pile| pile.0)
    }

    pub(crate) fn empty_piles(&self) -> usize {
        self.supply.iter().filter(|pile| pile.1 == 0).count()
    }
}

fn usual_size(card: Card, players: usize) -> u32 {
    let n = players as u32;
    let sets = if n >= 5 { 2 } else { 1 };
    match card {
        Card::Copper => 60 * sets - 7 * n,
        Card::Silver => 40 * sets,
        Card::Gold => 30 * sets,
        Card::Platinum => 12,
        Card::Curse => (10 * (n - 1)).max(10),
        Card::Province => [8, 8, 12, 12, 15, 18][players - 1],
        _ if card.is_victory() && n <= 2 => 8,
        _ if card.is_victory() => 12,
        _ => 10,
    }
}
