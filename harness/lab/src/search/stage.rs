//! What `search` needs of a game: to start one from any setup, make some plays, and then look or play on.

use misplay::{Error, Kind, Stop};
use serde_json::Value;

use crate::Record;
use crate::caveat::Caveat;

/// A smaller number under a key such as `seeds` is a count. Hardly any of the lab's seeds is that small.
pub(crate) const LEAST_SEED: u64 = 1_000;

/// A game that is given up, as for a setup that it does not support, is `None`.
pub(crate) trait Stage {
    fn opening(&self, seed: u32) -> Result<Value, Trouble>;

    fn look(&self, line: &Line, watcher: usize) -> Result<Option<Moment>, Trouble>;

    /// Goes on at random, for at most [`LONGEST_PLAYOUT`](super::LONGEST_PLAYOUT) plays.
    fn play_on(&self, line: &Line, seed: u32) -> Result<Option<Ending>, Trouble>;

    /// What is to be admitted of its sights.
    fn caveat(&self) -> Option<Caveat>;
}

/// A setup, and plays that were each listed in their turn.
#[derive(Clone, Default)]
pub(crate) struct Line {
    pub(crate) setup: Value,
    pub(crate) plays: Vec<String>,
    /// Where the setup is not one that the game generated: the plays that came before it.
    pub(crate) skipped: Option<usize>,
}

/// The end of a line.
#[derive(Default)]
pub(crate) struct Moment {
    /// Who is to play. It is `None` where chance is, and once the game is over.
    pub(crate) seat: Option<usize>,
    pub(crate) plays: Vec<String>,
    pub(crate) odds: Option<Vec<f64>>,
    /// All that the watcher sees.
    pub(crate) sight: Value,
    pub(crate) position: Option<Value>,
}

#[derive(PartialEq)]
pub(crate) struct Ending {
    /// None, if the game did not end.
    pub(crate) winners: Vec<usize>,
    /// The number of plays after the line.
    pub(crate) length: usize,
    /// Those plays. Only a [`Stage`] must give them.
    pub(crate) plays: Vec<String>,
}

/// Why a search cannot go on, with the imagined game in which that happened if it is known.
pub(crate) struct Trouble {
    pub(crate) stop: Stop,
    pub(crate) line: Option<Box<Line>>,
}

/// What one seat knows of a moment.
pub(super) struct Seen {
    pub(super) sight: Value,
    /// Its legal plays, sorted, if it was to play.
    pub(super) plays: Option<Vec<String>>,
    /// Which of those it made.
    pub(super) chose: Option<String>,
}

/// An imagined game, in which the searching seat is to play.
pub(super) struct World {
    pub(super) line: Line,
    pub(super) plays: Vec<String>,
}

impl Line {
    pub(crate) fn starting(setup: Value) -> Self {
        Self { setup, ..Self::default() }
    }

    pub(super) fn first(&self, plays: usize) -> Self {
        Self { setup: self.setup.clone(), plays: self.plays[..plays].to_vec(), skipped: self.skipped }
    }

    /// No real game need ever get to a position that was edited, so a crash there is no fault of the engine.
    pub(super) fn excusing<T>(&self, result: Result<Option<T>, Trouble>) -> Result<Option<T>, Trouble> {
        match result {
            Err(Trouble { stop: Stop::Failed(it), .. })
                if self.skipped.is_some() && it.kind != Kind::Hang =>
            {
                Ok(None)
            }
            other => other,
        }
    }
}

impl Seen {
    pub(super) fn of(moment: &Moment, seat: usize) -> Self {
        Self { sight: moment.sight.clone(), plays: own_plays(moment, seat), chose: None }
    }

    pub(super) fn fits(&self, moment: &Moment, seat: usize) -> bool {
        self.sight == moment.sight && self.plays == own_plays(moment, seat)
    }
}

fn own_plays(moment: &Moment, seat: usize) -> Option<Vec<String>> {
    let mut plays = (moment.seat == Some(seat)).then(|| moment.plays.clone())?;
    plays.sort_unstable();
    Some(plays)
}

impl World {
    /// For a line that shows the seat what it sees `now`.
    pub(super) fn like(now: &Seen, line: Line) -> Self {
        Self { line, plays: now.plays.clone().unwrap_or_default() }
    }

    /// `None` if the play is not legal here.
    pub(super) fn play_on(
        &self,
        stage: &dyn Stage,
        play: &String,
        seed: u32,
    ) -> Result<Option<Ending>, Trouble> {
        if !self.plays.contains(play) {
            return Ok(None);
        }
        let mut line = self.line.clone();
        line.plays.push(play.clone());
        line.excusing(stage.play_on(&line, seed))
    }
}

impl Trouble {
    pub(super) fn unrepeatable() -> Self {
        Error::new(
            "`search` could not play this game again from its setup. All of a game's chance must follow from its \
             setup; `misplay check` finds where it does not",
        )
        .into()
    }

    /// The game that failed takes the place of the real one, so that the saved case shows the failure.
    pub(crate) fn written_into(self, record: &mut Record) -> Stop {
        if let Some(line) = self.line {
            (record.setup, record.plays) = (line.setup, line.plays);
            record.title.push_str(", as `search` imagined it");
        }
        self.stop
    }
}

impl From<Stop> for Trouble {
    fn from(stop: Stop) -> Self {
        Self { stop, line: None }
    }
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        Stop::Unusable(error).into()
    }
}
