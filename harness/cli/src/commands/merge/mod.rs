//! `misplay merge`: one report from those of several shards.

mod shards;

use std::path::{Path, PathBuf};

use anyhow::Context;
use serde_json::Value;

use crate::output::{BAD, Output, counted};
use crate::summary::{Entry, Run, Summary};
use crate::{Verdict, built_in};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files that `misplay check --json` printed
    #[arg(required = true, value_name = "REPORT")]
    reports: Vec<PathBuf>,
    /// Fail if a goal was reached by no shard
    #[arg(long)]
    require_goals: bool,
    /// List how many plays reached each goal
    #[arg(long)]
    goals: bool,
    /// Merge even if shards are missing, repeated, interrupted or from another run. The result then counts as unfinished
    #[arg(long)]
    partial: bool,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    let (mut reports, mut flaws) = (Vec::new(), Vec::new());
    for path in &args.reports {
        match read(path)? {
            Ok(report) => reports.push((path.as_path(), report)),
            Err(error) => flaws.push(format!("{}: that run ended in an error: {error}", path.display())),
        }
    }
    anyhow::ensure!(!reports.is_empty(), "{}", flaws.join("\n"));
    flaws.extend(shards::flaws(&reports));
    let unchecked = shards::unchecked(&reports);
    anyhow::ensure!(
        args.partial || flaws.is_empty(),
        "{}\nto merge them all the same, add --partial",
        flaws.join("\n")
    );
    let mut merged = reports.into_iter().map(|(_, report)| report).reduce(absorb).unwrap_or_default();
    // What an earlier merge missed may be here now.
    for lines in [&mut merged.untested, &mut merged.warnings] {
        lines.retain(|line| !line.starts_with(shards::MISSING));
    }
    add_new(&mut merged.untested, flaws);
    add_new(&mut merged.warnings, unchecked);
    let failed = (args.require_goals && !merged.unreached.is_empty()) || !merged.failures.is_empty();
    let output = output.noting(merged.built_in.is_some().then_some(built_in::NOTE));
    merged.print_goals(output, args.goals);
    for entry @ Entry { kind, summary, detail, count, file, .. } in &merged.failures {
        let (cases, file) = (counted(*count, "case"), file.as_deref().unwrap_or("not saved"));
        let more = match kind.as_str() {
            "unfair" => detail.replace('\n', "\n  "),
            _ => format!("{}\n  in {cases}; {file}", entry.story()),
        };
        let matters: String = entry.matters.iter().map(|line| format!("\n  matters: {line}")).collect();
        let caveat = entry.caveat.as_ref().map(|it| format!("\n  note: {it}")).unwrap_or_default();
        let suspect = entry.suspects.first().map(|it| format!("\n  suspect: {it}")).unwrap_or_default();
        output.labelled(
            BAD,
            &format!("error[{kind}]"),
            format_args!("{summary}\n  {more}{matters}{caveat}{suspect}"),
        );
    }
    merged.print_extent(output);
    Ok(merged.tell(output, failed))
}

/// The report, or the error of a run that has none.
fn read(path: &Path) -> anyhow::Result<Result<Summary, String>> {
    let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let not_a_report = || format!("{} is not a report of `misplay check --json`", path.display());
    let text = text.trim_start_matches('\u{FEFF}');
    let report: Value = serde_json::from_str(text).with_context(not_a_report)?;
    // A run that left something untested has an error beside its whole report.
    if let Some(error) = report["error"].as_str().filter(|_| report["untested"].is_null()) {
        return Ok(Err(error.into()));
    }
    serde_json::from_str(text).map(Ok).with_context(not_a_report)
}

fn absorb(mut merged: Summary, shard: Summary) -> Summary {
    merged.cases = merged.cases.saturating_add(shard.cases);
    merged.plays = merged.plays.saturating_add(shard.plays);
    merged.skipped = merged.skipped.saturating_add(shard.skipped);
    merged.refused = merged.refused.saturating_add(shard.refused);
    merged.ended = merged.ended.saturating_add(shard.ended);
    merged.longest = merged.longest.max(shard.longest);
    merged.run =
        merged.run.zip(shard.run).map(|(run, its)| Run { shards: [run.shards, its.shards].concat(), ..run });
    add_new(&mut merged.warnings, shard.warnings);
    add_new(&mut merged.notes, shard.notes);
    add_new(&mut merged.untested, shard.untested);
    merged.built_in = merged.built_in.or(shard.built_in);
    merged.checked = merged.checked.zip(shard.checked).map(|(own, its)| own.merged(its));
    merged.reach.absorb(shard.reach);
    merged.coverage = merged.coverage.zip(shard.coverage).map(|(own, its)| own.merged(its));
    merged.seconds += shard.seconds;
    merged.interrupted |= shard.interrupted;
    merged.unreached.retain(|goal| shard.unreached.contains(goal));
    merged.fixed.retain(|file| shard.fixed.contains(file));
    merged.never_compared.retain(|key| shard.never_compared.contains(key));
    for (goal, count) in shard.goals {
        let total = merged.goals.entry(goal).or_insert(0.into());
        *total = total.as_u64().unwrap_or(0).saturating_add(count.as_u64().unwrap_or(0)).into();
    }
    let is_alike = |a: &Entry, b: &Entry| a.signature().matches(&b.signature());
    absorb_entries(&mut merged.failures, shard.failures, &is_alike);
    absorb_entries(&mut merged.known, shard.known, &|a, b| a.file == b.file && is_alike(a, b));
    merged
}

fn add_new(lines: &mut Vec<String>, more: Vec<String>) {
    for line in more {
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
}

fn absorb_entries(merged: &mut Vec<Entry>, entries: Vec<Entry>, is_same: &dyn Fn(&Entry, &Entry) -> bool) {
    // What one shard has told apart stays apart.
    let mut unclaimed: Vec<_> = (0..merged.len()).collect();
    for entry in entries {
        let same = unclaimed.iter().position(|&at| is_same(&merged[at], &entry));
        match same.map(|same| &mut merged[unclaimed.remove(same)]) {
            Some(other) => {
                other.count = other.count.saturating_add(entry.count);
                other.in_real_play |= entry.in_real_play;
            }
            None => merged.push(entry),
        }
    }
}
