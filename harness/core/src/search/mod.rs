//! Random search for faults.
//!
//! Cases run in rounds. Within a round, each case depends only on the seed, its own number and what earlier
//! rounds learnt. Results are then taken in case order, so a run is the same on any number of threads.

mod branches;
mod fairness;
mod follow_ups;
mod goal_tally;
mod guided;
mod known;
mod learning;
mod monitor;
mod parallel;
mod playouts;
mod report;
mod rounds;
mod saved;
mod sorting;
mod strategy;
mod suspects;
mod varying;
mod warnings;
mod worker;

use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use self::monitor::Monitor;
pub use self::report::{Goal, Report};
use self::saved::Saved;
pub use self::worker::CASES_TO_A_THOROUGH_ONE;
use crate::case::{Finding, MOST_STEPS};
use crate::error::Error;
use crate::game::{Case, Game, Start};
use crate::lockstep::{Journal, Runner};
use crate::shrink::{Met, confirmed};

const PLAYS_TO_A_DEFAULT_CASE: u64 = 30;

/// A search for faults: set it up, then [`run`](Check::run) it, or [`assert`](Check::assert) it in a test.
#[must_use = "a check does nothing until it is run"]
pub struct Check<'g, G: Game> {
    pub(crate) game: &'g G,
    pub(crate) seed: u64,
    pub(crate) cases: Option<u64>,
    pub(crate) save: Option<PathBuf>,
    pub(crate) require_goals: bool,
    pub(crate) known: Vec<Case<G>>,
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
    monitor: Option<&'g Monitor>,
}

impl<'g, G: Game> Check<'g, G> {
    /// How many cases run if none of [`cases`](Check::cases), [`plays`](Check::plays) and [`time`](Check::time) is
    /// given. Such a run also stops at 30 plays for each of those cases, unless the game guides the search.
    pub const DEFAULT_CASES: u64 = 10_000;
    /// The usual [`max_plays`](Check::max_plays).
    pub const DEFAULT_MAX_PLAYS: u64 = 2_000;

    /// A search with seed 0, on one thread, that stops at the first failure.
    pub fn new(game: &'g G) -> Self {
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
            default_cases: Self::DEFAULT_CASES,
            plays: None,
            max_plays: None,
            time: None,
            jobs: 1,
            shard: (0, 1),
            start: None,
            keep_going: false,
            varies: true,
            monitor: None,
        }
    }

    /// The same seed and number of cases give the same result.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops after this many cases.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// Starts no case after this many plays, replayed ones included. Alone, it lifts the limit on cases.
    pub fn plays(self, plays: u64) -> Self {
        Self { plays: Some(plays), ..self }
    }

    /// Ends a case after this many legal plays, and at most after 49,000, so that its file can hold it.
    pub fn max_plays(self, max_plays: u64) -> Self {
        Self { max_plays: Some(max_plays), ..self }
    }

    /// In the place of [`DEFAULT_CASES`](Check::DEFAULT_CASES).
    #[doc(hidden)]
    pub fn default_cases(self, default_cases: u64) -> Self {
        Self { default_cases, ..self }
    }

    /// Starts no case after this long. Alone, it lifts the limit on cases, and outside programs also play random games
    /// by themselves. A failure is still shrunk.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Shrinks each failure for at most this long. There is no limit by default.
    pub fn shrink_time(self, time: Duration) -> Self {
        Self { shrink_time: Some(time), ..self }
    }

    /// In [`assert`](Check::assert), a play that takes longer than this is a hang. It is 30 seconds by default.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Is given a line to show as each failure is met, and now and then while one is shrunk.
    pub fn news(self, news: fn(&str)) -> Self {
        Self { news: Some(news), ..self }
    }

    /// Runs on this many threads. The result does not depend on it.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: jobs.max(1), ..self }
    }

    /// Runs only share `index` of `count` equal shares of the cases. Share 0 and share `count` are the same one.
    pub fn shard(self, index: u64, count: u64) -> Self {
        let count = count.max(1);
        Self { shard: ((index % count).checked_sub(1).unwrap_or(count - 1), count), ..self }
    }

    /// Starts every case in this way, instead of mixing positions with whole games.
    pub fn start(self, start: Start) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Goes on after a failure, and reports each distinct fault once.
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { keep_going, ..self }
    }

    /// Looks past the faults that these cases show. See [`Case::load_known`].
    pub fn known(mut self, cases: impl IntoIterator<Item = Case<G>>) -> Self {
        self.known.extend(cases);
        self
    }

    /// Saves each failure in this folder as soon as it is met. Until the run ends, its name ends in `.draft.toml`.
    pub fn save(self, folder: impl Into<PathBuf>) -> Self {
        Self { save: Some(folder.into()), ..self }
    }

    /// Whether an unreached goal fails [`assert`](Check::assert). It does by default.
    pub fn require_goals(self, require_goals: bool) -> Self {
        Self { require_goals, ..self }
    }

    /// Lets another thread watch the run and stop it.
    pub fn monitor(self, monitor: &'g Monitor) -> Self {
        Self { monitor: Some(monitor), ..self }
    }

    /// How many cases this run will have if nothing ends it early, or `None` if only time or plays limit it.
    pub fn planned_cases(&self) -> Option<u64> {
        self.cases.or(self.has_no_budget().then_some(self.default_cases)).map(|all| self.share_of(all))
    }

    fn planned_plays(&self, learns: bool) -> Option<u64> {
        let usual = (learns && self.has_no_budget()).then_some(PLAYS_TO_A_DEFAULT_CASE * self.default_cases);
        self.plays.or(usual).map(|all| self.share_of(all))
    }

    fn has_no_budget(&self) -> bool {
        self.cases.is_none() && self.plays.is_none() && self.time.is_none()
    }

    fn share_of(&self, all: u64) -> u64 {
        let (index, count) = self.shard;
        all.saturating_sub(index).div_ceil(count)
    }

    fn longest_case(&self) -> usize {
        self.max_plays.unwrap_or(Self::DEFAULT_MAX_PLAYS).min(MOST_STEPS as u64 * 49 / 100) as usize
    }

    /// Searches. Failures are in the report; an error means that the search itself could not go on.
    pub fn run(&self) -> Result<Report<G>, Error> {
        self.run_with(&[])
    }

    /// Shrinks a case from elsewhere as the search would, and saves it. `None` if it passes in lockstep.
    pub fn shrink(&self, case: &Case<G>) -> Result<Option<Finding<G>>, Error> {
        self.shrink_with(case, None)
    }

    pub(crate) fn shrink_with(
        &self,
        case: &Case<G>,
        journal: Option<&dyn Journal<G>>,
    ) -> Result<Option<Finding<G>>, Error> {
        if let Some(game) = &case.stricter_game(self.game) {
            let (save, test) = (self.save.clone(), self.test.clone());
            return Check { game, save, test, known: Vec::new(), ..*self }.shrink_with(case, journal);
        }
        let (runner, saved) = (&mut Runner { journal, ..Runner::new(self.game) }, Saved::new(self));
        let Some(met) = Met::by_running(runner, case)? else { return Ok(None) };
        saved.met(&met.case, &met.failure, true);
        runner.halt.interrupted = self.monitor.map(|monitor| &monitor.stopped);
        let mut findings = [self.shrink_met(runner, &met, &saved, None)?];
        let unsaved = saved.finish(&mut findings).map(|error| error.to_string());
        self.vary(&mut findings, journal);
        let [finding] = findings;
        Ok(Some(Finding { caveat: unsaved.or(finding.caveat), ..finding }))
    }

    /// `journals` has one for each job, or none.
    pub(crate) fn run_with(&self, journals: &[&dyn Journal<G>]) -> Result<Report<G>, Error> {
        let mut report = rounds::search(self, journals)?;
        self.vary(&mut report.findings, journals.first().copied());
        Ok(report)
    }

    /// Its gains go to the draft of this `fault`, if it has been sorted under one.
    fn shrink_met(
        &self,
        runner: &mut Runner<'_, G>,
        met: &Met<G>,
        saved: &Saved<'_, G>,
        fault: Option<usize>,
    ) -> Result<Finding<G>, Error> {
        self.in_shrink_time(runner, |runner| confirmed(runner, met, &mut saved.gains(&met.failure, fault)))
    }

    fn in_shrink_time<T>(
        &self,
        runner: &mut Runner<'_, G>,
        shrink: impl FnOnce(&mut Runner<'_, G>) -> T,
    ) -> T {
        runner.halt.deadline = self.shrink_time.and_then(|time| Instant::now().checked_add(time));
        let shrunk = shrink(runner);
        runner.halt.deadline = None;
        shrunk
    }

    fn say(&self, line: &str) {
        self.news.inspect(|news| news(&crate::text::printable(line)));
    }
}
