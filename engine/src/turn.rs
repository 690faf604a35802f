//! The plays that make up a turn: playing, buying and ending a phase.

use serde::{Deserialize, Serialize};

use crate::event::Listener;
use crate::rules::{Bonus, Place, Rewrites};
use crate::table::Table;
use crate::{Card, Event, Game, Player, Refusal, count};

pub(crate) const HAND_SIZE: u32 = 5;

/// How far a turn has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    /// Actions are played.
    Action,
    /// Cards are bought.
    Buy,
    /// The game has ended.
    Over,
}

impl Game {
    pub(crate) fn play_action(&mut self, card: Card, tell: &mut impl Listener) -> Result<(), Refusal> {
        let seat = self.table.turn;
        if !card.is_action() {
            return Err(Refusal::NotAnAction(card));
        }
        let actions = self.table.actions.checked_sub(1).ok_or(Refusal::NoActionLeft)?;
        if !self.table.move_card(seat, card, Place::Hand, Place::InPlay, tell) {
            return Err(Refusal::NotInHand(card));
        }
        self.table.actions = actions;
        self.follow(seat, card, tell);
        Ok(())
    }

    /// Puts a card's tree, as now rewritten, at the head of a queue.
    pub(crate) fn follow(&mut self, seat: usize, card: Card, tell: &mut impl Listener) {
        tell(Event::Played { seat, card });
        self.enqueue(seat, self.book.root(card, self.table.rewrites), false);
    }
}

impl Table {
    pub(crate) fn buy(&mut self, card: Card, tell: &mut impl Listener) -> Result<(), Refusal> {
        let buys = self.buys.checked_sub(1).ok_or(Refusal::NoBuyLeft)?;
        let pile = self.supply.size_mut(card).ok_or(Refusal::NoPile(card))?;
        let left = pile.checked_sub(1).ok_or(Refusal::EmptyPile(card))?;
        let coins =
            self.coins.checked_sub(card.cost()).ok_or(Refusal::TooDear { card, coins: self.coins })?;
        (self.buys, self.coins, *pile) = (buys, coins, left);
        tell(Event::Bought { seat: self.turn, card });
        self.players[self.turn].discard.add(card);
        tell(Event::of_move(self.turn, card, Place::Supply, Place::Discard));
        Ok(())
    }

    pub(crate) fn end_action_phase(&mut self, tell: &mut impl Listener) {
        let seat = self.turn;
        let Player { hand, in_play, .. } = &mut self.players[seat];
        let (mut worth, mut has_silver) = (0, false);
        hand.give_to(in_play, |card| {
            if card.is_treasure() {
                worth += card.worth() as usize;
                has_silver |= card == Card::Silver;
                tell(Event::of_move(seat, card, Place::Hand, Place::InPlay));
            }
            card.is_treasure()
        });
        let mut coins = if has_silver { self.silver_bonus } else { 0 };
        count::add(&mut coins, count::of(worth));
        if coins > 0 {
            self.add_bonus(seat, Bonus::Coins(coins), tell);
        }
        // No card is followed after this point, so even a rewrite that lasts the whole turn can go now.
        self.rewrites = Rewrites::NONE;
        self.silver_bonus = 0;
        self.phase = Phase::Buy;
    }

    pub(crate) fn end_buy_phase(&mut self, tell: &mut impl Listener) {
        let seat = self.turn;
        let Player { hand, in_play, discard, .. } = &mut self.players[seat];
        in_play.iter().chain(hand.iter()).for_each(|&card| tell(Event::Discarded { seat, card }));
        in_play.add_all(hand);
        discard.merge(in_play);
        in_play.clear();
        hand.clear();
        self.draw(seat, HAND_SIZE, Place::Hand, tell);
        if self.meets_ending() {
            (self.phase, self.actions, self.buys, self.coins) = (Phase::Over, 0, 0, 0);
            tell(Event::GameOver);
        } else {
            (self.phase, self.actions, self.buys, self.coins) = (Phase::Action, 1, 1, 0);
            self.turn = self.left_of(seat);
            tell(Event::TurnBegan { seat: self.turn });
        }
    }
}
