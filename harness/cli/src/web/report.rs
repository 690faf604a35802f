//! `misplay check --report`: the viewer with a run's failures and goals, as one file.

use std::path::Path;

use misplay::protocol::Outside;
use misplay::{Finding, Kind, Report};
use serde_json::{Value, json};

use super::page::{CHART, VIEWER};
use super::viewed::Viewed;
use crate::coverage::Listing;
use crate::subject::Subject;
use crate::summary::Summary;
use crate::{built_in, config, destination, interrupt, invocation, output, transcript};

/// What beside its faults keeps a run from passing.
pub(crate) struct Trouble<'t> {
    pub(crate) requires_goals: bool,
    pub(crate) errors: &'t [anyhow::Error],
}

pub(crate) fn write(
    path: &Path,
    game: &Outside,
    subject: &Subject,
    (report, summary): (&Report, &Summary),
    trouble: &Trouble<'_>,
) -> anyhow::Result<()> {
    let view = |finding: &Finding| {
        Viewed::found(finding).saved_in(finding.file.as_deref(), subject).with_steps(game, &finding.case)
    };
    let new = report.findings.iter().zip(&summary.failures);
    let new = new.map(|(finding, entry)| view(finding).suspecting(entry.suspects.clone()));
    let cases: Vec<_> = new.chain(report.known.iter().map(view)).collect();
    let unprinted = output::write_error().map(|error| format!("cannot write to standard output: {error}"));
    let errors = trouble.errors.iter().map(|error| format!("{error:#}")).chain(unprinted);
    let run = json!({
        "summary": summary,
        "cases": cases,
        // A signal may have come since the search ended.
        "interrupted": summary.interrupted || interrupt::has_come(),
        "requires_goals": trouble.requires_goals,
        "errors": errors.collect::<Vec<_>>(),
    });
    let has_a_plot = report.findings.iter().any(|finding| finding.failure.kind == Kind::Unfair);
    write_page(path, game.name(), Some(subject), run, has_a_plot)
}

/// Takes the place of an earlier run's report, which might be read as this one's: with the error that ended the
/// run, or before it starts, for the case that it is killed.
pub(crate) fn write_unfinished(path: Option<&Path>, subject: Option<&Subject>, error: Option<&str>) {
    let Some(path) = path.filter(|path| !destination::is_a_stream(path)) else { return };
    let errors = Vec::from_iter(error);
    let run = json!({"summary": null, "cases": [], "interrupted": error.is_none(), "errors": errors});
    // If the file cannot be written, the run's own report will say so.
    let _ = write_page(path, "", subject, run, false);
}

pub(crate) fn write_page(
    path: &Path,
    game: &str,
    subject: Option<&Subject>,
    mut run: Value,
    has_a_plot: bool,
) -> anyhow::Result<()> {
    add_the_transcript(&mut run);
    let data = json!({
        "built_in": subject.and_then(Subject::built_in),
        "game": built_in::viewer::describe(game),
        "subject": subject.map(Subject::options).unwrap_or_default(),
        "report": run,
    });
    destination::write(path, &VIEWER.render_with(&data, if has_a_plot { &[CHART] } else { &[] }))
}

/// What `check` and `diff` both say of a run that got as far as its result.
fn add_the_transcript(run: &mut Value) {
    let transcript::Transcript { notices, document } = &*transcript::so_far();
    let Some(seed) = document["seed"].as_u64() else { return };
    run["interrupted"] = (run["interrupted"] == true || document["interrupted"] == true).into();
    run["told"] = json!({
        "notices": notices,
        // As text, because JavaScript would round a large seed.
        "seed": seed.to_string(),
        "command": invocation::repeating(seed),
        "config": config::file().map(|file| json!({"file": file.display().to_string(), "options": config::options()})),
        "listings": listings(document),
    });
}

/// The document of `check` has an entry for each file, and that of `diff` one for each changed line.
fn listings(document: &Value) -> Vec<Listing> {
    let entries = |key: &str| document[key].as_array().map_or(&[][..], Vec::as_slice);
    let name = |entry: &Value| entry["file"].as_str().unwrap_or_default().to_owned();
    let number = |line: &Value| u32::try_from(line.as_u64()?).ok();
    let covered = entries("coverage").iter().map(|file| {
        let lines = file["never_reached"].as_array().into_iter().flatten().filter_map(number);
        (name(file), file["loaded"] == true, lines.collect())
    });
    let changed = entries("changed_lines").chunk_by(|a, b| a["file"] == b["file"]).map(|lines| {
        let unreached = lines.iter().filter(|it| it["reached"] == false);
        (name(&lines[0]), true, unreached.filter_map(|it| number(&it["line"])).collect())
    });
    Listing::all(covered.chain(changed))
}
