//! A thread for each stream, where pipes cannot be polled.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use super::{CHUNK, Log, Silence, Streams};
use crate::protocol::Limits;
use crate::protocol::client::process::lock;

type Line = Result<Vec<u8>, Silence>;

pub(crate) struct Pipes {
    requests: Option<Sender<Vec<u8>>>,
    replies: Receiver<Line>,
    log: Arc<Mutex<Log>>,
    log_reader: JoinHandle<()>,
}

impl Pipes {
    pub(crate) fn new((mut stdin, stdout, stderr): Streams, limits: &Limits) -> io::Result<Self> {
        let (requests, unsent) = mpsc::channel::<Vec<u8>>();
        // A write blocks for as long as the child does not read.
        Builder::new().spawn(move || unsent.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        let log = Arc::<Mutex<Log>>::default();
        // Bounded, so that a program that prints without end fills its pipe and not our memory.
        let (lines, replies) = mpsc::sync_channel(256);
        let (line_limit, log_limit) = (limits.line_bytes, limits.log_bytes);
        let log_reader = Builder::new().spawn({
            let (log, lines) = (log.clone(), lines.clone());
            move || read_log(stderr, &log, log_limit, &lines)
        })?;
        Builder::new().spawn({
            let log = log.clone();
            move || read_lines(stdout, &log, line_limit, &lines)
        })?;
        Ok(Self { requests: Some(requests), replies, log, log_reader })
    }

    pub(crate) fn send(&mut self, bytes: Vec<u8>) {
        if let Some(requests) = &self.requests {
            let _ = requests.send(bytes);
        }
    }

    /// `None` if there is no whole line yet.
    pub(crate) fn receive(&mut self, wait: Duration) -> Option<Line> {
        match self.replies.recv_timeout(wait) {
            Ok(line) => Some(line),
            Err(RecvTimeoutError::Disconnected) => Some(Err(Silence::Closed)),
            Err(RecvTimeoutError::Timeout) => None,
        }
    }

    #[cfg_attr(unix, expect(dead_code, reason = "there only the tests use this kind"))]
    pub(crate) fn close_input(&mut self) {
        self.requests = None;
    }

    pub(crate) fn has_log_ended(&mut self) -> bool {
        self.log_reader.is_finished()
    }

    pub(crate) fn log_end(&mut self) -> String {
        lock(&self.log).last_lines()
    }
}

fn read_lines(stdout: ChildStdout, log: &Mutex<Log>, limit: usize, lines: &SyncSender<Line>) {
    let mut stdout = BufReader::with_capacity(CHUNK, stdout);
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

fn read_log(mut stderr: ChildStderr, log: &Mutex<Log>, limit: usize, lines: &SyncSender<Line>) {
    let mut chunk = vec![0; CHUNK];
    while let Ok(length @ 1..) = stderr.read(&mut chunk) {
        let mut log = lock(log);
        log.add(&chunk[..length]);
        if log.bytes_since_reply > limit {
            drop(log);
            let _ = lines.send(Err(Silence::FloodedLog));
            return;
        }
    }
}
