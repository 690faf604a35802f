//! Progress and interruption, shared with other threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A window on a running [`Check`](crate::Check), for a progress bar or a Ctrl-C handler.
#[derive(Debug, Default)]
pub struct Monitor {
    cases: AtomicU64,
    faults: AtomicU64,
    stopped_at: OnceLock<Instant>,
}

impl Monitor {
    /// Time enough to shrink what was found, and short enough to feel like stopping.
    const GRACE: Duration = Duration::from_secs(2);

    /// A monitor of a run that has not started.
    pub const fn new() -> Self {
        Self { cases: AtomicU64::new(0), faults: AtomicU64::new(0), stopped_at: OnceLock::new() }
    }

    /// Cases run so far.
    pub fn cases(&self) -> u64 {
        self.cases.load(Relaxed)
    }

    /// Distinct faults found so far.
    pub fn faults(&self) -> u64 {
        self.faults.load(Relaxed)
    }

    /// Ends the run soon, with a report of what it has found.
    pub fn stop(&self) {
        self.stopped_at.get_or_init(Instant::now);
    }

    /// Whether [`stop`](Monitor::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.stopped_at.get().is_some()
    }

    pub(super) fn is_out_of_grace(&self) -> bool {
        self.stopped_at.get().is_some_and(|at| at.elapsed() > Self::GRACE)
    }

    pub(super) fn count_case(&self) {
        self.cases.fetch_add(1, Relaxed);
    }

    pub(super) fn set_faults(&self, faults: u64) {
        self.faults.store(faults, Relaxed);
    }
}
