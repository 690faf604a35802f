//! What is under test: the built-in engine, perhaps with planted faults, or outside programs.

use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use misplay::protocol::{AnyGame, Limits, Outside, Program, Role};
use misplay::{Game, text};
use misplay_domination::{Domination, Fault, Scope};

/// Work that can be done on any game. A closure cannot be generic, so each command has a type for it.
pub(crate) trait Task {
    type Done;

    fn run<G: Game>(self, game: &G, never_compared: &NeverCompared<'_>) -> anyhow::Result<Self::Done>;
}

/// Call it after a run, for the view keys that were never compared. It fails if the run proved nothing.
pub(crate) type NeverCompared<'a> = dyn Fn() -> Result<Vec<String>, misplay::Error> + 'a;

#[derive(Clone, clap::Args)]
pub(crate) struct Planted {
    /// Plant this fault in the built-in engine; may be repeated. See `misplay faults`
    #[arg(long = "fault", value_name = "NAME", value_delimiter = ',', value_parser = str::parse::<Fault>)]
    pub(crate) faults: Vec<Fault>,
}

impl Planted {
    pub(crate) fn game(&self) -> Domination {
        Domination::default().with_faults(&self.faults)
    }

    pub(crate) fn replay_command(&self, file: &Path) -> String {
        replay_command(file, self.words())
    }

    fn words(&self) -> Vec<String> {
        self.faults.iter().flat_map(|fault| ["--fault".to_owned(), fault.name().to_owned()]).collect()
    }
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "What to test")]
pub(crate) struct Subject {
    #[command(flatten)]
    planted: Planted,
    /// Test this program, which speaks the engine protocol. It is split into words; no shell sees it
    #[arg(long, value_name = "COMMAND", conflicts_with = "faults")]
    engine: Option<String>,
    /// Take this program as the reference model
    #[arg(long, value_name = "COMMAND")]
    model: Option<String>,
    /// Check a Domination engine against itself alone. An engine of another game is, unless --model is given
    #[arg(long, conflicts_with = "model")]
    no_model: bool,
    #[command(flatten)]
    limits: ProgramLimits,
}

#[derive(Clone, clap::Args)]
pub(crate) struct ProgramLimits {
    /// How long a program may take over one reply [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// How long a program may take to start and answer `hello` [default: 20, or --timeout if that is given]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    startup_timeout: Option<Duration>,
    /// The longest reply that a program may write
    #[arg(long, value_name = "BYTES", default_value_t = Limits::default().line_bytes)]
    max_line: usize,
    /// The most that a program may write to standard error between two replies
    #[arg(long, value_name = "BYTES", default_value_t = Limits::default().log_bytes)]
    max_log: usize,
}

impl ProgramLimits {
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.reply = self.timeout.unwrap_or(limits.reply);
        limits.startup = self.startup_timeout.or(self.timeout).unwrap_or(limits.startup);
        (limits.line_bytes, limits.log_bytes) = (self.max_line, self.max_log);
        limits
    }

    /// The options that were given, since a hang under one timeout may be none under another.
    fn words(&self) -> Vec<String> {
        let usual = Limits::default();
        let time = |time: Option<Duration>| time.map(|time| time.as_secs_f64().to_string());
        let bytes = |bytes: usize, usual| (bytes != usual).then(|| bytes.to_string());
        let options = [
            ("--timeout", time(self.timeout)),
            ("--startup-timeout", time(self.startup_timeout)),
            ("--max-line", bytes(self.max_line, usual.line_bytes)),
            ("--max-log", bytes(self.max_log, usual.log_bytes)),
        ];
        options
            .into_iter()
            .filter_map(|(option, value)| Some([option.to_owned(), value?]))
            .flatten()
            .collect()
    }
}

impl Subject {
    pub(crate) fn is_outside(&self) -> bool {
        self.engine.is_some() || self.model.is_some()
    }

    /// Whether it is anything but the built-in engine as it ships.
    pub(crate) fn is_unusual(&self) -> bool {
        self.is_outside() || !self.planted.faults.is_empty()
    }

    pub(crate) fn has_model_program(&self) -> bool {
        self.model.is_some()
    }

    /// Starts the program of `--engine`, if there is one.
    pub(crate) fn engine_program(&self) -> Result<Option<Program>, misplay::Error> {
        self.engine.as_deref().map(|command| Program::engine(command, &self.limits.limits())).transpose()
    }

    /// Starts what the options name, and runs the task on it. `scope` limits a game of Domination.
    pub(crate) fn run<T: Task>(&self, scope: Option<Scope>, task: T) -> anyhow::Result<T::Done> {
        if !self.is_outside() && !self.no_model {
            return task.run(&self.planted.game().within(scope.unwrap_or_default()), &|| Ok(Vec::new()));
        }
        let limits = self.limits.limits();
        let model = self.model.as_deref().map(|command| Program::model(command, &limits)).transpose()?;
        let engine = self.engine_program()?;
        let name = engine.iter().chain(&model).next().map(|program| program.handshake().game.clone());
        if let Some(name) = name.filter(|name| name != Domination::NAME) {
            anyhow::ensure!(
                scope.is_none(),
                "--cards, --players and --ending are for Domination, not for `{name}`"
            );
            let engine =
                engine.with_context(|| format!("there is no built-in engine of `{name}`; add --engine"))?;
            return run_outside(AnyGame::named(name), model.map(Role::Program), Role::Program(engine), task);
        }

        let mut scope = scope.unwrap_or_default();
        for program in engine.iter().chain(&model) {
            let narrowed =
                Scope::from_handshake(&program.handshake().supports).and_then(|its| scope.and(&its));
            scope = narrowed.with_context(|| format!("`{}` cannot be used", program.name()))?;
        }
        let mut game = self.planted.game().within(scope);
        if engine.is_some() {
            game = game.without_engine_goals();
        }
        if model.is_some() || self.no_model {
            game = game.without_model_goals();
        }
        let role = |program: Option<Program>| program.map_or(Role::BuiltIn, Role::Program);
        run_outside(game, (!self.no_model).then(|| role(model)), role(engine), task)
    }

    /// The command that replays this file against the same subject.
    pub(crate) fn replay_command(&self, file: &Path) -> String {
        replay_command(file, self.words())
    }

    /// The options that name this subject, as they would be typed.
    pub(crate) fn options(&self) -> String {
        shlex::try_join(self.words().iter().map(String::as_str)).unwrap_or_default()
    }

    fn words(&self) -> Vec<String> {
        let mut words = self.planted.words();
        for (option, command) in [("--engine", &self.engine), ("--model", &self.model)] {
            words.extend(command.iter().flat_map(|command| [option.to_owned(), command.clone()]));
        }
        words.extend(self.no_model.then(|| "--no-model".to_owned()));
        words.extend(self.limits.words());
        words
    }
}

fn run_outside<G: Game, T: Task>(
    game: G,
    model: Option<Role>,
    engine: Role,
    task: T,
) -> anyhow::Result<T::Done> {
    let outside = Outside::new(game, model, engine)?;
    task.run(&outside, &|| outside.never_compared())
}

fn replay_command(file: &Path, options: Vec<String>) -> String {
    // Whoever came by `cargo run` may have no `misplay` on their path.
    let by_cargo = std::env::var("CARGO_PKG_NAME").is_ok_and(|package| package == env!("CARGO_PKG_NAME"));
    let program = if by_cargo { "cargo run --release -- " } else { "misplay " };
    let file = file.to_string_lossy();
    let words = ["replay", &file].into_iter().chain(options.iter().map(String::as_str));
    format!("{program}{}", text::printable(&shlex::try_join(words).unwrap_or_default()))
}

pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or_else(|| "this must be a number of seconds above 0".into())
}
