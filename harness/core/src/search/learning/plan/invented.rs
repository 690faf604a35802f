//! The plan of a case that starts from an edited position.

use serde_json::Value;

use super::{Beginning, Plan, has_a_position};
use crate::failure::{Stop, guard};
use crate::game::{Case, Game, read_supported_setup};
use crate::json;
use crate::lockstep::{Depth, Fixed, Runner};
use crate::random::Dice;
use crate::search::learning::Knowledge;
use crate::search::learning::invent::Source;
use crate::search::learning::moments::Moment;
use crate::search::learning::spots::Spot;

/// What an edit brings about mostly shows at once.
const PLAYS_FROM_AN_INVENTION: [usize; 10] = [2, 3, 4, 4, 5, 6, 6, 8, 12, 40];
const PLAYS_AFTER_A_MOMENT: [usize; 8] = [0, 0, 1, 1, 2, 3, 4, 10];
/// Of the invented positions. The rest are made from spots.
const FROM_A_MOMENT: f64 = 0.6;

impl<G: Game> Knowledge<G> {
    pub(super) fn invented(&self, runner: &mut Runner<'_, G>, dice: &mut Dice) -> Option<Plan<G>> {
        let moment = dice.chance(FROM_A_MOMENT).then(|| self.before_a_moment(dice)).flatten();
        let (plan, outcome) = moment.or_else(|| Some((self.at_a_spot(dice)?, None)))?;
        let (game, saved) = (runner.game, json::to_value(&plan.case.setup).ok()?);
        let source = Source { position: &saved, outcome: outcome.as_ref(), theme: &self.theme(game, dice) };
        let (mut setup, mut declined, mut has_hung) = (None, 0, false);
        let mut takes = |position: &Value| {
            // One wait is enough for a case.
            if has_hung {
                return false;
            }
            let taken = as_taken(runner, position);
            has_hung = matches!(&taken, Err(Stop::Failed(failure)) if failure.hangs());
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
    fn before_a_moment(&self, dice: &mut Dice) -> Option<(Plan<G>, Option<Value>)> {
        let (number, Moment { position, plays, offered, outcome, last_view, .. }) =
            self.moments.draw(dice)?;
        // A fault may spoil something unseen, which shows only when the round is scored.
        let most_steps = plays.len() + if dice.chance(0.04) { 48 } else { dice.among(PLAYS_AFTER_A_MOMENT) };
        let plan = Plan::new(Beginning::Invented, Case::new(position.clone(), Vec::new()), most_steps, None);
        let outcome = outcome.as_ref().and_then(|it| json::to_value(it).ok()).or_else(|| last_view.clone());
        Some((
            Plan { script: plays.clone(), once_legal: offered.clone(), moment: Some(number), ..plan },
            outcome,
        ))
    }

    fn at_a_spot(&self, dice: &mut Dice) -> Option<Plan<G>> {
        // Edits upon edits soon lead to positions where nothing happens.
        let fits = if dice.chance(0.8) {
            |spot: &Spot<G>| has_a_position(spot) && !spot.way.is_invented
        } else {
            has_a_position
        };
        let (number, Spot { way, steps, .. }) = self.spots.draw(false, fits, dice)?;
        let case = Case::new(way.position_by(*steps)?.1.clone(), Vec::new());
        Some(Plan::new(Beginning::Invented, case, dice.among(PLAYS_FROM_AN_INVENTION), Some(number)))
    }
}

/// `None` if the game declines the position. A program can do so only when it is asked to start from it.
fn as_taken<G: Game>(runner: &mut Runner<'_, G>, position: &Value) -> Result<Option<G::Setup>, Stop> {
    let game = runner.game;
    let setup = guard("game", || read_supported_setup(game, position))?;
    if let Some(setup) = setup.as_ref().filter(|_| game.hosting().programs.is_some()) {
        runner.drive(setup, &mut Fixed(&[]), Depth::Plan, &mut |_, _| Ok(()))?;
    }
    Ok(setup)
}
