//! Plays the engine on from any state, with no model beside it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use domination_engine::{Game, Phase};

const PLAYS: u64 = 12;
const PICKS_LISTED: usize = 8;
/// A crafted queue can take thousands of small steps, and showing each would starve the fuzzer.
const STEPS_SHOWN: usize = 16;

/// Makes a few legal plays, and shows `each` the states on the way, small steps included.
///
/// Panics if the game is stuck, or refuses a play that it listed. The plays depend only on `game`.
pub fn play_on(mut game: Game, mut each: impl FnMut(&Game)) {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let seed = hasher.hash_one(game.encode());
    for number in 0..PLAYS {
        for _ in 0..STEPS_SHOWN {
            each(&game);
            if game.step().is_none() {
                break;
            }
        }
        game.advance();
        let mut plays = Vec::new();
        game.for_each_play(PICKS_LISTED, |play| plays.push(play));
        assert_eq!(plays.is_empty(), game.phase() == Phase::Over, "{plays:?} can be played in {game:?}");
        if plays.is_empty() {
            break;
        }
        let play = &plays[hasher.hash_one((seed, number)) as usize % plays.len()];
        game.submit(play).unwrap_or_else(|why| panic!("{play:?} was listed, then refused: {why}"));
    }
    each(&game);
}
