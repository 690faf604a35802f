//! Time to a fault: misplay against the tester that a user of Python or Node would otherwise pick.

use anyhow::{Result, ensure};

use super::hunt::{Hunt, Outcome};
use super::language::Language;
use crate::markdown::{figure, table, time};
use crate::report::{Ratio, Section};
use crate::stats::geometric_mean;
use crate::{Options, tools};

/// Each entrant's name, and its adapters' flags.
const OURS: [(&str, &str); 2] = [("misplay", ""), ("misplay with `position` and `invent`", "--invent")];

struct Entrant {
    name: &'static str,
    /// Fault by fault, and seed by seed within each.
    outcomes: Vec<Outcome>,
}

/// Hypothesis's two set-ups are different ways to use it, so each has its ratios.
pub(crate) fn python(options: &Options) -> Result<Section> {
    race(&Language::python()?, options, |peers| peers.iter().collect())
}

/// fast-check's set-ups differ only in size, so the ratios are against the better.
pub(crate) fn node(options: &Options) -> Result<Section> {
    race(&Language::node()?, options, |peers| {
        peers.iter().min_by(|a, b| mean(&a.outcomes).total_cmp(&mean(&b.outcomes))).into_iter().collect()
    })
}

fn race(language: &Language, options: &Options, rivals: fn(&[Entrant]) -> Vec<&Entrant>) -> Result<Section> {
    let (seeds, budget) = (options.seeds.unwrap_or(options.size(3, 1)), options.size(5.0, 1.0));
    let (misplay, games) = (tools::misplay()?, language.games()?);
    let faults = games.iter().flat_map(|(game, faults)| faults.iter().map(move |fault| (&**game, &**fault)));
    let faults: Vec<_> = faults.step_by(options.size(1, 5)).collect();
    let entrant = |name| Entrant { name, outcomes: Vec::new() };
    let mut ours = OURS.map(|(name, _)| entrant(name));
    let mut peers: Vec<_> = language.peers.iter().map(|peer| entrant(peer.name)).collect();
    for &(game, fault) in &faults {
        for seed in 1..=seeds {
            let hunt = Hunt { language, game, fault, seed, budget };
            for (entrant, (_, flags)) in ours.iter_mut().zip(OURS) {
                entrant.outcomes.push(hunt.by_misplay(&misplay, flags)?);
            }
            for (entrant, peer) in peers.iter_mut().zip(language.peers) {
                entrant.outcomes.push(hunt.by_peer(peer)?);
            }
        }
    }
    let mut ratios = Vec::new();
    for peer in rivals(&peers) {
        ensure!(
            options.quick || misses(&peer.outcomes) < peer.outcomes.len(),
            "{} found no fault",
            peer.name
        );
        ratios.extend(ours.iter().map(|ours| ratio(language.name, ours, peer)));
    }
    let text = format!(
        "{}Geometric means over seeds 1 to {seeds}. A search that missed counts as its budget of {}, \
         so a figure marked \"over\" is a lower bound.\n",
        raw_table(&ours.iter().chain(&peers).collect::<Vec<_>>(), &faults, seeds as usize),
        time(budget),
    );
    Ok(Section { text, ratios })
}

fn mean(outcomes: &[Outcome]) -> f64 {
    geometric_mean(outcomes.iter().map(|outcome| outcome.seconds))
}

fn misses(outcomes: &[Outcome]) -> usize {
    outcomes.iter().filter(|outcome| !outcome.found).count()
}

/// Once misplay has missed too, the true ratio may lie on either side.
fn ratio(language: &str, ours: &Entrant, peer: &Entrant) -> Ratio {
    let (our_misses, their_misses) = (misses(&ours.outcomes), misses(&peer.outcomes));
    let mut against = peer.name.to_owned();
    if our_misses > 0 {
        against += &format!(
            ". Of {} searches it missed {their_misses}, and misplay {our_misses}",
            ours.outcomes.len()
        );
    }
    let measure =
        format!("times sooner to a fault, {language} engines{}", ours.name.trim_start_matches("misplay"));
    Ratio::new(measure, against, mean(&peer.outcomes) / mean(&ours.outcomes))
        .lower_bound(our_misses == 0 && their_misses > 0)
}

fn raw_table(entrants: &[&Entrant], faults: &[(&str, &str)], seeds: usize) -> String {
    let row = |name: &str, cell: &dyn Fn(&[Outcome]) -> String| {
        [name.to_owned()].into_iter().chain(entrants.iter().map(|one| cell(&one.outcomes))).collect()
    };
    let mut rows = Vec::new();
    for (at, (game, fault)) in faults.iter().enumerate() {
        rows.push(row(&format!("{game}, `{fault}`"), &|all| time_cell(&all[at * seeds..][..seeds])));
    }
    rows.push(row(&format!("**all {}**", faults.len()), &time_cell));
    rows.push(row("**plays a search**", &|all| {
        figure(geometric_mean(all.iter().map(|one| one.plays)).round())
    }));
    rows.push(row("**plays a second**, in all", &|all| {
        figure(all.iter().map(|one| one.plays).sum::<f64>() / all.iter().map(|one| one.seconds).sum::<f64>())
    }));
    let head: Vec<_> = ["time to"].into_iter().chain(entrants.iter().map(|one| one.name)).collect();
    table(&head, rows)
}

fn time_cell(outcomes: &[Outcome]) -> String {
    match misses(outcomes) {
        0 => time(mean(outcomes)),
        misses => format!("over {} ({misses} missed)", time(mean(outcomes))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::table_of;

    #[test]
    fn a_ratio_is_a_lower_bound_only_if_the_peer_alone_missed() {
        let row = |found| {
            let ours =
                Entrant { name: "misplay", outcomes: vec![Outcome { found, seconds: 1.0, plays: 1.0 }] };
            let peer =
                Entrant { name: "peer", outcomes: vec![Outcome { found: false, seconds: 5.0, plays: 1.0 }] };
            table_of(&[ratio("Node", &ours, &peer)])
        };
        assert!(row(true).contains("| peer | over 5 |"));
        assert!(row(false).contains("it missed 1, and misplay 1 | 5 |"));
    }
}
