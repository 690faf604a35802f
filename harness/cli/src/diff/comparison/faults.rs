//! What is wrong with the new engine by itself, and whether it was so before.

use misplay::protocol::Outside;
use misplay::releases;
use misplay::{Finding, Kind};

use super::search::Until;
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

/// A failure of the new engine that is yet to be judged.
pub(super) struct Suspect {
    pub(super) finding: Finding,
    pub(super) met: Met,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Met {
    Alone,
    /// The old engine failed the same case alike.
    OnBothSides,
    /// So did the old engine with the changes applied, which may be their doing.
    BesideTheChanges,
    /// The old engine passed the same case.
    OnlyInTheNew,
}

impl Comparison<'_> {
    /// It gets every check, as in `misplay check`, and games that no older engine holds back. It heads for the `wanted` edits.
    pub(super) fn search_the_new_alone(&mut self, share: f64, wanted: Option<&Edits>) -> anyhow::Result<()> {
        let (game, all) = (&self.sides.alone(Side::New, wanted.is_some())?, self.sides.patch().all());
        let pairing = Pairing { old: &all - wanted.unwrap_or(&all), new: all, ..Pairing::default() };
        let findings = self.run_a_search(game, &pairing, share, Until::TheEnd(&[]))?.findings;
        self.suspects.extend(findings.into_iter().map(|finding| Suspect { finding, met: Met::Alone }));
        Ok(())
    }

    /// Takes the faults that the two sides of a search had alike.
    pub(super) fn note_shared(&mut self, findings: Vec<Finding>, pairing: &Pairing) {
        let met = if pairing.old.is_empty() { Met::OnBothSides } else { Met::BesideTheChanges };
        for finding in findings {
            self.tolerate(&finding);
            self.suspects.push(Suspect { finding, met });
        }
    }

    /// A game can go on past a broken invariant, so one that both sides break need not keep the rest from being compared.
    fn tolerate(&mut self, shared: &Finding) {
        let new: Vec<_> = shared
            .failure
            .invariants()
            .map(String::from)
            .filter(|it| !self.sides.tolerated.contains(it))
            .collect();
        self.sides.tolerated.extend(new);
    }

    pub(super) fn judge_suspects(&mut self) -> anyhow::Result<()> {
        let mut of_the_old = None;
        for Suspect { mut finding, met } in std::mem::take(&mut self.suspects) {
            let mut told = self
                .found
                .failures
                .iter()
                .chain(self.found.shared.iter().filter(|_| met != Met::OnlyInTheNew));
            if told.any(|it| it.finding.failure.has_the_cause_of(&finding.failure)) {
                continue;
            }
            let new = &self.sides.alone(Side::New, false)?;
            // It was met with part of the patch undone, perhaps, and may not be shrunk yet.
            if met != Met::Alone {
                let is_its = |it: &Finding| it.failure.kind == finding.failure.kind;
                match self.budget.check(new, 0.0, 0).shrink(&finding.case)?.filter(is_its) {
                    Some(_) if met == Met::OnlyInTheNew => {}
                    Some(shrunk) => finding = shrunk,
                    None if met == Met::OnBothSides => {}
                    None => continue,
                }
            }
            if met == Met::OnBothSides
                || met != Met::OnlyInTheNew && self.was_so_before(&finding, &mut of_the_old)?
            {
                self.tolerate(&finding);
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
            *of_the_old = Some(
                self.run_a_search(old, &Pairing::default(), FOR_THE_NEW_ALONE, Until::TheEnd(&[]))?.findings,
            );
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
            Viewed::found(&finding)
                .saved_in(finding.file.as_deref(), &self.args.subject)
                .with_steps(game, &finding.case)
        });
        Fault { finding, edits, viewed }
    }
}
