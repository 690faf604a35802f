//! One player's cards.

use crate::chance::Event;
use crate::{Card, Cards, Seat};

/// Cards in no order, kept ascending so that equal piles compare equal.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pile(Cards);

// A derived clone would copy card by card, and the table is cloned for every answer.
impl Clone for Pile {
    fn clone(&self) -> Pile {
        Pile(Cards::from_slice(&self.0))
    }
}

impl Pile {
    pub(crate) fn of(cards: &[Card]) -> Pile {
        let mut cards = Cards::from_slice(cards);
        cards.sort_unstable();
        Pile(cards)
    }

    pub(crate) fn add(&mut self, card: Card) {
        self.0.insert(self.partition_point(|&other| other <= card), card);
    }

    pub(crate) fn remove(&mut self, card: Card) {
        self.0.remove(self.binary_search(&card).expect("a card is only taken from where it is"));
    }

    pub(crate) fn take_all(&mut self) -> Cards {
        std::mem::take(&mut self.0)
    }

    pub(crate) fn count(&self, card: Card) -> usize {
        self.partition_point(|&other| other <= card) - self.partition_point(|&other| other < card)
    }

    pub(crate) fn only(&self, which: impl Fn(Card) -> bool) -> Pile {
        Pile(self.iter().copied().filter(|&card| which(card)).collect())
    }
}

impl std::ops::Deref for Pile {
    type Target = [Card];

    fn deref(&self) -> &[Card] {
        &self.0
    }
}

/// A player in a running game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Player {
    pub(crate) deck: Cards,
    pub(crate) hand: Pile,
    pub(crate) discard: Pile,
    pub(crate) in_play: Pile,
    pub(crate) aside: Pile,
    pub(crate) reactions: Pile,
    pub(crate) tokens: u32,
    chance: u32,
}

impl Player {
    /// The deck, with the top card last.
    pub fn deck(&self) -> &[Card] {
        &self.deck
    }

    /// The hand, ascending.
    pub fn hand(&self) -> &[Card] {
        &self.hand
    }

    /// The discard pile, ascending.
    pub fn discard(&self) -> &[Card] {
        &self.discard
    }

    /// The cards in play, ascending.
    pub fn in_play(&self) -> &[Card] {
        &self.in_play
    }

    /// The cards set aside, ascending.
    pub fn aside(&self) -> &[Card] {
        &self.aside
    }

    /// The entries of the reaction window, ascending.
    pub fn reactions(&self) -> &[Card] {
        &self.reactions
    }

    /// Point tokens.
    pub fn tokens(&self) -> u32 {
        self.tokens
    }

    /// How many chance events the player has had.
    pub fn chance(&self) -> u32 {
        self.chance
    }

    pub(crate) fn seated(seat: &Seat) -> Player {
        Player {
            deck: seat.deck.iter().rev().copied().collect(),
            hand: Pile::of(&seat.hand),
            discard: Pile::of(&seat.discard),
            in_play: Pile::of(&seat.in_play),
            tokens: seat.tokens,
            chance: seat.chance,
            ..Player::default()
        }
    }

    pub(crate) fn dealt(seed: u32, seat: usize) -> Player {
        let mut player = Player::default();
        (0..7).for_each(|_| player.discard.add(Card::Copper));
        (0..3).for_each(|_| player.discard.add(Card::Estate));
        player.draw_new_hand(seed, seat);
        player
    }

    pub(crate) fn to_seat(&self) -> Seat {
        Seat {
            hand: self.hand.to_vec(),
            deck: self.deck.iter().rev().copied().collect(),
            discard: self.discard.to_vec(),
            in_play: self.in_play.to_vec(),
            tokens: self.tokens,
            chance: self.chance,
        }
    }

    pub(crate) fn next_event(&mut self, seed: u32, seat: usize) -> Event {
        let event = Event::new(seed, seat, self.chance);
        self.chance = self.chance.saturating_add(1);
        event
    }

    pub(crate) fn must_shuffle(&self) -> bool {
        self.deck.is_empty() && !self.discard.is_empty()
    }

    pub(crate) fn take_top(&mut self, seed: u32, seat: usize) -> Option<Card> {
        if self.must_shuffle() {
            self.deck = self.discard.take_all();
            self.next_event(seed, seat).shuffle(&mut self.deck);
            self.deck.reverse();
        }
        self.deck.pop()
    }

    /// Discards the hand and the cards in play, and draws 5.
    pub(crate) fn draw_new_hand(&mut self, seed: u32, seat: usize) {
        for card in self.hand.take_all().into_iter().chain(self.in_play.take_all()) {
            self.discard.add(card);
        }
        for _ in 0..5 {
            let Some(card) = self.take_top(seed, seat) else { break };
            self.hand.add(card);
        }
    }

    pub(crate) fn score(&self) -> i64 {
        let zones: [&[Card]; 5] = [&self.deck, &self.hand, &self.discard, &self.in_play, &self.aside];
        let owned: usize = zones.iter().map(|zone| zone.len()).sum();
        let points = |&card: &Card| if card == Card::Gardens { owned as i64 / 10 } else { card.points() };
        zones.iter().map(|zone| zone.iter().map(points).sum::<i64>()).sum::<i64>() + i64::from(self.tokens)
    }
}
