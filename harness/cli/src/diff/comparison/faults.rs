//! What is wrong with the new engine by itself, and whether it was so before.

use misplay::protocol::Outside;
use misplay::releases::{self, Whose};
use misplay::{Finding, Kind};

use super::{Comparison, FOR_THE_NEW_ALONE};
use crate::diff::patch::Edits;
use crate::diff::sides::Pairing;
use crate::diff::source::Side;
use crate::progress;
use crate::web::Viewed;

pub(in crate::diff) struct Fault {
    pub(in crate::diff) finding: Finding,
    /// Those that cause it, if that is known.
    pub(in crate::diff) edits: Edits,
    pub(in crate::diff) viewed: Option<Viewed>,
}

impl Comparison<'_> {
    /// It gets every check, as in `misplay check`, and games that no older engine holds back.
    pub(super) fn search_the_new_alone(&mut self, share: f64) -> anyhow::Result<()> {
        let (game, all) = (&self.sides.alone(Side::New, true)?, self.sides.patch().all());
        let findings =
            self.run_a_search(game, &Pairing { new: all, ..Pairing::default() }, share, Some(&[]))?.findings;
        self.suspects.extend(findings);
        Ok(())
    }

    /// Takes the faults that the two sides of a search had alike.
    pub(super) fn note_shared(&mut self, findings: Vec<Finding>, pairing: &Pairing) {
        for mut finding in findings {
            // With part of the patch on both sides, the old engine itself may still be sound.
            finding.failure.whose = if pairing.old.is_empty() { Whose::Both } else { Whose::New };
            self.suspects.push(finding);
        }
    }

    pub(super) fn judge_suspects(&mut self) -> anyhow::Result<()> {
        let mut of_the_old = None;
        for mut finding in std::mem::take(&mut self.suspects) {
            let mut told = self.found.failures.iter().chain(&self.found.shared);
            if told.any(|it| it.finding.failure.has_the_cause_of(&finding.failure)) {
                continue;
            }
            let (whose, new) = (finding.failure.whose, &self.sides.alone(Side::New, false)?);
            if whose != Whose::Neither {
                // It was met beside another engine, perhaps with part of the patch undone, and is not shrunk yet.
                match self
                    .budget
                    .check(new, 0.0, 0)
                    .shrink(&finding.case)?
                    .filter(|it| it.failure.kind == finding.failure.kind)
                {
                    Some(shrunk) => finding = shrunk,
                    None if whose == Whose::Both => {}
                    None => continue,
                }
            }
            if whose == Whose::Both || self.was_so_before(&finding, &mut of_the_old)? {
                let fault = self.fault(new, finding, Edits::new());
                self.found.shared.push(fault);
            } else {
                self.tell_a_failure(new, finding, Edits::new())?;
            }
        }
        Ok(())
    }

    /// A change that is meant may lead the case elsewhere in the old engine, so that gets a search of its own, once.
    fn was_so_before(
        &mut self,
        finding: &Finding,
        of_the_old: &mut Option<Vec<Finding>>,
    ) -> anyhow::Result<bool> {
        if self.sides.source.is_some() && self.sides.patch().files.is_empty() {
            return Ok(true);
        }
        let old = &self.sides.alone(Side::Old, false)?;
        if finding.failure.kind != Kind::Unfair && releases::fails_too(old, finding)? {
            return Ok(true);
        } else if of_the_old.is_none() {
            *of_the_old =
                Some(self.run_a_search(old, &Pairing::default(), FOR_THE_NEW_ALONE, Some(&[]))?.findings);
        }
        Ok(of_the_old.iter().flatten().any(|it| it.failure.has_the_cause_of(&finding.failure)))
    }

    /// One that is told already only gains its edits.
    pub(super) fn tell_a_failure(
        &mut self,
        game: &Outside,
        mut finding: Finding,
        edits: Edits,
    ) -> anyhow::Result<()> {
        if let Some(told) =
            self.found.failures.iter_mut().find(|it| it.finding.failure.has_the_cause_of(&finding.failure))
        {
            told.edits.extend(edits);
            return Ok(());
        }
        progress::news(&misplay::text::printable(&format!("found a failure: {}", finding.failure.summary)));
        if finding.failure.kind != Kind::Unfair {
            finding.save(game, &self.args.save)?;
        }
        let fault = self.fault(game, finding, edits);
        self.found.failures.push(fault);
        Ok(())
    }

    fn fault(&self, game: &Outside, mut finding: Finding, edits: Edits) -> Fault {
        finding.failure.detail = self.sides.in_the_users_terms(&finding.failure.detail);
        let viewed = self.args.report.as_ref().map(|_| {
            let viewed = Viewed::found(&finding)
                .saved_in(finding.file.as_deref(), &self.args.subject)
                .with_steps(game, &finding.case);
            if finding.failure.whose == Whose::New { viewed.as_a_change() } else { viewed }
        });
        Fault { finding, edits, viewed }
    }
}
