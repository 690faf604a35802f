//! Games from other seeds in which a seat has seen and done just what it has in the real one.
//!
//! The other seats' real plays are never read. A twin tries their legal plays in any order, and keeps one that shows the
//! seat the same. So a play in the open is found again, and a secret one is guessed. When a later sight proves a guess
//! wrong, the twin goes back to it.

use itertools::Itertools;

use super::stage::{Line, Moment, Seen, Stage, Trouble, World};
use crate::Dice;

/// New twins are sought for about so many looks for each that is wanted.
const LOOKS_FOR_A_TWIN: usize = 24;
/// A twin that must take back more plays at once is given up.
const MOST_TAKEN_BACK: usize = 100;
/// Once so many twins have all found the same play, it was likely made in the open, and the others try it first.
const WITNESSES: usize = 4;

#[derive(Default)]
pub(super) struct Twins {
    found: Vec<Twin>,
    /// For each play of the game.
    hints: Vec<Hint>,
    /// Set once no new twin could be found. A longer game would only be harder to match.
    is_spent: bool,
}

struct Twin {
    line: Line,
    /// For each play of the line and for the next, what else may be tried there, the first at the end.
    untried: Vec<Vec<String>>,
}

#[derive(Default)]
struct Hint {
    /// The play that fitted, each time that one did.
    fitted: Vec<String>,
    /// Whether some twin has tried every play here.
    is_exhausted: bool,
}

struct Hunt<'h> {
    stage: &'h dyn Stage,
    seat: usize,
    seen: &'h [Seen],
    hints: &'h mut [Hint],
    dice: &'h mut Dice,
    looks: usize,
}

impl Twins {
    /// Brings them up to all that `seat` has `seen`, and drops those that no longer fit. Then seeks more from new seeds.
    pub(super) fn follow(
        &mut self,
        stage: &dyn Stage,
        seat: usize,
        seen: &[Seen],
        wanted: usize,
        dice: &mut Dice,
    ) -> Result<(), Trouble> {
        self.hints.resize_with(seen.len(), Hint::default);
        let mut hunt = Hunt { stage, seat, seen, hints: &mut self.hints, dice, looks: 0 };
        for twin in std::mem::take(&mut self.found) {
            self.found.extend(hunt.catch_up(twin)?);
        }
        let (kept, limit) = (self.found.len(), hunt.looks + wanted * LOOKS_FOR_A_TWIN);
        while self.found.len() < wanted && hunt.looks < limit && !self.is_spent {
            let opening = Line::starting(stage.opening(hunt.dice.seed())?);
            self.found.extend(hunt.begin(opening)?);
        }
        self.is_spent |= kept < wanted && self.found.len() == kept;
        Ok(())
    }

    /// Adds a twin for each of these starts that leads to one. Says whether any did.
    pub(super) fn add(
        &mut self,
        stage: &dyn Stage,
        seat: usize,
        seen: &[Seen],
        starts: Vec<Line>,
        dice: &mut Dice,
    ) -> Result<bool, Trouble> {
        let before = self.found.len();
        let mut hunt = Hunt { stage, seat, seen, hints: &mut self.hints, dice, looks: 0 };
        for start in starts {
            self.found.extend(hunt.begin(start)?);
        }
        Ok(self.found.len() > before)
    }

    pub(super) fn worlds(&self, now: &Seen) -> Vec<World> {
        self.found.iter().map(|twin| World::like(now, twin.line.clone())).collect()
    }
}

impl Hint {
    fn open_play(&self) -> Option<&String> {
        self.fitted.first().filter(|_| self.fitted.len() >= WITNESSES && self.fitted.iter().all_equal())
    }
}

impl Hunt<'_> {
    fn begin(&mut self, line: Line) -> Result<Option<Twin>, Trouble> {
        let Some(moment) = self.fitting(&line)? else { return Ok(None) };
        let untried = vec![self.candidates(0, moment)];
        self.catch_up(Twin { line, untried })
    }

    /// A search in depth for plays that lead to all that was seen.
    fn catch_up(&mut self, Twin { mut line, mut untried }: Twin) -> Result<Option<Twin>, Trouble> {
        let mut taken_back = 0;
        while line.plays.len() + 1 < self.seen.len() {
            let at = line.plays.len();
            if let Some(play) = untried[at].pop() {
                let play = self.seen[at].chose.clone().unwrap_or(play);
                line.plays.push(play.clone());
                if let Some(moment) = self.fitting(&line)? {
                    self.hints[at].fitted.push(play);
                    untried.push(self.candidates(at + 1, moment));
                } else {
                    line.plays.pop();
                }
                continue;
            }
            self.hints[at].is_exhausted = true;
            taken_back += 1;
            if line.plays.pop().is_none() || taken_back > MOST_TAKEN_BACK {
                return Ok(None);
            }
            untried.pop();
            let before = &self.hints[at - 1];
            if before.is_exhausted && before.open_play().is_some() {
                untried[at - 1].clear();
            }
        }
        Ok(Some(Twin { line, untried }))
    }

    fn fitting(&mut self, line: &Line) -> Result<Option<Moment>, Trouble> {
        self.looks += 1;
        Ok(line
            .excusing(self.stage.look(line, self.seat))?
            .filter(|it| self.seen[line.plays.len()].fits(it, self.seat)))
    }

    fn candidates(&mut self, at: usize, Moment { mut plays, odds, .. }: Moment) -> Vec<String> {
        if self.seen[at].plays.is_some() {
            // One try, which is of whatever the seat goes on to choose.
            plays.truncate(1);
        } else if let Some(mut odds) = odds {
            for last in (1..plays.len()).rev() {
                let drawn = self.dice.pick(last + 1, Some(&odds[..=last]));
                plays.swap(drawn, last);
                odds.swap(drawn, last);
            }
        } else {
            self.dice.shuffle(&mut plays);
        }
        if let Some(open) = self.hints[at].open_play().and_then(|open| plays.iter().position(|it| it == open))
        {
            plays[open..].rotate_left(1);
        }
        plays
    }
}
