//! What a player may know.

use domination_engine::internals::GameInternals;
use domination_engine::rules::Pick;
use domination_engine::{Asking, Card, Game, Player};

/// A game as one player sees it. It gives away no deck's order and no other player's hand.
#[derive(Clone, Copy)]
pub struct Sight<'g> {
    pub(super) game: &'g Game,
    pub(super) seat: usize,
    pub(super) asking: Asking,
    pub(super) turn: u32,
}

impl Sight<'_> {
    /// The player's seat.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// The number of the player's turn in progress, or of their next one, from 1.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// What the player is asked for.
    pub fn asking(&self) -> Asking {
        self.asking
    }

    /// The card that asks, if one does.
    pub fn asked_by(&self) -> Option<Card> {
        self.game.asked_by()
    }

    /// Where picked cards come from and go, if a pick is asked for.
    pub fn pick(&self) -> Option<Pick> {
        self.game.pick()
    }

    /// The unspent actions of the turn in progress.
    pub fn actions(&self) -> u32 {
        self.game.actions()
    }

    /// Its unspent buys.
    pub fn buys(&self) -> u32 {
        self.game.buys()
    }

    /// Its unspent coins.
    pub fn coins(&self) -> u32 {
        self.game.coins()
    }

    /// The player's hand, ascending.
    pub fn hand(&self) -> &[Card] {
        self.player().hand()
    }

    /// Each pile's card and size.
    pub fn supply(&self) -> &[(Card, u32)] {
        self.game.supply()
    }

    /// How many of the player's cards, wherever they lie, pass `test`.
    pub fn owned(&self, test: impl Fn(Card) -> bool) -> usize {
        cards(self.player()).filter(|&card| test(card)).count()
    }

    /// What all the player's Treasures are worth together.
    pub fn money(&self) -> u32 {
        cards(self.player()).map(Card::worth).sum()
    }

    /// The player's points less those of the best other player. Every gain is public, and so is this.
    pub fn lead(&self) -> i64 {
        let others = (0..self.game.players().len()).filter(|&seat| seat != self.seat);
        self.game.score(self.seat) - others.map(|seat| self.game.score(seat)).max().unwrap_or(0)
    }

    /// The size of a card's pile; 0 if it has none.
    #[inline]
    pub(super) fn left(&self, card: Card) -> u32 {
        self.game.table().supply.size(card).unwrap_or(0)
    }

    fn player(&self) -> &Player {
        &self.game.players()[self.seat]
    }
}

pub(super) fn cards(player: &Player) -> impl Iterator<Item = Card> {
    [player.hand(), player.deck(), player.discard(), player.in_play(), player.aside()]
        .into_iter()
        .flatten()
        .copied()
}
