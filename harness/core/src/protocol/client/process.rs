//! One child process: lines in, lines out, the end of its log, and its end.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::group::Group;
use super::history::History;
use super::{Limits, scope};

const LOG_BYTES_KEPT: usize = 4096;
const LOG_LINES_SHOWN: usize = 20;
/// How long a program may take to leave by itself, and its last words to arrive.
const PARTING: Duration = Duration::from_millis(500);

/// Every child that is alive, for [`kill_all_and_exit`].
static CHILDREN: Mutex<Vec<Arc<Mutex<Group>>>> = Mutex::new(Vec::new());

/// Kills every program that was started, and their children, and exits. It is for a signal handler.
pub fn kill_all_and_exit(status: i32) -> ! {
    // Held to the end, so that no other thread starts a program, or reports one of these deaths as a crash.
    let children = lock(&CHILDREN);
    children.iter().for_each(|child| lock(child).kill());
    std::process::exit(status)
}

/// Why no line came.
pub(super) enum Silence {
    Closed,
    TimedOut,
    /// Nobody wants it any more.
    GivenUp,
    EndlessLine,
    FloodedLog,
}

pub(super) struct Process {
    child: Arc<Mutex<Group>>,
    requests: Option<Sender<Vec<u8>>>,
    replies: Receiver<Result<Vec<u8>, Silence>>,
    log: Arc<Mutex<Log>>,
    log_reader: JoinHandle<()>,
    /// Dropped last: see `spawn`.
    _parent_thread: Sender<()>,
    /// Requests sent whose replies have not been read.
    pub(super) owed: usize,
    pub(super) history: History,
    pub(super) reports_coverage: bool,
    /// Whether it has had a request since it last said what it ran.
    pub(super) has_worked: bool,
}

#[derive(Default)]
struct Log {
    end: VecDeque<u8>,
    bytes_since_reply: usize,
}

impl Process {
    pub(super) fn spawn(words: &[String], limits: &Limits) -> io::Result<Self> {
        let command = (words.to_vec(), limits.clone());
        let (requests, unsent) = mpsc::channel::<Vec<u8>>();
        let (parent_thread, released) = mpsc::channel::<()>();
        let (started, start) = mpsc::channel();
        let mut children = lock(&CHILDREN);
        // Linux signals a child when the thread that started it ends, so that thread must be its own.
        // It does the writing too, since a write blocks for as long as the child does not read.
        thread::spawn(move || {
            let mut child = Group::start(&command.0, &command.1);
            let stdin = child.as_mut().ok().and_then(|(_, (stdin, ..))| stdin.take());
            let _ = started.send(child);
            if let Some(mut stdin) = stdin {
                let _ = unsent.iter().try_for_each(|bytes| stdin.write_all(&bytes));
            }
            let _ = released.recv();
        });
        let (child, (_, stdout, stderr)) = start.recv().map_err(io::Error::other)??;
        let (stdout, stderr) = stdout.zip(stderr).expect("both were piped");
        let child = Arc::new(Mutex::new(child));
        children.push(child.clone());
        drop(children);

        let log = Arc::<Mutex<Log>>::default();
        // Bounded, so that a program that prints without end fills its pipe and not our memory.
        let (lines, replies) = mpsc::sync_channel(256);
        let (line_limit, log_limit) = (limits.line_bytes, limits.log_bytes);
        let log_reader = thread::spawn({
            let (log, lines) = (log.clone(), lines.clone());
            move || read_log(stderr, &log, log_limit, &lines)
        });
        thread::spawn({
            let log = log.clone();
            move || read_lines(stdout, &log, line_limit, &lines)
        });
        Ok(Self {
            child,
            requests: Some(requests),
            replies,
            log,
            log_reader,
            _parent_thread: parent_thread,
            owed: 0,
            history: History::default(),
            reports_coverage: false,
            has_worked: false,
        })
    }

    /// Sends `count` requests. If the program is gone, the next `receive` says so.
    pub(super) fn send(&mut self, bytes: Vec<u8>, count: usize) {
        self.owed += count;
        self.has_worked = true;
        if let Some(requests) = &self.requests {
            let _ = requests.send(bytes);
        }
    }

    pub(super) fn receive(&mut self, patience: Duration) -> Result<Vec<u8>, Silence> {
        self.owed = self.owed.saturating_sub(1);
        let asked = Instant::now();
        loop {
            match self.replies.recv_timeout(patience.saturating_sub(asked.elapsed()).min(scope::GLANCE)) {
                Ok(line) => return line,
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Closed),
                Err(_) if scope::has_given_up() => return Err(Silence::GivenUp),
                Err(_) if asked.elapsed() >= patience => return Err(Silence::TimedOut),
                Err(_) => {}
            }
        }
    }

    /// How the program ended, after its output closed.
    pub(super) fn fate(&self) -> String {
        let mut status = None;
        wait_until(|| {
            status = lock(&self.child).status();
            status.is_some()
        });
        match status.map(|status| (status, status.code())) {
            None => "closed its standard output".into(),
            Some((_, Some(code))) => format!("exited with status {code}"),
            Some((signal, None)) => format!("was killed ({signal})"),
        }
    }

    /// Kills the program, and returns the end of its log.
    pub(super) fn last_words(self) -> String {
        lock(&self.child).kill();
        wait_until(|| self.log_reader.is_finished());
        self.log_end()
    }

    pub(super) fn log_end(&self) -> String {
        let mut log = lock(&self.log);
        let text = String::from_utf8_lossy(log.end.make_contiguous());
        let lines: Vec<_> = text.trim_end().lines().map(|line| crate::text::shorten(line, 300)).collect();
        lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..].join("\n")
    }

    /// Closes standard input, and gives the program a moment to finish by itself.
    pub(super) fn close(mut self) {
        self.requests = None;
        self.fate();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        lock(&self.child).kill();
        lock(&CHILDREN).retain(|child| !Arc::ptr_eq(child, &self.child));
    }
}

fn read_lines(
    stdout: ChildStdout,
    log: &Mutex<Log>,
    limit: usize,
    lines: &SyncSender<Result<Vec<u8>, Silence>>,
) {
    let mut stdout = BufReader::with_capacity(1 << 16, stdout);
    loop {
        let mut line = Vec::new();
        let result = match stdout.by_ref().take(limit as u64 + 1).read_until(b'\n', &mut line) {
            Ok(0) | Err(_) => Err(Silence::Closed),
            Ok(length) if length > limit => Err(Silence::EndlessLine),
            Ok(_) => Ok(line),
        };
        lock(log).bytes_since_reply = 0;
        let is_last = result.is_err();
        if lines.send(result).is_err() || is_last {
            return;
        }
    }
}

fn read_log(
    mut stderr: ChildStderr,
    log: &Mutex<Log>,
    limit: usize,
    lines: &SyncSender<Result<Vec<u8>, Silence>>,
) {
    let mut chunk = vec![0; 1 << 16];
    while let Ok(length @ 1..) = stderr.read(&mut chunk) {
        let mut log = lock(log);
        log.end.extend(&chunk[length.saturating_sub(LOG_BYTES_KEPT)..length]);
        let excess = log.end.len().saturating_sub(LOG_BYTES_KEPT);
        log.end.drain(..excess);
        log.bytes_since_reply += length;
        if log.bytes_since_reply > limit {
            drop(log);
            let _ = lines.send(Err(Silence::FloodedLog));
            return;
        }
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
