//! The reaction window: how it opens, and the only ways in which it shrinks.

use crate::event::Listener;
use crate::rules::Reaction;
use crate::{Card, Event, Game, Player, Refusal};

impl Player {
    /// Gives the window one entry for each Reaction in the hand. Only an attack that lands calls this.
    pub(crate) fn open_window(&mut self) {
        self.window.clear();
        self.hand.iter().filter(|card| card.is_reaction()).for_each(|&card| self.window.add(card));
    }

    #[inline]
    pub(crate) fn faces_attack(&self) -> bool {
        self.queue.head().is_some_and(|choice| choice.attack)
    }
}

impl Game {
    pub(crate) fn react(&mut self, seat: usize, card: Card, tell: &mut impl Listener) -> Result<(), Refusal> {
        let player = &mut self.table.players[seat];
        let Some((reaction, root)) = self.book.reaction(card).filter(|_| player.window.remove(card)) else {
            return Err(Refusal::NotInWindow(card));
        };
        tell(Event::Reacted { seat, card });
        match reaction {
            Reaction::BlockAttack { .. } => {
                // The window closes before an attack unfolds, so the head is all of the attack.
                player.queue.pop_head();
                player.window.clear();
                tell(Event::Blocked { seat });
            }
            Reaction::ReactWithChoice { .. } => self.enqueue(seat, root, false),
        }
        Ok(())
    }

    /// Once a reaction is over and the attack is the head again, drops the entries whose cards left the hand.
    #[inline]
    pub(crate) fn trim_window(&mut self, seat: usize) {
        let player = &mut self.table.players[seat];
        if !player.window.is_empty() && player.faces_attack() {
            player.window.limit_to(&player.hand);
        }
    }
}
