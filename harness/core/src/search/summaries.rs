//! Where time is a run's only limit, programs only sum up most of their cases.
//!
//! A game with cheap plays spends most of a case on writing and reading views. A summary has none, so it finds sooner
//! what needs only a great many plays. It judges nothing: a case that it doubts is played again in full.

use std::time::Duration;

use super::Config;
use crate::case::Case;
use crate::checks::unrepeatable;
use crate::executor::Executor;
use crate::failure::Stop;
use crate::policy::Weights;
use crate::protocol::{Doubt, Programs, summarize};
use crate::text;

const CASES_TO_A_FULL_ONE: u64 = 8;
/// After this much time, summaries go on only if they make so many times the plays a second that other cases do.
const TRIAL: Duration = Duration::from_secs(1);
const LEAST_GAIN: f64 = 2.0;
/// They also end once more than this many, and this share, were doubted in vain, as with partial views.
const MOST_DOUBTS: u64 = 3;
const SHARE_IN_DOUBT: f64 = 0.1;

/// What one case took.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub(super) plays: usize,
    pub(super) time: Duration,
    pub(super) was_summed_up: bool,
    pub(super) was_doubted_in_vain: bool,
}

#[derive(Default)]
pub(super) struct Summaries {
    are_on: bool,
    /// The plays and the time of the cases in full, and of those that were summed up.
    spent: [(usize, Duration); 2],
    cases: u64,
    doubts: u64,
}

impl Summaries {
    /// Whether they pay goes by the clock, so a run that is to depend only on its seed and budget has none.
    pub(super) fn new(config: &Config<'_>) -> Self {
        let is_timed = config.time.is_some() && config.cases.is_none() && config.plays.is_none();
        Self {
            are_on: is_timed && config.game.programs.is_some_and(Programs::can_summarize),
            ..Self::default()
        }
    }

    /// The number of the `ordinal`th case among those in full. `None` if it is only summed up.
    pub(super) fn turn(&self, ordinal: u64) -> Option<u64> {
        if !self.are_on {
            return Some(ordinal - self.cases.min(ordinal));
        }
        ordinal.is_multiple_of(CASES_TO_A_FULL_ONE).then_some(ordinal / CASES_TO_A_FULL_ONE)
    }

    pub(super) fn learn(&mut self, cost: Cost) {
        let (plays, time) = &mut self.spent[usize::from(cost.was_summed_up)];
        (*plays, *time) = (*plays + cost.plays, *time + cost.time);
        self.cases += u64::from(cost.was_summed_up);
        self.doubts += u64::from(cost.was_doubted_in_vain);
        let [in_full, summed_up] = self.spent.map(|(plays, time)| plays as f64 / time.as_secs_f64());
        let pay = self.spent[1].1 < TRIAL || summed_up > LEAST_GAIN * in_full;
        self.are_on &= pay && self.doubts <= MOST_DOUBTS.max((SHARE_IN_DOUBT * self.cases as f64) as u64);
    }
}

/// For a case that was doubted as a summary, and then passed in full.
pub(super) fn settle(
    executor: &mut Executor<'_>,
    beginning: &Case,
    weights: &Weights,
    doubt: Doubt,
) -> Result<(), Stop> {
    let passes_now = summarize(executor, beginning, weights)?.is_ok();
    let game = executor.game;
    let what = match doubt {
        Doubt::Stopped(why) => why,
        // Views that agree may have two digests, in one run and not in the next.
        Doubt::SidesDiffer if passes_now && game.programs.is_some_and(|it| it.compares_exactly(game)) => {
            "model and engine differed somewhere in this game".into()
        }
        Doubt::SidesDiffer | Doubt::Unsupported => return Ok(()),
    };
    let when = if passes_now {
        "in one run only"
    } else {
        "only when the case is summed up, which calls fewer callbacks"
    };
    Err(unrepeatable().detail(format!("{when}: {}", text::shorten(what.trim(), 4_000))).into())
}
