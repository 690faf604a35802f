//! The thread that wants a reply does all the reading and writing. Handing each line to another thread would
//! cost as much as a small game's play.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{BETWEEN_LISTENS, CHUNK, Listener, Log, Silence, Streams};
use crate::protocol::client::Limits;

pub(crate) struct Pipes {
    requests: Option<File>,
    /// What did not fit in the pipe.
    unsent: Vec<u8>,
    replies: BufReader<File>,
    /// The start of the next line.
    line: Vec<u8>,
    /// Those that have not ended.
    logs: Vec<File>,
    log: Log,
    /// While the child may yet call, with all that it has been sent.
    listening: Option<(Listener, Vec<u8>)>,
    socket: Option<TcpStream>,
    line_limit: usize,
    log_limit: usize,
}

impl Pipes {
    pub(crate) fn new((stdin, stdout, stderr, listener): Streams, limits: &Limits) -> io::Result<Self> {
        Ok(Self {
            requests: Some(unblocked(stdin)?),
            unsent: Vec::new(),
            replies: BufReader::with_capacity(CHUNK, unblocked(stdout)?),
            line: Vec::new(),
            logs: vec![unblocked(stderr)?],
            log: Log::default(),
            listening: Some((listener, Vec::new())),
            socket: None,
            line_limit: limits.line_bytes,
            log_limit: limits.log_bytes,
        })
    }

    pub(crate) fn send(&mut self, bytes: Vec<u8>) {
        self.listening.iter_mut().for_each(|(_, sent)| sent.extend(&bytes));
        self.unsent.extend(bytes);
        self.write();
    }

    /// `None` if there is no whole line yet, which it may say before the time is up.
    pub(crate) fn receive(&mut self, wait: Duration) -> Option<Result<Vec<u8>, Silence>> {
        if self.replies.buffer().is_empty() {
            if self.listen().is_err() {
                return Some(Err(Silence::Closed));
            }
            if !self.wait_for_output(if self.listening.is_some() { wait.min(BETWEEN_LISTENS) } else { wait })
            {
                return (self.log.bytes_since_reply > self.log_limit).then_some(Err(Silence::FloodedLog));
            }
            match self.replies.fill_buf() {
                Ok([_, ..]) => {}
                Err(error) if is_passing(&error) => return None,
                _ if self.line.is_empty() => return Some(Err(Silence::Closed)),
                _ => return Some(Ok(std::mem::take(&mut self.line))),
            }
        }
        let length = self.replies.buffer().read_until(b'\n', &mut self.line).unwrap_or_default();
        self.replies.consume(length);
        if self.line.len() > self.line_limit {
            return Some(Err(Silence::EndlessLine));
        }
        self.line.ends_with(b"\n").then(|| {
            self.log.bytes_since_reply = 0;
            Ok(std::mem::take(&mut self.line))
        })
    }

    pub(crate) fn stop_listening(&mut self) {
        self.listening = None;
    }

    pub(crate) fn close_input(&mut self) {
        self.socket.iter().for_each(|socket| _ = socket.shutdown(Shutdown::Write));
        self.requests = None;
    }

    /// Ask it now and then while waiting for the child to exit, since that may wait for its log to be read.
    pub(crate) fn has_log_ended(&mut self) -> bool {
        self.read_log();
        self.logs.is_empty()
    }

    pub(crate) fn add_to_log(&mut self, line: &[u8]) {
        self.log.add(line);
    }

    pub(crate) fn log_end(&mut self) -> String {
        self.read_log();
        self.log.last_lines()
    }

    /// Moves to the socket if the child has called.
    fn listen(&mut self) -> io::Result<()> {
        let Some(socket) = self.listening.as_mut().and_then(|(listener, _)| listener.accept()) else {
            return Ok(());
        };
        let replies = BufReader::with_capacity(CHUNK, unblocked(socket.try_clone()?)?);
        self.logs.push(std::mem::replace(&mut self.replies, replies).into_inner());
        self.log.add(&std::mem::take(&mut self.line));
        self.requests = Some(unblocked(socket.try_clone()?)?);
        self.unsent = self.listening.take().map(|(_, sent)| sent).unwrap_or_default();
        self.socket = Some(socket);
        Ok(())
    }

    /// Serves the other streams meanwhile, and may return early when it has.
    fn wait_for_output(&mut self, wait: Duration) -> bool {
        let readable = [self.replies.get_ref()].into_iter().chain(&self.logs).map(|it| (it, PollFlags::IN));
        let writable =
            self.requests.iter().filter(|_| !self.unsent.is_empty()).map(|it| (it, PollFlags::OUT));
        let mut streams: Vec<_> =
            readable.chain(writable).map(|(it, event)| PollFd::from_borrowed_fd(it.as_fd(), event)).collect();
        // A signal ends the wait early, with nothing ready.
        let _ = poll(&mut streams, Timespec::try_from(wait).ok().as_ref());
        let any_of = |range: std::ops::Range<usize>| streams[range].iter().any(|it| !it.revents().is_empty());
        let logs = 1..1 + self.logs.len();
        let [has_output, has_room, has_logged] = [0..1, logs.end..streams.len(), logs].map(any_of);
        if has_logged {
            self.read_log();
        }
        if has_room {
            self.write();
        }
        has_output
    }

    fn write(&mut self) {
        match self.requests.as_mut().map(|requests| requests.write(&self.unsent)) {
            Some(Ok(length)) => drop(self.unsent.drain(..length)),
            Some(Err(error)) if is_passing(&error) => {}
            // The child reads no more. What it writes, or fails to, says why.
            _ => (self.requests, self.unsent) = (None, Vec::new()),
        }
    }

    // Apart, so that the buffer costs only those who read.
    #[inline(never)]
    fn read_log(&mut self) {
        let mut chunk = [0; CHUNK];
        self.logs.retain_mut(|stream| match stream.read(&mut chunk) {
            Ok(length) => {
                self.log.add(&chunk[..length]);
                length > 0
            }
            Err(error) => is_passing(&error),
        });
    }
}

fn unblocked(stream: impl Into<OwnedFd>) -> io::Result<File> {
    let stream = stream.into();
    rustix::io::ioctl_fionbio(&stream, true)?;
    Ok(stream.into())
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
