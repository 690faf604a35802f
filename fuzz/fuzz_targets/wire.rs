//! Any bytes decode to a value or an error. A decoded game keeps its invariants as it is played on.
#![no_main]

use domination_engine::{Game, Play};
use misplay_fuzz::{assert_invariants, in_proportion, play_on};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(play) = in_proportion(bytes, Play::decode) {
        assert_eq!(Play::decode(&play.encode()), Ok(play));
    }
    if let Ok(game) = in_proportion(bytes, Game::decode) {
        play_on(game, |game| {
            assert_invariants(game);
            assert_eq!(Game::decode(&game.encode()).as_ref(), Ok(game));
        });
    }
});
