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
use super::Check;
use crate::failure::{Failure, Kind, Stop, frames};
use crate::game::{Case, Cover, Game, Impatience, afresh, impatiently};
use crate::lockstep::{Depth, Fixed, Runner, Traced};

/// Between these numbers of variants, as many are run as have so many plays in all.
const LEAST_VARIANTS: u64 = 16;
const MOST_VARIANTS: u64 = 160;
const MOST_PLAYS: usize = 2_000;

impl<G: Game> Check<'_, G> {
    /// Up to five files and lines for the `failure` after so many `steps` of `case`, likeliest first. There are none
    /// unless a program reports coverage.
    #[doc(hidden)]
    pub fn suspects(&self, case: &Case<G>, steps: usize, failure: &Failure) -> Vec<(PathBuf, u32)> {
        // One has no case, and the other no reply that could say what it ran.
        let has_no_lines = failure.kind == Kind::Unfair || failure.hangs();
        let Some(cover) = self.game.hosting().cover.filter(|_| !has_no_lines) else { return Vec::new() };
        let mut case = case.clone();
        case.steps.truncate(steps);
        let runner = &mut Runner::new(self.game);
        runner.halt.interrupted = self.monitor.map(|monitor| &monitor.stopped);
        let ranking = self.in_shrink_time(runner, |runner| {
            let halt = runner.halt;
            let impatience = Impatience { expects_a_hang: false, gives_up: &|| halt.is_due() };
            // In a fresh process, caches fill in the same way every time.
            impatiently(self.game, &impatience, || afresh(self.game, || weigh(runner, cover, &case, failure)))
        });
        let files = ranking.files().into_iter().map(|file| (file, cover.path_of(file))).collect();
        let (thrown_at, mentions) = (thrown_at(failure, &files), mentions::of(failure, &files));
        let lines = ranking.best(failure.summary.starts_with("the model"), thrown_at, &mentions);
        lines.into_iter().map(|(file, line)| (cover.path_of(file), line)).collect()
    }
}

/// The innermost frame of a crash that is in one of `files`.
fn thrown_at(failure: &Failure, files: &BTreeMap<u64, PathBuf>) -> Option<Line> {
    let files: Vec<_> =
        files.iter().filter_map(|(file, path)| Some((path.canonicalize().ok()?, *file))).collect();
    frames(&failure.detail).iter().filter(|_| failure.kind == Kind::Crash).find_map(|frame| {
        let (path, line) = frame.file_and_line()?;
        let path = Path::new(&path).canonicalize().ok()?;
        files.iter().find(|(its, _)| *its == path).map(|(_, file)| (*file, line))
    })
}

fn weigh<G: Game>(
    runner: &mut Runner<'_, G>,
    cover: &dyn Cover,
    case: &Case<G>,
    failure: &Failure,
) -> Ranking {
    // What runs only once in a process would look as if only the failing case ran it.
    let _ = runner.run(&case.setup, &mut Fixed(&case.steps));
    let Traced { mut ran, result } =
        runner.trace(cover, &case.setup, &mut Fixed(&case.steps), Depth::Thorough);
    let mut passing = None;
    // The plays alone pass, so what counts is what the detours add to them.
    if !case.detours.is_empty() && result.is_ok() {
        let follow_up = cover.while_traced(|| {
            let _ = runner.finish_verifying(case);
            cover.take()
        });
        passing = Some(std::mem::replace(&mut ran, vec![follow_up]));
    }
    let mut ranking = Ranking::new(&ran);
    passing.inspect(|ran| ranking.add_passing(ran));

    let (signature, variants) = (failure.signature(), Variants::of(runner.game, case));
    runner.spent = 0;
    for number in 0..MOST_VARIANTS {
        if runner.halt.is_due() || number >= LEAST_VARIANTS && runner.spent > MOST_PLAYS {
            break;
        }
        let Some((setup, mut source)) = variants.draw(number) else { continue };
        let Traced { ran, result } = runner.trace(cover, &setup, &mut source, Depth::Thorough);
        match result {
            Ok(()) => ranking.add_passing(&ran),
            Err(Stop::Failed(its)) if signature.matches(&its.signature()) => ranking.add_failing(&ran),
            // Each of these may cost a wait or a process.
            Err(Stop::Failed(its)) if its.hangs() => runner.spent += MOST_PLAYS / 2,
            Err(Stop::Unusable(_)) => runner.spent += MOST_PLAYS / 2,
            // Another fault, or this one in another guise.
            Err(_) => {}
        }
    }
    ranking
}
