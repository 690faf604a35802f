//! A thread for each stream, where pipes cannot be polled.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use super::{BETWEEN_LISTENS, CHUNK, Listener, Log, Silence, Streams};
use crate::protocol::client::Limits;
use crate::protocol::client::process::lock;

type Line = Result<Vec<u8>, Silence>;

pub(crate) struct Pipes {
    requests: Option<Sender<Vec<u8>>>,
    replies: Receiver<Line>,
    reader: Reader,
    /// Of standard output and standard error.
    threads: [JoinHandle<()>; 2],
    /// While the child may yet call, with all that it has been sent.
    listening: Option<(Listener, Vec<u8>)>,
}

/// What the threads that read have in common.
#[derive(Clone)]
struct Reader {
    lines: SyncSender<Line>,
    log: Arc<Mutex<Log>>,
    has_called: Arc<AtomicBool>,
    line_limit: usize,
    log_limit: usize,
}

impl Pipes {
    pub(crate) fn new((stdin, stdout, stderr, listener): Streams, limits: &Limits) -> io::Result<Self> {
        // Bounded, so that a program that prints without end fills its pipe and not our memory.
        let (lines, replies) = mpsc::sync_channel(256);
        let (log, has_called) = Default::default();
        let reader =
            Reader { lines, log, has_called, line_limit: limits.line_bytes, log_limit: limits.log_bytes };
        let threads = [reader.spawn(|it| it.read_output(stdout))?, reader.spawn(|it| it.read_log(stderr))?];
        let requests = Some(writer(stdin, drop)?);
        Ok(Self { requests, replies, reader, threads, listening: Some((listener, Vec::new())) })
    }

    pub(crate) fn send(&mut self, bytes: Vec<u8>) {
        self.listening.iter_mut().for_each(|(_, sent)| sent.extend(&bytes));
        if let Some(requests) = &self.requests {
            let _ = requests.send(bytes);
        }
    }

    /// `None` if there is no whole line yet, which it may say before the time is up.
    pub(crate) fn receive(&mut self, wait: Duration) -> Option<Line> {
        if let Some(socket) = self.listening.as_mut().and_then(|(listener, _)| listener.accept())
            && self.move_to(socket).is_err()
        {
            return Some(Err(Silence::Closed));
        }
        match self.replies.recv_timeout(if self.listening.is_some() {
            wait.min(BETWEEN_LISTENS)
        } else {
            wait
        }) {
            Ok(line) => Some(line),
            Err(RecvTimeoutError::Disconnected) => Some(Err(Silence::Closed)),
            Err(RecvTimeoutError::Timeout) => None,
        }
    }

    #[cfg_attr(unix, expect(dead_code, reason = "there only the tests use this kind"))]
    pub(crate) fn stop_listening(&mut self) {
        self.listening = None;
    }

    #[cfg_attr(unix, expect(dead_code, reason = "there only the tests use this kind"))]
    pub(crate) fn close_input(&mut self) {
        self.requests = None;
    }

    pub(crate) fn has_log_ended(&mut self) -> bool {
        self.threads.iter().all(JoinHandle::is_finished)
    }

    pub(crate) fn add_to_log(&mut self, line: &[u8]) {
        lock(&self.reader.log).add(line);
    }

    pub(crate) fn log_end(&mut self) -> String {
        lock(&self.reader.log).last_lines()
    }

    fn move_to(&mut self, socket: TcpStream) -> io::Result<()> {
        socket.set_nonblocking(false)?;
        self.reader.has_called.store(true, SeqCst);
        // The child has had no request here yet, so these are all of its own printing.
        while let Ok(Ok(line)) = self.replies.try_recv() {
            self.add_to_log(&line);
        }
        self.requests = Some(writer(socket.try_clone()?, |socket| _ = socket.shutdown(Shutdown::Write))?);
        self.reader.spawn(|it| it.read_lines(&mut BufReader::with_capacity(CHUNK, socket), || false))?;
        let sent = self.listening.take().map(|(_, sent)| sent);
        self.send(sent.unwrap_or_default());
        Ok(())
    }
}

/// A write blocks for as long as the child does not read.
fn writer<W: Write + Send + 'static>(mut stream: W, close: fn(W)) -> io::Result<Sender<Vec<u8>>> {
    let (requests, unsent) = mpsc::channel::<Vec<u8>>();
    Builder::new().spawn(move || {
        let _ = unsent.iter().try_for_each(|bytes| stream.write_all(&bytes));
        close(stream);
    })?;
    Ok(requests)
}

impl Reader {
    fn spawn(&self, read: impl FnOnce(Self) + Send + 'static) -> io::Result<JoinHandle<()>> {
        let reader = self.clone();
        Builder::new().spawn(move || read(reader))
    }

    fn read_output(self, stdout: impl Read) {
        let (mut stdout, has_called) =
            (BufReader::with_capacity(CHUNK, stdout), || self.has_called.load(SeqCst));
        self.read_lines(&mut stdout, has_called);
        if has_called() {
            self.read_log(stdout);
        }
    }

    /// Until the stream ends, or `is_log` from then on.
    fn read_lines(&self, stream: &mut impl BufRead, is_log: impl Fn() -> bool) {
        loop {
            let mut line = Vec::new();
            let result = match stream.take(self.line_limit as u64 + 1).read_until(b'\n', &mut line) {
                _ if is_log() => return lock(&self.log).add(&line),
                Ok(0) | Err(_) => Err(Silence::Closed),
                Ok(length) if length > self.line_limit => Err(Silence::EndlessLine),
                Ok(_) => Ok(line),
            };
            lock(&self.log).bytes_since_reply = 0;
            let is_last = result.is_err();
            if self.lines.send(result).is_err() || is_last {
                return;
            }
        }
    }

    fn read_log(&self, mut stream: impl Read) {
        let mut chunk = vec![0; CHUNK];
        while let Ok(length @ 1..) = stream.read(&mut chunk) {
            let mut log = lock(&self.log);
            log.add(&chunk[..length]);
            if log.bytes_since_reply > self.log_limit {
                drop(log);
                let _ = self.lines.send(Err(Silence::FloodedLog));
                return;
            }
        }
    }
}
