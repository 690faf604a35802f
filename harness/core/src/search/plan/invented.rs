//! The plan of a case that starts from an edited position.

use serde_json::Value;

use super::{Beginning, Plan, has_a_position};
use crate::case::Case;
use crate::executor::{Executor, Fixed};
use crate::failure::Stop;
use crate::game::Setup;
use crate::random::Dice;
use crate::search::corpus::Entry;
use crate::search::invent::{Moment, Origin};
use crate::search::knowledge::Knowledge;

/// What an edit brings about mostly shows at once.
const PLAYS_FROM_AN_INVENTION: [usize; 10] = [2, 3, 4, 4, 5, 6, 6, 8, 12, 40];
const PLAYS_AFTER_A_MOMENT: [usize; 8] = [0, 0, 1, 1, 2, 3, 4, 10];
/// Of the invented positions. The rest are made from corpus.
const FROM_A_MOMENT: f64 = 0.6;

impl Knowledge {
    pub(crate) fn invented(&self, executor: &mut Executor<'_>, dice: &mut Dice) -> Option<Plan> {
        let moment = dice.chance(FROM_A_MOMENT).then(|| self.before_a_moment(dice)).flatten();
        let (plan, outcome) = moment.or_else(|| Some((self.at_an_entry(dice)?, None)))?;
        let (game, saved) = (executor.game, plan.case.setup.json());
        let source = Origin { position: &saved, outcome: outcome.as_ref(), theme: &self.theme(game, dice) };
        let (mut setup, mut declined, mut has_hung) = (None, 0, false);
        let mut takes = |position: &Value| {
            // One wait is enough for a case.
            if has_hung {
                return false;
            }
            let taken = as_taken(executor, position);
            has_hung = matches!(&taken, Err(Stop::Failed(failure)) if failure.hangs);
            let taken = taken.ok().flatten();
            declined += u64::from(taken.is_none());
            taken.map(|taken| setup = Some(taken)).is_some()
        };
        let edits = self.shapes.edit(&source, &mut takes, dice);
        let plan = match setup {
            Some(setup) => Plan { case: Case { setup, invented: true, ..plan.case }, ..plan },
            None => self.saved(dice)?,
        };
        Some(Plan { edits, declined, ..plan })
    }

    /// With what the plays of the moment led to.
    fn before_a_moment(&self, dice: &mut Dice) -> Option<(Plan, Option<Value>)> {
        let (number, Moment { position, plays, offered, outcome, last_view, .. }) =
            self.moments.draw(dice)?;
        // A fault may spoil something unseen, which shows only when the round is scored.
        let most_steps = plays.len() + if dice.chance(0.04) { 48 } else { dice.among(PLAYS_AFTER_A_MOMENT) };
        let plan = Plan::new(Beginning::Invented, Case::new(position.clone(), Vec::new()), most_steps, None);
        let outcome = outcome.as_ref().map(Setup::json).or_else(|| last_view.clone());
        Some((
            Plan { script: plays.clone(), once_legal: offered.clone(), moment: Some(number), ..plan },
            outcome,
        ))
    }

    fn at_an_entry(&self, dice: &mut Dice) -> Option<Plan> {
        // Edits upon edits soon lead to positions where nothing happens.
        let fits = if dice.chance(0.8) {
            |entry: &Entry| has_a_position(entry) && !entry.route.is_invented
        } else {
            has_a_position
        };
        let (number, Entry { route, steps, .. }) = self.corpus.draw(false, fits, dice)?;
        let case = Case::new(route.position_by(*steps)?.1.clone(), Vec::new());
        Some(Plan::new(Beginning::Invented, case, dice.among(PLAYS_FROM_AN_INVENTION), Some(number)))
    }
}

/// `None` if the game declines the position. A program can do so only when it is asked to start from it.
fn as_taken(executor: &mut Executor<'_>, position: &Value) -> Result<Option<Setup>, Stop> {
    let game = executor.game;
    let setup = game.read_edited_setup(position);
    if let Some(setup) = setup.as_ref().filter(|_| game.programs.is_some()) {
        executor.lead(setup, &mut Fixed(&[]), &mut |_, _| Ok(())).outcome?;
    }
    Ok(setup)
}
