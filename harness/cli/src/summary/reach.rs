//! What a search did with its game beside plain play.

use std::collections::BTreeSet;

use misplay::Report;
use serde::{Deserialize, Serialize};

use super::stated::Stated;
use crate::output::{FAINT, NOTICE, Output, abridged, counted, grouped};

const MOST_NAMED: usize = 12;
/// A run is still finding new things if it found one in this last share of its plays.
const LATE: f64 = 0.2;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reach {
    invented: u64,
    dropped: u64,
    remembered: u64,
    unplayed: Vec<String>,
    /// `None` for a game that guides the search.
    last_novelty: Option<u64>,
    still_finding: bool,
    detours: u64,
    twins: u64,
    mirrored: u64,
    draws: u64,
    never_changed: Vec<String>,
    #[serde(flatten)]
    stated: Stated,
}

impl Reach {
    pub(super) fn of(report: &Report) -> Self {
        let &Report { invented, dropped, last_novelty, plays, detours, twins, mirrored, draws, .. } = report;
        let still_finding = last_novelty.is_some_and(|last| last as f64 > (1.0 - LATE) * plays as f64);
        Self {
            never_changed: report.never_changed.clone(),
            stated: Stated::of(report),
            invented,
            dropped,
            remembered: report.remembered,
            unplayed: report.unplayed.clone(),
            last_novelty,
            still_finding,
            detours,
            twins,
            mirrored,
            draws,
        }
    }

    pub(crate) fn absorb(&mut self, shard: Self) {
        self.invented = self.invented.saturating_add(shard.invented);
        self.dropped = self.dropped.saturating_add(shard.dropped);
        self.remembered = self.remembered.saturating_add(shard.remembered);
        self.detours = self.detours.saturating_add(shard.detours);
        self.twins = self.twins.saturating_add(shard.twins);
        self.mirrored = self.mirrored.saturating_add(shard.mirrored);
        self.draws = self.draws.saturating_add(shard.draws);
        // A report does not say what it played, so only what all left out is sure.
        self.unplayed.retain(|word| shard.unplayed.contains(word));
        self.last_novelty = self.last_novelty.max(shard.last_novelty);
        self.still_finding |= shard.still_finding;
        self.never_changed = in_both(&self.never_changed, &shard.never_changed);
        self.stated.absorb(shard.stated);
    }

    pub(super) fn rules(&self) -> usize {
        self.stated.rules.len()
    }

    /// What never changed says little of a run that a failure has `cut_short`.
    pub(crate) fn print(&self, output: Output, cut_short: bool) {
        self.stated.print(output);
        let checked = [
            (self.detours, "detour", "taken"),
            (self.twins, "twin", "compared"),
            (self.mirrored, "mirrored game", "compared"),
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
            true => "still reaching new situations at the end, so a longer run would test more".to_owned(),
            false => format!("reached no new situation after play {}", grouped(last)),
        };
        if self.invented > 0 {
            let (played, dropped) = (counted(self.invented, "invented position"), grouped(self.dropped));
            text += &format!("; played {played}, and discarded {dropped} more");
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
pub(super) fn listed(items: impl Iterator<Item = String>, between: &str) -> Option<String> {
    Some(abridged(items, MOST_NAMED, "more").join(between)).filter(|it| !it.is_empty())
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
