//! `misplay diff`: what a branch changes in the game. `docs/explanation/diff.md` explains the method.

mod accepted;
mod args;
mod budget;
mod change;
mod comparison;
mod markdown;
mod narrow;
mod patch;
mod reach;
mod review;
mod sides;
mod source;

use std::path::Path;

use anyhow::ensure;
use misplay::Kind;
use serde_json::{Value, json};

use self::accepted::Accepted;
pub(crate) use self::args::Args;
use self::budget::Budget;
use self::comparison::{Comparison, Fault, Found};
use self::review::{Review, Section};
use self::sides::Sides;
use crate::destination::{self, Format};
use crate::output::{NOTICE, Output, STRONG, counted};
use crate::summary::Entry;
use crate::verdict::{Ending, Verdict};
use crate::{config, interrupt, progress, web};

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    let (markdown, report) = (args.markdown.as_deref(), args.report.as_deref());
    destination::claim(&[(Format::Markdown, markdown), (Format::Report, report)], Some(&args.save), output)?;
    write_unfinished(markdown, report, None);
    compare(args, output).inspect_err(|error| write_unfinished(markdown, report, Some(&format!("{error:#}"))))
}

/// Takes the place of an earlier run's review, which might be read as this one's.
pub(crate) fn write_unfinished(markdown: Option<&Path>, report: Option<&Path>, error: Option<&str>) {
    // A job's summary is a file that nothing else would fill, so an error goes there too.
    if let Some(path) = markdown.filter(|path| !destination::is_a_stream(path)) {
        let _ = destination::write(path, &markdown::unfinished(error));
    }
    web::report::write_unfinished(report, None, error);
}

fn compare(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    ensure!(
        args.subject.engine.is_some(),
        "`diff` needs an engine: give --engine, or run `misplay init` to write a misplay.toml"
    );
    ensure!(
        !args.subject.has_model_program() || config::gave("--model"),
        "`diff` takes no --model, since the old revision is the model; for another program, give --base-engine"
    );
    let budget = &Budget::new(args);
    let mut comparison = progress::show(interrupt::monitor(), None, budget.time, || {
        Comparison::run(args, budget, Sides::new(args, budget, &accepted::folder())?)
    })?;
    if comparison.found.changes.is_empty() && comparison.found.failures.is_empty() {
        comparison.sides.make_sure_that_the_code_counts()?;
    }
    // The lines of a change that was found as the signal came may be far too many.
    let interrupted = interrupt::has_come();
    if !interrupted {
        accept(args, &mut comparison)?;
    }
    let review = comparison.review(&args.subject, !interrupted && comparison.found.untested.is_empty());
    let Found { changes, failures, untested, cases, plays, .. } = &comparison.found;
    let unaccepted = changes.iter().filter(|it| it.accepted.is_none()).count();
    let failed = !failures.is_empty() || unaccepted > 0 && args.accept.is_empty();
    let seconds = budget.started.elapsed().as_secs_f64();
    let totals = format!(
        "{} not accepted, {}, in {} and {}; {seconds:.1} s, seed {}",
        counted(unaccepted as u64, "change"),
        counted(failures.len() as u64, "failure"),
        counted(*cases, "case"),
        counted(*plays, "play"),
        budget.seed
    );
    print(&review, output);
    if unaccepted > 0 {
        output.labelled(
            NOTICE,
            "next",
            "if a change is meant, run `misplay diff --accept NAME`; with no name, that accepts them all",
        );
    }
    let mut document = document(&comparison);
    (document["seed"], document["seconds"], document["interrupted"]) =
        (budget.seed.into(), seconds.into(), interrupted.into());
    let verdict = Ending { failed, interrupted, untested }.tell(output, &totals, &document);

    let written = write_files(args, &comparison, review, &totals)
        .inspect_err(|error| output.error(format_args!("{error:#}")));
    Ok(if written.is_ok() { verdict } else { Verdict::BadInput })
}

/// Writes the changes that `--accept` asks for.
fn accept(args: &Args, Comparison { sides, accepted, found, .. }: &mut Comparison<'_>) -> anyhow::Result<()> {
    let base = sides.source.as_ref().map_or("", |source| source.base_commit());
    let Found { changes, notes, untested, .. } = found;
    for change in changes.iter_mut().filter(|it| it.accepted.is_none()) {
        if args.accept.iter().any(|it| it.is_empty() || *it == change.name) {
            // Another change of the same lines may have the name.
            let name = change::free(&change.name, |name| {
                accepted.iter().any(|it| it.file.file_stem().is_some_and(|it| it == name))
            });
            let file = Accepted::write(change, &name, base)?;
            notes.push(format!("wrote {}; commit it with the branch", file.display()));
            change.accepted = Some(file);
        }
    }
    let lapsed =
        accepted.iter().filter(|it| changes.iter().all(|change| change.accepted.as_ref() != Some(&it.file)));
    notes.extend(lapsed.map(|it| {
        format!(
            "{} accepts no change that was found; remove it if its change is gone or was edited",
            it.file.display()
        )
    }));
    let unknown =
        args.accept.iter().filter(|name| !name.is_empty() && changes.iter().all(|it| it.name != **name));
    untested.extend(
        unknown.map(|name| format!("--accept: no change is named `{name}`; take the name from the review, and put any revision before --accept")),
    );
    Ok(())
}

fn print(Review { title, sections, notices }: &Review, output: Output) {
    output.line(format_args!("{STRONG}{title}{STRONG:#}\n"));
    for Section { heading, lines } in sections {
        output.line(format_args!("{STRONG}{heading}{STRONG:#}"));
        lines.iter().for_each(|line| output.line(format_args!("   {line}")));
        output.line("");
    }
    notices.iter().for_each(|(label, text)| output.labelled(NOTICE, label, text));
}

fn document(comparison: &Comparison<'_>) -> Value {
    let Found { changes, failures, shared, cases, plays, uncompared, notes, warnings, .. } =
        &comparison.found;
    let with = |mut entry: Value, more: Value| {
        entry
            .as_object_mut()
            .into_iter()
            .for_each(|keys| keys.extend(more.as_object().cloned().unwrap_or_default()));
        entry
    };
    let changes = changes.iter().map(|it| {
        let more = json!({"name": it.name, "accepted": it.accepted.is_some(), "share": it.share(), "hunks": comparison.hunks(&it.edits)});
        with(with(json!(Entry::of(&it.finding)), json!(it.nature)), more)
    });
    let fault =
        |it: &Fault| with(json!(Entry::of(&it.finding)), json!({"hunks": comparison.hunks(&it.edits)}));
    let source = comparison.sides.source.as_ref();
    let files = source
        .filter(|_| comparison.sides.can_cover)
        .map(|source| comparison.reach.by_file(source))
        .unwrap_or_default();
    let lines = files.iter().flat_map(|(file, (_, lines))| {
        lines.iter().map(move |(line, reached)| json!({"file": file, "line": line, "reached": reached}))
    });
    json!({
        "base": source.map(|source| source.base_commit()),
        "changes": Vec::from_iter(changes),
        "failures": Vec::from_iter(failures.iter().map(fault)),
        "shared": Vec::from_iter(shared.iter().map(fault)),
        "changed_lines": Vec::from_iter(lines),
        "uncompared": uncompared,
        "cases": cases,
        "plays": plays,
        "warnings": warnings,
        "notes": Vec::from_iter(comparison.about_lines().iter().map(|(label, text)| if *label == "note" { text.clone() } else { format!("{label}: {text}") }).chain(notes.clone())),
    })
}

fn write_files(
    args: &Args,
    comparison: &Comparison<'_>,
    mut review: Review,
    totals: &str,
) -> anyhow::Result<()> {
    let Found { game, changes, failures, shared, untested, .. } = &comparison.found;
    review.notices.extend(untested.iter().map(|why| ("untested", why.clone())));
    review.notices.extend(interrupt::has_come().then(|| ("interrupted", "this is the review so far".into())));
    args.markdown.iter().try_for_each(|path| destination::write(path, &markdown::of(&review, totals)))?;
    let Some(path) = &args.report else { return Ok(()) };
    let faults = || failures.iter().chain(shared);
    let cases: Vec<_> = changes.iter().map(|it| &it.viewed).chain(faults().map(|it| &it.viewed)).collect();
    let run = json!({"review": review, "summary": null, "cases": cases, "interrupted": false, "errors": []});
    web::report::write_page(
        path,
        game,
        Some(&args.subject),
        run,
        faults().any(|it| it.finding.failure.kind == Kind::Unfair),
    )
}
