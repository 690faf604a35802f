//! The invariants that one state can show, stated apart from the decoder's own checks.

use domination_engine::internals::{GameInternals, PlayerInternals};
use domination_engine::{Game, MAX_COUNT};

/// Panics if `game` is a state that the decoder should have refused.
pub fn assert_invariants(game: &Game) {
    assert!(game.turn() < game.players().len(), "the turn is at an empty seat in {game:?}");
    let piles = game.supply().iter().map(|pile| pile.1);
    let tokens = game.players().iter().map(|player| player.tokens());
    for count in [game.actions(), game.buys(), game.coins()].into_iter().chain(piles).chain(tokens) {
        assert!(count <= MAX_COUNT, "a count is negative in {game:?}");
    }
    for player in game.players() {
        let window_has_a_choice = player.reactions().is_empty() || !player.queue().is_empty();
        assert!(window_has_a_choice, "a reaction is pending with no choice in {game:?}");
        for choice in player.queue() {
            let given = game.rulebook().node(choice.node).attack;
            assert_eq!(choice.attack, given, "an attack flag is not as its card gave it in {game:?}");
        }
    }
}
