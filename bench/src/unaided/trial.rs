//! One search of an unaided subject.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use misplay::{Case, Check, Finding};
use misplay_bench_subjects::{Aid, Subject, Unaided};

/// The plays of the shrunk case.
pub(super) type Found = Option<usize>;
/// How many reports each of the planted faults got.
pub(super) type Sorted = Vec<usize>;

pub(super) fn hunt(
    subject: &Subject,
    faults: &[&'static str],
    aid: Aid,
    plays: u64,
    seed: u64,
) -> Result<Found> {
    let game = Unaided { subject, faults: faults.to_vec(), aid };
    let report = Check::new(&game).seed(seed).plays(plays).run()?;
    let found = report.findings.first().filter(|it| it.found_after_plays <= plays);
    eprintln!(
        "{faults:?}, {aid:?}, seed {seed}: {:?}",
        found.map(|it| (it.found_after_plays, it.case.steps.len()))
    );
    let Some(finding) = found else { return Ok(None) };
    ensure!(fails_with(&game, finding, faults)?, "{faults:?}: the shrunk case passes:\n{finding:?}");
    ensure!(!fails_with(&game, finding, &[])?, "{faults:?}: the shrunk case fails without it:\n{finding:?}");
    Ok(Some(finding.case.steps.len()))
}

/// As [`hunt`], without the time to shrink.
pub(super) fn finds(
    subject: &Subject,
    faults: &[&'static str],
    aid: Aid,
    plays: u64,
    seed: u64,
    memory: Option<&Path>,
) -> Result<bool> {
    let game = Unaided { subject, faults: faults.to_vec(), aid };
    let check = Check::new(&game).seed(seed).plays(plays).shrink_time(Duration::ZERO);
    let report = memory.into_iter().fold(check, Check::read_only_memory).run()?;
    let found = report.findings.first().map(|it| it.found_after_plays).filter(|after| *after <= plays);
    eprintln!("{faults:?}, {aid:?}, seed {seed}, {plays} plays, {} lines: {found:?}", report.remembered);
    Ok(found.is_some())
}

pub(super) fn remember(subject: &Subject, aid: Aid, plays: u64, seed: u64, memory: &Path) -> Result<()> {
    let game = Unaided { subject, faults: Vec::new(), aid };
    let report = Check::new(&game).seed(seed).plays(plays).memory(memory).run()?;
    eprintln!("{}, {aid:?}: {report}; {:?}", subject.name, report.notes);
    ensure!(report.findings.is_empty(), "the sound {} fails: {:?}", subject.name, report.findings);
    Ok(())
}

pub(super) fn sort(subject: &Subject, faults: &[&'static str], plays: u64, seed: u64) -> Result<Sorted> {
    let game = Unaided { subject, faults: faults.to_vec(), aid: Aid::Invent };
    let report = Check::new(&game).seed(seed).plays(plays).keep_going(true).run()?;
    let reports =
        |&fault| report.findings.iter().map(|it| fails_with(&game, it, &[fault]).map(usize::from)).sum();
    let sorted = faults.iter().map(reports).collect::<Result<Sorted>>()?;
    eprintln!("{faults:?}: {sorted:?} reports");
    Ok(sorted)
}

pub(super) fn stays_quiet(subject: &Subject, aid: Aid, plays: u64, seed: u64) -> Result<()> {
    let game = Unaided { subject, faults: Vec::new(), aid };
    let report = Check::new(&game).seed(seed).plays(plays).run()?;
    let is_quiet = report.findings.is_empty() && report.untested.is_empty();
    ensure!(is_quiet, "the sound {} fails: {report}\n{:?}", subject.name, report.findings);
    Ok(())
}

/// Whether the finding's file fails on an engine with just these faults.
fn fails_with<'s>(
    game: &Unaided<'s>,
    finding: &Finding<Unaided<'s>>,
    faults: &[&'static str],
) -> Result<bool> {
    let other = Unaided { faults: faults.to_vec(), ..*game };
    let case = Case::parse(&other, "the case", &finding.case.to_toml(game)?)?;
    Ok(case.replay(&other)?.failure.is_some())
}
