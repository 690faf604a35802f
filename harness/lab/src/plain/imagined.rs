//! The games that `search` imagines on a program with no lab. Each is one whole case.

use misplay::Stop;
use misplay::protocol::{Course, Guide};
use misplay::text::names_a_seed;
use serde_json::Value;

use super::Plain;
use crate::caveat::Caveat;
use crate::search::{Ending, LEAST_SEED, LONGEST_PLAYOUT, Line, Moment, Stage, Trouble};
use crate::{Dice, winners};

impl Stage for Plain {
    fn opening(&self, seed: u32) -> Result<Value, Trouble> {
        Ok(self.game.opening(seed)?)
    }

    fn look(&self, line: &Line, watcher: usize) -> Result<Option<Moment>, Trouble> {
        let mut moment = None;
        self.imagine(line, None, &mut |turn, made| {
            let (mut plays, odds) = (turn.plays()?, turn.odds()?);
            let made = made + line.skipped.unwrap_or(0);
            let is_a_decision = odds.is_none() && !plays.is_empty();
            let seat =
                is_a_decision.then(|| self.turns.mover(&self.game, turn, &mut plays, made)).transpose()?;
            let sight = if self.turns.has_sights {
                turn.sights()?.into_iter().nth(watcher).unwrap_or_default()
            } else {
                without_seeds(turn.view()?)
            };
            moment = Some(Moment { seat, plays, odds, sight, position: turn.position()? });
            Ok(None)
        })?;
        Ok(moment)
    }

    fn play_on(&self, line: &Line, seed: u32) -> Result<Option<Ending>, Trouble> {
        let (mut dice, mut winners) = (Dice::new(seed), Vec::new());
        // A program that takes whole cases has played on by itself before it gets here.
        let all = self.imagine(line, Some((seed, LONGEST_PLAYOUT)), &mut |turn, made| {
            let mut plays = turn.plays()?;
            if !plays.is_empty() && made < line.plays.len() + LONGEST_PLAYOUT {
                return Ok(Some(plays.swap_remove(dice.pick(plays.len(), turn.odds()?.as_deref()))));
            }
            if plays.is_empty() && !turn.goes_on()? {
                winners = winners::read(&turn.view()?["winners"]).unwrap_or_default();
            }
            Ok(None)
        })?;
        let plays = all.map(|mut all| all.split_off(line.plays.len()));
        Ok(plays.map(|plays| Ending { winners, length: plays.len(), plays }))
    }

    fn caveat(&self) -> Option<Caveat> {
        (!self.turns.has_sights).then_some(Caveat::WholeView)
    }
}

impl Plain {
    /// Returns all the plays of the game.
    fn imagine(
        &self,
        line: &Line,
        onward: Option<(u32, usize)>,
        guide: &mut Guide<'_>,
    ) -> Result<Option<Vec<String>>, Trouble> {
        let course = Course { setup: &line.setup, plays: &line.plays, onward, is_checked: false };
        match self.game.play_guided(course, guide) {
            (plays, Ok(())) => Ok(Some(plays)),
            (_, Err(Stop::Unsupported(_))) => Ok(None),
            (plays, Err(stop)) => Err(Trouble { stop, line: Some(Box::new(Line { plays, ..line.clone() })) }),
        }
    }
}

/// A view that is the whole state may hold the seed, which no player sees.
fn without_seeds(view: Value) -> Value {
    let Value::Object(table) = view else { return view };
    let is_a_seed = |key: &str, value: &Value| names_a_seed(key) && value.as_u64() >= Some(LEAST_SEED);
    table
        .into_iter()
        .filter(|(key, it)| !is_a_seed(key, it))
        .map(|(key, it)| (key, without_seeds(it)))
        .collect()
}
