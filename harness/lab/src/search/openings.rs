//! Whether a seat sees all of an opening, as in a game whose seed only lays out an open board.

use std::collections::HashMap;

use super::stage::{Line, Stage, Trouble};
use crate::Dice;

/// Enough to find the pairs among some 100,000 openings.
const MOST_OPENINGS: usize = 2_000;
const PAIRS: usize = 16;
/// A secret that so many games never bring out is one that a search could hardly use.
const GAMES_OF_A_PAIR: usize = 50;

/// Openings that look alike to the seat must then play alike, in every random game. The answer owes nothing to any real game.
pub(super) fn hide_nothing(stage: &dyn Stage, seat: usize) -> Result<bool, Trouble> {
    let (mut dice, mut by_sight, mut pairs) = (Dice::new(0), HashMap::new(), 0);
    for _ in 0..MOST_OPENINGS {
        let line = Line::starting(stage.opening(dice.seed())?);
        let Some(moment) = stage.look(&line, seat)? else { continue };
        let Some(other) = by_sight.insert(moment.sight, line.clone()) else { continue };
        for _ in 0..GAMES_OF_A_PAIR {
            let seed = dice.seed();
            if stage.play_on(&line, seed)? != stage.play_on(&other, seed)? {
                return Ok(false);
            }
        }
        pairs += 1;
        if pairs == PAIRS {
            return Ok(true);
        }
    }
    Ok(false)
}
