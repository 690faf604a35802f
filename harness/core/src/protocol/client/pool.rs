//! The processes of one program, and what to make of it when they misbehave.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde_json::json;

use super::forms::Forms;
use super::host::Patience;
use super::pipes::Silence;
use super::process::{Process, lock};
use super::reply::Flaw;
use super::sets::Sets;
use super::tally::Tally;
use super::trace::{crashed, placed, quoted};
use super::{Handshake, Limits, reply};
use crate::error::Error;
use crate::failure::{Failure, Kind, Stop};
use crate::game::Who;
use crate::protocol::VERSION;

/// While a hang is shrunk, waiting the full time for each try would take minutes.
const LEAST_PATIENCE: Duration = Duration::from_millis(400);
const PATIENCE_PER_SLOWEST_REPLY: u32 = 20;
/// A program that has never answered a play is given up after this many deaths and hangs.
const MOST_LOSSES_IN_VAIN: u64 = 12;

pub(super) struct Pool {
    pub(super) who: Who,
    pub(super) command: String,
    words: Vec<String>,
    pub(super) limits: Limits,
    /// A program that serves both sides has a pool for each, and they share these two.
    idle: Arc<Idle>,
    pub(super) tally: Arc<Mutex<Tally>>,
    slowest_reply_micros: AtomicU64,
    losses: AtomicU64,
    /// What became of the last process that was lost, and the end of its log.
    last_loss: Mutex<Option<(String, String)>>,
    pub(super) has_started: AtomicBool,
    pub(super) has_played: AtomicBool,
    /// Whether it has given a list of plays that may be a sample, and one that is complete.
    has_listed: [AtomicBool; 2],
    pub(super) sets: Sets,
    pub(super) forms: Forms,
}

#[derive(Default)]
struct Idle(Mutex<Vec<Process>>);

/// How long to wait for one reply.
#[derive(Clone, Copy)]
pub(super) struct Wait<'w> {
    pub(super) time: Duration,
    pub(super) patience: Patience<'w>,
}

impl From<Duration> for Wait<'_> {
    fn from(time: Duration) -> Self {
        Self { time, patience: Patience::default() }
    }
}

impl Pool {
    pub(super) fn new(who: Who, command: &str, limits: &Limits) -> Result<Self, Error> {
        let words = crate::shell::split(command).filter(|words| !words.is_empty()).ok_or_else(|| {
            Error::new(format_args!(
                "the {who} command `{command}` is empty, or has a quote that is not closed"
            ))
        })?;
        Ok(Self {
            who,
            command: command.to_owned(),
            words,
            limits: limits.clone(),
            idle: Arc::default(),
            slowest_reply_micros: AtomicU64::new(0),
            losses: AtomicU64::new(0),
            last_loss: Mutex::default(),
            has_started: AtomicBool::new(false),
            has_played: AtomicBool::new(false),
            has_listed: Default::default(),
            sets: Sets::default(),
            forms: Forms::default(),
            tally: Arc::new(Tally::new(&limits.cover, limits.folder.as_deref())?.into()),
        })
    }

    /// For the model that the same processes serve.
    pub(super) fn of_the_model(&self) -> Result<Self, Error> {
        Ok(Self {
            idle: self.idle.clone(),
            tally: self.tally.clone(),
            ..Self::new(Who::Model, &self.command, &self.limits)?
        })
    }

    pub(super) fn shares_processes_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.idle, &other.idle)
    }

    pub(super) fn serves_both_sides(&self) -> bool {
        Arc::strong_count(&self.idle) > 1
    }

    pub(super) fn note_list(&self, is_complete: bool) {
        self.has_listed[usize::from(is_complete)].store(true, Relaxed);
    }

    pub(super) fn lists_only_samples(&self) -> bool {
        self.has_listed.each_ref().map(|has| has.load(Relaxed)) == [true, false]
    }

    pub(super) fn take_idle(&self) -> Option<Process> {
        lock(&self.idle.0).pop()
    }

    pub(super) fn keep_idle(&self, process: Process) {
        lock(&self.idle.0).push(process);
    }

    /// Reads the reply to a request of kind `op`. If the process is lost on the way, `slot` is left empty.
    pub(super) fn receive<Reply: DeserializeOwned>(
        &self,
        slot: &mut Option<Process>,
        op: &str,
        Wait { time: timeout, patience }: Wait<'_>,
        is_usual: fn(&Reply) -> bool,
    ) -> Result<Reply, Stop> {
        let mut process = slot.take().ok_or_else(|| self.unusable("is no longer running", ""))?;
        let asked = Instant::now();
        let received = match op {
            "hello" => process.receive_handshake(timeout, self.limits.log_bytes),
            _ if patience.expects_a_hang => {
                process.receive(self.short_patience().min(timeout), patience.halt)
            }
            _ => process.receive(timeout, patience.halt),
        };
        let line = match received {
            Ok(line) => line,
            Err(silence) => return Err(self.lose(process, &silence, (op, timeout))),
        };
        if reply::is_of_a_game(op) {
            self.slowest_reply_micros.fetch_max(asked.elapsed().as_micros() as u64, Relaxed);
        }
        let reply = match reply::read(&line, op, is_usual) {
            Ok(reply) => Ok(reply),
            Err(Flaw::Crash(trace)) if op == "hello" => {
                return Err(
                    self.unusable(format_args!("crashed on `hello`:\n{trace}"), &process.last_words())
                );
            }
            Err(Flaw::Crash(trace)) => Err(crashed(self.who.name(), op, &trace).by(self.who).into()),
            // From a program that has shown that it knows better, this says something about the case.
            Err(Flaw::NoView(line)) if self.has_answered(op) => {
                let what = format!("{} answered `{op}` without a `view`", self.who);
                Err(Failure::new(Kind::Crash, format!("the {what}")).cause(what).detail(line).into())
            }
            Err(Flaw::NoView(line)) => {
                let cause = format!("answered `{op}` without a `view`:\n  {line}");
                return Err(self.unusable(cause, &process.last_words()));
            }
            Err(Flaw::Malformed(cause)) => return Err(self.unusable(cause, &process.last_words())),
        };
        *slot = Some(process);
        reply
    }

    fn has_answered(&self, op: &str) -> bool {
        if matches!(op, "start" | "adopt") { &self.has_started } else { &self.has_played }.load(Relaxed)
    }

    pub(super) fn unusable(&self, cause: impl Display, log: &str) -> Stop {
        Stop::Unusable(Error::new(format_args!("the {} `{}` {cause}{}", self.who, self.command, quoted(log))))
    }

    /// The error for a program that died or hung whenever it was asked to start a game.
    pub(super) fn never_started(&self) -> Option<Stop> {
        let (what, log) = lock(&self.last_loss).clone().filter(|_| !self.has_started.load(Relaxed))?;
        Some(self.unusable(format_args!("never started a game: it {what}"), &log))
    }

    /// Starts a process, and sends it `hello`.
    pub(super) fn launch(&self) -> Result<Process, Stop> {
        let roots: Vec<_> = lock(&self.tally).roots.iter().map(|root| root.display().to_string()).collect();
        let mut process = Process::spawn(&self.words, &self.limits, &roots).map_err(|error| {
            self.unusable(format_args!("cannot be started: {}: {error}", self.words[0]), "")
        })?;
        let mut hello = json!({"op": "hello", "protocol": VERSION});
        if !roots.is_empty() {
            hello["cover"] = json!(roots);
        }
        process.send(&hello.to_string());
        Ok(process)
    }

    /// Waits for the handshake of a process that was just launched.
    pub(super) fn greet(&self, process: Process) -> Result<(Process, Handshake), Stop> {
        let mut slot = Some(process);
        let handshake: Handshake = self.receive(&mut slot, "hello", self.limits.startup.into(), |_| false)?;
        let mut process = slot.expect("a process that answered is kept");
        process.is_greeted = true;
        process.reports_coverage = !lock(&self.tally).roots.is_empty() && handshake.can("cover");
        // What it ran as it loaded belongs to no game.
        let process = self.tallied(process).ok_or_else(|| self.unusable("gave no answer to `cover`", ""))?;
        Ok((process, handshake))
    }

    fn short_patience(&self) -> Duration {
        let slowest = Duration::from_micros(self.slowest_reply_micros.load(Relaxed));
        (slowest * PATIENCE_PER_SLOWEST_REPLY).max(LEAST_PATIENCE)
    }

    fn lose(&self, mut process: Process, silence: &Silence, (op, time): (&str, Duration)) -> Stop {
        let Limits { line_bytes, log_bytes, .. } = self.limits;
        let (kind, what, limit) = match silence {
            Silence::GivenUp => return Stop::Unsupported("the wait for a reply was given up".into()),
            Silence::Closed => {
                (Some(Kind::Crash), format!("{} instead of answering `{op}`", process.fate()), String::new())
            }
            Silence::TimedOut => {
                let option = if op == "hello" { "startup-timeout" } else { "timeout" };
                (Some(Kind::Hang), format!("hung: no answer to `{op}`"), format!(" in {time:?} (--{option})"))
            }
            Silence::EndlessLine => {
                (None, "wrote a line".into(), format!(" over the limit of {line_bytes} bytes (--max-line)"))
            }
            Silence::FloodedLog => {
                let limit = format!(": over {log_bytes} bytes without a reply (--max-log)");
                (None, "floods its log".into(), limit)
            }
        };
        let (in_full, log) = (format!("{what}{limit}"), process.last_words());
        // Whole games. The first loss ends a run of the lab, and a summary is played again in full, so none are counted.
        if let Some(kind) = kind.filter(|_| matches!(op, "simulate" | "summarize")) {
            return Failure::new(kind, format!("the {} {in_full}", self.who))
                .detail(quoted(&log).trim_start())
                .into();
        }
        let Some(kind) = kind.filter(|_| reply::is_of_a_game(op)) else {
            return self.unusable(in_full, &log);
        };
        *lock(&self.last_loss) = Some((in_full.clone(), log.clone()));
        let in_vain =
            self.losses.fetch_add(1, Relaxed) >= MOST_LOSSES_IN_VAIN && !self.has_played.load(Relaxed);
        match self.never_started() {
            Some(unusable) if in_vain => unusable,
            None if in_vain && kind == Kind::Hang => {
                self.unusable(format_args!("never answered a play: it {in_full}"), &log)
            }
            _ => {
                // Every uncaught exception gives the same exit status, so only its trace tells them apart.
                let trace = if kind == Kind::Crash { &log } else { "" };
                let failure = Failure::new(kind, format!("the {} {what}", self.who));
                placed(failure, &format!("{} {what}", self.who), trace)
                    .detail(quoted(&log).trim_start())
                    .into()
            }
        }
    }
}

impl Drop for Idle {
    fn drop(&mut self) {
        Process::close(lock(&self.0).drain(..));
    }
}
