//! The `misplay` command.

mod commands;
mod config;
mod coverage;
mod domination;
mod interrupt;
mod junit;
mod lab;
mod output;
mod progress;
mod subject;
mod summary;
mod web;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::built_in::{engine, faults};
use crate::commands::{check, corpus, explore, init, merge, replay, serve, shrink};
// The one place that says which game is built in.
use crate::domination as built_in;
use crate::output::Output;

/// Finds the rule faults of turn-based game engines, by playing them in lockstep with a reference model.
#[derive(Parser)]
#[command(name = "misplay", version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON document on standard output, and nothing else
    #[arg(long, global = true, display_order = 900)]
    json: bool,
}

const EXIT_STATUS: &str =
    "Exit status: 0 nothing found, 1 a failure found, 2 bad input or an unusable program, 130 terminated.";

#[derive(Subcommand)]
enum Command {
    /// Write an adapter for your engine, a misplay.toml and a CI job
    Init(init::Args),
    /// Search for faults with generated games
    Check(check::Args),
    /// Replay case files with every check on
    Replay(replay::Args),
    /// Shrink a failing case, or a fuzzer's crash, to a position and a few plays
    Shrink(shrink::Args),
    /// Try every line of play from the end of a case
    Explore(explore::Args),
    /// Keep the regression corpus small and complete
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

/// What a command found, short of an error.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Clean = 0,
    Failed = 1,
    BadInput = 2,
}

impl Verdict {
    fn failed_if(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Clean }
    }
}

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().collect();
    let early = Output::new(words.iter().any(|word| word == "--json"));
    let cli = config::apply(Cli::command(), words).map(|words| {
        Cli::try_parse_from(words).unwrap_or_else(|error| {
            if error.use_stderr() {
                early.json(&serde_json::json!({"error": error.to_string().trim()}));
            }
            error.exit()
        })
    });
    let output = cli.as_ref().map_or(early, |cli| Output::new(cli.json));
    let verdict = cli.and_then(|cli| interrupt::install().and_then(|()| run(cli.command, output)));
    let verdict = verdict.unwrap_or_else(|error| {
        let message = format!("{error:#}");
        output.error(&message);
        output.json(&serde_json::json!({"error": message}));
        Verdict::BadInput
    });
    if let Some(error) = output::write_error() {
        output.error(format_args!("cannot write to standard output: {error}"));
        return ExitCode::from(Verdict::BadInput as u8);
    }
    let is_cut_off = verdict == Verdict::Clean && interrupt::is_terminated();
    ExitCode::from(if is_cut_off { interrupt::STATUS } else { verdict as u8 })
}

fn run(command: Command, output: Output) -> anyhow::Result<Verdict> {
    match command {
        Command::Init(args) => init::run(&args, output),
        Command::Check(args) => check::run(&args, output),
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
