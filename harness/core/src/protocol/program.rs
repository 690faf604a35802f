//! An outside program: its handshake, its processes, and what to make of it when it misbehaves.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::VERSION;
use super::process::{Process, Silence, lock};
use crate::{Error, Failure, Kind, Stop, text};

/// Once a program is known to hang, waiting the full time for each shrink step would take minutes.
const LEAST_PATIENCE: Duration = Duration::from_millis(400);
const PATIENCE_PER_SLOWEST_REPLY: u32 = 20;
/// A program that has never answered a play is given up after this many deaths and hangs.
const MOST_LOSSES_IN_VAIN: u64 = 12;

/// How long misplay waits for a program, and how much it reads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// For the reply to `hello`, which includes starting up. 20 seconds by default.
    pub startup: Duration,
    /// For any other reply. 5 seconds by default.
    pub reply: Duration,
    /// The longest reply. 16 MiB by default.
    pub line_bytes: usize,
    /// The most that may go to standard error between two replies. 64 MiB by default.
    pub log_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        let (startup, reply) = (Duration::from_secs(20), Duration::from_secs(5));
        Self { startup, reply, line_bytes: 16 << 20, log_bytes: 64 << 20 }
    }
}

/// A program's reply to `hello`.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Handshake {
    /// The game that it plays.
    pub game: String,
    /// What reports call it.
    pub name: Option<String>,
    /// Whether it refuses illegal plays, or trusts its caller.
    #[serde(default = "yes")]
    pub refuses_illegal: bool,
    /// Limits for the game's generator to keep to.
    #[serde(default)]
    pub supports: Map<String, Value>,
    /// Whether it answers `generate`.
    #[serde(default)]
    pub generate: bool,
    /// Whether its lists of plays are complete.
    #[serde(default)]
    pub all_plays: bool,
    /// The view keys whose lists are multisets.
    #[serde(default)]
    pub any_order: Vec<String>,
    /// The goals that a run must reach.
    #[serde(default)]
    pub goals: Vec<String>,
    /// Every other key.
    #[serde(flatten)]
    pub other: Map<String, Value>,
}

fn yes() -> bool {
    true
}

/// A model or an engine that runs as another program. Each job that uses it gets a process of its own.
#[derive(Clone)]
pub struct Program {
    pub(super) pool: Arc<Pool>,
    handshake: Arc<Handshake>,
}

pub(super) struct Pool {
    /// `model` or `engine`.
    pub(super) who: &'static str,
    command: String,
    words: Vec<String>,
    limits: Limits,
    idle: Mutex<Vec<Process>>,
    slowest_reply_micros: AtomicU64,
    has_hung: AtomicBool,
    losses: AtomicU64,
    last_loss: Mutex<Option<Failure>>,
    pub(super) has_started: AtomicBool,
    pub(super) has_played: AtomicBool,
}

impl Program {
    /// Starts `command` as an engine, and greets it. The command is split into words; no shell sees it.
    pub fn engine(command: &str, limits: &Limits) -> Result<Self, Error> {
        Self::launch("engine", command, limits)
    }

    /// As [`Program::engine`], for a model.
    pub fn model(command: &str, limits: &Limits) -> Result<Self, Error> {
        Self::launch("model", command, limits)
    }

    /// What it said of itself.
    pub fn handshake(&self) -> &Handshake {
        &self.handshake
    }

    /// Its name for reports.
    pub fn name(&self) -> &str {
        self.handshake.name.as_deref().unwrap_or(&self.pool.command)
    }

    /// Sends one request that belongs to no game in progress, and reads the reply.
    pub fn ask<Reply: DeserializeOwned>(&self, request: &Value) -> Result<Reply, Stop> {
        let mut slot = Some(self.pool.borrow()?);
        slot.as_mut().expect("just filled").send(format!("{request}\n").into_bytes(), 1);
        let reply = self.pool.receive(&mut slot, request["op"].as_str().unwrap_or_default());
        self.pool.give_back(slot);
        reply
    }

    fn launch(who: &'static str, command: &str, limits: &Limits) -> Result<Self, Error> {
        let words = shlex::split(command).filter(|words| !words.is_empty()).ok_or_else(|| {
            Error::new(format_args!(
                "the {who} command `{command}` is empty, or has a quote that is not closed"
            ))
        })?;
        let pool = Pool {
            who,
            command: command.to_owned(),
            words,
            limits: limits.clone(),
            idle: Mutex::default(),
            slowest_reply_micros: AtomicU64::new(0),
            has_hung: AtomicBool::new(false),
            losses: AtomicU64::new(0),
            last_loss: Mutex::default(),
            has_started: AtomicBool::new(false),
            has_played: AtomicBool::new(false),
        };
        let (process, handshake) = pool.spawn().map_err(Error::new)?;
        pool.give_back(Some(process));
        Ok(Self { pool: Arc::new(pool), handshake: Arc::new(handshake) })
    }
}

impl Pool {
    pub(super) fn borrow(&self) -> Result<Process, Stop> {
        let idle = lock(&self.idle).pop();
        idle.map_or_else(|| self.spawn().map(|(process, _)| process), Ok)
    }

    /// Takes a process back once it has caught up. One that cannot is dropped: it was sent the rest of a case
    /// that had already failed, so how it ends says nothing.
    pub(super) fn give_back(&self, process: Option<Process>) {
        let Some(mut process) = process else { return };
        while process.owed > 0 {
            if process.receive(self.short_patience()).is_err() {
                return;
            }
        }
        lock(&self.idle).push(process);
    }

    /// Reads the reply to a request of kind `op`. If the process is lost on the way, `slot` is left empty.
    pub(super) fn receive<Reply: DeserializeOwned>(
        &self,
        slot: &mut Option<Process>,
        op: &str,
    ) -> Result<Reply, Stop> {
        let mut process = slot.take().ok_or_else(|| self.unusable("is no longer running", ""))?;
        let patience = match op {
            "hello" => self.limits.startup,
            _ if self.has_hung.load(Relaxed) => self.short_patience(),
            _ => self.limits.reply,
        };
        let asked = Instant::now();
        let line = match process.receive(patience) {
            Ok(line) => line,
            Err(silence) => return Err(self.lose(process, &silence, op, patience)),
        };
        if op != "hello" {
            self.slowest_reply_micros.fetch_max(asked.elapsed().as_micros() as u64, Relaxed);
        }
        let mut reply: Map<String, Value> = match serde_json::from_slice(&line) {
            Ok(reply) => reply,
            Err(error) => {
                let line =
                    text::shorten(String::from_utf8_lossy(&line[..line.len().min(1024)]).trim_end(), 200);
                let cause = format!(
                    "answered `{op}` with a line that is not a JSON object ({error}):\n  {line}\n\
                     anything else that it prints must go to standard error"
                );
                return Err(self.unusable(cause, &process.last_words()));
            }
        };
        reply.retain(|_, value| !value.is_null());
        if let Some(trace) = reply.get("crash") {
            *slot = Some(process);
            return Err(self.crashed(trace.as_str().map_or_else(|| trace.to_string(), str::to_owned), op));
        }
        let parsed = if op == "hello" { check_version(&reply) } else { Ok(()) }.and_then(|()| {
            Reply::deserialize(reply).map_err(|error| format!("answered `{op}` wrongly: {error}"))
        });
        match parsed {
            Ok(reply) => {
                *slot = Some(process);
                Ok(reply)
            }
            Err(cause) => Err(self.unusable(cause, &process.last_words())),
        }
    }

    pub(super) fn unusable(&self, cause: impl Display, log: &str) -> Stop {
        Stop::Unusable(Error::new(format_args!("the {} `{}` {cause}{}", self.who, self.command, quoted(log))))
    }

    /// The error for a program that died or hung whenever it was asked to start a game.
    pub(super) fn never_started(&self) -> Option<Stop> {
        let last_loss = lock(&self.last_loss).clone().filter(|_| !self.has_started.load(Relaxed))?;
        Some(
            self.unusable(
                format_args!("never started a game: {}\n{}", last_loss.summary, last_loss.detail),
                "",
            ),
        )
    }

    fn spawn(&self) -> Result<(Process, Handshake), Stop> {
        let mut process = Process::spawn(&self.words, &self.limits).map_err(|error| {
            self.unusable(format_args!("cannot be started: {}: {error}", self.words[0]), "")
        })?;
        process.send(format!("{}\n", json!({"op": "hello", "protocol": VERSION})).into_bytes(), 1);
        let mut slot = Some(process);
        let handshake = self.receive(&mut slot, "hello").map_err(|stop| match stop {
            Stop::Failed(crash) => self.unusable(format_args!("crashed on `hello`:\n{}", crash.detail), ""),
            stop => stop,
        })?;
        Ok((slot.expect("a process that answered is kept"), handshake))
    }

    fn short_patience(&self) -> Duration {
        let slowest = Duration::from_micros(self.slowest_reply_micros.load(Relaxed));
        (slowest * PATIENCE_PER_SLOWEST_REPLY).max(LEAST_PATIENCE).min(self.limits.reply)
    }

    fn crashed(&self, trace: String, op: &str) -> Stop {
        // Python ends a trace with the message and JavaScript begins with it; the frames are indented.
        let message = trace.lines().rfind(|line| !line.starts_with(char::is_whitespace) && !line.is_empty());
        let message = text::shorten(message.unwrap_or("no message"), 120);
        let class = message.split(':').next().unwrap_or_default().replace(|c: char| c.is_ascii_digit(), "");
        let frame = innermost_frame(&trace);
        let failure = Failure::new(Kind::Crash, format!("the {} crashed: {message}", self.who));
        failure.cause(format!("{} {op} {class} {frame}", self.who)).detail(text::shorten(&trace, 4000)).into()
    }

    fn lose(&self, process: Process, silence: &Silence, op: &str, patience: Duration) -> Stop {
        let (kind, what) = match silence {
            Silence::Closed => (Some(Kind::Crash), format!("{} instead of answering `{op}`", process.fate())),
            Silence::TimedOut => (Some(Kind::Hang), format!("hung: no answer to `{op}` before the timeout")),
            Silence::EndlessLine => {
                (None, format!("wrote a line over the limit of {} bytes", self.limits.line_bytes))
            }
            Silence::FloodedLog => {
                (None, format!("floods standard error: over {} bytes without a reply", self.limits.log_bytes))
            }
        };
        let log = process.last_words();
        let Some(kind) = kind.filter(|_| matches!(op, "start" | "play")) else {
            let waited = if kind == Some(Kind::Hang) { format!(" of {patience:?}") } else { String::new() };
            return self.unusable(format_args!("{what}{waited}"), &log);
        };
        self.has_hung.fetch_or(kind == Kind::Hang, Relaxed);
        let failure = Failure::new(kind, format!("the {} {what}", self.who));
        let failure = failure.cause(format!("{} {what}", self.who)).detail(quoted(&log).trim_start());
        *lock(&self.last_loss) = Some(failure.clone());
        let in_vain =
            self.losses.fetch_add(1, Relaxed) >= MOST_LOSSES_IN_VAIN && !self.has_played.load(Relaxed);
        match self.never_started() {
            Some(unusable) if in_vain => unusable,
            None if in_vain && kind == Kind::Hang => {
                self.unusable(format_args!("never answered a play: it {what}"), &log)
            }
            _ => failure.into(),
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        lock(&self.idle).drain(..).for_each(Process::close);
    }
}

fn check_version(hello: &Map<String, Value>) -> Result<(), String> {
    match hello.get("protocol") {
        Some(version) if version.as_f64() == Some(VERSION as f64) => Ok(()),
        Some(version) => {
            Err(format!("speaks protocol version {version}, and this misplay speaks version {VERSION}"))
        }
        None => Err("answered `hello` without a `protocol` version".into()),
    }
}

/// Where an exception was thrown, which tells two crashes apart better than their messages do.
fn innermost_frame(trace: &str) -> &str {
    let mut lines = trace.lines().map(str::trim);
    let python = lines.clone().rfind(|line| line.starts_with("File \""));
    python.or_else(|| lines.find(|line| line.starts_with("at "))).unwrap_or_default()
}

pub(super) fn quoted(log: &str) -> String {
    if log.is_empty() {
        return String::new();
    }
    log.lines().fold("\nthe end of its log:".to_owned(), |quote, line| quote + "\n  " + line)
}
