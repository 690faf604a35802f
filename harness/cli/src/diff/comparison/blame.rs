//! Finds the edits that cause a difference.

use misplay::releases::{self, Whose};
use misplay::{Finding, Stop};

use super::Comparison;
use crate::diff::narrow::narrow;
use crate::diff::patch::{Edits, Unit};
use crate::diff::reach::Reach;
use crate::diff::sides::Pairing;
use crate::interrupt;

/// Of the time that is left.
const FOR_ONE_DIFFERENCE: f64 = 0.35;
/// Each starts a program, and may build it.
const MOST_TRIES: usize = 150;
const MOST_BUILDS: usize = 30;
/// With more hunks than this, those that the case never runs are set aside first.
const MANY_HUNKS: usize = 12;
const MOST_LINES_PARTED: usize = 6;

/// A difference, and how to look for it again.
pub(super) struct Evidence {
    pub(super) finding: Finding,
    /// Whether it is in the setups that the two generate, so that no case shows it.
    pub(super) is_of_setups: bool,
}

pub(super) struct Blame {
    /// As the cause shows it, which may be one of two at the same play.
    pub(super) finding: Finding,
    /// With these undone, the two sides agree.
    pub(super) cause: Edits,
    /// The old side needs these too in order to show it, such as a function that the cause calls.
    pub(super) needed: Edits,
}

enum Outcome {
    Alike,
    Differs(Box<Finding>),
    /// That part of the patch does not build or start, or declines the case.
    Broken,
}

/// The tries for one difference.
struct Inquiry<'i, 'a> {
    comparison: &'i mut Comparison<'a>,
    old: &'i Edits,
    evidence: &'i Evidence,
    tries: usize,
    until: Option<std::time::Duration>,
}

impl Comparison<'_> {
    pub(super) fn blame(
        &mut self,
        pairing @ Pairing { old, new, .. }: &Pairing,
        evidence: &Evidence,
    ) -> anyhow::Result<Blame> {
        let (all, likely) = (new - old, self.edits_that_run(pairing, evidence)?);
        let until = self.budget.time(FOR_ONE_DIFFERENCE).map(|time| self.budget.spent() + time);
        let tries = if self.args.subject.build.is_some() { MOST_BUILDS } else { MOST_TRIES };
        let mut inquiry = Inquiry { comparison: self, old, evidence, tries, until };

        let agree_without = |it: &mut Inquiry<'_, '_>, undone: &Edits| {
            it.run(&(new - undone)).map(|it| matches!(it, Outcome::Alike))
        };
        let suspects = if likely.len() < all.len() && agree_without(&mut inquiry, &likely) == Some(true) {
            likely
        } else {
            all
        };
        let cause = inquiry.narrow(suspects, &agree_without);
        let (finding, cause, context) =
            inquiry.first_of_two(new, &cause).unwrap_or((evidence.finding.clone(), cause, new.clone()));

        let (alone, others) = (old | &cause, &(&context - old) - &cause);
        let shows_it_with = |it: &mut Inquiry<'_, '_>, more: &Edits| {
            it.run(&(&alone | more))
                .map(|it| matches!(it, Outcome::Differs(its) if are_equal(&its, &finding)))
        };
        // With no time left, it is better to try once more than to blame the whole patch.
        (inquiry.tries, inquiry.until) = (
            inquiry.tries.max(1),
            inquiry
                .until
                .max(until.map(|_| inquiry.comparison.budget.spent() + std::time::Duration::from_millis(1))),
        );
        let needs_more = !others.is_empty() && shows_it_with(&mut inquiry, &Edits::new()) != Some(true);
        let needed = if needs_more { inquiry.narrow(others, &shows_it_with) } else { Edits::new() };
        Ok(Blame { finding, cause, needed })
    }

    fn edits_that_run(
        &mut self,
        pairing @ Pairing { old, new, .. }: &Pairing,
        evidence: &Evidence,
    ) -> anyhow::Result<Edits> {
        let all = new - old;
        if evidence.is_of_setups
            || !self.sides.can_cover
            || self.sides.patch().units(&all, Unit::Hunk).len() <= MANY_HUNKS
        {
            return Ok(all);
        }
        let (game, mut reach) = (&self.sides.pair(pairing, true)?, Reach::default());
        let _ = releases::run(game, &evidence.finding.case);
        let Some((source, covered)) = self.sides.source.as_ref().zip(game.covered()?) else { return Ok(all) };
        reach.add(source, new, &covered);
        Ok(&all - &reach.unreached(source))
    }
}

impl Inquiry<'_, '_> {
    /// How the old side differs from a version with these edits. `None` once there is no time.
    fn run(&mut self, applied: &Edits) -> Option<Outcome> {
        self.tries = self.tries.checked_sub(1)?;
        if interrupt::has_come() || self.until.is_some_and(|until| self.comparison.budget.spent() > until) {
            return None;
        }
        let pairing = Pairing { old: self.old.clone(), new: applied.clone(), ..Pairing::default() };
        let Ok(game) = &self.comparison.sides.pair(&pairing, false) else { return Some(Outcome::Broken) };
        let found = match self.evidence.is_of_setups {
            true => releases::compare_generators(game)
                .map(|it| it.map(|(finding, _)| finding))
                .map_err(Stop::from),
            false => releases::run(game, &self.evidence.finding.case),
        };
        Some(match found {
            Ok(Some(finding)) if finding.failure.whose != Whose::Both => Outcome::Differs(finding.into()),
            Ok(_) => Outcome::Alike,
            Err(_) => Outcome::Broken,
        })
    }

    fn narrow(&mut self, edits: Edits, holds: &dyn Fn(&mut Self, &Edits) -> Option<bool>) -> Edits {
        let patch = self.comparison.sides.patch();
        narrow(&patch, edits, &mut |edits| holds(self, edits))
    }

    /// Two changes may show at the same play, as in every opening. Then each part of the `cause` differs there in a way of its
    /// own, which the halves of one change do not: they crash, cancel or cover each other. Returns one part, how it shows, and
    /// the edits with which it does.
    fn first_of_two(&mut self, new: &Edits, cause: &Edits) -> Option<(Finding, Edits, Edits)> {
        let (whole, parts) = (&self.evidence.finding, self.comparison.sides.patch().units(cause, Unit::Edit));
        let lines = self.comparison.sides.patch().units(cause, Unit::Line);
        let mut own_way = |applied: &Edits| match self.run(applied)? {
            Outcome::Differs(it)
                if it.failure.whose == Whose::Neither && it.case.steps.len() == whole.case.steps.len() =>
            {
                Some(*it).filter(|it| !are_equal(it, whole) || it.failure.differences.is_empty())
            }
            _ => None,
        };
        let parts = if lines.len() > 1 { lines } else { parts };
        parts
            .iter()
            .filter(|_| {
                (2..=MOST_LINES_PARTED).contains(&parts.len()) && whole.failure.whose == Whose::Neither
            })
            .find_map(|part| {
                let context = &(new - cause) | part;
                let (its, of_the_rest) = (own_way(&context)?, own_way(&(new - part))?);
                (!are_equal(&its, &of_the_rest)).then(|| (its, part.clone(), context))
            })
    }
}

fn are_equal(a: &Finding, b: &Finding) -> bool {
    let [a, b] =
        [a, b].map(|it| (it.case.steps.len(), it.failure.kind, it.failure.whose, &it.failure.differences));
    a == b
}
