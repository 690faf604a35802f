//! What a search did with its game beside plain play.

use std::collections::{BTreeMap, BTreeSet};

use misplay::Report;
use serde::{Deserialize, Serialize};

use crate::output::{FAINT, NOTICE, Output, abridged, counted, grouped};

const MOST_NAMED: usize = 12;
/// A run is still finding new things if it found one in this last share of its plays.
const LATE: f64 = 0.2;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reach {
    invented: u64,
    dropped: u64,
    unplayed: Vec<String>,
    /// `None` for a game that guides the search.
    last_novelty: Option<u64>,
    still_finding: bool,
    detours: u64,
    twins: u64,
    draws: u64,
    never_changed: Vec<String>,
    rules: Vec<Rule>,
    /// By verb, the share of its plays that a simplified model compared.
    modelled: BTreeMap<String, f64>,
    /// By verb, the number of plays that this is a share of.
    modelled_of: BTreeMap<String, u64>,
}

#[derive(Serialize, Deserialize)]
struct Rule {
    name: String,
    applied: u64,
}

impl Reach {
    pub(super) fn of(report: &Report) -> Self {
        let &Report { invented, dropped, last_novelty, plays, detours, twins, draws, .. } = report;
        let still_finding = last_novelty.is_some_and(|last| last as f64 > (1.0 - LATE) * plays as f64);
        let by_verb = || report.modelled.iter().map(|(verb, it)| (verb.clone(), it));
        Self {
            never_changed: report.never_changed.clone(),
            rules: report.rules.iter().map(|it| Rule { name: it.name.clone(), applied: it.count }).collect(),
            modelled: by_verb().map(|(verb, it)| (verb, it.compared as f64 / it.plays as f64)).collect(),
            modelled_of: by_verb().map(|(verb, it)| (verb, it.plays)).collect(),
            invented,
            dropped,
            unplayed: report.unplayed.clone(),
            last_novelty,
            still_finding,
            detours,
            twins,
            draws,
        }
    }

    pub(crate) fn absorb(&mut self, shard: Self) {
        self.invented = self.invented.saturating_add(shard.invented);
        self.dropped = self.dropped.saturating_add(shard.dropped);
        self.detours = self.detours.saturating_add(shard.detours);
        self.twins = self.twins.saturating_add(shard.twins);
        self.draws = self.draws.saturating_add(shard.draws);
        // A report does not say what it played, so only what all left out is sure.
        self.unplayed.retain(|word| shard.unplayed.contains(word));
        self.last_novelty = self.last_novelty.max(shard.last_novelty);
        self.still_finding |= shard.still_finding;
        self.never_changed = in_both(&self.never_changed, &shard.never_changed);
        for rule in shard.rules {
            match self.rules.iter_mut().find(|own| own.name == rule.name) {
                Some(own) => own.applied = own.applied.saturating_add(rule.applied),
                None => self.rules.push(rule),
            }
        }
        for (verb, its) in shard.modelled_of.into_iter().filter(|(_, plays)| *plays > 0) {
            let (its_share, own) = (
                shard.modelled.get(&verb).unwrap_or(&0.0),
                self.modelled_of.entry(verb.clone()).or_default(),
            );
            *own = own.saturating_add(its);
            let share = self.modelled.entry(verb).or_default();
            *share += (its_share - *share) * its as f64 / *own as f64;
        }
    }

    /// How much of the game the rules and the simplified model spoke of.
    fn print_what_was_stated(&self, output: Output) {
        let applied = self.rules.iter().map(|it| format!("{} {}", it.name, counted(it.applied, "time")));
        if let Some(applied) = listed(applied, ", ") {
            output.labelled(FAINT, "rules applied", applied);
        }
        let shares = self
            .modelled
            .iter()
            .map(|(verb, share)| (verb, *share, *self.modelled_of.get(verb).unwrap_or(&0) as f64));
        let (compared, all) =
            shares.clone().fold((0.0, 0.0), |(a, b), (_, share, plays)| (a + share * plays, b + plays));
        let mut shares: Vec<_> = shares.collect();
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let verbs = shares.iter().map(|(verb, share, _)| format!("{verb} {}", percent(*share)));
        if let Some(verbs) = listed(verbs, ", ") {
            output.labelled(
                FAINT,
                "modelled",
                format_args!("{} of the plays were compared: {verbs}", percent(compared / all)),
            );
        }
    }

    /// What never changed says little of a run that a failure has `cut_short`.
    pub(crate) fn print(&self, output: Output, cut_short: bool) {
        self.print_what_was_stated(output);
        let checked = [
            (self.detours, "detour", "taken"),
            (self.twins, "twin", "compared"),
            (self.draws, "draw", "tested"),
        ];
        let checked = checked
            .iter()
            .filter(|it| it.0 > 0)
            .map(|(count, noun, how)| format!("{} {how}", counted(*count, noun)));
        if let checked @ [_, ..] = &checked.collect::<Vec<_>>()[..] {
            output.labelled(FAINT, "also", checked.join(", "));
        }
        let Some(last) = self.last_novelty else { return };
        let mut text = match self.still_finding {
            true => "still finding new things at the end, so a longer run would test more".to_owned(),
            false => format!("found nothing new after play {}", grouped(last)),
        };
        if self.invented > 0 {
            let (played, dropped) = (counted(self.invented, "invented position"), grouped(self.dropped));
            text += &format!("; played {played}, and dropped {dropped}");
        }
        output.labelled(FAINT, "search", text);
        if let Some(unplayed) = listed(self.unplayed.iter().cloned(), "; ") {
            output.labelled(NOTICE, "offered and never played", unplayed);
        }
        if let Some(paths) = listed(self.never_changed.iter().cloned(), ", ").filter(|_| !cut_short) {
            output.labelled(NOTICE, "never changed", paths);
        }
    }
}

/// `None` if there are none.
fn listed(items: impl Iterator<Item = String>, between: &str) -> Option<String> {
    Some(abridged(items, MOST_NAMED, "more").join(between)).filter(|it| !it.is_empty())
}

/// It is 0% or 100% only if it is just that.
fn percent(share: f64) -> String {
    let whole = (100.0 * share).round();
    format!("{}%", if share > 0.0 && share < 1.0 { whole.clamp(1.0, 99.0) } else { whole })
}

/// The paths that are in both lists, or within a path of each.
fn in_both(ours: &[String], theirs: &[String]) -> Vec<String> {
    let keys = |path| Vec::from_iter(str::split(path, '.'));
    let is_within = |paths: &[String], path| {
        paths.iter().any(|wider| misplay::covers(&Vec::from_iter(wider.split('.')), &keys(path)))
    };
    let both = ours.iter().chain(theirs).filter(|path| is_within(ours, path) && is_within(theirs, path));
    BTreeSet::from_iter(both.cloned()).into_iter().collect()
}
