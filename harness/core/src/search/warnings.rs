//! Says what a run proved, where that is less than "no fault" seems to say.

use super::Report;
use crate::error::Error;
use crate::game::DynGame;
use crate::text::counted;

/// A share of the cases that is worth a warning if they were skipped.
const MANY_SKIPPED: f64 = 0.1;
const MANY_CUT_SHORT: f64 = 0.5;

/// What a run knows beside its report.
#[derive(Default)]
pub(super) struct Extent {
    /// Why the last skipped case was.
    pub(super) last_skip: String,
    /// Whether any game offered a play.
    pub(super) was_offered: bool,
    /// The plays of cases that were not skipped.
    pub(super) tested_plays: u64,
    /// The games that ran out of plays, and whose leader does not say whether they are over.
    pub(super) out_of_plays: u64,
    /// The cases that ended at a failure of their own.
    pub(super) failed: u64,
}

/// Adds to the report's warnings and to what it left untested. An error if the run found nothing, and could not have.
pub(super) fn add(game: DynGame<'_>, report: &mut Report, extent: &Extent) -> Result<(), Error> {
    let (&mut Report { cases, skipped, ended, longest, .. }, why) = (&mut *report, &extent.last_skip);
    let programs = game.programs;
    let of_programs = programs.map_or(Ok(Vec::new()), |programs| programs.warnings());
    report.untested.extend(programs.into_iter().flat_map(|programs| programs.untested()));
    if !report.findings.is_empty() || cases == 0 {
        report.warnings.extend(of_programs.unwrap_or_default());
        return Ok(());
    }
    let known = extent.failed;
    let fault = if game.compares_releases() { "a fault that both sides share" } else { "a known fault" };

    let nothing = |cause: String| Err(Error::new(format_args!("nothing was tested: {cause}")));
    if skipped == cases {
        return nothing(format!("all {cases} setups were unsupported: {why}"));
    } else if extent.tested_plays == 0 && known > 0 {
        return nothing(format!("every game that could be played met {fault} as it started"));
    } else if extent.tested_plays == 0 && extent.was_offered {
        return nothing(format!("plays were offered, but none was made. {why}").trim_end().into());
    }
    let Report { warnings, untested, .. } = report;
    warnings.extend(of_programs?);
    if extent.tested_plays == 0 {
        untested.push(
            "every game was over as it started, so no play was tested; check the setups, and when `over` \
             is true"
                .into(),
        );
    } else if extent.out_of_plays > 0 {
        let games = counted(extent.out_of_plays, "game");
        let why = format!(
            "{games} ran out of plays, and without `over` a stuck game cannot be told from one that \
             has ended; give `over` (in Rust, `is_over`)"
        );
        if game.offers.must_end {
            untested.push(format!("`must_end` cannot be judged: {why}"))
        } else {
            warnings.push(why)
        }
    } else if ended == 0 {
        let longest = counted(longest, "play");
        warnings.push(format!(
            "no game was played to its end, so no ending was tested; the longest had {longest}. \
             Allow longer games (--max-plays), or generate setups that are nearer the end"
        ));
    }
    if skipped as f64 > MANY_SKIPPED * cases as f64 {
        warnings.push(format!(
            "{skipped} of {cases} cases were skipped as unsupported, the last because: {why}; \
             generate fewer such setups"
        ));
    }
    if known as f64 > MANY_CUT_SHORT * cases as f64 {
        warnings.push(format!(
            "{known} of {cases} cases stopped at {fault}, and tested nothing after it; fix it to test \
             the rest of those games"
        ));
    }
    Ok(())
}
