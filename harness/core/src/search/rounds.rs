//! The search loop: runs rounds of cases on the workers, and takes in their results in order.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::findings::Findings;
use super::knowledge::Knowledge;
use super::parallel::{Work, in_parallel};
use super::rollouts::{MOST_ROLLOUTS_OF_A_BATCH, PLAYS_OF_A_BATCH};
use super::saved::Saved;
use super::warnings::Extent;
use super::worker::{Failed, Learnt, Outcome, Worker};
use super::{Config, Goal, Monitor, Report, known, warnings};
use crate::case::{Case, Finding, Standing};
use crate::checks;
use crate::checks::Memories;
use crate::error::Error;
use crate::executor::Journal;
use crate::failure::Signature;
use crate::game::goal_id;
use crate::protocol::Programs;
use crate::triage::{Clue, Occurrences};

/// A run in which this many cases were skipped and none was played is given up.
const MOST_SKIPS_IN_VAIN: u64 = 2_000;
/// A case that is under way when the time is up has so long to end. In a slow game, it and its follow-ups may take minutes.
const GRACE: Duration = Duration::from_secs(3);

/// What the loop shares with its [`Findings`].
pub(super) struct Run<'c> {
    pub(super) config: &'c Config<'c>,
    monitor: &'c Monitor,
    pub(super) started: Instant,
    pub(super) workers: Vec<Worker<'c>>,
    /// How the known cases fail.
    pub(super) known: Arc<[Signature]>,
    /// The known cases that failed by chance, and passed today.
    unproven: Vec<&'c Case>,
    /// Whether a failure may turn out not to end the run.
    pub(super) goes_past_failures: bool,
    pub(super) is_guided: bool,
    pub(super) saved: Saved<'c>,
    pub(super) occurrences: Occurrences,
    pub(super) report: Report,
}

struct Search<'c> {
    run: Run<'c>,
    learnt: Learnt,
    findings: Findings,
    /// Those of the run as a whole, which have no case.
    of_the_run: Vec<Finding>,
    extent: Extent,
}

pub(super) fn search(config: &Config<'_>, journals: &[&dyn Journal]) -> Result<Report, Error> {
    let (started, unwatched) = (Instant::now(), Monitor::new());
    let mut workers: Vec<_> =
        (0..config.jobs).map(|job| Worker::new(config.executor(journals.get(job).copied()))).collect();
    let knowledge = Knowledge::new(config, &mut workers[0].executor)?;
    let run = Run {
        config,
        monitor: config.monitor.unwrap_or(&unwatched),
        started,
        workers,
        known: Arc::default(),
        unproven: Vec::new(),
        goes_past_failures: config.keep_going,
        is_guided: knowledge.is_guided,
        saved: Saved::new(config),
        occurrences: Occurrences::default(),
        report: Report::new(config.seed),
    };
    let learnt =
        Learnt { knowledge, memories: Memories::default(), known: Arc::default(), goes_past_failures: false };
    let mut search = Search {
        run,
        learnt,
        findings: Findings::default(),
        of_the_run: Vec::new(),
        extent: Extent::default(),
    };
    if let Err(error) = search.replay_known().and_then(|()| search.run_rounds()) {
        let told = |file: &PathBuf| format!("\na failure found before is in {}", file.display());
        return Err(Error::new(format_args!(
            "{error}{}",
            search.run.saved.files().iter().map(told).collect::<String>()
        )));
    }
    search.finish()
}

impl Run<'_> {
    /// Brings the report and the saved files up to date. Each new fault comes after a number that stays its own.
    pub(super) fn publish(&mut self, new: Vec<(usize, Finding)>, known: Vec<Finding>) {
        self.saved.hold(&new.iter().map(|(first, it)| (*first, &it.case)).collect::<Vec<_>>());
        let report = &mut self.report;
        (report.findings, report.known) = (new.into_iter().map(|(_, finding)| finding).collect(), known);
        known::excuse_flaky(&self.unproven, &mut report.findings, &mut report.known);
        self.monitor.set_faults(report.findings.len() as u64);
    }
}

impl Search<'_> {
    fn replay_known(&mut self) -> Result<(), Error> {
        let (config, run) = (self.run.config, &mut self.run);
        let replayed = in_parallel(&mut run.workers, config.known.len() as u64, |worker, index| {
            known::replay(config, &mut worker.executor, &config.known[index as usize]).map(Work::Done)
        })?;
        let (mut known, mut new, mut signatures) = (Vec::new(), Vec::new(), Vec::new());
        for (case, replayed) in config.known.iter().zip(replayed) {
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
        self.findings.begin(run, known, new);
        Ok(())
    }

    fn run_rounds(&mut self) -> Result<(), Error> {
        while self.run_a_round()? || !self.findings.finish(&mut self.run)? {}
        Ok(())
    }

    /// `false` if there was none left to run.
    fn run_a_round(&mut self) -> Result<bool, Error> {
        let (size, started) = (if self.is_done() { 0 } else { self.next_round() }, Instant::now());
        let turns = if size == 0 { Vec::new() } else { self.play_round(size)? };
        let Run { workers, occurrences, report, .. } = &mut self.run;
        let Report { cases, plays, .. } = *report;
        let goals = workers.iter_mut().flat_map(|worker| worker.goals.take(cases + turns.len() as u64));
        goals.for_each(|(goal, times)| occurrences.count_goal(goal, times));
        if turns.is_empty() {
            return Ok(false);
        }
        let failures = self.take_in(turns.into_iter().flatten());
        let report = &self.run.report;
        self.learnt.knowledge.pace.count(report.cases - cases, report.plays - plays, started.elapsed());
        self.run.config.game.programs.inspect(|programs| programs.summaries.end_round());
        self.weigh(false);
        if let Some(planned) = self.run.config.planned_plays(!self.run.is_guided) {
            self.run.monitor.set_share_of_plays(self.run.report.plays as f64 / planned as f64);
        }
        self.findings.take(&mut self.run, failures);
        // A run that wants one fault, and has it, can only learn whether real play shows it too.
        let may_invent = self.run.config.keep_going || self.run.report.findings.is_empty();
        self.learnt.knowledge.end_round(self.run.config.game, may_invent);
        Ok(true)
    }

    /// Whether the search ends before its budget does.
    fn is_done(&self) -> bool {
        let (report, wants_one) = (&self.run.report, !self.run.config.keep_going);
        match report.findings.first().filter(|_| wants_one) {
            Some(finding) => self.findings.is_content_with(finding, &self.run),
            None if wants_one && !self.of_the_run.is_empty() => true,
            None => report.skipped == report.cases && report.cases >= MOST_SKIPS_IN_VAIN,
        }
    }

    /// Chooses its kind, and says how many turns it has. None could start past the budget, even if they ran one after another.
    fn next_round(&mut self) -> u64 {
        let Run { config, is_guided, report: Report { cases, plays, .. }, .. } = self.run;
        let by_cases = config.planned_cases().map_or(u64::MAX, |planned| planned - cases);
        // Cases with no play count too, or a run of those would never end.
        let left =
            config.planned_plays(!is_guided).map_or(u64::MAX, |all| all.saturating_sub(plays.max(cases)));
        let (knowledge, of_a_case) = (&mut self.learnt.knowledge, 2 * config.longest_case() as u64 + 1);
        let batches =
            (left / (of_a_case + PLAYS_OF_A_BATCH as u64)).min(by_cases / MOST_ROLLOUTS_OF_A_BATCH as u64);
        knowledge.pace.rolls_out = batches > 0 && knowledge.pace.are_rollouts_due();
        let by_plays = if knowledge.pace.rolls_out { batches } else { left.div_ceil(of_a_case) };
        knowledge.begin_round(cases, knowledge.next_round(config.jobs as u64).min(by_cases).min(by_plays))
    }

    fn play_round(&mut self, size: u64) -> Result<Vec<Vec<Outcome>>, Error> {
        let Run { config, monitor, started, goes_past_failures, report: Report { cases: first, .. }, .. } =
            self.run;
        let Self { learnt, findings, run: Run { saved, workers, .. }, .. } = self;
        in_parallel(workers, size, |worker, index| {
            // The very first case is always played, so that a short time limit cannot pass for a clean run.
            let (end, is_the_first) =
                (config.time.and_then(|time| started.checked_add(time)), first + index == 0);
            let is_over =
                || monitor.is_stopped() || !is_the_first && end.is_some_and(|end| Instant::now() >= end);
            if is_over() {
                return Ok(Work::NotDone);
            }
            worker.deadline = end.and_then(|end| end.checked_add(GRACE));
            worker.executor.halt.deadline = worker.deadline.filter(|_| !is_the_first);
            let outcomes = worker.take_a_turn(config, learnt, first + index);
            worker.executor.halt.deadline = None;
            let outcomes = outcomes?;
            if outcomes.iter().all(|it| it.skipped.is_some()) && is_over() {
                return Ok(Work::NotDone);
            }
            let failures = || outcomes.iter().flat_map(|outcome| &outcome.failures);
            // The round may have minutes to go.
            for Failed { met, .. } in failures().filter(|failed| findings.is_unheard_of(failed)) {
                saved.met(&met.case, &met.failure);
            }
            outcomes.iter().for_each(|_| monitor.count_case());
            Ok(if failures().next().is_none() || goes_past_failures {
                Work::Done(outcomes)
            } else {
                Work::Last(outcomes)
            })
        })
    }

    /// Counts what the cases did, and returns those that failed, each with the plays of the run up to it.
    fn take_in(&mut self, outcomes: impl Iterator<Item = Outcome>) -> Vec<(Failed, u64)> {
        let Self { run: Run { report, occurrences, .. }, extent, learnt, .. } = self;
        let mut failures = Vec::new();
        for outcome in outcomes {
            report.cases += 1;
            report.plays += outcome.plays;
            report.refused += outcome.refused;
            outcome.clues.into_iter().for_each(|clue| occurrences.count(clue));
            extent.was_offered |= outcome.goes_on == Some(true);
            if let Some(why) = outcome.skipped {
                (report.skipped, extent.last_skip) = (report.skipped + 1, why);
            } else {
                extent.tested_plays += outcome.plays;
                report.longest = report.longest.max(outcome.plays - outcome.refused);
                report.ended += u64::from(outcome.is_over);
                extent.out_of_plays += u64::from(
                    outcome.goes_on == Some(false) && !outcome.is_over && outcome.failures.is_empty(),
                );
                extent.failed += u64::from(!outcome.failures.is_empty() || outcome.shared.is_some());
            }
            outcome.shared.into_iter().for_each(|Failed { met, .. }| report.share(met.case, met.failure));
            outcome.teachings.into_iter().for_each(|teach| teach(&mut learnt.memories, report));
            failures.extend(outcome.failures.into_iter().map(|failed| (failed, report.plays)));
            outcome.lesson.into_iter().for_each(|lesson| learnt.knowledge.learn(*lesson, report));
            outcome.batch_lesson.into_iter().for_each(|lesson| learnt.knowledge.learn_of_a_batch(*lesson));
        }
        failures
    }

    fn weigh(&mut self, is_final: bool) {
        for (case, failure) in
            checks::ALL.iter().flat_map(|check| check.weigh(&mut self.learnt.memories, is_final))
        {
            self.of_the_run
                .push(Finding { found_after_plays: self.run.report.plays, ..Finding::new(case, failure) });
        }
    }

    fn finish(mut self) -> Result<Report, Error> {
        self.run.report.goals = self.goals();
        let rules = self.run.config.game.rules();
        self.run.report.rules =
            self.run.report.goals.iter().filter(|it| rules.contains(&it.name)).cloned().collect();
        self.weigh(true);
        let Self {
            run: Run { config, monitor, started, mut report, saved, .. },
            learnt,
            of_the_run,
            extent,
            ..
        } = self;
        learnt.knowledge.finish(config.game, &mut report);
        report.save_error = saved.finish(&mut report.findings);
        // After the others are saved, since these have no case.
        let room = if config.keep_going { usize::MAX } else { usize::from(report.findings.is_empty()) };
        report.findings.extend(of_the_run.into_iter().take(room));
        if report.findings.is_empty() && !config.game.compares_releases() {
            checks::ALL.iter().for_each(|check| check.conclude(config.game, &learnt.memories, &mut report));
        }
        if report.findings.is_empty() || config.keep_going {
            report.notes.extend(config.game.programs.and_then(Programs::left_out_by_samples));
        }
        report.checked = checks::ALL
            .iter()
            .flat_map(|check| check.tested(config.game, &learnt.memories, &report))
            .collect();
        report.checked.extend((report.refused > 0).then_some("refusals"));
        (report.interrupted, report.elapsed) = (monitor.is_stopped(), started.elapsed());
        warnings::add(config.game, &mut report, &extent)?;
        Ok(report)
    }

    fn goals(&self) -> Vec<Goal> {
        let goal = |name: String| Goal { count: self.run.occurrences.of(Clue::Goal(goal_id(&name))), name };
        let declared = self.run.config.game.goals();
        let marked = self.run.workers.iter().flat_map(|worker| worker.executor.reached.names.values());
        let mut others = BTreeSet::new();
        others.extend(marked.map(|name| name.to_string()).filter(|name| !declared.contains(name)));
        let others = others.into_iter().map(goal).filter(|goal| goal.count > 0);
        declared.into_iter().map(goal).chain(others).collect()
    }
}
