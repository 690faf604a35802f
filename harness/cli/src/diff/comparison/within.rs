//! Sees past a change that cannot be undone by itself: there is no patch, or other changes share its edits.
//!
//! A new key is left out, a renamed play gets its old name, and past any other difference the two games are joined again
//! at a position of the new engine's.

use misplay::releases::{self, Nature, Sample, Whose};
use misplay::{Case, Finding};

use super::Comparison;
use super::faults::{Met, Suspect};
use super::search::Until;
use crate::diff::accepted::is_the_same;
use crate::diff::change::Change;
use crate::diff::patch::Edits;
use crate::diff::sides::Pairing;

/// A share of the time that is left.
const WITH_NO_PATCH: f64 = 0.7;
/// With no position to start from, a search finds nothing past a change that leaves more of the play uncompared.
const HOPELESS: f64 = 0.9;
/// A review says nothing of a smaller share.
const WORTH_TELLING: f64 = 0.2;

/// Two versions that cannot be brought any closer.
struct Gap {
    pairing: Pairing,
    /// The number of the first change that lies in it.
    first: usize,
    share_of_the_time: f64,
}

impl Comparison<'_> {
    pub(super) fn compare_with_no_patch(&mut self) -> anyhow::Result<()> {
        let gap = &mut Gap { pairing: Pairing::default(), first: 0, share_of_the_time: WITH_NO_PATCH };
        let game = self.sides.pair(&gap.pairing, false)?;
        if let Some((finding, met)) = releases::compare_generators(&game)? {
            self.tell(&game, finding, Nature::Setups, Default::default(), met)?;
        }
        let findings = self.see_past_names(gap)?;
        if findings.is_empty() {
            return Ok(());
        }
        let uncompared =
            Sample::of(&self.sides.pair(&gap.pairing, false)?, self.budget.sampling())?.uncompared();
        let positions = self.join_again(gap, findings, uncompared, "a change")?;
        if !positions.is_empty() && uncompared >= WORTH_TELLING {
            self.look_elsewhere_in_the_view(gap, &positions)?;
        }
        Ok(())
    }

    /// `pairing` has just that change between its sides, and `uncompared` is the share of play that comes after it.
    pub(super) fn look_within_the_last_change(
        &mut self,
        pairing: Pairing,
        mut uncompared: f64,
        share_of_the_time: f64,
    ) -> anyhow::Result<()> {
        let (number, mut findings) = (self.found.changes.len(), Vec::new());
        let gap = &mut Gap { pairing, first: number - 1, share_of_the_time };
        if self.widen_the_lens(gap) {
            findings = self.see_past_names(gap)?;
            if findings.is_empty() {
                return Ok(());
            }
            uncompared =
                Sample::of(&self.sides.pair(&gap.pairing, false)?, self.budget.sampling())?.uncompared();
        }
        self.join_again(gap, findings, uncompared, &format!("the lines of change {number}")).map(drop)
    }

    /// Tells each new key and renamed play. Returns the first differences that are left beyond those.
    fn see_past_names(&mut self, gap: &mut Gap) -> anyhow::Result<Vec<Finding>> {
        loop {
            let (mut pending, mut findings) = (self.pending(), Vec::new());
            while let Some((_, finding)) = self.replay(&gap.pairing, &mut pending)? {
                findings.push(finding);
            }
            findings.extend(self.search(&gap.pairing, gap.share_of_the_time, Until::TheFirstFinding)?);
            self.tell_each(gap, findings.clone(), is_of_names)?;
            if !self.widen_the_lens(gap) {
                return Ok(findings);
            }
        }
    }

    /// Tells these findings, and all others of a search that also starts from positions. Returns those positions.
    fn join_again(
        &mut self,
        gap: &Gap,
        mut findings: Vec<Finding>,
        uncompared: f64,
        what: &str,
    ) -> anyhow::Result<Vec<Case>> {
        let positions = releases::positions(&self.sides.pair(&gap.pairing, false)?, self.budget.sampling())?;
        if !positions.is_empty() || uncompared < HOPELESS || self.sides.source.is_none() {
            findings.extend(self.search(&gap.pairing, gap.share_of_the_time, Until::TheEnd(&positions))?);
        }
        self.tell_each(gap, findings, |_| true)?;
        let how = match positions.is_empty() {
            true => {
                "it was not compared, since the adapter gives no `position` at which to join the \
                 games again; add `position` to compare it"
            }
            false => "it was compared only from positions of the new engine",
        };
        self.found.warnings.extend((uncompared >= WORTH_TELLING).then(|| {
            format!(
                "{what} may hide another: {:.0}% of random play comes after the first difference, and {how}",
                100.0 * uncompared
            )
        }));
        self.found.uncompared = self.found.uncompared.max(uncompared);
        Ok(positions)
    }

    /// A change that shows at every play of some verb would pass a slip in that play off as its own effect. So its places are left
    /// out. What then differs only after a second play may follow from them, and does not count.
    fn look_elsewhere_in_the_view(&mut self, gap: &mut Gap, positions: &[Case]) -> anyhow::Result<()> {
        let of_values =
            self.found.changes.iter().filter(|it| matches!(it.nature, Nature::Values | Nature::Chance));
        gap.pairing.lens.ignored.extend(of_values.flat_map(|it| it.finding.failure.paths()));
        // With every key left out, nothing is compared, which a search takes for an error.
        let mut findings =
            self.search(&gap.pairing, gap.share_of_the_time, Until::TheEnd(positions)).unwrap_or_default();
        findings.retain(|it| it.case.steps.len() <= 1 && !it.failure.paths().is_empty());
        self.tell_each(gap, findings, |_| true)
    }

    /// By the keys and names of the changes so far. Says whether any was new.
    fn widen_the_lens(&self, Gap { pairing: Pairing { lens, .. }, first, .. }: &mut Gap) -> bool {
        let before = std::mem::take(lens);
        for change in &self.found.changes[*first..] {
            match &change.nature {
                Nature::Keys { added, removed } => lens.ignored.extend(added.iter().chain(removed).cloned()),
                Nature::RenamedPlay { from, to } => lens.renamed.push((from.clone(), to.clone())),
                _ => {}
            }
        }
        *lens != before
    }

    /// Those of a `wanted` nature that are no change which is told already.
    fn tell_each(
        &mut self,
        gap: &Gap,
        findings: Vec<Finding>,
        wanted: fn(&Nature) -> bool,
    ) -> anyhow::Result<()> {
        if findings.is_empty() {
            return Ok(());
        }
        let game = &self.sides.pair(&gap.pairing, false)?;
        let edits = self.found.changes.get(gap.first).map(|it| it.edits.clone()).unwrap_or_default();
        let sample = Sample::of(game, self.budget.sampling())?;
        for mut finding in findings {
            if finding.failure.whose == Whose::New {
                self.suspects.push(Suspect { finding, met: Met::OnlyInTheNew });
                continue;
            }
            let nature = self.nature_of(game, &mut finding, &edits, &sample)?;
            if wanted(&nature)
                && !self.found.changes[gap.first..].iter().any(|it| it.stands_for(&finding, &nature))
            {
                let met = sample.failures.iter().filter(|it| it.resembles(&finding.failure)).count() as u64;
                self.tell(game, finding, nature, (edits.clone(), Edits::new()), (met, sample.games))?;
            }
        }
        Ok(())
    }
}

fn is_of_names(nature: &Nature) -> bool {
    matches!(nature, Nature::Keys { .. } | Nature::RenamedPlay { .. })
}

impl Change {
    /// One change shows in many ways. Within its own edits, only another play in another place is taken for a second one.
    fn stands_for(&self, finding: &Finding, nature: &Nature) -> bool {
        let (ours, theirs) = (&self.finding.failure, &finding.failure);
        match (&self.nature, nature) {
            (own, its) if is_of_names(own) || is_of_names(its) || *own == Nature::Setups => own.takes_in(its),
            (Nature::Chance, its) if *its == Nature::Chance || ours.resembles(theirs) => true,
            // The old engine may well fail on a position that only the new one can reach.
            _ if !self.edits.is_empty() => {
                ours.resembles(theirs) || ours.verb() == theirs.verb() || *nature == Nature::FaultGone
            }
            // With no hunks, an accepted change stands only for its own case.
            _ if self.accepted.is_some() => is_the_same(&self.finding.case, &finding.case),
            _ => {
                ours.signature().matches(&theirs.signature()) || ours.signature().covers(&theirs.signature())
            }
        }
    }
}
