//! What the search does for a game that gives it no help: faults found, their size, and reports for each.

pub(crate) mod memory;
mod trial;

use anyhow::Result;
use misplay_bench_subjects::{Aid, Subject, all};

use self::trial::{Found, Sorted};
use crate::Options;
use crate::markdown::{figure, table};
use crate::process::on_every_core;
use crate::report::Section;
use crate::stats::median;

const USUAL_PLAYS: u64 = 60_000;
const AIDS: [(Aid, &str); 3] =
    [(Aid::Nothing, "openings alone"), (Aid::Position, "with `position`"), (Aid::Invent, "and `invent`")];
const HALVES: [(bool, &str); 2] = [(false, "tuned on"), (true, "held out")];

/// One search: a subject, its faults, whether they are held out, and a seed.
type Job<'s> = (&'s Subject, Vec<&'static str>, bool, u64);

pub(crate) fn measure(options: &Options) -> Result<Section> {
    let (subjects, plays) = (all(), options.size(USUAL_PLAYS, 300));
    let seeds = options.seeds.unwrap_or(options.size(3, 1));
    let (finding, sorting) = (finding(&subjects, plays, seeds)?, sorting(&subjects, plays)?);
    let sound: Vec<_> = subjects.iter().flat_map(|it| AIDS.map(|(aid, _)| (it, aid))).collect();
    let quiet_seeds = options.seeds.unwrap_or(options.size(20, 1));
    on_every_core(&sound, |&(subject, aid)| {
        (1..=quiet_seeds).try_for_each(|seed| trial::stays_quiet(subject, aid, plays, seed))
    })?;
    let text = format!(
        "{finding}Seeds 1 to {seeds}, and {} plays a search. Every shrunk case failed with its fault and passed without. \
         The sound games raised no alarm on {quiet_seeds} seeds.\n\n{sorting}",
        figure(plays as f64)
    );
    Ok(Section { text, ratios: Vec::new() })
}

fn finding(subjects: &[Subject], plays: u64, seeds: u64) -> Result<String> {
    let jobs = jobs(subjects, 1, seeds);
    let hunt = |(aid, _)| {
        on_every_core(&jobs, |(subject, faults, _, seed)| trial::hunt(subject, faults, aid, plays, *seed))
    };
    let columns = AIDS.into_iter().map(hunt).collect::<Result<Vec<_>>>()?;
    let mut rows = Vec::new();
    for (held_out, half) in HALVES {
        for name in subjects.iter().map(|it| Some(it.name)).chain([None]) {
            let counts = |job: &Job<'_>| job.2 == held_out && name.is_none_or(|name| name == job.0.name);
            let cell = |column: &Vec<Found>| {
                let own: Vec<_> =
                    jobs.iter().zip(column).filter(|(job, _)| counts(job)).map(|(_, it)| *it).collect();
                let (found, all) = (own.iter().flatten().count(), own.len());
                let lengths = own.iter().flatten().map(|&plays| plays as f64);
                let told =
                    if found == 0 { String::new() } else { format!(", in {}", figure(median(lengths))) };
                format!("{found} of {all} ({:.0}%){told}", 100.0 * found as f64 / all as f64)
            };
            let label = name.map_or_else(|| format!("**all, {half}**"), |name| format!("{name}, {half}"));
            rows.push([label].into_iter().chain(columns.iter().map(cell)).collect());
        }
    }
    Ok(table(&[&["found, and median plays"], &AIDS.map(|(_, name)| name)[..]].concat(), rows))
}

fn sorting(subjects: &[Subject], plays: u64) -> Result<String> {
    let sort = |together| {
        let jobs = jobs(subjects, together, 1);
        let sorted =
            on_every_core(&jobs, |(subject, faults, _, seed)| trial::sort(subject, faults, plays, *seed))?;
        anyhow::Ok(jobs.into_iter().zip(sorted).collect::<Vec<_>>())
    };
    let (alone, pairs) = (sort(1)?, sort(2)?);
    let is_met = |fault| alone.iter().any(|(job, reports)| job.1 == [fault] && reports[0] > 0);
    let row = |(held_out, half): (bool, &str)| {
        let reports = |runs: &[(Job<'_>, Sorted)]| -> Vec<usize> {
            let runs = runs.iter().filter(|(job, _)| job.2 == held_out);
            let each = runs.flat_map(|(job, reports)| job.1.iter().zip(reports));
            each.filter(|(fault, _)| is_met(**fault)).map(|(_, reports)| *reports).collect()
        };
        let (alone, paired) = (reports(&alone), reports(&pairs));
        let share = |all: &[usize], counts: fn(&&usize) -> bool| {
            format!("{} of {}", all.iter().filter(counts).count(), all.len())
        };
        let most = alone.iter().max().unwrap_or(&0).to_string();
        vec![half.into(), share(&alone, |it| **it == 1), most, share(&paired, |it| **it > 0)]
    };
    let head =
        ["`--keep-going`", "alone: exactly one report", "most reports", "beside another fault: reported"];
    Ok(table(&head, HALVES.map(row))
        + "With `invent` and seed 1, for the faults that this search meets when they are alone.\n")
}

/// Each half's faults, so many `together`, in the order in which the subject lists them.
fn jobs(subjects: &[Subject], together: usize, seeds: u64) -> Vec<Job<'_>> {
    let mut jobs = Vec::new();
    for (subject, (held_out, _)) in subjects.iter().flat_map(|it| HALVES.map(|half| (it, half))) {
        let half: Vec<_> = subject.faults.iter().filter(|it| it.1 == held_out).map(|it| it.0).collect();
        for faults in half.chunks_exact(together) {
            jobs.extend((1..=seeds).map(|seed| (subject, faults.to_vec(), held_out, seed)));
        }
    }
    jobs
}
