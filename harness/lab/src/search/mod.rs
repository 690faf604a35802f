//! The bot `search`: it tries each of its plays in imagined games, plays those on at random, and makes the play that
//! won most.
//!
//! It never plays on from the real game, whose seed holds the future and whose state holds the other seats' secrets.
//! It takes the first of these that it can find:
//!
//! 1. [`twins`]: games from other seeds, in which its seat would have seen all that it has seen.
//! 2. [`redeal`]s: the game's `position`, with a new seed and with all that the seat does not see drawn anew.
//! 3. Twins from a redeal of the opening, or from the opening itself if [`openings`] hide nothing.
//! 4. [`samples`]: the turns of other games that look most like this one.

mod evidence;
mod halving;
mod openings;
mod redeal;
mod samples;
mod stage;
mod twins;

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use misplay::Stop;
use serde_json::Value;

use self::samples::Samples;
pub(crate) use self::stage::{Ending, LEAST_SEED, Line, Moment, Stage, Trouble};
use self::stage::{Seen, World};
use self::twins::Twins;
use crate::arena::Deal;
use crate::caveat::Caveat;
use crate::{Dice, Scorecard};

/// The name of the bot that plays any game.
pub(crate) const SEARCH: &str = "search";

/// An imagined game that goes on for longer counts as won by nobody.
pub(crate) const LONGEST_PLAYOUT: usize = 1_000;
/// Finding a world costs more than a game in it, so each is used for several.
const PLAYOUTS_IN_A_WORLD: usize = 6;
const FEWEST_WORLDS: usize = 4;

/// Plays one seat of one game.
pub(crate) struct Searcher<'d> {
    seat: usize,
    seats: usize,
    budget: usize,
    has_an_open_start: &'d OnceLock<bool>,
    abandoned: &'d AtomicBool,
    dice: Dice,
    /// At the start and after each play.
    seen: Vec<Seen>,
    twins: Twins,
    /// Made when they are first needed.
    samples: Option<Samples>,
    /// Set once the real opening has given no twin. A longer game would only be harder to match.
    is_opening_spent: bool,
}

impl<'d> Searcher<'d> {
    pub(crate) fn for_each_seat(deal: &Deal<'d>) -> Vec<Self> {
        let searcher = |seat: usize| Self {
            seat,
            seats: deal.seats.len(),
            budget: deal.budget as usize,
            has_an_open_start: &deal.open_starts[seat],
            abandoned: deal.abandoned,
            dice: Dice::new(deal.seats[seat].seed),
            seen: Vec::new(),
            twins: Twins::default(),
            samples: None,
            is_opening_spent: false,
        };
        (0..deal.seats.len()).map(searcher).collect()
    }

    /// The index of one of `plays`, which are this seat's at the end of the `real` game.
    pub(crate) fn choose(
        &mut self,
        stage: &dyn Stage,
        real: &Line,
        plays: &[String],
        card: &mut Scorecard,
    ) -> Result<usize, Trouble> {
        if plays.len() == 1 {
            return Ok(0);
        }
        let worlds = self.worlds(stage, real, card)?;
        self.best(plays.len(), |trial, play, dice| {
            let world = worlds.get(trial % worlds.len().max(1));
            world.map_or(Ok(None), |world| world.play_on(stage, &plays[play], dice.seed()))
        })
    }

    /// As [`choose`](Self::choose), for a game that imagines by itself. `play_on` is given the number of a trial and
    /// the index of a play. Its dice are the same for every play of one trial, so that luck favours none.
    pub(crate) fn best(
        &mut self,
        plays: usize,
        mut play_on: impl FnMut(usize, usize, &mut Dice) -> Result<Option<Ending>, Trouble>,
    ) -> Result<usize, Trouble> {
        let (first_seed, mut dice) = (self.dice.seed(), Dice::new(self.dice.seed()));
        halving::best(plays, self.budget, &mut dice, |trial, play| {
            if self.abandoned.load(Relaxed) {
                return Err(Stop::Unsupported("the run was stopped".into()).into());
            }
            let ending = play_on(trial, play, &mut Dice::new(first_seed.wrapping_add(trial as u32)))?;
            Ok(ending.map(|ending| self.worth(&ending)))
        })
    }

    fn worth(&self, Ending { winners, length, .. }: &Ending) -> f64 {
        let share = match winners.len() {
            0 if self.seats > 1 => 1.0 / self.seats as f64,
            count if winners.contains(&self.seat) => 1.0 / count as f64,
            _ => 0.0,
        };
        // The fewer random plays led to an ending, the more it says of the play that is tried.
        (share - 0.5) * (1.0 + 1.0 / (1 + length) as f64)
    }

    fn worlds(
        &mut self,
        stage: &dyn Stage,
        real: &Line,
        card: &mut Scorecard,
    ) -> Result<Vec<World>, Trouble> {
        stage.caveat().inspect(|&caveat| card.admit(self.seat, caveat));
        let position = self.catch_up(stage, real)?;
        let (seat, dice, wanted) =
            (self.seat, &mut self.dice, FEWEST_WORLDS.max(self.budget / PLAYOUTS_IN_A_WORLD));
        let (seen, now) = (&self.seen[..], self.seen.last().expect("the seat has seen the start"));
        self.twins.follow(stage, seat, seen, wanted, dice)?;
        if self.twins.worlds(now).len() >= FEWEST_WORLDS {
            return Ok(self.twins.worlds(now));
        }
        let samples = match &mut self.samples {
            Some(samples) => samples,
            none => none.insert(Samples::draw(stage, seat, self.budget, dice)?),
        };
        if let Some(setup) = position {
            let here = Line { setup, plays: Vec::new(), skipped: Some(real.plays.len()) };
            let redealt = redeal::draw(stage, seat, (&here, now), &samples.positions(), wanted, dice)?;
            if !redealt.lines.is_empty() {
                redealt.may_peek.then(|| card.admit(seat, Caveat::Position));
                return Ok(redealt.lines.into_iter().map(|line| World::like(now, line)).collect());
            }
        }
        if !self.is_opening_spent {
            let opening = Line { skipped: Some(0), ..real.first(0) };
            let others = samples.openings(stage)?;
            let others: Vec<_> = others.iter().map(|(setup, sight)| (*setup, sight)).collect();
            let mut redealt = redeal::draw(stage, seat, (&opening, &seen[0]), &others, wanted, dice)?;
            // Trouble is left for the real games to meet, so that it does not matter which thread asks first.
            let is_open = || openings::hide_nothing(stage, seat).unwrap_or(false);
            if redealt.lines.len() < FEWEST_WORLDS && *self.has_an_open_start.get_or_init(is_open) {
                (redealt.lines, redealt.may_peek) = (vec![real.first(0); wanted], false);
            }
            self.is_opening_spent = !self.twins.add(stage, seat, seen, redealt.lines, dice)?;
            (redealt.may_peek && !self.is_opening_spent).then(|| card.admit(seat, Caveat::Position));
        }
        let mut worlds = self.twins.worlds(now);
        if worlds.len() < FEWEST_WORLDS {
            card.admit(seat, Caveat::Lookalikes);
            worlds.extend(samples.lookalikes(now).take(wanted));
        }
        Ok(worlds)
    }

    /// Notes what the seat has seen since its last search, and returns the game's position. Nothing else reads the real plays.
    fn catch_up(&mut self, stage: &dyn Stage, real: &Line) -> Result<Option<Value>, Trouble> {
        let mut position = None;
        for made in self.seen.len()..=real.plays.len() {
            if let Some(before) = self.seen.last_mut().filter(|before| before.plays.is_some()) {
                before.chose = Some(real.plays[made - 1].clone());
            }
            let moment = stage.look(&real.first(made), self.seat)?.ok_or_else(Trouble::unrepeatable)?;
            self.seen.push(Seen::of(&moment, self.seat));
            position = moment.position;
        }
        Ok(position)
    }
}
