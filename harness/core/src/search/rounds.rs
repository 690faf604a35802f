//! The search loop: runs rounds of cases on the workers, and takes in their results in order.

use std::time::Instant;

use rustc_hash::FxHashMap;

use super::groups::Groups;
use super::rare::Rare;
use super::share::{Work, share};
use super::worker::{End, Failed, Outcome, Worker};
use super::{Check, Goal, Monitor, Report};
use crate::goals::{self, GoalId};
use crate::shrink::shrink_found;
use crate::{Error, Game};

/// Rounds start small, so that early cases teach later ones, and grow, so that threads seldom wait.
const FIRST_ROUND: u64 = 32;
const LARGEST_ROUND: u64 = 2048;
/// A run in which this many cases were skipped and none was played is given up.
const MOST_SKIPS_IN_VAIN: u64 = 2_000;

struct Search<'c, G: Game> {
    check: &'c Check<'c, G>,
    monitor: &'c Monitor,
    started: Instant,
    deadline: Option<Instant>,
    workers: Vec<Worker<'c, G>>,
    rare: Rare<G>,
    groups: Groups,
    goal_counts: FxHashMap<GoalId, u64>,
    last_skip: String,
    report: Report<G>,
}

pub(super) fn search<G: Game>(check: &Check<'_, G>) -> Result<Report<G>, Error> {
    let (started, unwatched) = (Instant::now(), Monitor::new());
    let mut search = Search {
        check,
        monitor: check.monitor.unwrap_or(&unwatched),
        started,
        deadline: check.time.and_then(|time| started.checked_add(time)),
        workers: (0..check.jobs).map(|_| Worker::new(check.game)).collect(),
        rare: Rare::new(),
        groups: Groups::default(),
        goal_counts: FxHashMap::default(),
        last_skip: String::new(),
        report: Report::new(check.seed),
    };
    if let Err(error) = search.replay_known().and_then(|()| search.run_rounds()) {
        let files = search.report.findings.iter().filter_map(|finding| finding.file.as_ref());
        let saved: String =
            files.map(|file| format!("\na failure found before is in {}", file.display())).collect();
        return Err(Error::new(format_args!("{error}{saved}")));
    }
    search.report.goals = search.goals();
    search.report.interrupted = search.monitor.is_stopped();
    search.report.elapsed = started.elapsed();
    Ok(search.report)
}

impl<G: Game> Search<'_, G> {
    fn replay_known(&mut self) -> Result<(), Error> {
        for case in &self.check.known {
            match case.shrink(self.check.game)? {
                Some(mut finding) => {
                    finding.file = case.path().map(Into::into);
                    finding.case.known = Some(case.known.clone().unwrap_or_default());
                    finding.case.title.clone_from(&case.title);
                    finding.count = 0;
                    self.groups.add_known(&finding, self.report.known.len());
                    self.report.known.push(finding);
                }
                None => self.report.fixed.push(case.clone()),
            }
        }
        Ok(())
    }

    fn run_rounds(&mut self) -> Result<(), Error> {
        let planned = self.check.planned_cases().unwrap_or(u64::MAX);
        let mut size = FIRST_ROUND;
        while self.report.cases < planned && !self.is_done() {
            let outcomes = self.play_round(size.min(planned - self.report.cases))?;
            if outcomes.is_empty() {
                break;
            }
            self.take_in(outcomes)?;
            self.rare.end_round();
            size = LARGEST_ROUND.min(size * 2);
        }
        if self.report.cases > 0 && self.report.skipped == self.report.cases {
            let (cases, why) = (self.report.cases, &self.last_skip);
            return Err(Error::new(format_args!(
                "nothing was tested: all {cases} setups were unsupported: {why}"
            )));
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        let in_vain = self.report.skipped == self.report.cases && self.report.cases >= MOST_SKIPS_IN_VAIN;
        in_vain || !(self.check.keep_going || self.report.findings.is_empty())
    }

    fn play_round(&mut self, size: u64) -> Result<Vec<Outcome<G>>, Error> {
        let Self { check, monitor, deadline, .. } = *self;
        let first = self.report.cases;
        let any_failure_ends_it = !check.keep_going && self.report.known.is_empty();
        let rare = &self.rare;
        share(&mut self.workers, size, |worker, index| {
            // The very first case always runs, so that a short time limit cannot pass for a clean run.
            let is_late = || first + index > 0 && deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if monitor.is_stopped() || is_late() {
                return Ok(Work::NotDone);
            }
            let outcome = worker.case(check, rare, first + index)?;
            monitor.count_case();
            Ok(match outcome.end {
                End::Failed(_) if any_failure_ends_it => Work::Last(outcome),
                _ => Work::Done(outcome),
            })
        })
    }

    fn take_in(&mut self, outcomes: Vec<Outcome<G>>) -> Result<(), Error> {
        let failed = outcomes.iter().filter_map(|outcome| match &outcome.end {
            End::Failed(failed) => Some(&**failed),
            _ => None,
        });
        let chosen: Vec<Option<&Failed<G>>> =
            failed.map(|failed| self.groups.is_worth_shrinking(failed).then_some(failed)).collect();
        let give_up = || self.monitor.is_out_of_grace();
        let mut shrunk = share(&mut self.workers, chosen.len() as u64, |worker, index| {
            let shrink = |failed: &Failed<G>| {
                shrink_found(&mut worker.runner, &failed.case, &failed.failure, &give_up)
            };
            Ok(Work::Done(
                chosen[index as usize].filter(|_| index == 0 || !give_up()).map(shrink).transpose()?,
            ))
        })?
        .into_iter();

        for outcome in outcomes {
            self.report.cases += 1;
            self.report.plays += outcome.plays;
            self.report.refused += outcome.refused;
            for goal in outcome.goals {
                *self.goal_counts.entry(goal).or_default() += 1;
            }
            let mut way = None;
            match outcome.end {
                End::Passed(rare_way) => way = rare_way.map(|way| *way),
                End::Skipped(why) => (self.report.skipped, self.last_skip) = (self.report.skipped + 1, why),
                End::Failed(failed) => self.file(*failed, shrunk.next().flatten()),
            }
            self.rare.learn(&outcome.features, way);
            if !self.check.keep_going && !self.report.findings.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Counts a failure under its fault, which is reported and saved if it is new.
    fn file(&mut self, failed: Failed<G>, shrunk: Option<crate::Finding<G>>) {
        let found_after = failed.at - self.started;
        let Some(mut finding) = self.groups.file(failed, shrunk, &mut self.report) else { return };
        finding.found_after_plays = self.report.plays;
        finding.found_after = found_after;
        if let Some(folder) = &self.check.save
            && let Err(error) = finding.save(self.check.game, folder)
        {
            self.report.save_error = Some(error);
        }
        self.monitor.count_fault();
        self.report.findings.push(finding);
    }

    fn goals(&mut self) -> Vec<Goal> {
        let mut counts = std::mem::take(&mut self.goal_counts);
        let mut take = |name: String| Goal { count: counts.remove(&goals::id(&name)).unwrap_or(0), name };
        let mut goals: Vec<_> = self.check.game.goals().into_iter().map(&mut take).collect();
        let names = self.workers.iter().flat_map(|worker| worker.runner.reached.names.values());
        let mut others: Vec<_> =
            names.map(|name| take(name.to_string())).filter(|goal| goal.count > 0).collect();
        others.sort_by(|a, b| a.name.cmp(&b.name));
        goals.append(&mut others);
        goals
    }
}
