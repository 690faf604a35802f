//! **Search**: one loop, which chooses a start and a policy, executes the case, and learns from it.
//!
//! Cases run in [`rounds`]. Within a round, each depends only on the seed, its own number and the [`knowledge`] of the
//! earlier rounds. Results are then taken in case order, so a run is the same on any number of threads.

mod check;
mod corpus;
mod feedback;
mod findings;
mod goal_tally;
mod invent;
mod knowledge;
mod known;
mod memory;
mod monitor;
mod pace;
mod parallel;
mod plan;
mod player;
mod report;
mod rollouts;
mod rounds;
mod saved;
mod turn;
mod unchanged;
mod warnings;
mod worker;

use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use self::check::Check;
use self::feedback::Target;
pub(crate) use self::feedback::is_data;
pub use self::monitor::Monitor;
pub use self::report::{Goal, Modelled, Report};
use self::saved::Saved;
pub use self::turn::CASES_TO_A_THOROUGH_ONE;
pub use self::unchanged::covers;
use crate::case::{Case, Finding, MOST_STEPS};
use crate::error::Error;
use crate::executor::{Executor, Halt, Journal};
use crate::game::{DynGame, Setup, Start};
use crate::text;
use crate::variation::matters;
use crate::variation::shrink::{FailedCase, confirmed};

pub(crate) const DEFAULT_CASES: u64 = 10_000;
const DEFAULT_MAX_PLAYS: u64 = 2_000;
const PLAYS_TO_A_DEFAULT_CASE: u64 = 30;

/// What the methods of [`Check`] set.
#[derive(Clone)]
pub(crate) struct Config<'g> {
    pub(crate) game: DynGame<'g>,
    pub(crate) seed: u64,
    pub(crate) cases: Option<u64>,
    pub(crate) save: Option<PathBuf>,
    pub(crate) require_goals: bool,
    pub(crate) known: Vec<Case>,
    /// The test whose cases these are, or empty.
    pub(crate) test: String,
    pub(crate) timeout: Option<Duration>,
    pub(crate) news: Option<fn(&str)>,
    pub(crate) jobs: usize,
    default_cases: u64,
    plays: Option<u64>,
    max_plays: Option<u64>,
    time: Option<Duration>,
    shrink_time: Option<Duration>,
    shard: (u64, u64),
    start: Option<Start>,
    keep_going: bool,
    varies: bool,
    positions: Vec<Setup>,
    targets: Vec<Target>,
    memory: Option<memory::Settings>,
    monitor: Option<&'g Monitor>,
}

impl<'g> Config<'g> {
    pub(crate) fn new(game: DynGame<'g>) -> Self {
        Self {
            game,
            seed: 0,
            cases: None,
            save: None,
            require_goals: true,
            known: Vec::new(),
            test: String::new(),
            timeout: None,
            news: None,
            shrink_time: None,
            default_cases: DEFAULT_CASES,
            plays: None,
            max_plays: None,
            time: None,
            jobs: 1,
            shard: (0, 1),
            start: None,
            keep_going: false,
            varies: true,
            positions: Vec::new(),
            targets: Vec::new(),
            memory: None,
            monitor: None,
        }
    }

    /// `journals` has one for each job, or none.
    pub(crate) fn run(&self, journals: &[&dyn Journal]) -> Result<Report, Error> {
        let (mut report, searched) = (rounds::search(self, journals)?, Instant::now());
        for finding in report.findings.iter_mut().filter(|_| self.varies) {
            finding.matters = self.what_matters(finding, journals.first().copied());
        }
        report.elapsed += searched.elapsed();
        Ok(report)
    }

    pub(crate) fn shrink(
        &self,
        case: &Case,
        journal: Option<&dyn Journal>,
    ) -> Result<Option<Finding>, Error> {
        let config = &Config { game: case.stricter(self.game), known: Vec::new(), ..self.clone() };
        let (executor, saved) =
            (&mut Executor { halt: Halt::default(), ..config.executor(journal) }, Saved::new(config));
        let Some(met) = FailedCase::by_running(executor, case)? else { return Ok(None) };
        saved.met(&met.case, &met.failure);
        executor.halt = config.halt();
        let mut findings = [config.shrink_failed(executor, &met, &saved, None)?];
        let unsaved = saved.finish(&mut findings).map(|error| error.to_string());
        let [finding] = findings;
        let matters = if self.varies { config.what_matters(&finding, journal) } else { Vec::new() };
        Ok(Some(Finding { caveat: unsaved.or(finding.caveat), matters, ..finding }))
    }

    fn what_matters(&self, finding: &Finding, journal: Option<&dyn Journal>) -> Vec<String> {
        self.in_shrink_time(&mut self.executor(journal), |executor| matters::of(executor, finding))
    }

    /// Its gains go to the draft of this `fault`, if it has been sorted under one.
    fn shrink_failed(
        &self,
        executor: &mut Executor<'_>,
        met: &FailedCase,
        saved: &Saved<'_>,
        fault: Option<usize>,
    ) -> Result<Finding, Error> {
        self.in_shrink_time(executor, |executor| {
            confirmed(executor, met, &mut saved.gains(&met.failure, fault))
        })
    }

    fn in_shrink_time<T>(
        &self,
        executor: &mut Executor<'_>,
        shrink: impl FnOnce(&mut Executor<'_>) -> T,
    ) -> T {
        executor.halt.deadline = self.shrink_time.and_then(|time| Instant::now().checked_add(time));
        let shrunk = shrink(executor);
        executor.halt.deadline = None;
        shrunk
    }

    fn executor<'e>(&'e self, journal: Option<&'e dyn Journal>) -> Executor<'e> {
        Executor { journal, halt: self.halt(), ..Executor::new(self.game) }
    }

    fn halt(&self) -> Halt<'g> {
        Halt { interrupted: self.monitor.map(|monitor| &monitor.stopped), deadline: None }
    }

    fn planned_cases(&self) -> Option<u64> {
        self.cases.or(self.has_no_budget().then_some(self.default_cases)).map(|all| self.share_of(all))
    }

    fn planned_plays(&self, learns: bool) -> Option<u64> {
        let usual = (learns && self.has_no_budget()).then_some(PLAYS_TO_A_DEFAULT_CASE * self.default_cases);
        self.plays.or(usual).map(|all| self.share_of(all))
    }

    fn adds_to_a_memory(&self) -> bool {
        self.memory.as_ref().is_some_and(|it| !it.is_read_only)
    }

    fn has_no_budget(&self) -> bool {
        self.cases.is_none() && self.plays.is_none() && self.time.is_none()
    }

    fn share_of(&self, all: u64) -> u64 {
        let (index, count) = self.shard;
        all.saturating_sub(index).div_ceil(count)
    }

    fn longest_case(&self) -> usize {
        self.max_plays.unwrap_or(DEFAULT_MAX_PLAYS).min(MOST_STEPS as u64 * 49 / 100) as usize
    }

    fn say(&self, line: &str) {
        self.news.inspect(|news| news(&text::printable(line)));
    }
}
