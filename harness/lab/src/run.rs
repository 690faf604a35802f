//! Plays an experiment's games on several threads, and adds them up in order.

use std::fmt::{self, Display};
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use misplay::Stop;

use crate::choices::Log;
use crate::counter::Outcome;
use crate::totals::Totals;
use crate::{Experiment, Record, Report, Scorecard};

const TICK: Duration = Duration::from_millis(100);
/// Reports may take about one part in this many of a run's time.
const REPORT_SHARE: u32 = 30;
const MOST_GAMES_IN_A_BATCH: u64 = 256;
/// How far a job may run ahead of the slowest one. It bounds the memory.
const BATCHES_AHEAD: usize = 16;

/// Looks at each game of a run once it is played, as [`Record::check`] does.
pub type Referee<'r> = dyn Fn(&Record) -> Result<(), Stop> + Sync + 'r;

/// Why a run ended early: a bot's illegal play, a crash, or a failure that the referee found.
///
/// It is about the first game that has any, whatever the number of jobs.
#[derive(Debug)]
#[non_exhaustive]
pub struct Halt {
    /// What happened.
    pub stop: Stop,
    /// The game, as far as it is known.
    pub record: Record,
    /// The games before it.
    pub report: Report,
}

impl Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nin: {}", self.stop, self.record.title)
    }
}

impl std::error::Error for Halt {}

struct Batch {
    measures: Vec<f64>,
    outcomes: Vec<Outcome>,
    trouble: Option<(Stop, Record)>,
}

impl Experiment {
    /// Plays every game, on all cores.
    pub fn run(&self) -> Result<Report, Box<Halt>> {
        let jobs = std::thread::available_parallelism().map_or(1, Into::into);
        self.run_with(jobs, None, |_| ControlFlow::Continue(()))
    }

    /// Plays on `jobs` threads. The report is the same for any number of them.
    ///
    /// `watch` is shown the report so far, at once and then about ten times a second. If it breaks, the run
    /// ends with the games that every table has played.
    pub fn run_with(
        &self,
        jobs: usize,
        referee: Option<&Referee<'_>>,
        watch: impl FnMut(&Report) -> ControlFlow<()>,
    ) -> Result<Report, Box<Halt>> {
        let jobs = (jobs as u64).clamp(1, self.games);
        let most = if self.has_a_search() { 1 } else { MOST_GAMES_IN_A_BATCH / self.tables.len() as u64 };
        let size = (self.games / (8 * jobs)).min(most).max(1);
        let ended = &AtomicBool::new(false);
        std::thread::scope(|scope| {
            let spawn = |job: u64| {
                let (sender, batches) = sync_channel(BATCHES_AHEAD);
                scope.spawn(move || {
                    for first in (job * size..self.games).step_by((jobs * size) as usize) {
                        let batch = self.play_batch(first..self.games.min(first + size), referee, ended);
                        let is_last = batch.trouble.is_some();
                        if sender.send(batch).is_err() || is_last {
                            break;
                        }
                    }
                });
                batches
            };
            let result = self.collect(&(0..jobs).map(spawn).collect::<Vec<_>>(), watch);
            ended.store(true, Relaxed);
            result
        })
    }

    /// Batches were dealt to the jobs in turn, so taking them in turn puts the games in order.
    fn collect(
        &self,
        jobs: &[Receiver<Batch>],
        mut watch: impl FnMut(&Report) -> ControlFlow<()>,
    ) -> Result<Report, Box<Halt>> {
        let started = Instant::now();
        let report = |totals: &Totals| Report::new(self, totals, started.elapsed());
        let mut totals = Totals::new(self);
        let (mut job, mut next_tick) = (0, started);
        while totals.games < self.games {
            let now = Instant::now();
            if now >= next_tick {
                let so_far = report(&totals);
                next_tick = now + TICK.max(now.elapsed() * REPORT_SHARE);
                if watch(&so_far).is_break() {
                    return Ok(so_far);
                }
            }
            let batch = match jobs[job].recv_timeout(next_tick - now) {
                Ok(batch) => batch,
                Err(RecvTimeoutError::Timeout) => continue,
                // The job has panicked, which the scope passes on.
                Err(RecvTimeoutError::Disconnected) => break,
            };
            totals.add(self, &batch.measures, &batch.outcomes);
            if let Some((stop, record)) = batch.trouble {
                return Err(Box::new(Halt { stop, record, report: report(&totals) }));
            }
            job = (job + 1) % jobs.len();
        }
        Ok(report(&totals))
    }

    fn play_batch(&self, games: Range<u64>, referee: Option<&Referee<'_>>, ended: &AtomicBool) -> Batch {
        let (mut card, mut measures, mut outcomes) = (Scorecard::new(&self.counters), Vec::new(), Vec::new());
        let games = games.flat_map(|game| self.tables.iter().map(move |table| (game, table)));
        for (game, table) in games.take_while(|_| !ended.load(Relaxed)) {
            let deal = self.deal(table, game, ended);
            card.log = (game < Self::GAMES_OF_CHOICES).then(|| Log::new(table.seats));
            let mut record = referee.map(|_| self.blank_record(&deal, game));
            let played = self.play(&deal, &mut card, record.as_mut());
            let judged = || referee.zip(record.as_ref()).map_or(Ok(()), |(referee, record)| referee(record));
            if let Err(stop) = played.and_then(|()| judged()) {
                // Writing plays down costs more than making them, so only this game is played again for it.
                let record = record.unwrap_or_else(|| {
                    let mut record = self.blank_record(&deal, game);
                    let _known_to_fail = self.play(&deal, &mut card, Some(&mut record));
                    record
                });
                return Batch { measures, outcomes, trouble: Some((stop, record)) };
            }
            (0..table.bots.len()).for_each(|chair| card.measure(table.seat_of(chair, game), &mut measures));
            outcomes.push(card.outcome());
        }
        Batch { measures, outcomes, trouble: None }
    }
}
