//! The thread that wants a reply does all the reading and writing. Handing each line to another thread would
//! cost as much as a small game's play.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{CHUNK, Log, Silence, Streams};
use crate::protocol::Limits;

pub(crate) struct Pipes {
    stdin: Option<ChildStdin>,
    /// What did not fit in the pipe.
    unsent: Vec<u8>,
    stdout: BufReader<ChildStdout>,
    /// The start of the next line.
    line: Vec<u8>,
    /// `None` once it has ended.
    stderr: Option<ChildStderr>,
    log: Log,
    line_limit: usize,
    log_limit: usize,
}

impl Pipes {
    pub(crate) fn new((stdin, stdout, stderr): Streams, limits: &Limits) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&stdin, true)?;
        rustix::io::ioctl_fionbio(&stderr, true)?;
        Ok(Self {
            stdin: Some(stdin),
            unsent: Vec::new(),
            stdout: BufReader::with_capacity(CHUNK, stdout),
            line: Vec::new(),
            stderr: Some(stderr),
            log: Log::default(),
            line_limit: limits.line_bytes,
            log_limit: limits.log_bytes,
        })
    }

    pub(crate) fn send(&mut self, bytes: Vec<u8>) {
        self.unsent.extend(bytes);
        self.write();
    }

    /// `None` if there is no whole line yet, which it may say before the time is up.
    pub(crate) fn receive(&mut self, wait: Duration) -> Option<Result<Vec<u8>, Silence>> {
        if self.stdout.buffer().is_empty() {
            if !self.wait_for_output(wait) {
                return (self.log.bytes_since_reply > self.log_limit).then_some(Err(Silence::FloodedLog));
            }
            match self.stdout.fill_buf() {
                Ok([_, ..]) => {}
                Err(error) if error.kind() == ErrorKind::Interrupted => return None,
                _ if self.line.is_empty() => return Some(Err(Silence::Closed)),
                _ => return Some(Ok(std::mem::take(&mut self.line))),
            }
        }
        let length = self.stdout.buffer().read_until(b'\n', &mut self.line).unwrap_or_default();
        self.stdout.consume(length);
        if self.line.len() > self.line_limit {
            return Some(Err(Silence::EndlessLine));
        }
        self.line.ends_with(b"\n").then(|| {
            self.log.bytes_since_reply = 0;
            Ok(std::mem::take(&mut self.line))
        })
    }

    pub(crate) fn close_input(&mut self) {
        self.stdin = None;
    }

    /// Ask it now and then while waiting for the child to exit, since that may wait for its log to be read.
    pub(crate) fn has_log_ended(&mut self) -> bool {
        self.read_log();
        self.stderr.is_none()
    }

    pub(crate) fn log_end(&mut self) -> String {
        self.read_log();
        self.log.last_lines()
    }

    /// Serves the other two streams meanwhile, and may return early when it has.
    fn wait_for_output(&mut self, wait: Duration) -> bool {
        let stdout = self.stdout.get_ref().as_fd();
        let stdin = self.stdin.as_ref().filter(|_| !self.unsent.is_empty()).map(AsFd::as_fd);
        // Standard output stands in for a stream that is not watched.
        let mut streams = [
            (Some(stdout), PollFlags::IN),
            (self.stderr.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (stdin, PollFlags::OUT),
        ]
        .map(|(stream, event)| PollFd::from_borrowed_fd(stream.unwrap_or(stdout), event));
        let watched = if stdin.is_some() { 3 } else { 1 + usize::from(self.stderr.is_some()) };
        // A signal ends the wait early, with nothing ready.
        let _ = poll(&mut streams[..watched], Timespec::try_from(wait).ok().as_ref());
        let [has_output, has_logged, has_room] = streams.map(|stream| !stream.revents().is_empty());
        if has_logged {
            self.read_log();
        }
        if has_room {
            self.write();
        }
        has_output
    }

    fn write(&mut self) {
        match self.stdin.as_mut().map(|stdin| stdin.write(&self.unsent)) {
            Some(Ok(length)) => drop(self.unsent.drain(..length)),
            Some(Err(error)) if is_passing(&error) => {}
            // The child reads no more. What it writes, or fails to, says why.
            _ => (self.stdin, self.unsent) = (None, Vec::new()),
        }
    }

    // Apart, so that the buffer costs only those who read.
    #[inline(never)]
    fn read_log(&mut self) {
        let mut chunk = [0; CHUNK];
        match self.stderr.as_mut().map(|stderr| stderr.read(&mut chunk)) {
            Some(Ok(length @ 1..)) => self.log.add(&chunk[..length]),
            Some(Err(error)) if is_passing(&error) => {}
            _ => self.stderr = None,
        }
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
