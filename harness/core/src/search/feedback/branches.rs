//! Lets the lines and branches that are new to a run guide its search, as goals do.
//!
//! A program is asked once for each case what it ran. If any of that is still rare, the case is played again, to
//! see at which step. Only that second run counts: the first also fills caches and loads modules, which depends on
//! what its process happened to play before.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Error;
use crate::executor::{Executor, Fixed, Options, Trace};
use crate::game::{Mark, Point};
use crate::protocol::Programs;
use crate::random::hash;

/// A branch is rare until this many cases have run it. Each of those is another place to go back to.
const CASES_WHILE_RARE: u8 = 24;
/// What this many first runs had and their second runs did not is the filling of a cache, and is not looked into.
const MOST_FALSE_LEADS: u8 = 32;
/// Second runs may have this many plays, and one more for so many of the search's own. Each counts
/// for more where reports are dear.
const FREE_PLAYS: u64 = 4_000;
const PLAYS_TO_A_TRACED_ONE: u64 = 8;
/// Where a report costs some plays, a run makes this many times those for each case that it asks about.
const PLAYS_TO_A_REPORTS_COST: u64 = 5;

/// Lines of a file that the search is to head for.
pub(crate) type Target = (PathBuf, RangeInclusive<u32>);

/// What the earlier rounds have seen.
#[derive(Default)]
pub(crate) struct Branches {
    targets: Vec<Target>,
    cases: FxHashMap<Point, u8>,
    false_leads: FxHashMap<Point, u8>,
    all_cases: u64,
    plays: u64,
    traced_plays: u64,
}

/// What one case adds to that.
#[derive(Default)]
pub(crate) struct Scouted {
    rare: Vec<Point>,
    false_leads: Vec<Point>,
    /// If it had a rare branch: each of its branches, at the step that first ran it, and whether it is rare.
    pub(crate) marks: Vec<(Mark, bool)>,
    /// Those of them that are on a target.
    pub(crate) on_target: Vec<u64>,
    traced_plays: u64,
}

impl Branches {
    pub(crate) fn towards(targets: Vec<Target>) -> Self {
        Self { targets, ..Self::default() }
    }

    pub(crate) fn learn(&mut self, scouted: Scouted, plays: u64) {
        let count = |counts: &mut FxHashMap<Point, u8>, points: Vec<Point>| {
            for point in points {
                let count = counts.entry(point).or_default();
                *count = count.saturating_add(1);
            }
        };
        count(&mut self.cases, scouted.rare);
        count(&mut self.false_leads, scouted.false_leads);
        self.all_cases += 1;
        self.plays += plays;
        self.traced_plays += scouted.traced_plays;
    }

    /// Whether to ask what the `ordinal`th case ran. The others still count as reached, with the next report.
    fn samples(&self, ordinal: u64, cost: u64) -> bool {
        hash(ordinal) % (cost * PLAYS_TO_A_REPORTS_COST).max(1) <= self.plays / self.all_cases.max(1)
    }

    /// As second runs use up their share, only what is quite new is rare, and then nothing is.
    fn is_rare(&self, point: &Point) -> bool {
        let most_cases = match 2 * self.traced_plays / (FREE_PLAYS + self.plays / PLAYS_TO_A_TRACED_ONE) {
            0 => CASES_WHILE_RARE,
            1 => 1,
            _ => 0,
        };
        self.cases.get(point).copied().unwrap_or(0) < most_cases
    }

    fn is_on_target(&self, programs: &Programs, point: Point) -> bool {
        self.targets
            .iter()
            .any(|(file, lines)| lines.contains(&point.line) && programs.path_of(point.file) == *file)
    }

    fn is_a_lead(&self, point: &Point) -> bool {
        self.is_rare(point) && self.false_leads.get(point).is_none_or(|count| *count < MOST_FALSE_LEADS)
    }
}

impl Branches {
    /// Has `run` play the `ordinal`th case, and looks out for rare branches in it.
    pub(crate) fn scout(
        &self,
        executor: &mut Executor<'_>,
        ordinal: u64,
        run: impl FnOnce(&mut Executor<'_>) -> Trace,
    ) -> (Trace, Scouted) {
        let Some(cost) = self.cost_if_sampled(executor, ordinal) else {
            return (run(executor), Scouted::default());
        };
        executor.pinned(|executor| {
            let trace = run(executor);
            let mut leads = if trace.outcome.is_ok() { self.leads(executor) } else { Vec::new() };
            let scouted = self.follow_leads(executor, &trace, &mut leads, cost);
            (trace, Scouted { false_leads: leads, ..scouted })
        })
    }

    /// The same for a batch of rollouts, with the index of the first that has a rare branch.
    pub(crate) fn scout_a_batch(
        &self,
        executor: &mut Executor<'_>,
        ordinal: u64,
        run: impl FnOnce(&mut Executor<'_>) -> Result<Vec<Trace>, Error>,
    ) -> Result<(Vec<Trace>, usize, Scouted), Error> {
        let Some(cost) = self.cost_if_sampled(executor, ordinal) else {
            return Ok((run(executor)?, 0, Scouted::default()));
        };
        executor.pinned(|executor| {
            let traces = run(executor)?;
            let mut leads =
                if traces.iter().all(|it| it.outcome.is_ok()) { self.leads(executor) } else { Vec::new() };
            // A plain replay tells which it was, and is much cheaper than one that is traced.
            for at in (0..traces.len()).take(if leads.is_empty() { 0 } else { usize::MAX }) {
                executor.play(&traces[at].case());
                if self.leads(executor).iter().any(|lead| leads.contains(lead)) {
                    let scouted = self.follow_leads(executor, &traces[at], &mut leads, cost);
                    return Ok((traces, at, scouted));
                }
            }
            Ok((traces, 0, Scouted { false_leads: leads, ..Scouted::default() }))
        })
    }

    fn cost_if_sampled(&self, executor: &Executor<'_>, ordinal: u64) -> Option<u64> {
        executor.game.programs?.cost_of_coverage().filter(|&cost| self.samples(ordinal, cost))
    }

    fn leads(&self, executor: &Executor<'_>) -> Vec<Point> {
        executor.host.coverage().into_iter().filter(|point| self.is_a_lead(point)).collect()
    }

    /// The `leads` that the case does not run are left.
    fn follow_leads(
        &self,
        executor: &mut Executor<'_>,
        trace: &Trace,
        leads: &mut Vec<Point>,
        cost: u64,
    ) -> Scouted {
        let (mut scouted, mut seen) = (Scouted::default(), FxHashSet::default());
        if leads.is_empty() {
            return scouted;
        }
        let again = executor.execute(
            &trace.setup,
            &mut Fixed(&trace.steps),
            Options { traced: true, ..Options::default() },
            &mut |_, _| Ok(()),
        );
        for (steps, ran) in again.ran.into_iter().enumerate() {
            for point in ran.into_iter().filter(|point| seen.insert(*point)) {
                let is_rare = self.is_rare(&point);
                scouted.rare.extend(is_rare.then_some(point));
                let is_on_target =
                    is_rare && executor.game.programs.is_some_and(|it| self.is_on_target(it, point));
                scouted.on_target.extend(is_on_target.then(|| point.id()));
                // There is no going back to a refusal, or to before the first step.
                let step = steps.checked_sub(1).filter(|&step| !trace.steps[step].illegal);
                scouted.marks.extend(step.map(|step| (Mark { goal: point.id(), step }, is_rare)));
            }
        }
        leads.retain(|point| !seen.contains(point));
        if scouted.rare.is_empty() {
            // Whether a false lead comes up depends on the process, so it must steer nothing.
            return Scouted::default();
        }
        Scouted { traced_plays: (trace.steps.len() as u64 + 1) * (1 + cost / 4), ..scouted }
    }
}
