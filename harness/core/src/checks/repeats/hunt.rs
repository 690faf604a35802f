//! Finds the earlier game without which a failure does not come.

use std::time::{Duration, Instant};

use super::run_after;
use crate::case::{Case, Earlier, Finding};
use crate::error::Error;
use crate::executor::Executor;
use crate::failure::{Failure, Kind};
use crate::variation::shrink::FailedCase;

/// What leaks is mostly the last game, or the one before if the case itself was run twice.
const GAMES_TRIED_ALONE: usize = 2;

struct Hunt<'h, 'g> {
    executor: &'h mut Executor<'g>,
    /// With the earlier games that are known to leak into it, once there is a failure.
    case: Case,
    failure: Option<Failure>,
}

/// Every try takes fresh processes, so it only halves. `time` limits that.
pub(crate) fn hunt(
    executor: &mut Executor<'_>,
    met: &FailedCase,
    time: Option<Duration>,
) -> Result<Option<Finding>, Error> {
    let mut hunt = Hunt { executor, case: met.case.clone(), failure: None };
    let singles = met.earlier.rchunks(1).take(GAMES_TRIED_ALONE);
    for games in singles.chain((met.earlier.len() > 1).then_some(&met.earlier[..])) {
        if hunt.leaks(games.to_vec())? {
            break;
        }
    }
    if hunt.failure.is_none() {
        return Ok(None);
    }
    hunt.executor.halt.deadline = time.and_then(|time| Instant::now().checked_add(time));
    hunt.drop_games()?;
    hunt.drop_last_plays()?;
    Ok(hunt.failure.map(|failure| Finding::new(hunt.case, failure)))
}

impl Hunt<'_, '_> {
    /// Keeps these games if the case runs differently after them. It must do so twice, or it may be chance.
    fn leaks(&mut self, games: Vec<Earlier>) -> Result<bool, Error> {
        let mut found = None;
        for _ in 0..2 {
            if self.executor.halt.is_due() {
                return Ok(false);
            }
            found = run_after(self.executor, &games, &self.case, &mut |_, _| Ok(()))
                .found()?
                .filter(|(_, it)| it.kind == Kind::Unrepeatable);
            if found.is_none() {
                return Ok(false);
            }
        }
        if let Some((case, failure)) = found {
            (self.case, self.failure) = (Case { earlier: games, ..case }, Some(failure));
        }
        Ok(true)
    }

    fn drop_games(&mut self) -> Result<(), Error> {
        while self.case.earlier.len() > 1 {
            let mut first = self.case.earlier.clone();
            let second = first.split_off(first.len() / 2);
            if !(self.leaks(second)? || self.leaks(first)?) {
                break;
            }
        }
        Ok(())
    }

    /// Only from the end, since no side is there to say which plays would still be legal.
    fn drop_last_plays(&mut self) -> Result<(), Error> {
        let plays = |case: &Case| case.earlier.last().map_or(0, |(_, plays)| plays.len());
        let mut too_few = 0;
        while too_few < plays(&self.case) {
            let (middle, mut games) = (too_few.midpoint(plays(&self.case)), self.case.earlier.clone());
            games.last_mut().into_iter().for_each(|(_, plays)| plays.truncate(middle));
            if !self.leaks(games)? {
                too_few = middle + 1;
            }
        }
        Ok(())
    }
}
