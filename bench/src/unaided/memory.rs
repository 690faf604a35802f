//! What a short run finds with the memory of a long one on the sound game, against the usual run from nothing.

use anyhow::Result;
use misplay_bench_subjects::all;

use super::{AIDS, USUAL_PLAYS, jobs, trial};
use crate::Options;
use crate::markdown::{figure, table};
use crate::process::on_every_core;
use crate::report::Section;

/// No search for a fault has it.
const SEED_OF_THE_LONG_RUN: u64 = 1_000;

pub(crate) fn measure(options: &Options) -> Result<Section> {
    let (subjects, usual) = (all(), options.size(USUAL_PLAYS, 300));
    let (short, long, seeds) = (usual / 10, usual * 10, options.seeds.unwrap_or(options.size(3, 1)));
    let (mut jobs, mut rows) = (jobs(&subjects, 1, seeds), Vec::new());
    jobs.retain(|(_, _, is_held_out, _)| *is_held_out);
    for (aid, name) in AIDS {
        let folder = tempfile::tempdir()?;
        let memory = folder.path();
        on_every_core(&subjects, |it| trial::remember(it, aid, long, SEED_OF_THE_LONG_RUN, memory))?;
        let found = on_every_core(&jobs, |(subject, faults, _, seed)| {
            let finds = |plays, memory| trial::finds(subject, faults, aid, plays, *seed, memory);
            Ok([finds(usual, None)?, finds(short, None)?, finds(short, Some(memory))?])
        })?;
        let usual: Vec<_> = found.iter().filter(|[usual, ..]| *usual).collect();
        let share = |column: usize| {
            let found = usual.iter().filter(|it| it[column]).count();
            format!("{found} ({:.0}%)", 100.0 * found as f64 / usual.len().max(1) as f64)
        };
        rows.push(vec![name.into(), format!("{} of {}", usual.len(), found.len()), share(1), share(2)]);
    }
    let head =
        ["searches", "the usual run finds", "of those, the short run", "the short run with the memory"];
    let [short, usual, long] = [short, usual, long].map(|plays| figure(plays as f64));
    let text = table(&head, rows)
        + &format!(
            "Seeds 1 to {seeds}. The short run has {short} plays, the usual one {usual}, and the long one {long}.\n"
        );
    Ok(Section { text, ratios: Vec::new() })
}
