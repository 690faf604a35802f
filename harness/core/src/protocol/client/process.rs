//! One child process, from its start to its end.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::Limits;
use super::greeting::Line;
use super::group::Group;
use super::history::History;
use super::pipes::{Pipes, Silence};
use crate::executor::Halt;

/// How long a program may take to leave by itself, and its last words to arrive.
const PARTING: Duration = Duration::from_millis(500);

/// How soon a wait for a reply is seen to be given up.
const GLANCE: Duration = Duration::from_millis(50);

static STARTED: AtomicU64 = AtomicU64::new(0);
/// Every child that is alive, for [`kill_all_and_exit`].
static CHILDREN: Mutex<Vec<Arc<Mutex<Group>>>> = Mutex::new(Vec::new());

/// Kills every program that was started, and their children, and exits. It is for a signal handler.
pub fn kill_all_and_exit(status: i32) -> ! {
    // Held to the end, so that no other thread starts a program, or reports one of these deaths as a crash.
    let children = lock(&CHILDREN);
    children.iter().for_each(|child| lock(child).kill());
    std::process::exit(status)
}

pub(super) struct Process {
    child: Arc<Mutex<Group>>,
    pipes: Pipes,
    /// Dropped last: see `spawn`.
    _parent_thread: Sender<()>,
    /// Tells it from every other process of this run.
    pub(super) serial: u64,
    pub(super) history: History,
    /// Whether its reply to `hello` has been read. It is sent nothing more until then.
    pub(super) is_greeted: bool,
    pub(super) reports_coverage: bool,
    /// Whether it has had a request since it last said what it ran.
    pub(super) has_worked: bool,
}

impl Process {
    pub(super) fn spawn(words: &[String], limits: &Limits, cover: &[String]) -> io::Result<Self> {
        let command = (words.to_vec(), limits.clone(), cover.to_vec());
        let (parent_thread, released) = mpsc::channel::<()>();
        let (started, start) = mpsc::channel();
        let mut children = lock(&CHILDREN);
        // Linux signals a child when the thread that started it ends, so that thread must be its own.
        thread::spawn(move || {
            let _ = started.send(Group::start(&command.0, &command.1, &command.2));
            let _ = released.recv();
        });
        let (mut child, streams) = start.recv().map_err(io::Error::other)??;
        let pipes = Pipes::new(streams, limits).inspect_err(|_| child.kill())?;
        let child = Arc::new(Mutex::new(child));
        children.push(child.clone());
        Ok(Self {
            child,
            pipes,
            _parent_thread: parent_thread,
            serial: STARTED.fetch_add(1, Relaxed),
            history: History::default(),
            is_greeted: false,
            reports_coverage: false,
            has_worked: false,
        })
    }

    /// If the program is gone, the next `receive` says so.
    pub(super) fn send(&mut self, request: &str) {
        self.has_worked = true;
        self.pipes.send(format!("{request}\n").into_bytes());
    }

    pub(super) fn receive(&mut self, patience: Duration, halt: Halt<'_>) -> Result<Vec<u8>, Silence> {
        let (asked, mut left) = (Instant::now(), patience);
        loop {
            if let Some(line) = self.pipes.receive(left.min(GLANCE)) {
                return line;
            } else if halt.is_due() {
                return Err(Silence::GivenUp);
            }
            left = patience.checked_sub(asked.elapsed()).ok_or(Silence::TimedOut)?;
        }
    }

    /// Waits for the reply to `hello`. What the program prints before it goes to the log, up to `log_limit` bytes.
    pub(super) fn receive_handshake(
        &mut self,
        patience: Duration,
        log_limit: usize,
    ) -> Result<Vec<u8>, Silence> {
        let (mut asked, mut has_restarted, mut logged) = (Instant::now(), false, 0);
        loop {
            let mut line = self
                .receive(patience.checked_sub(asked.elapsed()).ok_or(Silence::TimedOut)?, Halt::default())?;
            match Line::of(&line) {
                Line::Handshake { after } => {
                    self.pipes.add_to_log(&line[..after]);
                    self.pipes.stop_listening();
                    return Ok(line.split_off(after));
                }
                Line::Restart if !has_restarted => (asked, has_restarted) = (Instant::now(), true),
                _ if logged > log_limit => return Err(Silence::FloodedLog),
                _ => {
                    logged += line.len();
                    self.pipes.add_to_log(&line);
                }
            }
        }
    }

    /// How the program ended, after its output closed.
    pub(super) fn fate(&mut self) -> String {
        let mut status = None;
        wait_until(|| {
            self.pipes.has_log_ended();
            status = lock(&self.child).status();
            status.is_some()
        });
        match status.map(|status| (status, status.code())) {
            None => "closed its output".into(),
            Some((_, Some(code))) => format!("exited with status {code}"),
            Some((signal, None)) => format!("was killed ({signal})"),
        }
    }

    /// Kills the program, and returns the end of its log.
    pub(super) fn last_words(mut self) -> String {
        lock(&self.child).kill();
        wait_until(|| self.pipes.has_log_ended());
        self.log_end()
    }

    pub(super) fn log_end(&mut self) -> String {
        self.pipes.log_end()
    }

    /// Closes their input, and gives them a moment to finish by themselves.
    pub(super) fn close(processes: impl IntoIterator<Item = Self>) {
        let mut processes = Vec::from_iter(processes);
        processes.iter_mut().for_each(|process| process.pipes.close_input());
        processes.iter_mut().for_each(|process| drop(process.fate()));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        lock(&self.child).kill();
        lock(&CHILDREN).retain(|child| !Arc::ptr_eq(child, &self.child));
    }
}

fn wait_until(mut done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !done() && started.elapsed() < PARTING {
        thread::sleep(Duration::from_millis(1));
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
