//! A game as a seat might imagine it: what the seat knows stays, and all else is drawn anew.

use domination_engine::Game;
use domination_engine::internals::{GameInternals, Pile, PlayerInternals};
use domination_engine::rules::Place;
use misplay_lab::Dice;

/// Every gain is public, so each player keeps the same cards. Only where they lie is secret.
pub(super) fn redealt(real: &Game, seat: usize, dice: &mut Dice) -> Game {
    let mut game = real.clone();
    for (owner, player) in real.players().iter().enumerate() {
        let closed = [
            (Place::Hand, player.hand()),
            (Place::Discard, player.discard()),
            (Place::Aside, player.aside()),
        ];
        let closed = if owner == seat { &[] } else { &closed[..] };
        let mut cards = player.deck().to_vec();
        closed.iter().for_each(|(_, zone)| cards.extend_from_slice(zone));
        // Sorted first, so that the real order leaves no trace even for given dice.
        cards.sort_unstable();
        dice.shuffle(&mut cards);
        for (place, zone) in closed {
            *game.pile_mut(owner, *place) = Pile::of(&cards.split_off(cards.len() - zone.len()));
        }
        let player = &mut game.table_mut().players[owner];
        player.deck_mut().copy_from_slice(&cards);
        *player.chance_mut() = dice.seed();
        if owner != seat {
            // It would name Reactions of the real hand.
            player.window_mut().clear();
        }
    }
    game
}
