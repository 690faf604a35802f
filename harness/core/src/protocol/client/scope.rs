//! How this thread's games are to be hosted for the moment. See [`Programs`](crate::game::Programs).

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::history::History;
use super::omit::Sparing;
use super::pool::Pool;
use super::process::Process;
use crate::game::{Impatience, Point};

/// How soon a wait for a reply is seen to be given up.
pub(super) const GLANCE: Duration = Duration::from_millis(50);

thread_local! {
    static EXPECTS_A_HANG: Cell<bool> = const { Cell::new(false) };
    static HAS_GIVEN_UP: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
    static SPARING: Cell<Option<Sparing>> = const { Cell::new(None) };
    /// The processes that were started for this thread, each with its pool.
    static FRESH: RefCell<Option<Vec<(*const Pool, Process)>>> = const { RefCell::new(None) };
    /// The processes that this thread keeps from the others while they are idle. The last was used last.
    static PINNED: RefCell<Option<Vec<(*const Pool, Process)>>> = const { RefCell::new(None) };
    /// What this thread's games have run, while they are traced.
    static TRACED: RefCell<Option<Vec<Point>>> = const { RefCell::new(None) };
    /// The history of the engine's process in the last game, and that game's number in it.
    static LAST_GAME: RefCell<Option<(History, usize)>> = const { RefCell::new(None) };
}

pub(super) fn impatiently(&Impatience { expects_a_hang, gives_up }: &Impatience<'_>, work: &mut dyn FnMut()) {
    let (has_given_up, (working, ended)) = (Arc::<AtomicBool>::default(), mpsc::channel::<()>());
    let outer = (EXPECTS_A_HANG.replace(expects_a_hang), HAS_GIVEN_UP.replace(Some(has_given_up.clone())));
    // `gives_up` is only borrowed, so another thread asks it on behalf of this one's processes.
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                has_given_up.store(gives_up(), Relaxed);
            }
        });
        let _until_done = working;
        work();
    });
    EXPECTS_A_HANG.set(outer.0);
    HAS_GIVEN_UP.set(outer.1);
}

pub(super) fn expects_a_hang() -> bool {
    EXPECTS_A_HANG.get()
}

pub(super) fn has_given_up() -> bool {
    HAS_GIVEN_UP.with_borrow(|flag| flag.as_ref().is_some_and(|flag| flag.load(Relaxed)))
}

pub(super) fn sparingly(sparing: Option<Sparing>, work: &mut dyn FnMut()) {
    let outer = SPARING.replace(sparing);
    work();
    SPARING.set(outer);
}

pub(super) fn sparing() -> Option<Sparing> {
    SPARING.get()
}

/// Afterwards the fresh processes join their `pools`, in the place of those that they relieved.
pub(super) fn afresh(pools: &[&Pool], work: &mut dyn FnMut()) {
    let outer = FRESH.replace(Some(Vec::new()));
    work();
    give_back(FRESH.replace(outer), pools);
}

fn give_back(kept: Option<Vec<(*const Pool, Process)>>, pools: &[&Pool]) {
    for (its, process) in kept.into_iter().flatten() {
        if let Some(pool) = pools.iter().find(|pool| std::ptr::eq(**pool, its)) {
            pool.keep_idle(process);
        }
    }
}

/// `None` if any process will do, and otherwise this thread's own, if it has one yet.
pub(super) fn take_fresh(pool: &Pool) -> Option<Option<Process>> {
    FRESH.with_borrow_mut(|fresh| {
        fresh
            .as_mut()
            .map(|own| own.iter().position(|(its, _)| std::ptr::eq(*its, pool)).map(|at| own.remove(at).1))
    })
}

/// Returns the process if this thread keeps none of its own.
pub(super) fn keep_fresh(pool: &Pool, process: Process) -> Option<Process> {
    FRESH.with_borrow_mut(|fresh| {
        let Some(own) = fresh else { return Some(process) };
        own.push((pool, process));
        None
    })
}

/// Only processes that report coverage are kept. Afterwards they go back to their `pools`.
pub(super) fn pinned(pools: &[&Pool], work: &mut dyn FnMut()) {
    let outer = PINNED.replace(Some(Vec::new()));
    work();
    give_back(PINNED.replace(outer), pools);
}

pub(super) fn take_pinned(pool: &Pool) -> Option<Process> {
    PINNED.with_borrow_mut(|pinned| {
        let own = pinned.as_mut()?;
        own.iter().rposition(|(its, _)| std::ptr::eq(*its, pool)).map(|at| own.remove(at).1)
    })
}

/// Returns the process if this thread does not keep it.
pub(super) fn keep_pinned(pool: &Pool, process: Process) -> Option<Process> {
    PINNED.with_borrow_mut(|pinned| {
        let Some(own) = pinned.as_mut().filter(|_| process.reports_coverage) else { return Some(process) };
        own.push((pool, process));
        None
    })
}

pub(super) fn traced(work: &mut dyn FnMut()) {
    let outer = TRACED.replace(Some(Vec::new()));
    work();
    TRACED.set(outer);
}

pub(super) fn is_traced() -> bool {
    TRACED.with_borrow(Option::is_some)
}

pub(super) fn note_traced(points: Vec<Point>) {
    TRACED.with_borrow_mut(|traced| traced.as_mut().map(|traced| traced.extend(points)));
}

pub(super) fn take_traced() -> Option<Vec<Point>> {
    TRACED.with_borrow_mut(|traced| traced.as_mut().map(std::mem::take))
}

/// A fresh process has no past that could explain a failure, so its games are not noted.
pub(super) fn note_game(history: &History, number: usize) {
    if FRESH.with_borrow(Option::is_none) {
        LAST_GAME.set(Some((history.clone(), number)));
    }
}

pub(super) fn last_game() -> Option<(History, usize)> {
    LAST_GAME.with_borrow(Clone::clone)
}
