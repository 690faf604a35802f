//! The search loop: runs rounds of cases on the workers, and takes in their results in order.

use std::time::Instant;

use rustc_hash::FxHashMap;

use super::rare::Rare;
use super::share::{Work, share};
use super::shelf::Shelf;
use super::triage::{Clue, Triage};
use super::worker::{End, Failed, Outcome, Worker};
use super::{Check, Goal, Monitor, Report};
use crate::goals::{self, GoalId};
use crate::shrink::shrink_found;
use crate::{Error, Finding, Game, Kind};

/// Rounds start small, so that early cases teach later ones, and grow, so that threads seldom wait.
const FIRST_ROUND: u64 = 32;
const LARGEST_ROUND: u64 = 2048;
/// A run in which this many cases were skipped and none was played is given up.
const MOST_SKIPS_IN_VAIN: u64 = 2_000;
/// Before this many cases, a new face of a known fault may pass for a new fault.
const CASES_TO_KNOW_THE_KNOWN: u64 = 2_000;
/// Failures are shrunk side by side in batches of this size, whatever the number of threads.
const SHRINKS_AT_ONCE: usize = 4;
const FEW_SAMPLES: usize = 64;
/// A run that stops at one failure looks a little further if that has more plays than this.
const SHORT_ENOUGH: usize = 4;
const MOST_SECOND_LOOKS: u64 = 4;
const FEWEST_PLAYS_OF_A_SECOND_LOOK: u64 = 20_000;

struct Search<'c, G: Game> {
    check: &'c Check<'c, G>,
    monitor: &'c Monitor,
    started: Instant,
    deadline: Option<Instant>,
    workers: Vec<Worker<'c, G>>,
    rare: Rare<G>,
    triage: Triage<G>,
    shelf: Option<Shelf<'c>>,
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
        triage: Triage::new(),
        shelf: check.save.as_deref().map(Shelf::new),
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
        let Self { check, .. } = *self;
        let shrink = |_: &mut _, index| Ok(Work::Done(check.known[index as usize].shrink(check.game)?));
        for (case, shrunk) in
            check.known.iter().zip(share(&mut self.workers, check.known.len() as u64, shrink)?)
        {
            match shrunk {
                Some(mut finding) => {
                    finding.file = case.path().map(Into::into);
                    finding.case.known = Some(case.known.clone().unwrap_or_default());
                    finding.case.title.clone_from(&case.title);
                    self.triage.add_known(finding);
                }
                None if case.replay(check.game)?.skipped.is_some() => {}
                None => self.report.fixed.push(case.clone()),
            }
        }
        self.publish();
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
            let failures = self.take_in(outcomes);
            self.sort_out(failures)?;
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
        let Report { cases, skipped, plays, findings, known, .. } = &self.report;
        let Some(finding) = findings.first().filter(|_| !self.check.keep_going) else {
            return skipped == cases && *cases >= MOST_SKIPS_IN_VAIN;
        };
        if !known.is_empty() {
            return *cases >= CASES_TO_KNOW_THE_KNOWN;
        }
        // The shrinker keeps to one failure, and the next failure of the same fault may well be a shorter story.
        finding.case.steps.len() <= SHORT_ENOUGH
            || finding.failure.kind == Kind::Hang
            || finding.count > MOST_SECOND_LOOKS
            || *plays > (4 * finding.found_after_plays).max(FEWEST_PLAYS_OF_A_SECOND_LOOK)
    }

    fn goes_past_failures(&self) -> bool {
        self.check.keep_going || self.triage.has_known()
    }

    fn play_round(&mut self, size: u64) -> Result<Vec<Outcome<G>>, Error> {
        let Self { check, monitor, deadline, .. } = *self;
        let first = self.report.cases;
        let goes_past_failures = self.goes_past_failures();
        let rare = &self.rare;
        share(&mut self.workers, size, |worker, index| {
            // The very first case always runs, so that a short time limit cannot pass for a clean run.
            let is_late = || first + index > 0 && deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if monitor.is_stopped() || is_late() {
                return Ok(Work::NotDone);
            }
            let mut outcome = worker.case(check, rare, first + index)?;
            monitor.count_case();
            if goes_past_failures {
                outcome.played = worker.played();
            }
            Ok(match outcome.end {
                End::Failed(_) if !goes_past_failures => Work::Last(outcome),
                _ => Work::Done(outcome),
            })
        })
    }

    /// Counts what the cases did, and returns those that failed, each with the plays of the run up to it.
    fn take_in(&mut self, outcomes: Vec<Outcome<G>>) -> Vec<(Failed<G>, u64)> {
        let mut failures = Vec::new();
        for outcome in outcomes {
            self.report.cases += 1;
            self.report.plays += outcome.plays;
            self.report.refused += outcome.refused;
            for &goal in &outcome.goals {
                *self.goal_counts.entry(goal).or_default() += 1;
            }
            if !outcome.played.is_empty() {
                let goals = outcome.goals.into_iter().map(Clue::Goal);
                goals.chain(outcome.played).for_each(|clue| self.triage.tally(clue));
            }
            let mut way = None;
            match outcome.end {
                End::Passed(rare_way) => way = rare_way.map(|way| *way),
                End::Skipped(why) => (self.report.skipped, self.last_skip) = (self.report.skipped + 1, why),
                End::Failed(failed) => failures.push((*failed, self.report.plays)),
            }
            self.rare.learn(&outcome.features, way);
        }
        failures
    }

    /// Shrinks the failures that look new, and counts the rest.
    fn sort_out(&mut self, failures: Vec<(Failed<G>, u64)>) -> Result<(), Error> {
        let Self { monitor, started, deadline, .. } = *self;
        let give_up = || monitor.is_out_of_grace();
        let mut failures = failures.into_iter().peekable();
        while failures.peek().is_some() {
            let in_time = !monitor.is_stopped() && deadline.is_none_or(|deadline| Instant::now() < deadline);
            let looks_new = |(failed, _): &(Failed<G>, u64)| {
                !self.triage.absorbs(&failed.sighting, self.report.cases, in_time)
            };
            let batch: Vec<_> = failures.by_ref().filter(looks_new).take(SHRINKS_AT_ONCE).collect();
            let findings = share(&mut self.workers, batch.len() as u64, |worker, index| {
                let (failed, _) = &batch[index as usize];
                shrink_found(&mut worker.runner, &failed.case, &failed.failure, &give_up).map(Work::Done)
            })?;
            for (mut finding, (failed, plays)) in findings.into_iter().zip(batch) {
                (finding.found_after_plays, finding.found_after) = (plays, failed.at - started);
                self.triage.add(finding, &failed.sighting);
            }
            // Early on, most samples are new faults, which must reach the disk at once.
            if failures.peek().is_none() || self.triage.samples.len() <= FEW_SAMPLES {
                self.publish();
            }
        }
        Ok(())
    }

    /// Brings the report and the saved files up to date with what is now known of the faults.
    fn publish(&mut self) {
        let faults =
            if self.goes_past_failures() { self.triage.faults() } else { self.triage.as_one_fault() };
        let Self { triage, report, .. } = self;
        (report.findings, report.known) = (Vec::new(), Vec::new());
        for fault in faults {
            let Finding { found_after_plays, found_after, .. } = triage.samples[fault.first].finding;
            let shown = triage.samples[fault.shown].finding.clone();
            let list = if fault.is_known { &mut report.known } else { &mut report.findings };
            list.push(Finding { found_after_plays, found_after, count: fault.count, ..shown });
        }
        self.monitor.set_faults(report.findings.len() as u64);
        if let Some(shelf) = &mut self.shelf {
            report.save_error = shelf.hold(self.check.game, &mut report.findings).err();
        }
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
