//! An outside program: its limits and its handshake.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::link::{Age, Link};
use super::pool::Pool;
use super::{Handshake, Lens};
use crate::error::Error;
use crate::failure::Stop;
use crate::game::{Commitment, DynGame, Play, Setup, Who};
use crate::json;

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
    /// Variables of its environment to set, or with `None` to remove.
    #[doc(hidden)]
    pub variables: Vec<(OsString, Option<OsString>)>,
    /// How its replies are read.
    #[doc(hidden)]
    pub lens: Lens,
}

impl Default for Limits {
    fn default() -> Self {
        let (startup, reply) = (Duration::from_secs(20), Duration::from_secs(5));
        let (folder, cover, variables, lens) = Default::default();
        Self { startup, reply, line_bytes: 16 << 20, log_bytes: 64 << 20, folder, cover, variables, lens }
    }
}

impl Limits {
    /// Has a command run in this folder and with these variables.
    #[doc(hidden)]
    pub fn apply_to(&self, command: &mut Command) {
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        for (name, value) in &self.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
    }
}

/// A model or an engine that runs as another program. Each job that uses it gets a process of its own.
#[derive(Clone)]
pub struct Program {
    pub(super) pool: Arc<Pool>,
    handshake: Arc<Handshake>,
    /// Whether it is the model of a program that serves both sides.
    is_within: bool,
}

impl Program {
    /// Starts `command` as an engine, and greets it. The command is split into words; no shell sees it.
    pub fn engine(command: &str, limits: &Limits) -> Result<Self, Error> {
        Self::launch(Who::Engine, command, limits)
    }

    /// As [`Program::engine`], for a model.
    pub fn model(command: &str, limits: &Limits) -> Result<Self, Error> {
        Self::launch(Who::Model, command, limits)
    }

    /// What it said of itself.
    pub fn handshake(&self) -> &Handshake {
        &self.handshake
    }

    /// Its name for reports.
    pub fn name(&self) -> &str {
        self.handshake.name.as_deref().unwrap_or(&self.pool.command)
    }

    /// The model that this program serves beside its engine, if it does.
    pub fn model_within(&self) -> Result<Option<Self>, Error> {
        let Some(model) = self.handshake.other.get("model").filter(|it| it.is_object()) else {
            return Ok(None);
        };
        let handshake = Handshake::deserialize(model).map_err(|why| format!("in `model`: {why}"));
        Ok(Some(Self { is_within: true, ..Self::of(self.pool.of_the_model()?, handshake)? }))
    }

    /// The files of code that it has loaded, or `None` if it does not list them.
    pub fn sources(&self) -> Result<Option<Vec<PathBuf>>, Stop> {
        #[derive(Deserialize)]
        struct Sources {
            files: Vec<PathBuf>,
        }
        let ask = || Ok(self.ask::<Sources>(&json!({"op": "sources"}))?.files);
        self.handshake.says("sources").then(ask).transpose()
    }

    /// Sends one request that belongs to no game in progress, and reads the reply.
    pub fn ask<Reply: DeserializeOwned>(&self, request: &Value) -> Result<Reply, Stop> {
        let (link, mut request) = (Link::new(&self.pool, Age::Any)?, request.clone());
        if self.is_within {
            request["side"] = "model".into();
        }
        link.send(&request.to_string())?;
        self.pool.receive(
            &mut link.slot(),
            request["op"].as_str().unwrap_or_default(),
            self.pool.limits.reply.into(),
            |_| false,
        )
    }

    /// The key that each request for this side needs, after a comma.
    pub(super) fn side_key(&self) -> &'static str {
        if self.is_within { r#","side":"model""# } else { "" }
    }

    pub(super) fn draws_pictures(&self) -> bool {
        self.handshake.commitment("picture") != Commitment::No
    }

    /// A case may ask for less time than the limits give.
    pub(super) fn timeout(&self, game: DynGame<'_>) -> Duration {
        let asked = game.settings.timeout.and_then(|it| Duration::try_from_secs_f64(it).ok());
        asked.unwrap_or(Duration::MAX).min(self.pool.limits.reply)
    }

    /// The play as the program lists it. `None` until it has shown how it does.
    pub(crate) fn as_sent(&self, play: &Play) -> Option<Value> {
        let text = play.to_string();
        self.is_settled(&text).then(|| json::parse(self.pool.forms.written(&text).as_bytes()).ok())?
    }

    pub(super) fn is_settled(&self, play: &str) -> bool {
        self.pool.forms.is_settled(play, self.pool.has_started.load(Relaxed))
    }

    pub(crate) fn respelt(&self, play: &str) -> Option<String> {
        self.pool.forms.respelt(play)
    }

    pub(crate) fn generate(&self, game: DynGame<'_>, seed: u32) -> Result<Setup, Stop> {
        #[derive(Deserialize)]
        struct Generated {
            setup: Value,
        }
        let Generated { setup } = self.ask(&json!({"op": "generate", "seed": seed}))?;
        game.read_valid_setup(&setup)
            .map_err(|why| self.pool.unusable(format_args!("generated a bad setup: {why}"), ""))
    }

    fn launch(who: Who, command: &str, limits: &Limits) -> Result<Self, Error> {
        let pool = Pool::new(who, command, limits)?;
        let (process, handshake) =
            pool.launch().and_then(|process| pool.greet(process)).map_err(Error::new)?;
        pool.keep_idle(process);
        Self::of(pool, Ok(handshake))
    }

    fn of(pool: Pool, handshake: Result<Handshake, String>) -> Result<Self, Error> {
        let wrongly = |why| Error::new(pool.unusable(format_args!("answered `hello` wrongly: {why}"), ""));
        let handshake = Arc::new(handshake.and_then(Handshake::checked).map_err(wrongly)?);
        Ok(Self { pool: Arc::new(pool), handshake, is_within: false })
    }
}
