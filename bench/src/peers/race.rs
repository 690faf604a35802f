//! Time to a fault and plays after shrinking: misplay and each peer, on the same faults and seeds.

use std::time::Duration;

use anyhow::{Result, ensure};
use misplay_domination::Fault;

use crate::faults::planted;
use crate::markdown::{figure, table, time};
use crate::peers::Find;
use crate::peers::libfuzzer::LibFuzzer;
use crate::peers::state_machine::{self, Shape, Source};
use crate::report::{Ratio, Section};
use crate::stats::{geometric_mean, median};
use crate::{Options, faults};

/// The quickest to a fault of the lengths from 8 to 50.
const PLAYS_FROM_A_POSITION: usize = 12;
/// proptest-state-machine takes far longer to shrink a long game than to find it, so only this many seeds shrink.
const SEEDS_SHRUNK: u64 = 1;

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Misplay,
    AsItsDocsUseIt,
    GivenOurOpenings,
    GivenOurPositions,
}

const PEER_CLASSES: [Class; 3] = [Class::AsItsDocsUseIt, Class::GivenOurOpenings, Class::GivenOurPositions];

type Search = Box<dyn Fn(Fault, u64) -> Result<Option<Find>>>;

struct Entrant {
    name: String,
    class: Class,
    search: Search,
    budget: Duration,
    /// Fault by fault, and seed by seed within each. `None` is a miss.
    finds: Vec<Option<Find>>,
}

pub(crate) fn measure(options: &Options) -> Result<Section> {
    let seeds = options.seeds.unwrap_or(options.size(10, 1));
    let budget = Duration::from_millis(options.size(1000, 200));
    let faults: Vec<_> =
        crate::faults::lockstep_faults().iter().copied().step_by(options.size(1, 3)).collect();
    let mut entrants = entrants(budget)?;
    for entrant in &entrants {
        // Tables that are built on first use should count against nobody.
        (entrant.search)(faults[0], u32::MAX.into())?;
    }
    for &fault in &faults {
        for seed in 1..=seeds {
            for entrant in &mut entrants {
                entrant.finds.push((entrant.search)(fault, seed)?);
            }
        }
    }
    let text = format!(
        "{}Geometric means over seeds 1 to {seeds}. A search that missed counts as its budget of {}, \
         so a figure marked \"over\" is a lower bound.\n",
        raw_table(&entrants, &faults, seeds as usize),
        time(budget.as_secs_f64()),
    );
    Ok(Section { text, ratios: ratios(&entrants)? })
}

/// misplay comes first.
fn entrants(budget: Duration) -> Result<Vec<Entrant>> {
    let mut entrants = Vec::new();
    let mut enter = |name: &str, class, search: Search| {
        entrants.push(Entrant { name: name.into(), class, search, budget, finds: Vec::new() });
    };
    let ours = |fault, seed| {
        let finding = faults::hunt(fault, seed)?.finding;
        Ok(Some(Find { after: finding.found_after, shrunk_plays: Some(finding.case.steps.len()) }))
    };
    enter("misplay", Class::Misplay, Box::new(ours));
    let proptest = |source, plays| -> Search {
        Box::new(move |fault, seed| {
            state_machine::hunt(&planted(fault), Shape { source, plays }, seed, budget, seed <= SEEDS_SHRUNK)
        })
    };
    for plays in [200, 1000] {
        let name = format!("proptest-state-machine from the opening, {} plays", figure(plays as f64));
        enter(&name, Class::AsItsDocsUseIt, proptest(Source::Plain, plays));
    }
    for plays in [200, 1000] {
        let name = format!("proptest-state-machine given our openings, {} plays", figure(plays as f64));
        enter(&name, Class::GivenOurOpenings, proptest(Source::OurOpenings, plays));
    }
    let name = "proptest-state-machine given our positions";
    enter(name, Class::GivenOurPositions, proptest(Source::OurPositions, PLAYS_FROM_A_POSITION));
    let fuzzer = LibFuzzer::build()?;
    enter(
        "libFuzzer",
        Class::GivenOurPositions,
        Box::new(move |fault, seed| fuzzer.hunt(fault, seed, budget)),
    );
    #[cfg(feature = "hegel")]
    enter(
        "Hegel",
        Class::GivenOurPositions,
        Box::new(move |fault, seed| crate::peers::hegel::hunt(&planted(fault), seed, budget)),
    );
    Ok(entrants)
}

impl Entrant {
    fn seconds(&self, finds: &[Option<Find>]) -> f64 {
        geometric_mean(finds.iter().map(|find| find.map_or(self.budget, |find| find.after).as_secs_f64()))
    }

    fn mean(&self) -> f64 {
        self.seconds(&self.finds)
    }

    fn cell(&self, finds: &[Option<Find>]) -> String {
        match misses(finds) {
            0 => time(self.seconds(finds)),
            misses => format!("over {} ({misses} missed)", time(self.seconds(finds))),
        }
    }

    /// The median over the searches in which `peer` found and shrank its fault.
    fn shrunk_plays(&self, peer: &Self) -> Option<f64> {
        let shrunk = |find: &Option<Find>| find.and_then(|find| find.shrunk_plays);
        let both =
            self.finds.iter().zip(&peer.finds).filter_map(|(ours, theirs)| shrunk(theirs).and(shrunk(ours)));
        let plays: Vec<_> = both.map(|plays| plays as f64).collect();
        (!plays.is_empty()).then(|| median(plays))
    }
}

fn misses(finds: &[Option<Find>]) -> usize {
    finds.iter().filter(|find| find.is_none()).count()
}

fn raw_table(entrants: &[Entrant], faults: &[Fault], seeds: usize) -> String {
    let row = |name: String, cell: &dyn Fn(&Entrant) -> String| {
        [name].into_iter().chain(entrants.iter().map(cell)).collect()
    };
    let mut rows = Vec::new();
    for (at, fault) in faults.iter().enumerate() {
        rows.push(row(format!("`{}`", fault.name()), &|one| one.cell(&one.finds[at * seeds..][..seeds])));
    }
    rows.push(row(format!("**all {}**", faults.len()), &|one| one.cell(&one.finds)));
    rows.push(row("**plays after shrinking**, median".into(), &|one| {
        one.shrunk_plays(one).map(figure).unwrap_or_default()
    }));
    let head: Vec<_> = ["time to"].into_iter().chain(entrants.iter().map(|one| one.name.as_str())).collect();
    table(&head, rows)
}

fn ratios(entrants: &[Entrant]) -> Result<Vec<Ratio>> {
    let ours = &entrants[0];
    let of = |class| entrants.iter().filter(move |one| one.class == class);
    let mut ratios = Vec::new();
    for class in PEER_CLASSES {
        let Some(best) = of(class).min_by(|a, b| a.mean().total_cmp(&b.mean())) else { continue };
        ensure!(misses(&best.finds) < best.finds.len(), "{} found no fault at all", best.name);
        let against = format!("{}, the best of {}", best.name, of(class).count());
        let measure = "times sooner to a fault, Domination with its generators";
        let ratio = Ratio::new(measure, against, best.mean() / ours.mean());
        ratios.push(ratio.lower_bound(misses(&best.finds) > 0));
    }
    for class in PEER_CLASSES {
        let shares =
            of(class).filter_map(|peer| Some((peer, ours.shrunk_plays(peer)? / peer.shrunk_plays(peer)?)));
        if let Some((best, share)) = shares.max_by(|a, b| a.1.total_cmp(&b.1)) {
            ratios.push(Ratio::new("plays after shrinking", &best.name, share));
        }
    }
    Ok(ratios)
}
