//! Adds a change to the review.

use std::path::PathBuf;

use misplay::Finding;
use misplay::protocol::Outside;
use misplay::releases::{self, Met, Nature, Sample};

use super::Comparison;
use crate::diff::change::{self, Change};
use crate::diff::patch::Edits;
use crate::web::Viewed;
use crate::{destination, progress};

/// Below `--save`. It is hidden so that a bare `replay` does not take a change that is meant for a failure.
pub(super) const CASES_OF_CHANGES: &str = ".diff";
/// Nothing need be said of how such a case was shrunk.
const SHORT_ENOUGH: usize = 4;
/// Where there are lines, chance is named as the change only if they speak of it.
const WORDS_OF_CHANCE: [&str; 11] =
    ["rand", "rng", "shuffl", "seed", "dice", "die", "roll", "draw", "deal", "deck", "choice"];

impl Comparison<'_> {
    /// `sample` is of `game`, whose sides differ by these `edits`.
    pub(super) fn nature_of(
        &self,
        game: &Outside,
        finding: &mut Finding,
        edits: &Edits,
        sample: &Sample,
    ) -> anyhow::Result<Nature> {
        let nature = Nature::of(game, finding, self.budget.sampling())?;
        let text: String = self
            .sides
            .patch()
            .texts(edits)
            .iter()
            .map(|it| format!("{}{}", it.old, it.new).to_lowercase())
            .collect();
        let may_be_chance = nature == Nature::Values
            && (edits.is_empty() || WORDS_OF_CHANCE.iter().any(|it| text.contains(it)));
        Ok(if may_be_chance && sample.is_redrawn(&finding.failure) { Nature::Chance } else { nature })
    }

    /// Also saves its case. `game` has that change between its sides. The review names its `edits`, and to accept it also
    /// vouches for those that are `needed`.
    pub(super) fn tell(
        &mut self,
        game: &Outside,
        mut finding: Finding,
        nature: Nature,
        (edits, needed): (Edits, Edits),
        met: Met,
    ) -> anyhow::Result<()> {
        let (mut lines, patch) = (change::describe(&nature, &finding), self.sides.patch());
        finding.case.title = lines.first().cloned().unwrap_or_default();
        progress::news(&misplay::text::printable(&format!("found a change: {}", finding.case.title)));
        (finding.failure.summary, finding.failure.columns) = (lines.join("; "), ["old", "new"]);
        let trace = Some(&finding.failure.detail).filter(|_| nature == Nature::FaultGone);
        finding.failure.detail = trace.map(|it| self.sides.in_the_users_terms(it)).unwrap_or_default();
        // That command has no old side.
        let caveat = finding.caveat.take().filter(|_| finding.case.steps.len() > SHORT_ENOUGH);
        finding.caveat = caveat.map(|it| {
            it.replace("`misplay shrink` can go on from this case", "--shrink-time gives it longer")
        });
        if nature == Nature::Values && !edits.is_empty() {
            lines.extend(
                releases::amounts(game, &finding.failure, self.budget.sampling())?
                    .and_then(change::by_how_much),
            );
        }

        let name = change::name(&patch.texts(&edits), &finding.case.title);
        let name = change::free(&name, |name| self.found.changes.iter().any(|it| it.name == name));
        let (case, texts) = (finding.case.to_toml(game)?, patch.texts(&patch.with_helpers(&edits | &needed)));
        finding.file = Some(self.save_a_case(&name, &case)?);
        let viewed = self
            .args
            .report
            .as_ref()
            .map(|_| Viewed::found(&finding).with_steps(game, &finding.case).of_two_releases());
        let change = Change { name, finding, nature, lines, case, edits, texts, met, accepted: None, viewed };
        let accepted = self.accepted.iter().find(|it| it.excuses(game, &change)).map(|it| it.file.clone());
        self.found.changes.push(Change { accepted, ..change });
        Ok(())
    }

    /// For edits that a change turns out to need: to the one that they are linked with, or else to the last. It stays accepted
    /// only if they were accepted with it.
    pub(super) fn add_to_a_change(&mut self, edits: &Edits) {
        let (changes, patch) = (&mut self.found.changes, self.sides.patch());
        let at =
            changes.iter().position(|it| patch.are_linked(&it.edits, edits)).or(changes.len().checked_sub(1));
        let Some(change) = at.map(|at| &mut changes[at]) else { return };
        change.edits.extend(edits);
        change.texts.extend(patch.texts(&patch.with_helpers(edits.clone())));
        change
            .accepted
            .take_if(|file| !self.accepted.iter().any(|it| it.file == *file && it.holds(&change.texts)));
    }

    fn save_a_case(&self, name: &str, text: &str) -> anyhow::Result<PathBuf> {
        let folder = self.args.save.join(CASES_OF_CHANGES);
        let file = folder.join(format!("{name}.toml"));
        destination::write(&folder.join(".gitignore"), "*\n")?;
        destination::write(&file, text).map(|()| file)
    }
}
