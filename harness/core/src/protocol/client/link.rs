//! One game's requests to one process, some of them sent ahead of their replies.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::process::Process;
use super::{Program, scope};
use crate::failure::Stop;

/// How many requests may wait for replies. More would only be wasted when a case fails early.
const WINDOW: usize = 64;

pub(super) struct Link {
    program: Program,
    process: Option<Process>,
    /// The `start` request, while it waits for a new process's handshake.
    held: Option<String>,
    has_started: bool,
    /// The plays to come, of which the first `sent` are with the program already.
    foreseen: VecDeque<String>,
    sent: usize,
}

impl Link {
    /// Sends `start` and does not wait, so that plays can follow it at once. `more` holds any further keys.
    pub(super) fn start(program: &Program, setup: &Value, more: &str) -> Result<Self, Stop> {
        let mut process = program.pool.borrow_for_a_game()?;
        if scope::is_traced() {
            process = program.pool.tallied(process).map_or_else(|| program.pool.borrow_for_a_game(), Ok)?;
        }
        let (number, request) =
            (process.history.begin(), format!("{{\"op\":\"start\",\"setup\":{setup}{more}}}\n"));
        if program.pool.who == "engine" {
            scope::note_game(&process.history, number);
        }
        process.history.note(request.as_bytes());
        let mut held = Some(request);
        if let Some(request) = held.take_if(|_| process.is_greeted) {
            process.send(request.into_bytes(), 1);
        }
        Ok(Self {
            program: program.clone(),
            process: Some(process),
            held,
            has_started: false,
            foreseen: VecDeque::new(),
            sent: 0,
        })
    }

    /// Sends `start` if it was held, once the handshake has come.
    fn open(&mut self) -> Result<(), Stop> {
        if let Some(request) = self.held.take()
            && let Some(process) = self.process.take()
        {
            self.process.insert(self.program.pool.greet(process)?.0).send(request.into_bytes(), 1);
            self.fill_window();
        }
        Ok(())
    }

    /// Call it once the reply to `start` has shown that there is a game.
    pub(super) fn confirm_start(&mut self) {
        self.has_started = true;
        self.program.pool.has_started.store(true, Relaxed);
        self.fill_window();
    }

    /// Plays are announced once: all at the start, or else one at a time.
    pub(super) fn announce(&mut self, plays: &mut dyn Iterator<Item = String>) {
        if self.foreseen.is_empty() {
            self.foreseen.extend(plays);
            self.fill_window();
        }
    }

    /// Moves on to the first of the plays that were announced, whose reply is the next to come.
    pub(super) fn advance(&mut self) {
        self.send_plays(usize::from(self.sent == 0));
        self.foreseen.pop_front();
        self.sent = self.sent.saturating_sub(1);
        self.fill_window();
    }

    /// A request that could not be foreseen. No play may be waiting.
    pub(super) fn send(&mut self, request: String) {
        self.process.iter_mut().for_each(|process| process.send(format!("{request}\n").into_bytes(), 1));
    }

    pub(super) fn receive<Reply: DeserializeOwned>(
        &mut self,
        op: &str,
        is_usual: fn(&Reply) -> bool,
    ) -> Result<Reply, Stop> {
        self.open()?;
        let reply = self.program.pool.receive(&mut self.process, (op, self.program.timeout), is_usual);
        if scope::is_traced() {
            scope::note_traced(self.program.pool.ran(&mut self.process));
        }
        reply
    }

    pub(super) fn log(&mut self) -> String {
        self.process.as_mut().map(Process::log_end).unwrap_or_default()
    }

    fn fill_window(&mut self) {
        // Plays for a game that may never start are wasted, and many a program dies of them.
        if self.held.is_some() || !self.has_started && self.program.pool.has_declined.load(Relaxed) {
            return;
        }
        // A traced game is asked what it ran between any two plays.
        if self.sent <= WINDOW / 2 && !scope::is_traced() {
            let (pool, unsent) = (&self.program.pool, self.foreseen.iter().take(WINDOW).skip(self.sent));
            let has_started = pool.has_started.load(Relaxed);
            self.send_plays(unsent.take_while(|play| pool.forms.is_settled(play, has_started)).count());
        }
    }

    fn send_plays(&mut self, count: usize) {
        let Some(process) = self.process.as_mut().filter(|_| count > 0) else { return };
        let mut bytes = Vec::new();
        for play in self.foreseen.range(self.sent..self.sent + count) {
            bytes.extend(br#"{"op":"play","play":"#);
            bytes.extend(self.program.pool.forms.written(play).bytes());
            bytes.extend(b"}\n");
        }
        process.history.note(&bytes);
        process.send(bytes, count);
        self.sent += count;
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // Whatever stops it, the next process of this program will meet too.
        let _ = self.open();
        let process = self.program.pool.caught_up(self.process.take());
        if process.is_none() {
            self.program.pool.note_a_gap();
        }
        if let Some(process) = process.and_then(|process| scope::keep_fresh(&self.program.pool, process)) {
            self.program.pool.keep_idle(process);
        }
    }
}
