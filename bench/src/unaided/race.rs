//! Time to a fault in the unaided games: misplay and its peers, on the held-out faults.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use misplay::Check;
use misplay_bench_subjects::{Aid, Subject, Unaided, all};

use super::peers::{self, Hunted};
use super::{Job, jobs, on_every_core};
use crate::Options;
use crate::markdown::{table, time};
use crate::report::{Ratio, Section};
use crate::stats::geometric_mean;

type Search<'s> = &'s (dyn Fn(&Unaided<'_>, u64, Duration) -> Hunted + Sync);

/// What each entrant took for one fault and seed. `None` is a miss.
type Heat = Vec<Option<Duration>>;

/// The first of the entrants are misplay.
const OURS: usize = 2;

pub(crate) fn measure(options: &Options) -> Result<Section> {
    let (subjects, budget) = (all(), Duration::from_millis(options.size(10_000, 100)));
    let (seeds, target) = (options.seeds.unwrap_or(options.size(3, 1)), peers::build_the_fuzzer()?);
    let entrants: &[(&str, Search<'_>)] = &[
        ("misplay", &misplay),
        ("with `position` and `invent`", &|game, seed, budget| {
            misplay(&Unaided { faults: game.faults.clone(), aid: Aid::Invent, ..*game }, seed, budget)
        }),
        ("proptest-state-machine", &peers::proptest),
        #[cfg(feature = "hegel")]
        ("Hegel", &peers::hegel),
        ("libFuzzer", &|game, seed, budget| peers::fuzzer(&target, game, seed, budget)),
    ];
    let jobs: Vec<_> =
        jobs(&subjects, 1, seeds).into_iter().filter(|(_, _, held_out, _)| *held_out).collect();
    let heats = on_every_core(&jobs, |(subject, faults, _, seed): &Job<'_>| {
        let game = Unaided { subject, faults: faults.clone(), aid: Aid::Nothing };
        let run =
            |(_, search): &(&str, Search<'_>)| Ok(search(&game, *seed, budget)?.filter(|it| *it <= budget));
        entrants.iter().map(run).collect::<Result<Heat>>()
    })?;
    let results = |subject: Option<&Subject>| {
        let heats = jobs.iter().zip(&heats).filter(|(job, _)| subject.is_none_or(|it| it.name == job.0.name));
        Results {
            heats: heats.map(|(_, heat)| heat).filter(|it| it.iter().any(Option::is_some)).collect(),
            budget,
        }
    };
    let row = |subject: Option<&Subject>| {
        let (name, results) = (subject.map_or("**all**", |it| it.name), results(subject));
        [name.into()].into_iter().chain((0..entrants.len()).map(|at| results.cell(at))).collect()
    };
    let head: Vec<_> =
        ["time to a fault"].into_iter().chain(entrants.iter().map(|(name, _)| *name)).collect();
    let all = results(None);
    ensure!(!all.heats.is_empty(), "no tester found any fault");
    let text = format!(
        "{}Geometric means over the held-out faults and seeds 1 to {seeds}: {} searches, without {} that every tester \
         missed. A miss counts as the budget of {}.\n",
        table(&head, subjects.iter().map(Some).chain([None]).map(row)),
        all.heats.len(),
        heats.len() - all.heats.len(),
        time(budget.as_secs_f64()),
    );
    let best =
        (OURS..entrants.len()).min_by(|a, b| all.mean(*a).total_cmp(&all.mean(*b))).context("no peer")?;
    let against = format!("{}, the best of {} peers", entrants[best].0, entrants.len() - OURS);
    let ratio = |(at, measure)| Ratio::new(measure, &against, all.mean(best) / all.mean(at));
    let measures = ["times sooner to a fault, Rust engines", "the same, with `position` and `invent`"];
    Ok(Section { text, ratios: measures.into_iter().enumerate().map(ratio).collect() })
}

fn misplay(game: &Unaided<'_>, seed: u64, budget: Duration) -> Hunted {
    let report = Check::new(game).seed(seed).time(budget).shrink_time(Duration::ZERO).run()?;
    Ok(report.findings.first().map(|finding| finding.found_after))
}

struct Results<'h> {
    heats: Vec<&'h Heat>,
    budget: Duration,
}

impl Results<'_> {
    fn mean(&self, entrant: usize) -> f64 {
        geometric_mean(self.heats.iter().map(|heat| heat[entrant].unwrap_or(self.budget).as_secs_f64()))
    }

    fn cell(&self, entrant: usize) -> String {
        match self.heats.iter().filter(|heat| heat[entrant].is_none()).count() {
            _ if self.heats.is_empty() => String::new(),
            0 => time(self.mean(entrant)),
            misses => format!("{} ({misses} missed)", time(self.mean(entrant))),
        }
    }
}
