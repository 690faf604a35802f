//! Whether some reports are the whole of one run.

use std::collections::BTreeMap;
use std::path::Path;

use crate::summary::{Run, Summary};

const MOST_MISSING_NAMED: usize = 20;
pub(super) const MISSING: &str = "shards are missing";

type Read<'p> = (&'p Path, Summary);

/// Each reason why their sum would claim more than was tested.
pub(super) fn flaws(reports: &[Read<'_>]) -> Vec<String> {
    let interrupted = reports.iter().filter(|(_, report)| report.interrupted);
    let mut flaws: Vec<_> =
        interrupted.map(|(path, _)| format!("{} was interrupted", path.display())).collect();
    let runs = || reports.iter().filter_map(|(path, it)| Some((path.display(), it.seed, it.run.as_ref()?)));
    let Some((first, first_seed, first_run)) = runs().next() else { return flaws };
    let mut seen = BTreeMap::new();
    for (path, seed, run) in runs() {
        if let Some(what) = mismatch((first_seed, first_run), (seed, run)) {
            flaws.push(format!("{first} and {path} are from different runs: they have {what}"));
            continue;
        }
        for shard in &run.shards {
            if let Some(other) = seen
                .insert((seed, &run.settings, *shard), path.to_string())
                .filter(|_| run.of > 1 || run.shards.len() == 1)
            {
                flaws.push(format!("shard {shard}/{} is repeated: {other} and {path}", run.of));
            }
        }
    }
    let is_missing = |shard: &u64| !seen.contains_key(&(first_seed, &first_run.settings, *shard));
    let missing = (1..=first_run.of).filter(is_missing).take(MOST_MISSING_NAMED);
    let missing: Vec<_> = missing.map(|shard| format!("{shard}/{}", first_run.of)).collect();
    flaws.extend((!missing.is_empty()).then(|| format!("{MISSING}: {}", missing.join(", "))));
    flaws
}

/// A warning for each report of the first release.
pub(super) fn unchecked(reports: &[Read<'_>]) -> Vec<String> {
    let older = reports.iter().filter(|(_, report)| report.run.is_none()).map(|(path, _)| path.display());
    older
        .map(|path| {
            format!(
                "{path} does not say which shard it is, so a missing or repeated one goes unseen; write \
                 it again with this release"
            )
        })
        .collect()
}

/// Whole runs of one game add up whatever their seeds and options. Shards share out one list of cases.
fn mismatch((our_seed, ours): (u64, &Run), (its_seed, its): (u64, &Run)) -> Option<String> {
    if ours.game != its.game {
        Some(format!("the games `{}` and `{}`", ours.game, its.game))
    } else if ours.of != its.of {
        Some(format!("{} and {} shards", ours.of, its.of))
    } else if ours.of > 1 && our_seed != its_seed {
        Some(format!("the seeds {our_seed} and {its_seed}"))
    } else if ours.of > 1 && ours.settings != its.settings {
        Some(format!("the options `{}` and `{}`", ours.settings, its.settings))
    } else {
        None
    }
}
