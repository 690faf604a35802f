//! Random games from their openings. The search goes back to what is rare, so only these can say how common a change is.

use std::time::Instant;

use super::Whose;
use super::whose::led_by;
use crate::case::Case;
use crate::error::Error;
use crate::executor::{Executor, Fixed, Look, Options, Sides, Trace};
use crate::failure::Failure;
use crate::game::{Start, Testable, Who};
use crate::policy::Weights;
use crate::protocol::Outside;
use crate::random::Dice;
use crate::variation::Mimic;

const LONGEST_GAME: usize = 1_000;
/// However little time there is.
const FEWEST_GAMES: u64 = 8;
const GAMES_FOR_POSITIONS: u64 = 24;
const POSITIONS_OF_A_GAME: usize = 20;

/// How some games went.
#[derive(Default)]
pub struct Sample {
    /// Those that both sides took.
    pub games: u64,
    /// The first difference of each game that had one.
    pub failures: Vec<Failure>,
    /// The plays up to there, and those that the old side made in all.
    plays: [usize; 2],
}

impl Sample {
    /// Plays at most so many `games`, and starts none after so many `plays` or after the `deadline`.
    pub fn of(game: &Outside, games: u64, plays: usize, deadline: Option<Instant>) -> Result<Self, Error> {
        let (executor, mut sample) = (&mut Executor::new(game.as_dyn()), Self::default());
        for number in 0..games {
            let is_spent = sample.plays[1] > plays || deadline.is_some_and(|it| Instant::now() > it);
            if is_spent && number >= FEWEST_GAMES {
                break;
            }
            let mut length = 0;
            let Some(trace) = random_game(executor, number, Sides::Both, &mut |pair, _| {
                length = pair.chosen.len();
                Ok(())
            })?
            else {
                continue;
            };
            let failure = trace.found()?.map(|(_, failure)| failure);
            if trace.steps.is_empty() && failure.is_some() {
                length = random_game(executor, number, Sides::Leader, &mut |_, _| Ok(()))?
                    .map_or(0, |it| it.steps.len());
            }
            let hangs = failure.as_ref().is_some_and(|it| it.hangs);
            sample.games += u64::from(trace.outcome.is_ok() || failure.is_some());
            sample.plays =
                [sample.plays[0] + trace.steps.len(), sample.plays[1] + length.max(trace.steps.len())];
            sample.failures.extend(failure.filter(|it| it.whose != Whose::Both));
            if hangs {
                break;
            }
        }
        Ok(sample)
    }

    /// The share of the plays that came after a difference. It is known only if the old side plays whole cases.
    pub fn uncompared(&self) -> f64 {
        (self.plays[1] - self.plays[0]) as f64 / self.plays[1].max(1) as f64
    }
}

/// Positions of the new side's own games that the old side can start from, each as a case with no steps.
pub fn positions(game: &Outside) -> Result<Vec<Case>, Error> {
    let (executor, mut all) = (&mut Executor::new(game.as_dyn()), Vec::new());
    for number in 0..GAMES_FOR_POSITIONS {
        let (mut kept, mut met, mut dice) = (Vec::new(), 0, Dice::new(1, number));
        led_by(executor, Who::Engine, |executor| {
            random_game(executor, number, Sides::Leader, &mut |pair, _| {
                // Reservoir sampling, so that a long game needs no more memory.
                let at = if met < POSITIONS_OF_A_GAME { met } else { dice.below(met + 1) };
                if at < POSITIONS_OF_A_GAME
                    && !pair.plays().is_empty()
                    && let Some(position) = pair.ask(|leader| leader.position())?
                {
                    kept.splice(at.min(kept.len())..(at + 1).min(kept.len()), [position]);
                }
                met += 1;
                Ok(())
            })
        })?;
        if kept.is_empty() {
            break;
        }
        kept.retain(|setup| executor.lead(setup, &mut Fixed(&[]), &mut |_, _| Ok(())).outcome.is_ok());
        all.extend(kept.into_iter().map(|setup| Case::new(setup, Vec::new())));
    }
    Ok(all)
}

/// `None` if the generator gives no setup.
pub(super) fn random_game(
    executor: &mut Executor<'_>,
    number: u64,
    sides: Sides,
    look: &mut Look<'_>,
) -> Result<Option<Trace>, Error> {
    let (game, mut dice, mut evenly) = (executor.game, Dice::new(0, number), Weights::default());
    let Some(setup) = game.roll_setup(&mut dice, Start::Opening)? else { return Ok(None) };
    (evenly.seed, evenly.most) = (dice.number() as u32, LONGEST_GAME);
    let options = Options { sides, lean: true, policy: Some(&evenly), ..Options::default() };
    Ok(Some(executor.execute(&setup, &mut Mimic::at_random(game, LONGEST_GAME, dice), options, look)))
}
