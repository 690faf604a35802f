//! What a search did with its game beside plain play.

use misplay::Report;
use serde::{Deserialize, Serialize};

use crate::output::{FAINT, NOTICE, Output, counted, grouped};

const MOST_UNPLAYED_NAMED: usize = 12;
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
}

impl Reach {
    pub(super) fn of(report: &Report) -> Self {
        let &Report { invented, dropped, last_novelty, plays, detours, twins, draws, .. } = report;
        let still_finding = last_novelty.is_some_and(|last| last as f64 > (1.0 - LATE) * plays as f64);
        Self {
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
    }

    pub(crate) fn print(&self, output: Output) {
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
        let (named, others) = self.unplayed.split_at(self.unplayed.len().min(MOST_UNPLAYED_NAMED));
        let others = if others.is_empty() { String::new() } else { format!("; and {} more", others.len()) };
        if !named.is_empty() {
            output.labelled(NOTICE, "offered and never played", format_args!("{}{others}", named.join("; ")));
        }
    }
}
