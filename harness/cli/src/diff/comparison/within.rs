//! Sees past a change that cannot be undone by itself: there is no patch, or other changes share its edits.
//!
//! A new key is left out, a renamed play gets its old name, and past any other difference the two games are joined again
//! at a position of the new engine's.

use misplay::releases::{self, Nature, Whose};
use misplay::{Case, Finding};

use super::Comparison;
use crate::diff::accepted::is_the_same;
use crate::diff::sides::Pairing;

/// With no position to start from, a search finds nothing past a change that leaves more of the play uncompared.
const HOPELESS: f64 = 0.9;
/// A review says nothing of a smaller share of play that went uncompared.
const WORTH_TELLING: f64 = 0.2;

impl Comparison<'_> {
    /// With a patch, `change` is the one between the two sides: its number, and the share of play that comes after it.
    pub(super) fn look_within(
        &mut self,
        pairing: &Pairing,
        change: Option<(usize, f64)>,
        share: f64,
    ) -> anyhow::Result<()> {
        let (mut pairing, told) = (pairing.clone(), change.map(|(at, _)| at));
        let first = told.unwrap_or(0);
        if told.is_none() {
            let game = &self.sides.pair(&pairing, false)?;
            if let Some((mut finding, met)) = releases::compare_generators(game)? {
                let nature = Nature::of(game, &mut finding, self.budget.sampling())?;
                self.tell(game, finding, nature, Default::default(), met)?;
            }
        }
        let mut is_seen_past = self.see_past(&mut pairing, first) || told.is_none();
        let mut findings = Vec::new();
        while is_seen_past {
            let mut pending = self.pending();
            findings.clear();
            while let Some(finding) = self.replay(&pairing, &mut pending)? {
                pending.pop_if(|_| told.is_some());
                findings.push(finding);
            }
            findings.extend(self.search(&pairing, share, None)?);
            if findings.is_empty() {
                return Ok(());
            }
            self.tell_each(&pairing, findings.clone(), told, true)?;
            is_seen_past = self.see_past(&mut pairing, first);
        }

        let game = self.sides.pair(&pairing, false)?;
        let known = change.map(|(_, uncompared)| uncompared).filter(|_| findings.is_empty());
        let (positions, uncompared) = (
            releases::positions(&game, self.budget.sampling())?,
            known.map_or_else(|| self.sample(&game).map(|it| it.uncompared()), Ok)?,
        );
        drop(game);
        if !positions.is_empty() || uncompared < HOPELESS || told.is_none() {
            findings.extend(self.search(&pairing, share, Some(&positions))?);
        }
        self.tell_each(&pairing, findings, told, false)?;
        if !positions.is_empty() && uncompared >= WORTH_TELLING && told.is_none() {
            self.look_elsewhere_in_the_view(&pairing, share, &positions)?;
        }
        if uncompared >= WORTH_TELLING {
            let what = told.map_or("a change".into(), |at| format!("change {}", at + 1));
            let (within, percent) =
                (if told.is_some() { " in the same hunks" } else { "" }, 100.0 * uncompared);
            let how = match positions.is_empty() {
                true => {
                    "was not compared, and the adapter gives no `position` at which to join the games again"
                }
                false => "was compared only from positions of the new engine",
            };
            self.found.warnings.push(format!("{percent:.0}% of random play comes after {what} and {how}, so another change{within} may be hidden"));
        }
        self.found.uncompared = self.found.uncompared.max(uncompared);
        Ok(())
    }

    /// A change that shows at every play of some verb would pass a slip in that play off as its own effect. So its places are left
    /// out. What then differs only after a second play may follow from them, and does not count.
    fn look_elsewhere_in_the_view(
        &mut self,
        pairing: &Pairing,
        share: f64,
        positions: &[Case],
    ) -> anyhow::Result<()> {
        let mut pairing = pairing.clone();
        let of_values =
            self.found.changes.iter().filter(|(it, ..)| matches!(it.nature, Nature::Values | Nature::Chance));
        pairing.lens.ignored.extend(of_values.flat_map(|(it, ..)| it.finding.failure.paths()));
        // With every key left out, nothing is compared, which a search takes for an error.
        let mut findings = self.search(&pairing, share, Some(positions)).unwrap_or_default();
        findings.retain(|it| it.case.steps.len() <= 1 && !it.failure.paths().is_empty());
        self.tell_each(&pairing, findings, None, false)
    }

    /// Adds the keys and names of the changes from `first` on to the lens. Says whether any was new.
    fn see_past(&self, Pairing { lens, .. }: &mut Pairing, first: usize) -> bool {
        let before = lens.clone();
        *lens = Default::default();
        for (change, ..) in &self.found.changes[first..] {
            match &change.nature {
                Nature::Keys { added, removed } => lens.ignored.extend(added.iter().chain(removed).cloned()),
                Nature::RenamedPlay { from, to } => lens.renamed.push((from.clone(), to.clone())),
                _ => {}
            }
        }
        *lens != before
    }

    /// Those that are no change which is told already. With `only_names`, just those that a lens can see past.
    fn tell_each(
        &mut self,
        pairing: &Pairing,
        findings: Vec<Finding>,
        told: Option<usize>,
        only_names: bool,
    ) -> anyhow::Result<()> {
        let game = &self.sides.pair(pairing, false)?;
        let edits = told.map(|at| self.found.changes[at].0.edits.clone()).unwrap_or_default();
        let mut sample = None;
        for mut finding in findings {
            if finding.failure.whose == Whose::New {
                self.suspects.push(finding);
                continue;
            }
            let mut nature = Nature::of(game, &mut finding, self.budget.sampling())?;
            let is_of_names = matches!(nature, Nature::Keys { .. } | Nature::RenamedPlay { .. });
            if only_names && !is_of_names {
                continue;
            }
            let sample = match &mut sample {
                Some(sample) => sample,
                none => none.insert(self.sample(game)?),
            };
            if nature == Nature::Values && sample.is_redrawn(&finding.failure) {
                nature = Nature::Chance;
            }
            if !self.is_told(&finding, &nature, told) {
                let met = sample.failures.iter().filter(|it| it.resembles(&finding.failure)).count() as u64;
                self.tell(game, finding, nature, edits.clone(), (met, sample.games))?;
            }
        }
        Ok(())
    }

    /// One change shows in many ways. Within its own edits, only another play in another place is taken for a second one.
    fn is_told(&self, finding: &Finding, nature: &Nature, told: Option<usize>) -> bool {
        self.found.changes[told.unwrap_or(0)..].iter().any(|(change, ..)| {
            let (ours, theirs) = (&change.finding.failure, &finding.failure);
            match (&change.nature, nature) {
                (Nature::Keys { .. } | Nature::RenamedPlay { .. } | Nature::Setups, _)
                | (_, Nature::Keys { .. } | Nature::RenamedPlay { .. }) => change.nature == *nature,
                (Nature::Chance, Nature::Chance) => true,
                (Nature::Chance, _) if ours.resembles(theirs) => true,
                _ if told.is_some() => {
                    ours.resembles(theirs) || ours.verb() == theirs.verb() || *nature == Nature::FaultGone
                }
                // With no hunks, an accepted change stands only for its own case.
                _ if change.accepted.is_some() => is_the_same(&change.finding.case, &finding.case),
                _ => {
                    ours.signature().matches(&theirs.signature())
                        || ours.signature().covers(&theirs.signature())
                }
            }
        })
    }
}
