//! The options of `misplay diff`.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use crate::config;
use crate::subject::{PlayOptions, Shrinking, Subject, seconds};

#[derive(clap::Args)]
#[command(
    mut_arg("faults", |it| it.hide(true)),
    mut_arg("model", |it| it.hide(true)),
    mut_arg("no_model", |it| it.hide(true)),
    mut_arg("shrink_time", |it| it.help("Shrink each case for at most this long [default: a share of --time]"))
)]
pub(crate) struct Args {
    /// The old revision [default: where this branch left the default branch]
    #[arg(value_name = "REVISION")]
    pub(super) revision: Option<String>,
    /// Compare with the engine that this command starts, instead of a git revision
    #[arg(long, value_name = "COMMAND", value_parser = config::home::in_command, conflicts_with = "revision")]
    pub(super) base_engine: Option<String>,
    /// Accept the changes as intended, and write them to misplay-changes/. With a name, accept only that one; may be repeated
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = "")]
    pub(super) accept: Vec<String>,
    /// The time limit for the whole run [default: 40, not counting builds; a run ends sooner once it has made the default --plays]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time: Option<Duration>,
    /// End each search for the next change after this many plays [default: 150000; no limit with --cases or --time]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(super) plays: Option<u64>,
    /// End each search for the next change after this many cases
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(super) cases: Option<u64>,
    #[command(flatten)]
    pub(super) play: PlayOptions,
    /// First replay the cases in this file or folder on both engines, as well as those under --save; may be repeated
    #[arg(long, value_name = "PATH")]
    pub(super) known: Vec<PathBuf>,
    /// Start from what `check --memory` kept in this folder. Nothing is added to it
    #[arg(long, value_name = "DIR")]
    pub(super) memory: Option<PathBuf>,
    /// Where to save shrunk cases
    #[arg(long, value_name = "DIR", default_value = misplay::FAILURES_FOLDER)]
    pub(super) save: PathBuf,
    #[command(flatten)]
    pub(super) shrinking: Shrinking,
    /// Also write the review as Markdown, for a pull request
    #[arg(long, value_name = "FILE")]
    pub(super) markdown: Option<PathBuf>,
    /// Also write the review as one HTML page, to step through in a browser
    #[arg(long, value_name = "FILE")]
    pub(super) report: Option<PathBuf>,
    #[command(flatten)]
    pub(super) subject: Subject,
}
