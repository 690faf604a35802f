//! A game's own generator as the source of starts and policies. No view is read, which is many times quicker.

use arbitrary::Unstructured;

use super::{Beginning, Plan};
use crate::case::Case;
use crate::checks::Provenance;
use crate::error::Error;
use crate::executor::{Executor, Fixed, Shape};
use crate::game::{DynGame, Setup, Start, generate};
use crate::random;
use crate::random::Dice;
use crate::search::corpus::Entry;
use crate::search::knowledge::Knowledge;

const SETUPS_COMPARED: u64 = 8;
const CASES_TO_A_RETURN: usize = 8;
pub(crate) const STEPS_AFTER_A_RETURN: usize = 12;

/// Whether the game draws positions, and whether it also guides the search: its leader chooses its own plays.
pub(crate) fn what_the_generator_does(executor: &mut Executor<'_>) -> Result<(bool, bool), Error> {
    let (game, mut draws_positions, mut chooses) = (executor.game, false, None);
    for seed in (0..SETUPS_COMPARED).filter(|_| game.has_a_generator()) {
        let bytes: [u8; 2048] = random::bytes(seed, 0);
        let draw = |start| game.draw_setup(&mut Unstructured::new(&bytes), start);
        let (opening, position) = (draw(Start::Opening)?, draw(Start::Position)?);
        draws_positions |= opening.as_ref().map(Setup::json) != position.as_ref().map(Setup::json);
        if let Some(position) = position.filter(|_| draws_positions) {
            // Whatever stops this run, the search will meet too.
            executor.lead(&position, &mut Fixed(&[]), &mut |pair, _| {
                chooses = (!pair.plays().is_empty()).then(|| pair.chooses_for_itself()).transpose()?;
                Ok(())
            });
        }
        if chooses.is_some() {
            break;
        }
    }
    Ok((draws_positions, chooses == Some(true) && !game.offers.invent))
}

impl Knowledge {
    pub(super) fn guided(&self, game: DynGame<'_>, dice: &mut Dice) -> Result<Option<Plan>, Error> {
        let header = dice.fill(16);
        let header = &mut Unstructured::new(&header);
        let (shape, returns) = (Shape::draw(header, self.start), generate::one_in(header, CASES_TO_A_RETURN));
        let bytes = dice.fill(shape.bytes());
        if returns && let Some((number, Entry { route, steps, .. })) = self.corpus.draw(false, |_| true, dice)
        {
            // Stopping a little short gives other answers to the same questions.
            let (from, setup) =
                route.position_by(*steps).map_or((0, &route.setup), |(at, position)| (*at, position));
            let end = steps.saturating_sub(generate::below(header, 4)).max(from);
            let case = Case::new(setup.clone(), route.steps[from..end].to_vec());
            let most_steps = (end - from + STEPS_AFTER_A_RETURN).min(self.max_plays);
            return Ok(Some(Plan {
                bytes: Some(bytes),
                ..Plan::new(Beginning::Replayed, case, most_steps, Some(number))
            }));
        }
        let mut u = Unstructured::new(&bytes);
        Ok(game.draw_setup(&mut u, shape.start)?.map(|setup| Plan {
            bytes: Some(u.take_rest().to_vec()),
            provenance: Provenance::Drawn,
            ..Plan::new(Beginning::Drawn, Case::new(setup, Vec::new()), shape.steps.min(self.max_plays), None)
        }))
    }
}
