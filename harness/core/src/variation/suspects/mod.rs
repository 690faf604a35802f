//! Where to look for a fault: the lines that its failing runs have in common, and that passing runs seldom reach.
//!
//! The case is traced, and so are many [`variants`] of it. The [`ranking`] weighs those that fail as it does against
//! those that pass.

mod mentions;
mod ranking;
mod variants;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use self::ranking::{Line, Ranking};
use self::variants::Variants;
use super::{COST_OF_A_WAIT, Like, Trial, Tried, Verdict};
use crate::case::Case;
use crate::checks;
use crate::checks::{Occasion, Retrial};
use crate::executor::{Executor, Fixed, Source};
use crate::failure::{Failure, Kind};
use crate::game::{Setup, Who};

/// Between these numbers of variants, as many are run as have so many plays in all.
const LEAST_VARIANTS: u64 = 16;
const MOST_VARIANTS: u64 = 160;
const MOST_PLAYS: usize = 2_000;

/// Up to five files and lines for the `failure` at the end of `case`, likeliest first. There are none unless a program
/// reports coverage.
pub(crate) fn of(executor: &mut Executor<'_>, case: &Case, failure: &Failure) -> Vec<(PathBuf, u32)> {
    // One has no case, and the other no reply that could say what it ran.
    let has_lines = failure.kind != Kind::Unfair && !failure.hangs;
    let Some(programs) = executor.game.programs.filter(|it| has_lines && it.cost_of_coverage().is_some())
    else {
        return Vec::new();
    };
    // In a fresh process, caches fill in the same way every time.
    let ranking = executor.impatiently(false, |it| it.afresh(|executor| weigh(executor, case, failure)));
    let files = ranking.files().into_iter().map(|file| (file, programs.path_of(file))).collect();
    let (thrown_at, mentions) = (thrown_at(failure, &files), mentions::of(failure, &files));
    let lines = ranking.best(failure.side == Some(Who::Model), thrown_at, &mentions);
    lines.into_iter().map(|(file, line)| (programs.path_of(file), line)).collect()
}

/// The innermost frame of a crash that is in one of `files`.
fn thrown_at(failure: &Failure, files: &BTreeMap<u64, PathBuf>) -> Option<Line> {
    let files: Vec<_> =
        files.iter().filter_map(|(file, path)| Some((path.canonicalize().ok()?, *file))).collect();
    failure.stack.iter().find_map(|&(ref path, line)| {
        let path = Path::new(&path).canonicalize().ok()?;
        files.iter().find(|(its, _)| *its == path).map(|(_, file)| (*file, line))
    })
}

fn weigh(executor: &mut Executor<'_>, case: &Case, failure: &Failure) -> Ranking {
    // What runs only once in a process would look as if only the failing case ran it.
    executor.play(case);
    executor.host.coverage();
    let (traced, nothing) = (Trial { is_traced: true, ..Trial::QUICK }, &case.beginning(0));
    let run = |executor: &mut Executor<'_>, setup: &Setup, source: &mut dyn Source| {
        traced.run(executor, setup, source, Like::EditedFrom(nothing))
    };
    let Ok(Tried { trace, .. }) = run(executor, &case.setup, &mut Fixed(&case.steps)) else {
        return Ranking::new(&[]);
    };
    let mut ranking = Ranking::new(&trace.ran);
    // The plays alone pass, so what counts is what the detours add to them.
    if !case.detours.is_empty() && trace.outcome.is_ok() {
        let _ = checks::follow_up(executor, case, &mut Retrial::new(Occasion::Shrink));
        ranking = Ranking::new(&[executor.host.coverage()]);
        ranking.add_passing(&trace.ran);
    }
    let (signature, variants, before) =
        (failure.signature(), Variants::of(executor.game, case), executor.spent);
    for number in 0..MOST_VARIANTS {
        let limit = before
            + if number < LEAST_VARIANTS {
                4 * COST_OF_A_WAIT + case.steps.len() * LEAST_VARIANTS as usize
            } else {
                MOST_PLAYS
            };
        if (Trial { limit, ..traced }).is_spent(executor) {
            break;
        }
        let Some((setup, mut source)) = variants.draw(number) else { continue };
        match run(executor, &setup, &mut source) {
            Ok(Tried { verdict: Verdict::Passes, trace, .. }) => ranking.add_passing(&trace.ran),
            Ok(Tried { found: Some((_, its)), trace, .. }) if signature.matches(&its.signature()) => {
                ranking.add_failing(&trace.ran)
            }
            // Another fault, or this one in another guise.
            _ => {}
        }
    }
    ranking
}
