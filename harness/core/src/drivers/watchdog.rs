//! Tells the case of a play that never returns to its test, because it loops or overflows the stack.
//!
//! A thread cannot be stopped, so the whole test process ends once the case is saved.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Barrier, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::abort;
use super::test_runner::{Test, on_screen};
use crate::case::{Case, Draft, Finding, Step};
use crate::executor::Journal;
use crate::failure::{Failure, Kind};
use crate::game::DynGame;

const USUAL_TIMEOUT: Duration = Duration::from_secs(30);
/// After this long the case is saved, since whoever waits may well kill the test.
const SUSPICIOUS: Duration = Duration::from_secs(3);
/// Time is counted in these, so that a process that a debugger has stopped does not count as hung.
const TICK: Duration = Duration::from_millis(50);
/// As a failed test's.
const EXIT_STATUS: i32 = 101;

/// The run that one thread is in.
pub(super) struct Running {
    case: Mutex<Option<Case>>,
    /// How many of its steps have begun.
    pub(super) begun: Arc<AtomicUsize>,
    runs: AtomicUsize,
}

impl Running {
    fn case(&self) -> MutexGuard<'_, Option<Case>> {
        self.case.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// `None` between runs.
    fn progress(&self) -> Option<[usize; 2]> {
        self.case().as_ref().map(|_| [self.runs.load(Relaxed), self.begun.load(Relaxed)])
    }
}

impl Journal for Running {
    fn start(&self, case: Case) {
        abort::keep(self.address());
        self.begun.store(case.steps.len(), Relaxed);
        *self.case() = Some(case);
        self.runs.fetch_add(1, Relaxed);
    }

    fn step(&self, so_far: &[Step], step: Step) {
        if let Some(case) = &mut *self.case() {
            case.steps.truncate(so_far.len());
            if let Some((noted, taken)) = case.steps.last_mut().zip(so_far.last()) {
                noted.illegal = taken.illegal;
            }
            case.steps.push(step);
            self.begun.store(case.steps.len(), Relaxed);
        }
    }

    fn end(&self) {
        abort::keep(0);
        *self.case() = None;
    }
}

pub(super) struct Watchdog<'w> {
    pub(super) game: DynGame<'w>,
    pub(super) test: &'w Test,
    pub(super) folder: &'w Path,
    pub(super) seed: Option<u64>,
    pub(super) timeout: Option<Duration>,
}

/// How long one thread has stood still.
#[derive(Default)]
struct Stillness {
    at: Option<[usize; 2]>,
    time: Duration,
    draft: Option<Draft>,
}

impl Watchdog<'_> {
    /// Runs `work`, which has a journal for each of its `threads`.
    pub(super) fn watch<T>(&self, threads: usize, work: impl FnOnce(&[Running]) -> T) -> T {
        let running =
            |_| Running { case: Mutex::new(None), begun: Arc::default(), runs: AtomicUsize::new(0) };
        let (journals, (working, done)) =
            (&(0..threads).map(running).collect::<Vec<_>>(), mpsc::channel::<()>());
        let is_watching = &Barrier::new(2);
        std::thread::scope(|scope| {
            scope.spawn(move || {
                is_watching.wait();
                let mut still: Vec<_> = journals.iter().map(|_| Stillness::default()).collect();
                while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    journals.iter().zip(&mut still).for_each(|(running, still)| self.look_at(running, still));
                }
                still.iter().filter_map(|still| still.draft.as_ref()).for_each(Draft::remove);
            });
            // No thread can start while Rust reports a stack overflow.
            is_watching.wait();
            let _until_done = working;
            work(journals)
        })
    }

    fn look_at(&self, running: &Running, still: &mut Stillness) {
        if abort::is_holding(running.address()) {
            self.tell(
                running,
                Failure::new(Kind::Crash, "the test aborted in a play, as on a stack overflow"),
            );
            return abort::release();
        }
        let at = running.progress();
        if at.is_none() || at != still.at {
            still.draft.iter().for_each(Draft::remove);
            return *still = Stillness { at, ..Stillness::default() };
        }
        still.time += TICK;
        let (timeout, hang) =
            (self.timeout.unwrap_or(USUAL_TIMEOUT), Failure::new(Kind::Hang, "a play does not return"));
        if still.time >= timeout {
            if self.tell(running, hang.detail(format!("stopped after {timeout:?}; see `Check::timeout`"))) {
                still.draft.iter().for_each(Draft::remove);
            }
            std::process::exit(EXIT_STATUS);
        } else if still.time == SUSPICIOUS
            && let Some(Finding { case, .. }) = self.finding(running, hang)
            && let Ok(draft) =
                case.text(self.game).and_then(|text| Draft::new(self.folder, &case.title, text))
        {
            on_screen(&format!(
                "a play has not returned for {SUSPICIOUS:?}; saved in {}",
                draft.file.display()
            ));
            still.draft = Some(draft);
        }
    }

    fn finding(&self, running: &Running, failure: Failure) -> Option<Finding> {
        let mut case = running.case().clone()?;
        case.steps.truncate(running.begun.load(Relaxed));
        case.test.clone_from(&self.test.id);
        Some(Finding::new(case, failure))
    }

    /// Says whether the case was saved.
    fn tell(&self, running: &Running, failure: Failure) -> bool {
        let Some(mut finding) = self.finding(running, failure) else { return false };
        let unsaved = finding.store(self.game, self.folder).err();
        on_screen(&self.test.explain(&finding, self.seed, unsaved.as_ref()));
        unsaved.is_none()
    }
}
