//! The `misplay` command.

mod commands;
mod config;
mod coverage;
mod destination;
mod diff;
mod domination;
mod interrupt;
mod invocation;
mod junit;
mod lab;
mod output;
mod progress;
mod stale;
mod subject;
mod summary;
mod transcript;
mod verdict;
mod web;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::built_in::{engine, faults};
use crate::commands::{check, corpus, explore, init, merge, replay, serve, shrink};
// The one place that says which game is built in.
use crate::domination as built_in;
use crate::output::Output;
use crate::subject::Subject;
use crate::verdict::Verdict;

/// Finds rule faults in turn-based game engines, by playing generated games and checking every play.
#[derive(Parser)]
#[command(name = "misplay", version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON document on standard output, and nothing else
    #[arg(long, global = true, display_order = 900)]
    json: bool,
}

const EXIT_STATUS: &str = "Exit status: 0 nothing found, 1 a failure found, \
    2 bad input, an unusable program or an unfinished test, 130 interrupted.";

#[derive(Subcommand)]
enum Command {
    /// Write an adapter for your engine, a misplay.toml, and CI jobs for pull requests and nightly runs
    Init(init::Args),
    /// Search for faults with generated games
    Check(check::Args),
    /// Report what this branch changes in the game, by playing it beside an older revision
    Diff(diff::Args),
    /// Replay case files with every check on
    Replay(replay::Args),
    /// Shrink a failing case, or a fuzzer's crash, to a position and a few plays
    Shrink(shrink::Args),
    /// Try every line of play from the end of a case
    Explore(explore::Args),
    /// Add cases to the regression corpus, or remove repeats from it
    #[command(subcommand)]
    Corpus(corpus::Args),
    /// Merge the JSON reports of several shards
    Merge(merge::Args),
    /// Show the case viewer and the lab in a browser
    Serve(serve::Args),
    /// Let bots play many games, and measure the rules
    Lab(commands::lab::Args),
    /// List the faults that --fault can plant
    Faults,
    /// Serve the built-in engine on standard input and output, by the engine protocol
    Engine(engine::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn subject(&self) -> Option<&Subject> {
        match self {
            Self::Check(check::Args { subject, .. })
            | Self::Replay(replay::Args { subject, .. })
            | Self::Shrink(shrink::Args { subject, .. })
            | Self::Explore(explore::Args { subject, .. })
            | Self::Corpus(corpus::Args::Add { subject, .. } | corpus::Args::Minimize { subject, .. })
            | Self::Serve(serve::Args { subject, .. }) => Some(subject),
            // The lab says it by itself, since its standard output may be a CSV file.
            _ => None,
        }
    }
}

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().collect();
    let mut output = Output::new(words.iter().any(|word| word == "--json"));
    let verdict = parse(&words, output).and_then(|Cli { command, json }| {
        output = Output::new(json);
        let is_bounded = !matches!(command, Command::Serve(_) | Command::Engine(_));
        interrupt::install(is_bounded.then_some(output))?;
        output = output.noting(command.subject().and_then(Subject::built_in));
        run(command, output)
    });
    let verdict = verdict.unwrap_or_else(|error| {
        output.give_up(&format!("{error:#}"));
        Verdict::Unfinished
    });
    if let Some(error) = output::write_error() {
        output.error(format_args!("cannot write to standard output: {error}"));
        return ExitCode::from(Verdict::BadInput.status());
    }
    ExitCode::from(verdict.status())
}

fn parse(typed: &[OsString], output: Output) -> anyhow::Result<Cli> {
    let cli = config::home::understood_by(Cli::command());
    let words = config::apply(cli.clone(), typed.to_vec())
        .inspect_err(|error| stale::replace_reports(typed, &format!("{error:#}")))?;
    let parsed = cli.try_get_matches_from(&words).and_then(|matches| Cli::from_arg_matches(&matches));
    Ok(parsed.unwrap_or_else(|error| {
        if error.use_stderr() {
            let message = error.to_string();
            stale::replace_reports(&words, message.trim());
            output.json(&serde_json::json!({"error": message.trim()}));
        }
        error.exit()
    }))
}

fn run(command: Command, output: Output) -> anyhow::Result<Verdict> {
    match command {
        Command::Init(args) => init::run(&args, output),
        Command::Check(args) => check::run(&args, output),
        Command::Diff(args) => diff::run(&args, output),
        Command::Replay(args) => replay::run(&args, output),
        Command::Shrink(args) => shrink::run(&args, output),
        Command::Explore(args) => explore::run(&args, output),
        Command::Corpus(args) => corpus::run(&args, output),
        Command::Merge(args) => merge::run(&args, output),
        Command::Serve(args) => serve::run(&args, output),
        Command::Lab(args) => commands::lab::run(&args, output),
        Command::Faults => Ok(faults::run(output)),
        Command::Engine(args) => engine::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "misplay", &mut script);
            let script = String::from_utf8(script)?;
            output.line(&script);
            output.json(&serde_json::json!({"script": script}));
            Ok(Verdict::Clean)
        }
    }
}
