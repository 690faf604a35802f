//! The state, and the primitive reads and writes that every rule runs as.

use serde::{Deserialize, Serialize};

use crate::chance::Chance;
use crate::event::Listener;
use crate::pile::Pile;
use crate::rules::{Bonus, Place, Rewrites};
use crate::supply::Supply;
use crate::{Card, Ending, Event, Phase, Player, count};

/// Everything that differs from one position to another. The order of the fields is the wire format.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Table {
    /// The key of all chance.
    pub seed: u32,
    /// When the game is over.
    pub ending: Ending,
    /// Whose turn it is, or was last.
    pub turn: usize,
    /// How far the turn has come.
    pub phase: Phase,
    /// The turn's unspent actions.
    pub actions: u32,
    /// The turn's unspent buys.
    pub buys: u32,
    /// The turn's unspent coins.
    pub coins: u32,
    /// The coins to add if a Silver moves into play this turn.
    pub silver_bonus: u32,
    /// The rewrites in force.
    pub rewrites: Rewrites,
    /// The supply piles.
    pub supply: Supply,
    /// The trash.
    pub trash: Pile,
    /// The players, by seat.
    pub players: Vec<Player>,
}

impl Table {
    /// The seat to the left of `seat`.
    #[inline]
    pub(crate) fn left_of(&self, seat: usize) -> usize {
        if seat + 1 == self.players.len() { 0 } else { seat + 1 }
    }

    /// The loose cards in a place. The supply has none: it is counted by pile.
    #[inline]
    pub(crate) fn cards(&self, seat: usize, place: Place) -> &[Card] {
        let player = &self.players[seat];
        match place {
            Place::Hand => &player.hand,
            Place::Deck => &player.deck,
            Place::Discard => &player.discard,
            Place::InPlay => &player.in_play,
            Place::Aside => &player.aside,
            Place::Trash => &self.trash,
            Place::Supply => &[],
        }
    }

    #[inline]
    pub(crate) fn pile_mut(&mut self, seat: usize, place: Place) -> &mut Pile {
        let player = &mut self.players[seat];
        match place {
            Place::Hand => &mut player.hand,
            Place::Discard => &mut player.discard,
            Place::InPlay => &mut player.in_play,
            Place::Aside => &mut player.aside,
            Place::Trash => &mut self.trash,
            Place::Deck | Place::Supply => unreachable!("no rule reaches into a deck or refills the supply"),
        }
    }

    /// Moves one card, and tells whether it was there to move.
    #[inline]
    pub(crate) fn move_card(
        &mut self,
        seat: usize,
        card: Card,
        from: Place,
        to: Place,
        tell: &mut impl Listener,
    ) -> bool {
        let taken = match from {
            Place::Supply => self.supply.take(card),
            _ => self.pile_mut(seat, from).remove(card),
        };
        if taken {
            self.put(seat, &[card], from, to, tell);
        }
        taken
    }

    /// Moves cards that are known to be there. On a deck, the first ends on top.
    pub(crate) fn move_cards(
        &mut self,
        seat: usize,
        cards: &[Card],
        from: Place,
        to: Place,
        tell: &mut impl Listener,
    ) {
        if from == Place::Supply {
            for &card in cards {
                self.supply.take(card);
            }
        } else if cards.is_sorted() {
            self.pile_mut(seat, from).remove_all(cards);
        } else {
            self.pile_mut(seat, from).remove_all(&Pile::of(cards));
        }
        self.put(seat, cards, from, to, tell);
    }

    /// Moves up to `wanted` cards off the top of the deck, to the hand or else aside.
    pub(crate) fn draw(&mut self, seat: usize, wanted: u32, to: Place, tell: &mut impl Listener) {
        let mut wanted = wanted as usize;
        while wanted > 0 && self.refill_deck(seat, tell) {
            let Player { deck, hand, aside, .. } = &mut self.players[seat];
            let rest = deck.len().saturating_sub(wanted);
            let drawn = &deck[rest..];
            // In bulk, so that drawing a huge deck sorts the hand once.
            let pile = if to == Place::Hand { hand } else { aside };
            pile.add_all(drawn);
            drawn.iter().rev().for_each(|&card| tell(Event::of_move(seat, card, Place::Deck, to)));
            wanted -= drawn.len();
            deck.truncate(rest);
        }
    }

    /// Moves the top card of the deck, if there is one, and names it.
    pub(crate) fn turn_over(&mut self, seat: usize, to: Place, tell: &mut impl Listener) -> Option<Card> {
        self.refill_deck(seat, tell);
        let card = self.players[seat].deck.pop()?;
        self.put(seat, &[card], Place::Deck, to, tell);
        Some(card)
    }

    pub(crate) fn flip(&mut self, seat: usize, tell: &mut impl Listener) -> bool {
        let heads = Chance::begin(self.seed, seat, &mut self.players[seat].chance).heads();
        tell(Event::Flipped { seat, heads });
        heads
    }

    pub(crate) fn add_actions(&mut self, more: u32, tell: &mut impl Listener) {
        count::add(&mut self.actions, more);
        tell(Event::GotActions(more));
    }

    pub(crate) fn add_buys(&mut self, more: u32, tell: &mut impl Listener) {
        count::add(&mut self.buys, more);
        tell(Event::GotBuys(more));
    }

    #[inline]
    pub(crate) fn add_bonus(&mut self, seat: usize, bonus: Bonus, tell: &mut impl Listener) {
        match bonus {
            Bonus::Coins(more) => count::add(&mut self.coins, more),
            Bonus::Tokens(more) => count::add(&mut self.players[seat].tokens, more),
            Bonus::CoinsWithSilver(more) => count::add(&mut self.silver_bonus, more),
        }
        tell(Event::GotBonus { seat, bonus });
    }

    #[inline]
    fn put(&mut self, seat: usize, cards: &[Card], from: Place, to: Place, tell: &mut impl Listener) {
        match to {
            Place::Deck => self.players[seat].deck.extend(cards.iter().rev().copied()),
            _ => self.pile_mut(seat, to).add_all(cards),
        }
        for &card in cards {
            tell(Event::of_move(seat, card, from, to));
        }
    }

    /// Shuffles the discard pile if the deck is empty, and tells whether a card can now come off it.
    #[inline]
    fn refill_deck(&mut self, seat: usize, tell: &mut impl Listener) -> bool {
        let player = &mut self.players[seat];
        if player.deck.is_empty() && !player.discard.is_empty() {
            // A pile is sorted already, as a shuffle wants it. The rules put the top first; a deck has it last.
            player.discard.pour_into(&mut player.deck);
            Chance::begin(self.seed, seat, &mut player.chance).shuffle(&mut player.deck);
            player.deck.reverse();
            tell(Event::Shuffled { seat });
        }
        !player.deck.is_empty()
    }
}
