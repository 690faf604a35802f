//! The plan of a case that plays a line of the memory again, and a little beyond.

use super::{Beginning, Plan};
use crate::case::Case;
use crate::game::{DynGame, Start};
use crate::random::Dice;
use crate::search::knowledge::Knowledge;
use crate::search::memory::Line;

/// A fault may show a little after the play that has it.
const PLAYS_AFTER_A_LINE: [usize; 8] = [0, 0, 0, 0, 0, 1, 1, 3];

impl Knowledge {
    pub(super) fn remembered(&self, game: DynGame<'_>, ordinal: u64, dice: &mut Dice) -> Option<Plan> {
        let (number, Line { setup, plays, is_an_opening, is_invented }) = self.memory.line(game, ordinal)?;
        if is_invented && !(self.invents && self.may_invent)
            || plays.len() > self.max_plays
            || !is_an_opening && self.start == Some(Start::Opening)
        {
            return None;
        }
        let most_steps = (plays.len() + dice.among(PLAYS_AFTER_A_LINE)).min(self.max_plays);
        let case = Case { invented: is_invented, ..Case::new(setup, Vec::new()) };
        // As a script, since the rules may have changed, and a play that is no longer listed is then no failure.
        Some(Plan {
            script: plays,
            line: Some(number),
            is_an_opening,
            ..Plan::new(Beginning::Remembered, case, most_steps, None)
        })
    }
}
