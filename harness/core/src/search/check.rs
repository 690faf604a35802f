//! A search as a user sets it up.

use std::marker::PhantomData;
use std::path::PathBuf;
use std::time::Duration;

use super::{Config, DEFAULT_CASES, DEFAULT_MAX_PLAYS, Monitor, Report, memory};
use crate::case::{Case, Finding};
use crate::error::Error;
use crate::failure::Failure;
use crate::game::{Start, Testable};
use crate::variation::suspects;
use std::ops::RangeInclusive;

/// A search for faults: set it up, then [`run`](Check::run) it, or [`assert`](Check::assert) it in a test.
#[must_use = "a check does nothing until it is run"]
pub struct Check<'g, G: Testable> {
    pub(crate) config: Config<'g>,
    game: PhantomData<&'g G>,
}

impl<'g, G: Testable> Check<'g, G> {
    /// How many cases run if none of [`cases`](Check::cases), [`plays`](Check::plays) and [`time`](Check::time) is
    /// given. Such a run also stops at 30 plays for each of those cases, unless the game guides the search.
    pub const DEFAULT_CASES: u64 = DEFAULT_CASES;
    /// The usual [`max_plays`](Check::max_plays).
    pub const DEFAULT_MAX_PLAYS: u64 = DEFAULT_MAX_PLAYS;

    /// A search with seed 0, on one thread, that stops at the first failure.
    pub fn new(game: &'g G) -> Self {
        Self { config: Config::new(game.as_dyn()), game: PhantomData }
    }

    /// The same seed and number of cases give the same result.
    pub fn seed(mut self, seed: u64) -> Self {
        self.config.seed = seed;
        self
    }

    /// Stops after this many cases.
    pub fn cases(mut self, cases: u64) -> Self {
        self.config.cases = Some(cases);
        self
    }

    /// Starts no case after this many plays, replayed ones included. Alone, it lifts the limit on cases.
    pub fn plays(mut self, plays: u64) -> Self {
        self.config.plays = Some(plays);
        self
    }

    /// Ends a case after this many legal plays, and at most after 49,000, so that its file can hold it.
    pub fn max_plays(mut self, max_plays: u64) -> Self {
        self.config.max_plays = Some(max_plays);
        self
    }

    /// In the place of [`DEFAULT_CASES`](Check::DEFAULT_CASES).
    #[doc(hidden)]
    pub fn default_cases(mut self, default_cases: u64) -> Self {
        self.config.default_cases = default_cases;
        self
    }

    /// Starts no case after this long. Alone, it lifts the limit on cases, and most plays are then rollouts,
    /// which are quicker. A failure is still shrunk.
    pub fn time(mut self, time: Duration) -> Self {
        self.config.time = Some(time);
        self
    }

    /// Shrinks each failure for at most this long. There is no limit by default.
    pub fn shrink_time(mut self, time: Duration) -> Self {
        self.config.shrink_time = Some(time);
        self
    }

    /// In [`assert`](Check::assert), a play that takes longer than this is a hang. It is 30 seconds by default.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.config.timeout = Some(timeout);
        self
    }

    /// Is given a line to show as each failure is met, and now and then while one is shrunk.
    pub fn news(mut self, news: fn(&str)) -> Self {
        self.config.news = Some(news);
        self
    }

    /// Runs on this many threads. The result does not depend on it.
    pub fn jobs(mut self, jobs: usize) -> Self {
        self.config.jobs = jobs.max(1);
        self
    }

    /// Runs only share `index` of `count` equal shares of the cases. Share 0 and share `count` are the same one.
    pub fn shard(mut self, index: u64, count: u64) -> Self {
        let count = count.max(1);
        self.config.shard = ((index % count).checked_sub(1).unwrap_or(count - 1), count);
        self
    }

    /// Starts every case in this way, instead of mixing positions with whole games.
    pub fn start(mut self, start: Start) -> Self {
        self.config.start = Some(start);
        self
    }

    /// Starts most cases from the setups of these.
    #[doc(hidden)]
    pub fn from_positions(mut self, positions: &[Case<G>]) -> Self {
        self.config.positions = positions.iter().map(|case| case.erased().setup).collect();
        self
    }

    /// Goes back most often to where these lines of covered files ran.
    #[doc(hidden)]
    pub fn towards(mut self, lines: Vec<(PathBuf, RangeInclusive<u32>)>) -> Self {
        self.config.targets = lines;
        self
    }

    /// Goes on after a failure, and reports each distinct fault once.
    pub fn keep_going(mut self, keep_going: bool) -> Self {
        self.config.keep_going = keep_going;
        self
    }

    /// Looks past the faults that these cases show. See [`Case::load_known`].
    pub fn known(mut self, cases: impl IntoIterator<Item = Case<G>>) -> Self {
        self.config.known.extend(cases.into_iter().map(|case| case.erased()));
        self
    }

    /// Saves each failure in this folder as soon as it is met. Until the run ends, its name ends in `.draft.toml`.
    pub fn save(mut self, folder: impl Into<PathBuf>) -> Self {
        self.config.save = Some(folder.into());
        self
    }

    /// Starts from what earlier runs kept in this folder, and adds what this one learns. A seed then repeats a run only with
    /// the same memory.
    pub fn memory(mut self, folder: impl Into<PathBuf>) -> Self {
        self.config.memory = Some(memory::Settings { folder: folder.into(), is_read_only: false });
        self
    }

    /// As [`memory`](Check::memory), but leaves the folder as it is.
    pub fn read_only_memory(mut self, folder: impl Into<PathBuf>) -> Self {
        self.config.memory = Some(memory::Settings { folder: folder.into(), is_read_only: true });
        self
    }

    /// Whether an unreached goal fails [`assert`](Check::assert). It does by default.
    pub fn require_goals(mut self, require_goals: bool) -> Self {
        self.config.require_goals = require_goals;
        self
    }

    /// Lets another thread watch the run and stop it.
    pub fn monitor(mut self, monitor: &'g Monitor) -> Self {
        self.config.monitor = Some(monitor);
        self
    }

    /// How many cases this run will have if nothing ends it early, or `None` if only time or plays limit it.
    pub fn planned_cases(&self) -> Option<u64> {
        self.config.planned_cases()
    }

    /// Searches. Failures are in the report; an error means that the search itself could not go on.
    pub fn run(&self) -> Result<Report<G>, Error> {
        Ok(self.config.run(&[])?.retyped())
    }

    /// Shrinks a case from elsewhere as the search would, and saves it. `None` if it passes in lockstep.
    pub fn shrink(&self, case: &Case<G>) -> Result<Option<Finding<G>>, Error> {
        Ok(self.config.shrink(&case.erased(), None)?.map(|it| it.retyped()))
    }

    /// Leaves [`Finding::matters`] to [`what_matters`](Check::what_matters), for a caller that first asks the
    /// programs how the run went. The variants are no part of it.
    #[doc(hidden)]
    pub fn without_varying(mut self) -> Self {
        self.config.varies = false;
        self
    }

    #[doc(hidden)]
    pub fn what_matters(&self, findings: &mut [Finding<G>]) {
        findings
            .iter_mut()
            .for_each(|finding| finding.matters = self.config.what_matters(&finding.retyped(), None));
    }

    /// Up to five files and lines for the `failure` after so many `steps` of `case`, likeliest first.
    #[doc(hidden)]
    pub fn suspects(&self, case: &Case<G>, steps: usize, failure: &Failure) -> Vec<(PathBuf, u32)> {
        let case = &case.erased().up_to(steps, failure);
        self.config
            .in_shrink_time(&mut self.config.executor(None), |executor| suspects::of(executor, case, failure))
    }
}
