//! Random games from their openings. The search goes back to what is rare, so only these can say how common a change is.

use std::collections::BTreeSet;
use std::time::Instant;

use super::Whose;
use super::whose::led_by;
use crate::case::Case;
use crate::error::Error;
use crate::executor::{Executor, Fixed, Look, Options, Sides, Trace};
use crate::failure::Failure;
use crate::game::{Listing, Start, Testable, Who};
use crate::policy::CasePolicy;
use crate::protocol::Outside;
use crate::random::Dice;
use crate::variation::Mimic;

/// However little time there is.
const FEWEST_GAMES: u64 = 4;
const SHORT_GAME: usize = 12;
const GAMES_FOR_POSITIONS: u64 = 24;
const POSITIONS_OF_A_GAME: usize = 20;

/// How much random play a question may take.
#[derive(Clone, Copy)]
pub struct Sampling {
    /// At most so many games.
    pub games: u64,
    /// Each of at most so many plays.
    pub longest: usize,
    /// No game starts after so many plays in all.
    pub plays: usize,
    /// Nor after this.
    pub deadline: Option<Instant>,
}

impl Sampling {
    pub(super) fn is_spent(self, games: u64, plays: usize) -> bool {
        games >= self.games
            || games >= FEWEST_GAMES
                && (plays > self.plays || self.deadline.is_some_and(|it| Instant::now() > it))
    }
}

/// How some games went.
#[derive(Default)]
pub struct Sample {
    /// Those that both sides took.
    pub games: u64,
    /// The first difference of each game that had one.
    pub failures: Vec<Failure>,
    /// Of the games that the old side played whole: the plays up to there, and all.
    pub plays: [usize; 2],
}

impl Sample {
    /// Each game goes on to its first difference.
    pub fn of(game: &Outside, sampling: Sampling) -> Result<Self, Error> {
        let (executor, mut sample) = (&mut Executor::new(game.as_dyn()), Self::default());
        for number in 0.. {
            if sampling.is_spent(number, sample.plays[1] + SHORT_GAME * number as usize) {
                break;
            }
            // The old side plays a whole game before any of it is compared, which is waste if most games differ early.
            let is_mostly_met = number >= FEWEST_GAMES && 2 * sample.failures.len() as u64 > sample.games;
            let short = is_mostly_met
                .then(|| random_game(executor, (number, SHORT_GAME), Sides::Both, &mut |_, _| Ok(())))
                .transpose()?;
            if let Some((_, failure)) = short
                .flatten()
                .map(|it| it.found())
                .transpose()?
                .flatten()
                .filter(|(_, it)| it.whose != Whose::Both && !it.hangs)
            {
                sample.games += 1;
                sample.failures.push(failure);
                continue;
            }
            let mut length = 0;
            let Some(trace) =
                random_game(executor, (number, sampling.longest), Sides::Both, &mut |pair, _| {
                    length = pair.chosen.len();
                    Ok(())
                })?
            else {
                continue;
            };
            let failure = trace.found()?.map(|(_, failure)| failure);
            if trace.steps.is_empty() && failure.is_some() {
                length =
                    random_game(executor, (number, sampling.longest), Sides::Leader, &mut |_, _| Ok(()))?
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
pub fn positions(game: &Outside, sampling: Sampling) -> Result<Vec<Case>, Error> {
    let (executor, mut all) = (&mut Executor::new(game.as_dyn()), Vec::new());
    for number in 0..GAMES_FOR_POSITIONS {
        let (mut kept, mut met, mut dice) = (Vec::new(), 0, Dice::new(1, number));
        led_by(executor, Who::Engine, |executor| {
            random_game(executor, (number, sampling.longest), Sides::Leader, &mut |pair, _| {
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
        if kept.is_empty() || sampling.is_spent(number, executor.spent) {
            break;
        }
        kept.retain(|setup| executor.lead(setup, &mut Fixed(&[]), &mut |_, _| Ok(())).outcome.is_ok());
        all.extend(kept.into_iter().map(|setup| Case::new(setup, Vec::new())));
    }
    Ok(all)
}

/// Whether the engine's lists of plays are complete, or else the same each time that a game is played.
pub fn has_steady_lists(game: &Outside, sampling: Sampling) -> Result<bool, Error> {
    let (executor, mut runs) = (&mut Executor::new(game.as_dyn()), [Vec::new(), Vec::new()]);
    for lists in &mut runs {
        random_game(executor, (0, sampling.longest), Sides::Leader, &mut |pair, _| {
            let plays = pair.plays().iter().map(|play| play.to_string());
            lists.extend((pair.listing == Listing::Sample).then(|| BTreeSet::from_iter(plays)));
            Ok(())
        })?;
    }
    Ok(runs[0] == runs[1])
}

/// `None` if the generator gives no setup.
pub(super) fn random_game(
    executor: &mut Executor<'_>,
    (number, longest): (u64, usize),
    sides: Sides,
    look: &mut Look<'_>,
) -> Result<Option<Trace>, Error> {
    let (game, mut dice) = (executor.game, Dice::new(0, number));
    let Some(setup) = game.roll_setup(&mut dice, Start::Opening)? else { return Ok(None) };
    let evenly = CasePolicy { seed: dice.number() as u32, most: longest, ..CasePolicy::default() };
    let options = Options { sides, lean: true, policy: Some(&evenly), ..Options::default() };
    Ok(Some(executor.execute(&setup, &mut Mimic::at_random(game, longest, dice), options, look)))
}
