//! An outside program: its limits and its handshake.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::pool::Pool;
use crate::error::Error;
use crate::failure::Stop;

/// How long misplay waits for a program, how much it reads, and where the program runs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// For the reply to `hello`, which includes starting up. 20 seconds by default.
    pub startup: Duration,
    /// For any other reply. 5 seconds by default.
    pub reply: Duration,
    /// The longest reply. 16 MiB by default.
    pub line_bytes: usize,
    /// The most that may go to its log between two replies. 64 MiB by default.
    pub log_bytes: usize,
    /// Its working folder. By default, this process's.
    pub folder: Option<PathBuf>,
    /// The files and folders of which it is to report the lines that it runs.
    #[doc(hidden)]
    pub cover: Vec<PathBuf>,
}

impl Default for Limits {
    fn default() -> Self {
        let (startup, reply) = (Duration::from_secs(20), Duration::from_secs(5));
        Self { startup, reply, line_bytes: 16 << 20, log_bytes: 64 << 20, folder: None, cover: Vec::new() }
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
    follows_chance: bool,
    /// Whether `start` may name keys to leave out.
    pub(super) omits: bool,
    /// For one reply. A case may ask for less than the limits give.
    pub(super) timeout: Duration,
}

impl Handshake {
    pub(super) fn says(&self, flag: &str) -> bool {
        self.other.get(flag).is_some_and(|flag| flag == true)
    }

    pub(super) fn denies(&self, flag: &str) -> bool {
        self.other.get(flag).is_some_and(|flag| flag == false)
    }

    pub(super) fn tolerance(&self) -> f64 {
        self.other.get("tolerance").and_then(Value::as_f64).unwrap_or(0.0)
    }

    /// A mistyped key here would make a run more lenient than it seems.
    fn check(&self) -> Result<(), String> {
        let flags = [
            "strict",
            "partial",
            "guesses_over",
            "invent",
            "follows_chance",
            "undo_rewinds_chance",
            "must_end",
        ];
        if let Some(flag) =
            flags.iter().find(|flag| self.other.get(**flag).is_some_and(|it| !it.is_boolean()))
        {
            Err(format!("`{flag}` must be true or false"))
        } else if self.other.get("tolerance").is_some_and(|it| it.as_f64().is_none_or(|it| it < 0.0)) {
            Err("`tolerance` must be a number from 0 up".into())
        } else if self.other.get("cover_cost").is_some_and(|it| !it.is_u64()) {
            Err("`cover_cost` must be a whole number from 0 up".into())
        } else {
            Ok(())
        }
    }

    /// What is wrong with `can`. The run goes on without it, since a later release may know more requests.
    pub(super) fn unknown_requests(&self) -> Vec<String> {
        const KNOWN: [&str; 8] =
            ["describe", "simpler", "classify", "any_order", "undo", "reload", "copy", "cover"];
        match self.other.get("can") {
            None => Vec::new(),
            Some(Value::Array(ops)) => (ops.iter().map(crate::json::plain))
                .filter(|op| !KNOWN.contains(&op.as_str()))
                .map(|op| format!("`can` has the {}", crate::text::unknown("request", &op, KNOWN)))
                .collect(),
            Some(_) => vec!["`can` is not a list, so no optional request was sent".into()],
        }
    }

    /// Whether `can` lists this optional request.
    pub(super) fn can(&self, op: &str) -> bool {
        self.lists("can", op)
    }

    pub(super) fn lists(&self, key: &str, name: &str) -> bool {
        self.other.get(key).and_then(Value::as_array).is_some_and(|names| names.iter().any(|it| it == name))
    }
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
        let reply =
            self.pool
                .receive(&mut slot, (request["op"].as_str().unwrap_or_default(), self.timeout), |_| false);
        self.pool.caught_up(slot).into_iter().for_each(|process| self.pool.keep_idle(process));
        reply
    }

    pub(super) fn follows_chance(&self) -> bool {
        self.follows_chance
    }

    fn launch(who: &'static str, command: &str, limits: &Limits) -> Result<Self, Error> {
        let pool = Pool::new(who, command, limits)?;
        let (process, handshake) =
            pool.launch().and_then(|process| pool.greet(process)).map_err(Error::new)?;
        pool.keep_idle(process);
        handshake
            .check()
            .map_err(|why| Error::new(pool.unusable(format_args!("answered `hello` wrongly: {why}"), "")))?;
        let follows_chance = who == "model" && handshake.says("follows_chance");
        let omits = handshake.says("omits");
        Ok(Self {
            pool: Arc::new(pool),
            handshake: Arc::new(handshake),
            follows_chance,
            omits,
            timeout: limits.reply,
        })
    }
}
