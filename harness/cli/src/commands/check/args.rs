//! The options of `misplay check`, and the search that they ask for.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use misplay::protocol::Outside;
use misplay::{Case, Check};

use crate::built_in;
use crate::coverage::Cover;
use crate::subject::{PlayOptions, Shrinking, Subject, seconds};

/// An outside program is some hundred times slower than the built-in engine.
const DEFAULT_CASES: u64 = 100_000;
const DEFAULT_CASES_OUTSIDE: u64 = 5_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    play: PlayOptions,
    /// How many cases to run [default: 100000; 5000 with --engine or --model; no limit with --plays or --time]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Stop starting cases after this many plays in all [default: 150000 with --engine]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    plays: Option<u64>,
    /// Stop starting cases after this long. A failure is still shrunk and saved
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time: Option<Duration>,
    /// Split the cases into N shards, and run shard I. I is from 1 to N, and 0 stands for N
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub(super) shard: Option<(u64, u64)>,
    /// Go on after a failure, and report each distinct fault once
    #[arg(long)]
    pub(super) keep_going: bool,
    /// Excuse the failures of the known cases in this file or folder, as well as those under --save; may be repeated
    #[arg(long, value_name = "PATH")]
    known: Vec<PathBuf>,
    /// Start from what earlier runs kept in this folder, and add what this one learns
    #[arg(long, value_name = "DIR")]
    memory: Option<PathBuf>,
    /// Fail if a goal is not reached
    #[arg(long)]
    pub(super) require_goals: bool,
    /// List how many plays reached each goal
    #[arg(long)]
    pub(super) goals: bool,
    #[command(flatten)]
    pub(super) cover: Cover,
    /// Also write the coverage from --cover as an LCOV file
    #[arg(long, value_name = "FILE")]
    pub(super) lcov: Option<PathBuf>,
    /// Where to save shrunk cases
    #[arg(long, value_name = "DIR", default_value = misplay::FAILURES_FOLDER)]
    pub(super) save: PathBuf,
    #[command(flatten)]
    shrinking: Shrinking,
    /// Also write the result as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub(super) junit: Option<PathBuf>,
    /// Also write the failures and goals as one HTML page, to step through in a browser
    #[arg(long, value_name = "FILE")]
    pub(super) report: Option<PathBuf>,
    #[command(flatten)]
    pub(super) scope: built_in::ScopeOptions,
    #[command(flatten)]
    pub(crate) subject: Subject,
}

impl Args {
    /// What would otherwise fail only after the run.
    pub(super) fn validate(&self) -> anyhow::Result<()> {
        anyhow::ensure!(
            self.lcov.is_none() || !self.cover.paths.is_empty(),
            "--lcov needs --cover, which names the files to report on"
        );
        Ok(())
    }

    pub(super) fn check<'g>(&self, game: &'g Outside) -> anyhow::Result<Check<'g, Outside>> {
        let mut check = self
            .play
            .apply(self.shrinking.check(game, &self.subject, &self.save), self.play.seed())
            .keep_going(self.keep_going)
            .default_cases(if self.subject.is_outside() { DEFAULT_CASES_OUTSIDE } else { DEFAULT_CASES });
        if let Some(cases) = self.cases {
            check = check.cases(cases);
        }
        if let Some(plays) = self.plays {
            check = check.plays(plays);
        }
        if let Some(folder) = &self.memory {
            check = check.memory(folder);
        }
        if let Some(time) = self.time {
            check = check.time(time);
        }
        if let Some((index, count)) = self.shard {
            check = check.shard(index, count);
        }
        Ok(check.known(self.known_cases(game)?))
    }

    fn known_cases(&self, game: &Outside) -> anyhow::Result<Vec<Case>> {
        let mut cases = if self.save.is_dir() { Case::load_known(game, &self.save)? } else { Vec::new() };
        for path in &self.known {
            let known = Case::load_known(game, path)?;
            let hint = "add a line `known = \"the reason\"` at the top of each file";
            anyhow::ensure!(
                !known.is_empty(),
                "{}: no case of {} is marked as known; {hint}",
                path.display(),
                game.name()
            );
            cases.extend(known);
        }
        let mut seen = std::collections::HashSet::new();
        cases.retain(|case| seen.insert(case.path().and_then(|path| path.canonicalize().ok())));
        Ok(cases)
    }

    /// All that the shards of one run must have in common, but for the seed.
    pub(super) fn settings(&self) -> String {
        let mut words = [self.subject.identity(), self.scope.words()].concat();
        words.extend(self.cases.map(|cases| format!("--cases={cases}")));
        words.extend(self.plays.map(|plays| format!("--plays={plays}")));
        words.extend(self.play.words());
        words.extend(self.cover.paths.iter().map(|path| format!("--cover={}", path.display())));
        words.join(" ")
    }
}

fn shard(text: &str) -> Result<(u64, u64), String> {
    let numbers = text
        .split_once('/')
        .and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()));
    numbers
        .filter(|&(index, count)| count > 0 && index <= count)
        .ok_or_else(|| "this must be like 2/4, with I at most N".into())
}
