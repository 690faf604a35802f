//! `misplay lab`: let bots play, and measure the rules.

mod halt;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use misplay::protocol::AnyGame;
use misplay::text::printable;
use misplay_lab::{Halt, Record, Report};
use serde_json::{Value, json};

use crate::destination::{self, Format};
use crate::lab::{Lab, Plan, Request, RuleSet, is_bot_file, table};
use crate::output::{NOTICE, Output, counted, grouped};
use crate::subject::{Shrinking, Subject};
use crate::summary::Entry;
use crate::verdict::{Ending, Verdict};
use crate::{built_in, interrupt, progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The bots, by name or as .toml files; `random` and `search` play any game; at most 16 [default: two built-in ones; all of an --engine's]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    bots: Vec<String>,
    /// Rule sets by name. Each is compared with the first [default: standard; all of an --engine's]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    rules: Vec<String>,
    #[command(flatten)]
    custom_rules: built_in::RuleOptions,
    /// One bot by its name, which may hold commas; repeat it, in place of --bots
    #[arg(long = "bot", value_name = "NAME", conflicts_with = "bots")]
    whole_bots: Vec<String>,
    /// Also offer the bot in this file, by its name; may be repeated
    #[arg(long = "bot-file", value_name = "FILE")]
    bot_files: Vec<PathBuf>,
    /// One rule set by its name, or Domination's as JSON; repeat it, in place of the other options for rule sets
    #[arg(long = "rule-set", value_name = "NAME|JSON", conflicts_with_all = ["rules", "kingdom", "ending", "players"])]
    whole_rule_sets: Vec<String>,
    /// Games at each table; at most 100000000 [default: 10000; 1000 with an --engine; 100 with `search`]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The games that the bot `search` imagines for each choice; 2 to 100000 [default: 100]
    #[arg(long, value_name = "N")]
    budget: Option<u32>,
    /// The same seed gives the same table [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads, and processes of each program, to use [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// A game that is not over after this many plays is stuck; at most 100000 [default: 10000]
    #[arg(long, value_name = "N")]
    max_plays: Option<u32>,
    /// Play every game in lockstep too. --fault, --model and an --engine of the built-in game imply it
    #[arg(long)]
    check: bool,
    /// Write the table as CSV to this file, or with no file to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    csv: Option<PathBuf>,
    /// Add each counter's histogram to --json
    #[arg(long)]
    distributions: bool,
    /// Write these games of each table as case files. Games are numbered from 0
    #[arg(long, value_name = "N,M", value_delimiter = ',')]
    save_game: Vec<u64>,
    /// Where to save cases [default: this folder for --save-game, and that of `check` for failures]
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// List the rule sets, bots and counters, and play nothing
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    shrinking: Shrinking,
    #[command(flatten)]
    subject: Subject,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    let csv_is_printed = args.csv.as_deref() == Some(Path::new("-"));
    ensure!(!(csv_is_printed && output.is_json()), "--json takes standard output; give --csv a file");
    let csv = args.csv.as_deref().filter(|_| !csv_is_printed);
    let output = if csv_is_printed {
        args.subject.built_in().inspect(|note| progress::news(&format!("note: {note}")));
        output
    } else {
        output.noting(args.subject.built_in())
    };
    destination::claim(&[(Format::Csv, csv)], Some(args.failures_folder()), output)?;
    let lab = Lab::open(&args.subject, &args.bot_files())?;
    if args.list {
        lab.catalogue().print(output);
        return Ok(Verdict::Clean);
    }
    let plan = lab.plan(&args.request(&lab)?)?;
    let saved = args.save_games(&plan)?;
    let report = match play(&plan, args.jobs)? {
        Ok(report) => report,
        Err(halt) => return args.report_halt(*halt, output),
    };
    if csv_is_printed {
        output.verbatim(&report.to_csv());
        report.notes.iter().for_each(|note| progress::news(&printable(&format!("note: {note}"))));
        if !report.complete {
            progress::news(&format!(
                "interrupted: {} of {} games were played",
                report.games, report.planned_games
            ));
        }
        return Ok(Verdict::Clean);
    }

    table::print(&report, &plan.labels(&report), output);
    report.notes.iter().for_each(|note| output.labelled(NOTICE, "note", note));
    saved.iter().for_each(|file| output.labelled(NOTICE, "saved", file));
    let verdict = tell(&report, plan.is_checked(), &args.document(&report, &saved, Vec::new()), output);
    if let Some(Err(error)) = csv.map(|path| destination::write(path, &report.to_csv())) {
        output.error(format_args!("{error:#}"));
        return Ok(Verdict::BadInput);
    }
    Ok(verdict)
}

fn play(plan: &Plan, jobs: Option<u16>) -> anyhow::Result<Result<Report, Box<Halt>>> {
    let jobs = jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, Into::into), Into::into);
    let monitor = interrupt::monitor();
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed} {human_pos} games");
    let bar = ProgressBar::no_length().with_style(style.expect("the template is fixed"));
    let result = plan.attempt(jobs, &mut |so_far| {
        bar.set_length(so_far.planned_games);
        bar.set_position(so_far.games);
        if monitor.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    bar.finish_and_clear();
    result
}

fn tell(report: &Report, checked: bool, document: &Value, output: Output) -> Verdict {
    if let Some(game) = report.rows.iter().find_map(|row| row.number("first_stuck")) {
        output.labelled(
            NOTICE,
            "stuck",
            format_args!("some games did not end; see one with --save-game {game}"),
        );
    }
    if !report.complete {
        output.labelled(
            NOTICE,
            "interrupted",
            format_args!("{} were planned", grouped(report.planned_games)),
        );
    }
    let (games, checked) = (counted(report.games, "game"), if checked { ", each in lockstep," } else { "" });
    let Report { seconds, seed, .. } = report;
    let totals = format!("{games}{checked} in {seconds:.2} s; seed {seed}; intervals are 95%");
    Ending { interrupted: !report.complete, ..Ending::default() }.tell(output, totals, document)
}

/// A value of `--rule-set`.
fn rule_set(typed: &str, lab: &Lab) -> anyhow::Result<RuleSet> {
    let is_offered = lab.catalogue().rule_sets.iter().any(|listed| listed.name == typed);
    if is_offered || !typed.trim_start().starts_with('{') {
        return Ok(RuleSet::Named(typed.to_owned()));
    }
    serde_json::from_str(typed).with_context(|| format!("`{typed}` is no rule set"))
}

impl Args {
    fn bots(&self) -> impl Iterator<Item = &str> {
        self.bots.iter().map(|bot| bot.trim())
    }

    fn bot_files(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> = self.bots().filter(|bot| is_bot_file(bot)).map(PathBuf::from).collect();
        files.extend(self.bot_files.iter().cloned());
        files.sort();
        files.dedup();
        files
    }

    fn request(&self, lab: &Lab) -> anyhow::Result<Request> {
        let name = |bot: &str| {
            let file = lab.bot_files().iter().find(|file| is_bot_file(bot) && file.path == Path::new(bot));
            file.map_or(bot, |file| &file.name).to_owned()
        };
        let bots: Vec<_> = self.bots().map(name).chain(self.whole_bots.iter().cloned()).collect();
        let mut rule_sets: Vec<_> = self.rules.iter().cloned().map(RuleSet::Named).collect();
        rule_sets.extend(self.custom_rules.rule_sets().into_iter().map(RuleSet::Custom));
        for typed in &self.whole_rule_sets {
            rule_sets.push(rule_set(typed, lab)?);
        }
        Ok(Request {
            bots: (!bots.is_empty()).then_some(bots),
            rule_sets: (!rule_sets.is_empty()).then_some(rule_sets),
            games: self.games,
            budget: self.budget,
            seed: self.seed,
            max_plays: self.max_plays,
            check: self.check,
        })
    }

    fn save_games(&self, plan: &Plan) -> anyhow::Result<Vec<String>> {
        let mut firsts: Vec<_> = plan.experiment.tables_of_rows().enumerate().collect();
        firsts.dedup_by_key(|&mut (_, table)| table);
        let games = self.save_game.iter().flat_map(|&game| firsts.iter().map(move |&(row, _)| (row, game)));
        let folder = self.save.as_deref().unwrap_or(Path::new("."));
        games.map(|(row, game)| save(&plan.experiment.record(row, game)?, folder)).collect()
    }

    fn document(&self, report: &Report, saved: &[String], failures: Vec<Entry>) -> Value {
        let mut report = report.clone();
        if !self.distributions {
            report.distributions.clear();
        }
        let mut document = json!(report);
        (document["saved"], document["failures"]) = (json!(saved), json!(failures));
        document
    }
}

fn save(record: &Record, folder: &Path) -> anyhow::Result<String> {
    let game = AnyGame::named(&record.game);
    Ok(record.case(&game)?.save(&game, folder)?.display().to_string())
}
