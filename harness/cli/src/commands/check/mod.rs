//! `misplay check`: search for faults.

mod args;

use std::path::PathBuf;

use misplay::Kind;

pub(crate) use self::args::Args;
use crate::coverage::{Lines, Suspect};
use crate::destination::{self, Format};
use crate::junit::Junit;
use crate::output::Output;
use crate::subject::Needs;
use crate::summary::{Run, Summary, explain};
use crate::{Verdict, interrupt, invocation, progress, web};

pub(crate) const SUITE: &str = "misplay check";

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    let (junit, report) = (args.junit.as_deref(), args.report.as_deref());
    let files = [(Format::Junit, junit), (Format::Report, report), (Format::Lcov, args.lcov.as_deref())];
    destination::claim(&files, Some(&args.save), output)?;
    let write_unfinished = |error: Option<&str>| {
        Junit::write_unfinished(SUITE, junit, error);
        web::report::write_unfinished(report, Some(&args.subject), error);
    };
    write_unfinished(None);
    let verdict = args.validate().and_then(|()| search(args, output));
    verdict.inspect_err(|error| write_unfinished(Some(&format!("{error:#}"))))
}

fn search(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    let game = &args.subject.open(Needs {
        scope: Some(&args.scope),
        cover: &args.cover.paths,
        ..Needs::default()
    })?;
    let check = args.check(game)?;
    let mut report = progress::show(interrupt::monitor(), check.planned_cases(), args.time, || check.run())?;
    let why = if report.interrupted {
        "the run was interrupted"
    } else {
        "this shard has no case; run more cases, or fewer shards"
    };
    anyhow::ensure!(report.cases > 0 || !report.findings.is_empty(), "nothing was tested: {why}");
    let run = Run::new(game.name(), args.settings(), args.shard);
    let mut summary = Summary::of(&report, run, game.never_compared()?);
    let failed = (args.require_goals && !summary.unreached.is_empty()) || !report.findings.is_empty();

    // A run that stopped at its first fault has left most of the game out.
    let is_whole = report.findings.is_empty() || args.keep_going;
    // Before the search for suspects, whose games are no part of the run.
    let lines = game.covered()?.map(Lines::of);
    if let Some(lines) = &lines {
        summary.warnings.extend_from_slice(&lines.warnings);
        if is_whole {
            summary.coverage = Some(lines.unreached());
            summary.untested.extend_from_slice(&lines.untested);
        }
    }
    for (entry, it) in summary.failures.iter_mut().zip(&report.findings) {
        entry.suspects = Suspect::all(check.suspects(&it.case, it.case.steps.len(), &it.failure));
    }
    check.what_matters(&mut report.findings);
    for (entry, it) in summary.failures.iter_mut().zip(&report.findings) {
        entry.matters.clone_from(&it.matters);
    }
    // A signal may have come since the search ended.
    summary.interrupted |= !failed && interrupt::has_come();
    let explained = || {
        let findings = report.findings.iter().zip(&summary.failures);
        findings.map(|(it, entry)| {
            let mut explanation = Suspect::noted(&entry.suspects, explain(it, &args.subject));
            // Unfair chance has no case, so it takes the whole run to show it again.
            if it.failure.kind == Kind::Unfair {
                explanation = explanation.note("repeat", invocation::repeating(report.seed));
            }
            (explanation, it.found_after)
        })
    };
    if is_whole || args.goals || args.require_goals {
        summary.print_goals(output, args.goals);
    }
    explained().for_each(|(explanation, _)| output.line(explanation.coloured()));
    if is_whole {
        summary.print_extent(output);
    } else {
        // In the terminal the one fault stands alone. The page has room for what was checked up to there.
        summary.print_checked(output.unprinted());
    }
    let verdict = summary.tell(output, failed);

    let write_junit = |path: &PathBuf| {
        let texts = explained().map(|(explanation, time)| (explanation.to_string(), time));
        Junit::new(SUITE, args.subject.built_in())
            .with_a_search(&summary, texts.collect(), args.require_goals)
            .write(path, report.elapsed)
    };
    let junit = args.junit.iter().filter_map(|path| write_junit(path).err());
    let lcov = lines.iter().zip(&args.lcov).filter_map(|(lines, path)| lines.write_lcov(path).err());
    let unsaved = report.save_error.clone().map(Into::into);
    let mut unwritten: Vec<_> = unsaved.into_iter().chain(junit).chain(lcov).collect();
    if let Some(path) = &args.report {
        let trouble = web::report::Trouble { requires_goals: args.require_goals, errors: &unwritten };
        unwritten.extend(web::report::write(path, game, &args.subject, (&report, &summary), &trouble).err());
    }
    unwritten.iter().for_each(|error| output.error(format_args!("{error:#}")));
    Ok(if unwritten.is_empty() { verdict } else { Verdict::BadInput })
}
