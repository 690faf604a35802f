//! The search loop: runs rounds of cases on the workers, and takes in their results in order.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::fairness::Fairness;
use super::follow_ups::FollowUps;
use super::parallel::{Work, in_parallel};
use super::saved::Saved;
use super::sorting::{ByFace, BySample, Run, Sorting};
use super::strategy::Strategy;
use super::warnings::{self, Coverage};
use super::worker::{Failed, Learnt, Outcome, Worker};
use super::{Check, Goal, Monitor, Report};
use crate::case::Standing;
use crate::error::Error;
use crate::game::{Game, goal_id};
use crate::lockstep::{Halt, Journal, Runner};
use crate::triage::{Clue, Occurrences};

/// A run in which this many cases were skipped and none was played is given up.
const MOST_SKIPS_IN_VAIN: u64 = 2_000;

struct Search<'c, G: Game> {
    run: Run<'c, G>,
    learnt: Learnt<G>,
    sorting: &'c mut dyn Sorting<G>,
    coverage: Coverage,
}

pub(super) fn search<G: Game>(
    check: &Check<'_, G>,
    journals: &[&dyn Journal<G>],
) -> Result<Report<G>, Error> {
    let (started, unwatched) = (Instant::now(), Monitor::new());
    let monitor = check.monitor.unwrap_or(&unwatched);
    let halt = Halt { interrupted: Some(&monitor.stopped), deadline: None };
    let runner = |job| Runner { halt, journal: journals.get(job).copied(), ..Runner::new(check.game) };
    let run = Run {
        check,
        monitor,
        started,
        deadline: check.time.and_then(|time| started.checked_add(time)),
        workers: (0..check.jobs).map(runner).map(Worker::new).collect(),
        known: Arc::default(),
        unproven: Vec::new(),
        goes_past_failures: check.keep_going,
        saved: Saved::new(check),
        occurrences: Occurrences::default(),
        report: Report::new(check.seed),
    };
    let strategy = Strategy::for_the_game(check, &mut runner(0))?;
    let sorting: &mut dyn Sorting<G> =
        if strategy.learns() { &mut ByFace::new() } else { &mut BySample::new() };
    let learnt = Learnt {
        follow_ups: FollowUps::new(strategy.learns()),
        fairness: Fairness::new(),
        branches: Arc::default(),
        known: Arc::default(),
        goes_past_failures: false,
        strategy,
    };
    let mut search = Search { run, learnt, sorting, coverage: Coverage::default() };
    if let Err(error) = search.replay_known().and_then(|()| search.run_rounds()) {
        let told = |file: &PathBuf| format!("\na failure found before is in {}", file.display());
        return Err(Error::new(format_args!(
            "{error}{}",
            search.run.saved.files().iter().map(told).collect::<String>()
        )));
    }
    search.run.report.goals = search.goals();
    let Search { run: Run { mut report, saved, .. }, coverage, learnt, .. } = search;
    let Learnt { strategy, follow_ups, mut fairness, .. } = learnt;
    strategy.finish(&mut report);
    report.save_error = saved.finish(&mut report.findings);
    // After the others are saved, since these have no case.
    fairness.weigh(&report, true);
    let room = if check.keep_going { usize::MAX } else { usize::from(report.findings.is_empty()) };
    report.findings.extend(fairness.findings.drain(..).take(room));
    if report.findings.is_empty() {
        follow_ups.finish(check.game, &mut report);
        fairness.finish(&mut report);
    }
    report.interrupted = monitor.is_stopped();
    report.elapsed = started.elapsed();
    warnings::add(check.game, &mut report, &coverage)?;
    Ok(report)
}

impl<G: Game> Search<'_, G> {
    fn replay_known(&mut self) -> Result<(), Error> {
        let (check, run) = (self.run.check, &mut self.run);
        let replayed = in_parallel(&mut run.workers, check.known.len() as u64, |worker, index| {
            worker.replay_known(check, &check.known[index as usize]).map(Work::Done)
        })?;
        let (mut known, mut new, mut signatures) = (Vec::new(), Vec::new(), Vec::new());
        for (case, replayed) in check.known.iter().zip(replayed) {
            run.report.warnings.extend(replayed.warning);
            signatures.extend(replayed.excuses);
            match (replayed.standing, replayed.shrunk) {
                (Standing::Known, Some(still_failing)) => known.push(still_failing),
                (_, Some(failing_otherwise)) => new.push(failing_otherwise),
                (Standing::Fixed, _) => run.report.fixed.push(case.clone()),
                (Standing::Unproven, _) => run.unproven.push(case),
                _ => {}
            }
        }
        run.goes_past_failures |= !known.is_empty() || !run.unproven.is_empty();
        run.known = signatures.into();
        (self.learnt.known, self.learnt.goes_past_failures) = (run.known.clone(), run.goes_past_failures);
        self.sorting.begin(run, known, new);
        Ok(())
    }

    fn run_rounds(&mut self) -> Result<(), Error> {
        while self.run_a_round()? || !self.sorting.finish(&mut self.run)? {}
        Ok(())
    }

    /// `false` if there was none left to run.
    fn run_a_round(&mut self) -> Result<bool, Error> {
        let outcomes = if self.is_done() { Vec::new() } else { self.play_round(self.next_round())? };
        let Run { workers, occurrences, report, .. } = &mut self.run;
        let goals =
            workers.iter_mut().flat_map(|worker| worker.goals.take(report.cases + outcomes.len() as u64));
        goals.for_each(|(goal, times)| occurrences.count_goal(goal, times));
        if outcomes.is_empty() {
            return Ok(false);
        }
        let failures = self.take_in(outcomes);
        self.learnt.fairness.weigh(&self.run.report, false);
        if let Some(planned) = self.run.check.planned_plays(self.learnt.strategy.learns()) {
            self.run.monitor.set_share_of_plays(self.run.report.plays as f64 / planned as f64);
        }
        self.sorting.take(&mut self.run, failures)?;
        // A run that wants one fault, and has it, can only learn whether real play shows it too.
        self.learnt.strategy.end_round(self.run.check.keep_going || self.run.report.findings.is_empty());
        Ok(true)
    }

    /// Whether the search ends before its budget does.
    fn is_done(&self) -> bool {
        let report = &self.run.report;
        match report.findings.first().filter(|_| !self.run.check.keep_going) {
            Some(finding) => self.sorting.is_content_with(finding, report),
            None if !self.run.check.keep_going && !self.learnt.fairness.findings.is_empty() => true,
            None => report.skipped == report.cases && report.cases >= MOST_SKIPS_IN_VAIN,
        }
    }

    /// How many cases it has. None of them could start past the budget, even if they ran one after another.
    fn next_round(&self) -> u64 {
        let Run { check, report: Report { cases, plays, .. }, .. } = self.run;
        let by_cases = check.planned_cases().map_or(u64::MAX, |planned| planned - cases);
        // Cases with no play count too, or a run of those would never end.
        let plays_left = check
            .planned_plays(self.learnt.strategy.learns())
            .map(|all| all.saturating_sub(plays.max(cases)));
        let by_plays = plays_left.map_or(u64::MAX, |left| left.div_ceil(2 * check.longest_case() as u64 + 1));
        self.learnt.strategy.round_after(cases).min(by_cases).min(by_plays)
    }

    fn play_round(&mut self, size: u64) -> Result<Vec<Outcome<G>>, Error> {
        let Run { check, monitor, deadline, goes_past_failures, report: Report { cases: first, .. }, .. } =
            self.run;
        let Self { learnt, sorting, run: Run { saved, workers, .. }, .. } = self;
        in_parallel(workers, size, |worker, index| {
            // The very first case always runs, so that a short time limit cannot pass for a clean run.
            let is_late = || first + index > 0 && deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if monitor.is_stopped() || is_late() {
                return Ok(Work::NotDone);
            }
            let mut outcome = worker.case(check, learnt, first + index)?;
            if outcome.skipped.is_some() && monitor.is_stopped() {
                return Ok(Work::NotDone);
            }
            // The round may have minutes to go.
            for Failed { met, .. } in outcome.failures.iter().filter(|failed| sorting.is_unheard_of(failed)) {
                saved.met(&met.case, &met.failure, true);
            }
            monitor.count_case();
            if goes_past_failures && !learnt.strategy.learns() {
                outcome.clues.extend(worker.played());
            }
            Ok(if outcome.failures.is_empty() || goes_past_failures {
                Work::Done(outcome)
            } else {
                Work::Last(outcome)
            })
        })
    }

    /// Counts what the cases did, and returns those that failed, each with the plays of the run up to it.
    fn take_in(&mut self, outcomes: Vec<Outcome<G>>) -> Vec<(Failed<G>, u64)> {
        let Self { run: Run { report, occurrences, .. }, coverage, learnt, .. } = self;
        let Learnt { strategy, follow_ups, fairness, branches, .. } = learnt;
        let mut failures = Vec::new();
        for outcome in outcomes {
            report.cases += 1;
            report.plays += outcome.plays;
            report.refused += outcome.refused;
            outcome.clues.into_iter().for_each(|clue| occurrences.count(clue));
            coverage.was_offered |= outcome.goes_on == Some(true);
            if let Some(why) = outcome.skipped {
                (report.skipped, coverage.last_skip) = (report.skipped + 1, why);
            } else {
                coverage.tested_plays += outcome.plays;
                report.longest = report.longest.max(outcome.plays - outcome.refused);
                report.ended += u64::from(outcome.is_over);
                let has_passed = outcome.failures.is_empty();
                coverage.out_of_plays +=
                    u64::from(outcome.goes_on == Some(false) && !outcome.is_over && has_passed);
            }
            outcome.sighting.into_iter().for_each(|it| Arc::make_mut(branches).learn(*it, outcome.plays));
            follow_ups.note_secrets(outcome.secrets);
            outcome.follow_up.into_iter().for_each(|notes| follow_ups.learn(*notes, report));
            outcome.drawn.into_iter().for_each(|drawn| fairness.count(*drawn, report));
            failures.extend(outcome.failures.into_iter().map(|failed| (failed, report.plays)));
            if let Some(lesson) = outcome.lesson {
                strategy.learn(lesson, report);
            }
        }
        failures
    }

    fn goals(&self) -> Vec<Goal> {
        let goal = |name: String| Goal { count: self.run.occurrences.of(Clue::Goal(goal_id(&name))), name };
        let declared = self.run.check.game.goals();
        let marked = self.run.workers.iter().flat_map(|worker| worker.runner.reached.names.values());
        let mut others = BTreeSet::new();
        others.extend(marked.map(|name| name.to_string()).filter(|name| !declared.contains(name)));
        let others = others.into_iter().map(goal).filter(|goal| goal.count > 0);
        declared.into_iter().map(goal).chain(others).collect()
    }
}
