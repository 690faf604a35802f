//! Finds the edits that cause a difference.

use std::time::Duration;

use misplay::releases::{self, Whose};
use misplay::{Finding, Stop};

use super::Comparison;
use crate::diff::narrow::{FEW, narrow};
use crate::diff::patch::{Edits, Unit};
use crate::diff::reach::Reach;
use crate::diff::sides::Pairing;
use crate::interrupt;

/// Of the time that is left.
const FOR_ONE_DIFFERENCE: f64 = 0.35;
/// Each starts a program, and may build it.
const MOST_TRIES: usize = 150;
const MOST_BUILDS: usize = 30;
/// So many are made however late it is, unless they need builds. Edits that are undone in error may hide a change.
const FEWEST_TRIES: usize = 24;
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
    /// How many may still be made, and how many of those whatever the time.
    tries: (usize, usize),
    until: Option<Duration>,
}

impl Comparison<'_> {
    pub(super) fn blame(
        &mut self,
        pairing @ Pairing { old, new, .. }: &Pairing,
        evidence: &Evidence,
    ) -> anyhow::Result<Blame> {
        let guesses = self.guess(pairing, evidence)?;
        let until = self.budget.time(FOR_ONE_DIFFERENCE).map(|time| self.budget.spent() + time);
        let tries =
            if self.args.subject.build.is_some() { (MOST_BUILDS, 0) } else { (MOST_TRIES, FEWEST_TRIES) };
        let mut inquiry = Inquiry { comparison: self, old, evidence, tries, until };

        let agree_without = |it: &mut Inquiry<'_, '_>, undone: &Edits| it.agree(&(new - undone));
        let suspects = guesses.into_iter().find(|guess| agree_without(&mut inquiry, guess) == Some(true));
        let cause = inquiry.narrow(suspects.unwrap_or(new - old), &agree_without);
        let (finding, cause, context) =
            inquiry.first_of_two(new, &cause).unwrap_or((evidence.finding.clone(), cause, new.clone()));

        let (alone, others) = (old | &cause, &(&context - old) - &cause);
        let shows_it_with = |it: &mut Inquiry<'_, '_>, more: &Edits| it.show(&(&alone | more), &finding);
        // What it needs gets tries of its own, or a long search for the cause would have the whole patch blamed.
        inquiry.tries = (inquiry.tries.0.max(tries.0 / 4), inquiry.tries.1.max(tries.1 / 2).max(1));
        let needs_more = !others.is_empty() && shows_it_with(&mut inquiry, &Edits::new()) != Some(true);
        let needed = if needs_more { inquiry.narrow(others, &shows_it_with) } else { Edits::new() };

        // Half of a refactor may make nonsense that passes one case by luck. A hunk that explains it by itself is the better cause.
        inquiry.tries = (inquiry.tries.0.max(tries.0 / 4), tries.1 / 2);
        let hunks = inquiry.comparison.sides.patch().units(&needed, Unit::Hunk);
        let explains_it = |it: &mut Inquiry<'_, '_>, edits: &Edits| {
            Some(it.show(&(old | edits), &finding)? && it.agree(&(&context - edits))?)
        };
        let better = hunks.into_iter().take(FEW).find(|hunk| explains_it(&mut inquiry, hunk) == Some(true));
        let (cause, needed) = better.map_or((cause, needed), |hunk| (hunk, Edits::new()));
        Ok(Blame { finding, cause, needed })
    }

    /// Of a large patch: the edits that the case runs, and before them those that also name a key which differs.
    fn guess(
        &mut self,
        pairing @ Pairing { old, new, .. }: &Pairing,
        evidence: &Evidence,
    ) -> anyhow::Result<Vec<Edits>> {
        let all = new - old;
        if evidence.is_of_setups || self.sides.patch().units(&all, Unit::Hunk).len() <= FEW {
            return Ok(Vec::new());
        }
        let (game, mut reach) = (&self.sides.pair(pairing, true)?, Reach::default());
        let _ = releases::run(game, &evidence.finding.case);
        let unreached = self.sides.source.as_ref().zip(game.covered()?).map(|(source, covered)| {
            reach.add(source, new, &covered);
            reach.unreached(source)
        });
        let (run, paths) = (&all - &unreached.unwrap_or_default(), evidence.finding.failure.paths());
        let keys: Vec<_> = paths.iter().filter_map(|path| path.rsplit('.').find(|key| *key != "*")).collect();
        let guesses = [self.sides.patch().that_name(&run, &keys), run];
        Ok(guesses.into_iter().filter(|it| !it.is_empty() && it.len() < all.len()).collect())
    }
}

impl Inquiry<'_, '_> {
    /// How the old side differs from a version with these edits. `None` once there is no time.
    fn run(&mut self, applied: &Edits) -> Option<Outcome> {
        let is_late =
            self.tries.1 == 0 && self.until.is_some_and(|until| self.comparison.budget.spent() > until);
        if is_late || interrupt::has_come() {
            return None;
        }
        self.tries = (self.tries.0.checked_sub(1)?, self.tries.1.saturating_sub(1));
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

    fn agree(&mut self, applied: &Edits) -> Option<bool> {
        Some(matches!(self.run(applied)?, Outcome::Alike))
    }

    /// Whether the two then differ just as they do in `finding`.
    fn show(&mut self, applied: &Edits, finding: &Finding) -> Option<bool> {
        Some(matches!(self.run(applied)?, Outcome::Differs(its) if are_equal(&its, finding)))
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
                Some(*it)
            }
            _ => None,
        };
        // Two edits of one line that change one place are one thought.
        let (are_lines, parts) = if lines.len() > 1 { (true, lines) } else { (false, parts) };
        parts
            .iter()
            .filter(|_| {
                (2..=MOST_LINES_PARTED).contains(&parts.len()) && whole.failure.whose == Whose::Neither
            })
            .find_map(|part| {
                let context = &(new - cause) | part;
                let (its, of_the_rest) = (own_way(&context)?, own_way(&(new - part))?);
                let are_two = if are_lines {
                    !are_equal(&its, &of_the_rest)
                } else {
                    !its.failure.resembles(&of_the_rest.failure)
                };
                are_two.then(|| (its, part.clone(), context))
            })
    }
}

fn are_equal(a: &Finding, b: &Finding) -> bool {
    let [a, b] =
        [a, b].map(|it| (it.case.steps.len(), it.failure.kind, it.failure.whose, &it.failure.differences));
    a == b
}
