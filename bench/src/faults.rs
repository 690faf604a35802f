//! The table of planted faults: how soon each is found, and how small it is after shrinking.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use domination_model::{Model, Setup};
use misplay::{Check, Finding};
use misplay_domination::{Domination, Fault};

use crate::Options;
use crate::markdown::{figure, table, time};
use crate::report::Section;
use crate::stats::{largest, median};

/// Far beyond any search that works, so that one that does not still ends.
const GIVE_UP_AFTER: Duration = Duration::from_secs(60);

/// One search for one fault.
pub(crate) struct Hunt {
    pub(crate) finding: Finding<Domination>,
    /// Finding and shrinking together.
    elapsed: Duration,
}

pub(crate) fn planted(fault: Fault) -> Domination {
    Domination::default().with_faults(&[fault])
}

/// Runs misplay's default search on one core, and checks that what it finds is this fault.
pub(crate) fn hunt(fault: Fault, seed: u64) -> Result<Hunt> {
    let (game, which) = (planted(fault), format!("{} with seed {seed}", fault.name()));
    let mut report = Check::new(&game).seed(seed).time(GIVE_UP_AFTER).run()?;
    let finding =
        report.findings.pop().with_context(|| format!("{which} was not found in {GIVE_UP_AFTER:?}"))?;
    let case = &finding.case;
    ensure!(case.replay(&game)?.failure.is_some(), "{which}: the shrunk case passes:\n{finding:?}");
    if let Some(failure) = case.replay(&Domination::default())?.failure {
        anyhow::bail!("{which}: the shrunk case fails without the fault:\n{}", failure.explain(case));
    }
    Ok(Hunt { finding, elapsed: report.elapsed })
}

pub(crate) fn measure(options: &Options) -> Result<Section> {
    let seeds = options.seeds.unwrap_or(options.size(20, 2));
    let (mut rows, mut all) = (Vec::new(), Vec::new());
    for &fault in lockstep_faults() {
        let hunts = (1..=seeds).map(|seed| hunt(fault, seed)).collect::<Result<Vec<_>>>()?;
        rows.push(row(format!("`{}`", fault.name()), &hunts));
        all.extend(hunts);
    }
    rows.push(row(format!("**all {}**", lockstep_faults().len()), &all));
    let head = [
        "fault",
        "plays to find, median",
        "time to find, slowest",
        "with shrinking",
        "shrunk plays, median",
        "most",
        "shrunk cards, median",
        "most",
    ];
    let note =
        format!("Seeds 1 to {seeds}, one core. Every shrunk case failed with its fault and passed without.");
    Ok(Section { text: format!("{}{note}\n", table(&head, rows)), ratios: Vec::new() })
}

fn row(name: String, hunts: &[Hunt]) -> Vec<String> {
    let plays = || hunts.iter().map(|hunt| hunt.finding.case.steps.len() as f64);
    let cards = || hunts.iter().map(|hunt| cards(&hunt.finding.case.setup) as f64);
    vec![
        name,
        figure(median(hunts.iter().map(|hunt| hunt.finding.found_after_plays as f64)).round()),
        time(largest(hunts.iter().map(|hunt| hunt.finding.found_after.as_secs_f64()))),
        time(largest(hunts.iter().map(|hunt| hunt.elapsed.as_secs_f64()))),
        figure(median(plays())),
        figure(largest(plays())),
        figure(median(cards())),
        figure(largest(cards())),
    ]
}

/// The cards in the players' zones and the trash. An opening deal counts in full.
fn cards(setup: &Setup) -> usize {
    let model = Model::new(setup).expect("the case has just been replayed");
    let zones = model.players().iter().flat_map(|p| [p.hand(), p.deck(), p.discard(), p.in_play()]);
    zones.chain([model.trash()]).map(<[_]>::len).sum()
}

/// Those that lockstep alone can see.
pub(crate) fn lockstep_faults() -> &'static [Fault] {
    &Fault::EVERY[..25]
}
