//! `misplay check`: search for faults.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::{ValueEnum, value_parser};
use misplay::{Case, Check, Game, Start};

use crate::coverage::{Cover, Lines, Suspect};
use crate::junit::Junit;
use crate::output::{NOTICE, Output};
use crate::subject::{Needs, Shrinking, Subject, Task, Tested, seconds};
use crate::summary::{Run, Summary, explain};
use crate::{Verdict, built_in, interrupt, progress, web};

const SUITE: &str = "misplay check";
/// An outside program is some hundred times slower than the built-in engine.
const DEFAULT_CASES: u64 = 100_000;
const DEFAULT_CASES_OUTSIDE: u64 = 5_000;
/// With its refused plays, a longer game might not fit in a case file.
const MOST_MAX_PLAYS: u64 = 49_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The same seed and --cases or --plays give the same result [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many cases to run [default: 100000; 5000 with --engine or --model; no limit with --plays or --time]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Start no case after this many plays [default: 30 for each default case, unless the game guides the search]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    plays: Option<u64>,
    /// The longest game, in legal plays [default: 2000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_MAX_PLAYS))]
    max_plays: Option<u64>,
    /// Start no case after this long. A failure is still shrunk and saved
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// How many threads, and processes of each program, to use [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Run share I of N equal shares of the cases. I runs from 1 to N, and 0 stands for N
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u64, u64)>,
    /// Where cases start
    #[arg(long, value_enum, ignore_case = true, default_value_t = Starts::Mixed)]
    start: Starts,
    /// Go on after a failure, and report each distinct fault once
    #[arg(long)]
    keep_going: bool,
    /// Look past the cases here that are marked as known; may be repeated. Those under --save always count
    #[arg(long, value_name = "PATH")]
    known: Vec<PathBuf>,
    /// Fail if a goal is not reached
    #[arg(long)]
    require_goals: bool,
    /// List how many plays reached each goal
    #[arg(long)]
    goals: bool,
    #[command(flatten)]
    cover: Cover,
    /// Also write what --cover reached as an LCOV file
    #[arg(long, value_name = "FILE")]
    lcov: Option<PathBuf>,
    /// Where to save shrunk cases
    #[arg(long, value_name = "DIR", default_value = misplay::FAILURES_FOLDER)]
    save: PathBuf,
    #[command(flatten)]
    shrinking: Shrinking,
    /// Also write the result as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write the failures and goals as one HTML page, to step through in a browser
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    scope: built_in::ScopeOptions,
    #[command(flatten)]
    subject: Subject,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Starts {
    /// Whole games, and positions where the game offers them
    Mixed,
    /// Only positions that real play reaches
    Opening,
    /// Only mid-game positions
    Position,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    Junit::write_unfinished(SUITE, args.junit.as_deref());
    web::report::write_unfinished(args.report.as_deref(), &args.subject, None);
    let verdict = match args.lcov.is_some() && args.cover.paths.is_empty() {
        true => Err(anyhow::anyhow!("--lcov needs --cover, which names the files to report on")),
        false => args.subject.run(Search { args, output }),
    };
    verdict.inspect_err(|error| {
        Junit::write_error(SUITE, args.junit.as_deref(), error);
        web::report::write_unfinished(args.report.as_deref(), &args.subject, Some(error));
    })
}

struct Search<'a> {
    args: &'a Args,
    output: Output,
}

impl Task for Search<'_> {
    type Done = Verdict;

    fn needs(&self) -> Needs<'_> {
        Needs { scope: Some(&self.args.scope), cover: &self.args.cover.paths, ..Needs::default() }
    }

    fn run<G: Tested>(self, game: &Arc<G>) -> anyhow::Result<Verdict> {
        let (Self { args, output }, game) = (self, &**game);
        let check = args.check(game)?;
        let mut report =
            progress::show(interrupt::monitor(), check.planned_cases(), args.time, || check.run())?;
        let why = if report.interrupted { "the run was interrupted" } else { "this shard has no case" };
        anyhow::ensure!(report.cases > 0 || !report.findings.is_empty(), "nothing was tested: {why}");
        let run = Run::new(game.name(), args.settings(), args.shard);
        let mut summary = Summary::of(&report, run, game.never_compared()?);
        let failed = !report.findings.is_empty() || (args.require_goals && !summary.unreached.is_empty());

        // A run that stopped at its first fault has left most of the game out.
        let is_whole = report.findings.is_empty() || args.keep_going;
        // Before the search for suspects, whose games are no part of the run.
        let lines = game.covered()?.map(Lines::of);
        if let Some(lines) = &lines {
            summary.warnings.extend_from_slice(&lines.warnings);
            summary.coverage = is_whole.then(|| lines.unreached());
        }
        for (entry, it) in summary.failures.iter_mut().zip(&report.findings) {
            entry.suspects = Suspect::all(check.suspects(&it.case, it.case.steps.len(), &it.failure));
        }
        check.what_matters(&mut report.findings);
        for (entry, it) in summary.failures.iter_mut().zip(&report.findings) {
            entry.matters.clone_from(&it.matters);
        }
        let explained = || {
            let findings = report.findings.iter().zip(&summary.failures);
            findings.map(|(it, entry)| {
                (Suspect::noted(&entry.suspects, explain(it, &args.subject)), it.found_after)
            })
        };
        if is_whole || args.goals || args.require_goals {
            summary.print_goals(output, args.goals);
        }
        explained().for_each(|(explanation, _)| output.line(explanation.coloured()));
        if is_whole {
            summary.reach.print(output);
            summary.coverage.iter().for_each(|unreached| unreached.print(output));
            game.advice().inspect(|advice| output.labelled(NOTICE, "note", advice));
        }
        if !args.subject.is_unusual() {
            let note =
                format!("this tested {}, the built-in game; `misplay init` connects yours", game.name());
            output.labelled(NOTICE, "note", note);
        }
        summary.print_totals(output, failed);
        output.json(&summary);

        let write_junit = |path: &PathBuf| {
            let texts = explained().map(|(explanation, time)| (explanation.to_string(), time));
            Junit::of_a_search(SUITE, &summary, texts.collect(), args.require_goals)
                .write(path, report.elapsed)
        };
        let junit = args.junit.iter().filter_map(|path| write_junit(path).err());
        let lcov = lines.iter().zip(&args.lcov).filter_map(|(lines, path)| lines.write_lcov(path).err());
        let unsaved = report.save_error.clone().map(Into::into);
        let mut unwritten: Vec<_> = unsaved.into_iter().chain(junit).chain(lcov).collect();
        if let Some(path) = &args.report {
            let trouble = web::report::Trouble { requires_goals: args.require_goals, errors: &unwritten };
            unwritten
                .extend(web::report::write(path, game, &args.subject, (&report, &summary), &trouble).err());
        }
        unwritten.iter().for_each(|error| output.error(format_args!("{error:#}")));
        Ok(if unwritten.is_empty() { Verdict::failed_if(failed) } else { Verdict::BadInput })
    }
}

impl Args {
    fn check<'g, G: Game>(&self, game: &'g G) -> anyhow::Result<Check<'g, G>> {
        // Short enough to type, and exact in every language's JSON.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let jobs =
            self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, Into::into), Into::into);
        let mut check = self
            .shrinking
            .check(game, &self.subject, &self.save)
            .seed(seed)
            .jobs(jobs)
            .keep_going(self.keep_going)
            .default_cases(if self.subject.is_outside() { DEFAULT_CASES_OUTSIDE } else { DEFAULT_CASES });
        if let Some(cases) = self.cases {
            check = check.cases(cases);
        }
        if let Some(plays) = self.plays {
            check = check.plays(plays);
        }
        if let Some(max_plays) = self.max_plays {
            check = check.max_plays(max_plays);
        }
        if let Some(time) = self.time {
            check = check.time(time);
        }
        if let Some((index, count)) = self.shard {
            check = check.shard(index, count);
        }
        check = match self.start {
            Starts::Mixed => check,
            Starts::Opening => check.start(Start::Opening),
            Starts::Position => check.start(Start::Position),
        };
        Ok(check.known(self.known_cases(game)?))
    }

    fn known_cases<G: Game>(&self, game: &G) -> anyhow::Result<Vec<Case<G>>> {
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
    fn settings(&self) -> String {
        let mut words = [self.subject.identity(), self.scope.words()].concat();
        words.extend(self.cases.map(|cases| format!("--cases={cases}")));
        words.extend(self.plays.map(|plays| format!("--plays={plays}")));
        words.extend(self.max_plays.map(|plays| format!("--max-plays={plays}")));
        words.extend(self.start.to_possible_value().map(|start| format!("--start={}", start.get_name())));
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
