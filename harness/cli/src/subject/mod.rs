//! What is under test: the built-in game, perhaps with planted faults, or outside programs.

pub(crate) mod build;
mod edition;
mod limits;
mod play;
mod shrinking;

use std::path::{Path, PathBuf};

use anyhow::Context;
use misplay::protocol::{AnyGame, Limits, Outside, Program, Role};
use misplay::shell;

pub(crate) use self::edition::Code;
use self::limits::ProgramLimits;
pub(crate) use self::limits::seconds;
pub(crate) use self::play::PlayOptions;
pub(crate) use self::shrinking::{Shrinking, USUAL_TIME_OUTSIDE};
use crate::{built_in, config, invocation};

pub(crate) const HEADING: &str = "What to test";

#[derive(Clone, clap::Args)]
#[command(next_help_heading = HEADING)]
pub(crate) struct Subject {
    #[command(flatten)]
    planted: built_in::Planted,
    /// The command that starts your engine's adapter. It is split into words, and run without a shell
    #[arg(long, value_name = "COMMAND", value_parser = config::home::in_command, conflicts_with = "faults")]
    pub(crate) engine: Option<String>,
    /// Run this in a shell before the engine starts; `diff` runs it in each copy of the source
    #[arg(long, value_name = "COMMAND")]
    pub(crate) build: Option<String>,
    /// The command that starts your model's adapter
    #[arg(long, value_name = "COMMAND", value_parser = config::home::in_command)]
    model: Option<String>,
    /// Test the engine without a model, even if its adapter or the built-in game has one
    #[arg(long, conflicts_with = "model")]
    no_model: bool,
    /// Compare whole views, and plays as text, even if a program says `partial` or `strict: false`
    #[arg(long)]
    strict: bool,
    /// Treat two floats as equal if they differ by at most this fraction of the larger, or of 1 if both are smaller
    #[arg(long, value_name = "SHARE", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// Leave this key out of a program's views, such as `log.*.time`; may be repeated
    #[arg(long, value_name = "KEY")]
    ignore: Vec<String>,
    #[command(flatten)]
    limits: ProgramLimits,
    #[command(flatten)]
    config: config::Choice,
}

/// How a command wants its game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs<'a> {
    pub(crate) scope: Option<&'a built_in::ScopeOptions>,
    /// Whether to list every play even where there are very many.
    pub(crate) long_lists: bool,
    /// The files and folders of which programs are to report the lines that they run.
    pub(crate) cover: &'a [PathBuf],
}

impl Subject {
    pub(crate) fn is_outside(&self) -> bool {
        self.engine.is_some() || self.model.is_some()
    }

    /// What every report must say first, if nothing chose a game and so the built-in one may pass for the user's.
    pub(crate) fn built_in(&self) -> Option<&'static str> {
        (!self.is_outside() && self.planted.words().is_empty()).then_some(built_in::NOTE)
    }

    pub(crate) fn has_model_program(&self) -> bool {
        self.model.is_some()
    }

    /// Builds and starts the program of `--engine`, if there is one.
    pub(crate) fn engine_program(&self) -> anyhow::Result<Option<Program>> {
        self.run_build()?;
        Ok(self
            .engine
            .as_deref()
            .map(|command| Program::engine(command, &self.limits_of("--engine")))
            .transpose()?)
    }

    /// In the user's own folder.
    pub(crate) fn run_build(&self) -> anyhow::Result<()> {
        self.build.as_deref().map_or(Ok(()), |command| build::run(command, &self.limits_of("--build")))
    }

    pub(crate) fn limits_of(&self, option: &str) -> Limits {
        let mut limits = self.limits.limits();
        limits.folder = config::folder_of(option);
        limits.lens.ignored.clone_from(&self.ignore);
        limits
    }

    /// The built-in game, if it is tested just as it is.
    pub(crate) fn own_game(&self, needs: Needs<'_>) -> Option<built_in::Game> {
        (!self.is_outside() && !self.no_model).then(|| self.planted.game(needs))
    }

    /// Starts what the options name.
    pub(crate) fn open(&self, needs: Needs<'_>) -> anyhow::Result<Outside> {
        anyhow::ensure!(
            self.is_outside() || needs.cover.is_empty(),
            "--cover needs --engine or --model: only an outside program reports the lines that it runs"
        );
        anyhow::ensure!(self.is_outside() || self.ignore.is_empty(), "--ignore needs --engine or --model");
        self.run_build()?;
        if let Some(game) = self.own_game(needs) {
            return Ok(built_in::erased(game)?);
        }
        let limits = |option| {
            let mut limits = self.limits_of(option);
            limits.cover = needs.cover.to_vec();
            limits
        };
        let (of_the_model, of_the_engine) = (limits("--model"), limits("--engine"));
        // Both start up at once, which is much of the time to an easy fault.
        let (model, engine) = std::thread::scope(|scope| {
            let model = self.model.as_deref().map(|it| scope.spawn(|| Program::model(it, &of_the_model)));
            let engine = self.engine.as_deref().map(|it| Program::engine(it, &of_the_engine));
            (model.map(|model| model.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))), engine)
        });
        let (mut model, engine) = (model.transpose()?, engine.transpose()?);
        if let Some(engine) = engine.as_ref().filter(|_| model.is_none() && !self.no_model) {
            model = engine.model_within()?;
        }
        self.assemble(model, engine, !self.no_model, needs)
    }

    /// The game of programs that have started. With `has_a_model`, the built-in game's model stands in for one that is missing.
    pub(crate) fn assemble(
        &self,
        model: Option<Program>,
        engine: Option<Program>,
        has_a_model: bool,
        needs: Needs<'_>,
    ) -> anyhow::Result<Outside> {
        let name = engine.iter().chain(&model).next().map(|program| program.handshake().game.clone());
        if let Some(name) = name.filter(|name| name != built_in::NAME) {
            needs.scope.map_or(Ok(()), |scope| scope.refuse_for(&name))?;
            let engine =
                engine.with_context(|| format!("there is no built-in engine of `{name}`; add --engine"))?;
            let outside =
                Outside::new(AnyGame::named(name), model.map(Role::Program), Role::Program(engine))?;
            return Ok(self.comparing(outside.erased()));
        }
        let role = |program: Option<Program>| program.map_or(Role::BuiltIn, Role::Program);
        let (model, engine) = (has_a_model.then(|| role(model)), role(engine));
        let game = self.planted.game_beside(needs, model.as_ref(), &engine)?;
        Ok(self.comparing(game.outside(model, engine)?))
    }

    fn comparing(&self, mut game: Outside) -> Outside {
        if let Some(tolerance) = self.tolerance {
            game = game.with_tolerance(tolerance);
        }
        if self.strict { game.with_strict() } else { game }
    }

    /// The command that replays this file against the same subject.
    pub(crate) fn replay_command(&self, file: &Path) -> String {
        invocation::replaying(file, self.words())
    }

    /// The options that name this subject, as they would be typed.
    pub(crate) fn options(&self) -> String {
        shell::join(self.words().iter().map(String::as_str))
    }

    /// Without those that `misplay.toml` gave, since it will give them again.
    fn words(&self) -> Vec<String> {
        let build = self.build.iter().map(|command| vec!["--build".to_owned(), command.clone()]);
        let options = self.identity_by_option().into_iter().chain(build).chain(self.limits.options());
        options
            .filter(|words| !words.first().is_some_and(|it| config::gave(it)))
            .flatten()
            .chain(self.config.words())
            .collect()
    }

    /// The options that say what is tested, without those that only limit its programs.
    pub(crate) fn identity(&self) -> Vec<String> {
        self.identity_by_option().concat()
    }

    fn identity_by_option(&self) -> Vec<Vec<String>> {
        let with = |option: &str, value: Option<String>| value.map(|value| vec![option.to_owned(), value]);
        let flag = |option: &str, is_on: bool| is_on.then(|| vec![option.to_owned()]);
        let options = [
            Some(self.planted.words()),
            with("--engine", self.engine.clone()),
            with("--model", self.model.clone()),
            flag("--no-model", self.no_model),
            flag("--strict", self.strict),
            with("--tolerance", self.tolerance.map(|tolerance| tolerance.to_string())),
        ];
        let ignored = self.ignore.iter().map(|key| with("--ignore", Some(key.clone())));
        options.into_iter().chain(ignored).flatten().collect()
    }
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|share| (0.0..f64::INFINITY).contains(share))
        .ok_or("this must be a number from 0 up")
}
