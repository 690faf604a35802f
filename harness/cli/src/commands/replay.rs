//! `misplay replay`: run case files.

use std::path::{Path, PathBuf};
use std::time::Instant;

use misplay::protocol::Outside;
use misplay::{Case, Check, Failure, Standing, case_files};
use serde::Serialize;

use crate::coverage::{Cover, Lines, Suspect};
use crate::destination::{self, Format};
use crate::junit::Junit;
use crate::output::{GOOD, NOTICE, Output, counted};
use crate::subject::{Needs, Subject};
use crate::summary::{Entry, print_fixed};
use crate::verdict::{Ending, Verdict};

pub(crate) const SUITE: &str = "misplay replay";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Case files, or folders to search for them [default: the saved and known cases, if there is a misplay.toml]
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also write the result as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Update the signature of each known case that fails, so that it excuses only its present failure
    #[arg(long)]
    sign: bool,
    #[command(flatten)]
    cover: Cover,
    #[command(flatten)]
    pub(crate) subject: Subject,
}

#[derive(Default, Serialize)]
struct Summary {
    cases: u64,
    failures: Vec<Entry>,
    skipped: u64,
    known: Vec<Entry>,
    fixed: Vec<String>,
    never_compared: Vec<String>,
    warnings: Vec<String>,
    untested: Vec<String>,
    /// One message for each file that could not be read.
    errors: Vec<String>,
}

struct Replays<'a> {
    args: &'a Args,
    output: Output,
    files: Vec<PathBuf>,
    summary: Summary,
    junit: Junit,
    /// Why the last unsupported case was.
    last_skip: String,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    let junit = args.junit.as_deref();
    destination::claim(&[(Format::Junit, junit)], None, output)?;
    Junit::write_unfinished(SUITE, junit, None);
    replay_all(args, output)
        .inspect_err(|error| Junit::write_unfinished(SUITE, junit, Some(&format!("{error:#}"))))
}

fn replay_all(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    let files = args.paths.iter().map(case_files).collect::<Result<Vec<_>, _>>()?.concat();
    let (summary, junit) = (Summary::default(), Junit::new(SUITE, args.subject.built_in()));
    let game = args.subject.open(Needs { cover: &args.cover.paths, ..Needs::default() })?;
    Replays { args, output, files, summary, junit, last_skip: String::new() }.run(&game)
}

impl Replays<'_> {
    fn run(mut self, game: &Outside) -> anyhow::Result<Verdict> {
        let (started, output) = (Instant::now(), self.output);
        for file in std::mem::take(&mut self.files) {
            // One bad file must not hide what the others show; a program that is unusable ends the run.
            match self.replay(game, &file) {
                Err(error) if error.is_in_a_file() => {
                    output.error(&error);
                    self.junit.unreadable(&file.display().to_string(), &error.to_string());
                    self.summary.errors.push(error.to_string());
                }
                other => other?,
            }
        }
        self.summary.never_compared = game.never_compared()?;
        self.summary.warnings.extend(game.warnings()?);
        let unloaded = game.covered()?.map(|it| Lines::unheard_of(&it)).unwrap_or_default();
        self.junit.untested(&unloaded);
        self.summary.untested.extend(unloaded);
        self.finish(started)
    }

    fn finish(self, started: Instant) -> anyhow::Result<Verdict> {
        let Self { summary, mut junit, args, last_skip, output, .. } = self;
        if summary.cases > 0 && summary.skipped == summary.cases {
            anyhow::bail!("nothing was tested: every setup was unsupported: {last_skip}");
        }
        if let Some(path) = &args.junit {
            junit.say(&summary.totals(), &summary.warnings);
            junit.write(path, started.elapsed())?;
        }
        output.warnings(&summary.warnings);
        let failed = !summary.failures.is_empty() || !summary.errors.is_empty();
        let ending = Ending { failed, untested: &summary.untested, ..Ending::default() };
        let verdict = ending.tell(output, summary.totals(), &summary);
        Ok(if summary.errors.is_empty() { verdict } else { Verdict::BadInput })
    }

    fn replay(&mut self, game: &Outside, file: &Path) -> Result<(), misplay::Error> {
        let (started, name) = (Instant::now(), file.display().to_string());
        let mut case = Case::load(game, file)?;
        let mut replay = case.replay(game)?;
        // A known case that had no signature has just been given one.
        if case.known.is_some() && case.signature().is_none() {
            case = Case::load(game, file)?;
        }
        let is_signed = case.signature().is_some() && replay.standing == Standing::Known;
        if let Some(failure) =
            replay.failure.as_ref().filter(|_| self.args.sign && case.known.is_some() && !is_signed)
        {
            case = case.sign(game, failure)?;
            self.output.labelled(GOOD, "signed", format_args!("{name}: {}", failure.summary));
            replay = case.replay(game)?;
        }
        self.junit.taking(started.elapsed());
        let mut warning = replay.warning.as_ref().map(|warning| format!("{name} {warning}"));
        self.summary.cases += 1;
        let entry = |failure: &Failure| Entry {
            suspects: Suspect::all(Check::new(game).suspects(&case, replay.steps, failure)),
            ..Entry::new(failure, &case, replay.steps)
        };
        match (replay.standing, &replay.failure, &replay.skipped) {
            (_, _, Some(why)) => {
                self.output.labelled(NOTICE, "unsupported", format_args!("{name}: {why}"));
                self.junit.skipped(&name, why);
                self.summary.skipped += 1;
                self.last_skip.clone_from(why);
            }
            (Standing::Known, Some(failure), _) => {
                let why = case.known.as_ref().filter(|why| !why.is_empty()).unwrap_or(&failure.summary);
                let entry = entry(failure);
                let suspect = entry.suspects.first().map(|it| format!("; suspect: {it}")).unwrap_or_default();
                self.output.labelled(NOTICE, "known", format_args!("{name} still fails: {why}{suspect}"));
                self.junit.skipped(&name, &format!("known to fail: {why}"));
                self.summary.known.push(entry);
            }
            (_, Some(failure), _) => {
                let place = format!("{name}, step {}\n{}", replay.steps, case.title);
                let entry = entry(failure);
                let explain = || {
                    Suspect::noted(
                        &entry.suspects,
                        failure.explain(&case).after(replay.steps).note("file", &place),
                    )
                };
                self.output.line(explain().coloured());
                self.junit.failed(&name, &failure.kind.to_string(), &failure.summary, &explain().to_string());
                self.summary.failures.push(entry);
            }
            (Standing::Unproven, ..) => {
                let why = warning.take().unwrap_or_else(|| format!("{name} is unproven"));
                self.junit.unreadable(&name, &why);
                self.summary.untested.push(why);
            }
            (standing, None, _) => {
                self.junit.passed(&name);
                if standing == Standing::Fixed {
                    print_fixed(self.output, &name);
                    self.summary.fixed.push(name);
                }
            }
        }
        self.summary.warnings.extend(warning);
        Ok(())
    }
}

impl Summary {
    fn totals(&self) -> String {
        let mut totals = format!(
            "{} replayed, {}",
            counted(self.cases, "case"),
            counted(self.failures.len() as u64, "failure")
        );
        let others = [
            (self.known.len(), "known"),
            (self.skipped as usize, "unsupported"),
            (self.errors.len(), "unreadable"),
        ];
        for (count, what) in others.into_iter().filter(|(count, _)| *count > 0) {
            totals += &format!(", {count} {what}");
        }
        totals
    }
}
