//! A process that is out of its pool. It goes back when the last game that uses it ends.

use std::sync::{Arc, Mutex, MutexGuard};

use super::history::History;
use super::pool::Pool;
use super::process::{Process, lock};
use crate::failure::Stop;
use crate::game::Point;

pub(super) struct Link {
    pub(super) pool: Arc<Pool>,
    /// Empty once the process is lost.
    process: Mutex<Option<Process>>,
    age: Age,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Age {
    #[default]
    Any,
    /// The process has played no other game.
    Fresh,
}

impl Link {
    /// It does not wait for a new process's handshake, so that the other side's can start up meanwhile.
    pub(super) fn new(pool: &Arc<Pool>, age: Age) -> Result<Self, Stop> {
        Ok(Self { process: Mutex::new(Some(Self::borrow(pool, age)?)), pool: pool.clone(), age })
    }

    pub(super) fn slot(&self) -> MutexGuard<'_, Option<Process>> {
        lock(&self.process)
    }

    /// Of its process, unless that is lost.
    pub(super) fn serial(&self) -> Option<u64> {
        self.slot().as_ref().map(|process| process.serial)
    }

    /// A process that was lost is replaced. Returns the serial of the one that has the request, and its history.
    pub(super) fn send(&self, request: &str) -> Result<(u64, History), Stop> {
        let mut slot = self.slot();
        let process = slot.take().map_or_else(|| Self::borrow(&self.pool, self.age), Ok)?;
        let process = slot.insert(if process.is_greeted { process } else { self.pool.greet(process)?.0 });
        process.send(request);
        Ok((process.serial, process.history.clone()))
    }

    pub(super) fn log(&self) -> String {
        self.slot().as_mut().map(Process::log_end).unwrap_or_default()
    }

    /// What its process has run since it was last asked.
    pub(super) fn ran(&self) -> Vec<Point> {
        self.pool.ran(&mut self.slot())
    }

    fn borrow(pool: &Pool, age: Age) -> Result<Process, Stop> {
        match pool.take_idle() {
            Some(process) if age == Age::Any => Ok(process),
            // A fresh one relieves another, since a program may not bear more copies of itself than there are jobs.
            relieved => {
                Process::close(relieved.and_then(|process| pool.tallied(process)));
                pool.launch()
            }
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        match self.slot().take() {
            Some(process) => self.pool.keep_idle(process),
            None => self.pool.note_a_gap(),
        }
    }
}
