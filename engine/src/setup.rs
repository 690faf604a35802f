//! Start positions.

use crate::block::Block;
use crate::event::unheard;
use crate::pile::Pile;
use crate::rules::{Place, Rewrites};
use crate::supply::Supply;
use crate::table::Table;
use crate::turn::HAND_SIZE;
use crate::{Card, Cards, Ending, MAX_COUNT, Phase, Player};

/// The most players that a game can have.
pub const MAX_PLAYERS: usize = 6;

/// A position at the start of an action phase, whether or not a real game could reach it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// Who plays, and with what.
    pub players: Players,
    /// The key of all chance.
    pub seed: u32,
    /// The piles beside the seven basic ones. A repeat, or a basic card, adds no pile.
    pub kingdom: Cards,
    /// Pile sizes to use instead of the usual ones.
    pub supply: Vec<(Card, u32)>,
    /// The cards in the trash.
    pub trash: Cards,
    /// When the game is over.
    pub ending: Ending,
    /// Whose action phase it is.
    pub turn: usize,
    /// That player's actions.
    pub actions: u32,
    /// That player's buys.
    pub buys: u32,
    /// That player's coins.
    pub coins: u32,
}

/// The players of a [`Setup`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Players {
    /// This many players, each with the opening deal.
    Deal(usize),
    /// These players, as they are.
    Seats(Vec<Seat>),
}

/// What one player starts with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seat {
    /// The hand.
    pub hand: Cards,
    /// The deck, with the top card first.
    pub deck: Cards,
    /// The discard pile.
    pub discard: Cards,
    /// The cards in play. They have no lasting effect.
    pub in_play: Cards,
    /// The point tokens.
    pub tokens: u32,
    /// How many shuffles and flips the player has had.
    pub chance: u32,
}

/// Why a [`Setup`] is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// There are too few or too many players.
    #[error("a game has 1 to {MAX_PLAYERS} players, not {0}")]
    PlayerCount(usize),
    /// `turn` is not a seat.
    #[error("it is the turn of seat {0}, but nobody sits there")]
    NoSuchSeat(usize),
    /// `supply` names a card that has no pile.
    #[error("a size is given for {0}, which has no pile; add it to the kingdom")]
    NoPile(Card),
    /// A count is over [`MAX_COUNT`].
    #[error("the count {0} is over the limit of {MAX_COUNT}")]
    CountTooLarge(u32),
}

impl Setup {
    /// Seat 0 to start a turn, with seed 0, the basic piles and the short ending.
    pub fn new(players: Players) -> Self {
        Self {
            players,
            seed: 0,
            kingdom: Cards::new(),
            supply: Vec::new(),
            trash: Cards::new(),
            ending: Ending::Short,
            turn: 0,
            actions: 1,
            buys: 1,
            coins: 0,
        }
    }

    pub(crate) fn lay_out(&self) -> Result<Table, SetupError> {
        let seats = match &self.players {
            Players::Deal(seats) => *seats,
            Players::Seats(seats) => seats.len(),
        };
        if !(1..=MAX_PLAYERS).contains(&seats) {
            return Err(SetupError::PlayerCount(seats));
        }
        if self.turn >= seats {
            return Err(SetupError::NoSuchSeat(self.turn));
        }
        let mut table = Table {
            seed: self.seed,
            ending: self.ending,
            turn: self.turn,
            phase: Phase::Action,
            actions: in_range(self.actions)?,
            buys: in_range(self.buys)?,
            coins: in_range(self.coins)?,
            silver_bonus: 0,
            rewrites: Rewrites::NONE,
            supply: Supply::new(&self.kingdom, seats as u32),
            trash: Pile::of(&self.trash),
            players: Vec::with_capacity(seats),
        };
        for &(card, size) in &self.supply {
            *table.supply.size_mut(card).ok_or(SetupError::NoPile(card))? = in_range(size)?;
        }
        match &self.players {
            Players::Deal(_) => (0..seats).for_each(|seat| deal(&mut table, seat)),
            Players::Seats(seats) => {
                for seat in seats {
                    table.players.push(seat.player()?);
                }
            }
        }
        Ok(table)
    }
}

impl Seat {
    fn player(&self) -> Result<Player, SetupError> {
        Ok(Player {
            hand: Pile::of(&self.hand),
            deck: Block(self.deck.iter().rev().copied().collect()),
            discard: Pile::of(&self.discard),
            in_play: Pile::of(&self.in_play),
            tokens: in_range(self.tokens)?,
            chance: self.chance,
            ..Player::default()
        })
    }
}

fn deal(table: &mut Table, seat: usize) {
    let mut discard = Pile::of(&[Card::Copper; 7]);
    discard.add_all(&[Card::Estate; 3]);
    table.players.push(Player { discard, ..Player::default() });
    table.draw(seat, HAND_SIZE, Place::Hand, &mut unheard);
}

fn in_range(count: u32) -> Result<u32, SetupError> {
    if count <= MAX_COUNT { Ok(count) } else { Err(SetupError::CountTooLarge(count)) }
}
