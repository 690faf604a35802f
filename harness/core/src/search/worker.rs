//! Runs one case of a search on one thread, with the follow-ups that are due.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use super::Config;
use super::goal_tally::GoalTally;
use super::knowledge::{Knowledge, Lesson};
use super::rollouts::{BatchLesson, changes_at_a_failure};
use super::turn::{Played, is_thorough, run_in_turn};
use crate::case::{Case, Step};
use crate::checks;
use crate::checks::{Memories, Provenance, Teaching, Turn, Visit};
use crate::error::Error;
use crate::executor::{Executor, Fixed, Trace};
use crate::failure::{Failure, Signature, Stop};
use crate::game::GoalId;
use crate::policy::Dictionary;
use crate::random::{Dice, hash};
use crate::releases::Whose;
use crate::triage::{Bucket, Clue};
use crate::variation::shrink::FailedCase;

/// So many plays before a failure may have had a part in it.
const RECENT_PLAYS: usize = 4;

/// Workers lie side by side and are written at every play, so each gets cache lines of its own.
#[repr(align(128))]
pub(super) struct Worker<'g> {
    pub(super) executor: Executor<'g>,
    dictionary: Dictionary,
    pub(super) goals: GoalTally,
    /// For follow-ups, even those of a case that has none itself.
    pub(super) deadline: Option<Instant>,
}

/// What the earlier rounds have learnt.
pub(super) struct Learnt {
    pub(super) knowledge: Knowledge,
    pub(super) memories: Memories,
    /// How the known cases fail.
    pub(super) known: Arc<[Signature]>,
    /// Whether a failure may turn out not to end the run.
    pub(super) goes_past_failures: bool,
}

/// What the search keeps of one case.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) plays: u64,
    pub(super) refused: u64,
    /// As [`Trace`] has them.
    pub(super) goes_on: Option<bool>,
    pub(super) is_over: bool,
    /// What its legal plays were and did, if the search looked or has to tell faults apart.
    pub(super) clues: Vec<Clue>,
    pub(super) lesson: Option<Box<Lesson>>,
    /// With the last rollout of a batch.
    pub(super) batch_lesson: Option<Box<BatchLesson>>,
    pub(super) teachings: Vec<Teaching>,
    /// Why it was skipped, if it was.
    pub(super) skipped: Option<String>,
    /// Its own, and those of the runs that went with it.
    pub(super) failures: Vec<Failed>,
    /// One that two releases have alike. It does not end a search.
    pub(super) shared: Option<Failed>,
}

pub(super) struct Failed {
    pub(super) met: FailedCase,
    pub(super) bucket: Bucket,
    /// What happened at the failing play, and the plays just before it.
    pub(super) clues: BTreeSet<Clue>,
    pub(super) at: Instant,
}

impl Outcome {
    fn without_a_setup() -> Self {
        Self { skipped: Some("the generator gave no setup".into()), ..Self::default() }
    }

    fn set_aside_what_is_shared(&mut self) {
        self.shared = self.failures.pop_if(|it| it.met.failure.whose == Whose::Both);
    }
}

impl<'g> Worker<'g> {
    pub(super) fn new(executor: Executor<'g>) -> Self {
        Self { executor, dictionary: Dictionary::default(), goals: GoalTally::default(), deadline: None }
    }

    /// Runs the `ordinal`th case of this shard, or the batch of rollouts that begins with it.
    pub(super) fn take_a_turn(
        &mut self,
        config: &Config<'_>,
        learnt: &Learnt,
        ordinal: u64,
    ) -> Result<Vec<Outcome>, Error> {
        let dice = Dice::new(config.seed, ordinal.wrapping_mul(config.shard.1).wrapping_add(config.shard.0));
        if !learnt.knowledge.pace.rolls_out {
            return Ok(vec![self.observed_case(config, learnt, dice, ordinal)?]);
        }
        let (traces, lesson) =
            learnt.knowledge.roll_a_batch(&mut self.executor, &mut self.dictionary, dice, ordinal)?;
        let mut outcomes = Vec::new();
        for trace in &traces {
            let changes = changes_at_a_failure(&mut self.executor, trace);
            let mut outcome = self.outcome_of(trace, learnt.goes_past_failures, &changes, learnt, ordinal)?;
            outcome.failures.iter_mut().for_each(|failed| failed.met.case.invented = lesson.is_invented);
            outcome.set_aside_what_is_shared();
            outcomes.push(outcome);
        }
        let last = outcomes.pop().unwrap_or_else(Outcome::without_a_setup);
        outcomes.push(Outcome { batch_lesson: Some(lesson.into()), ..last });
        Ok(outcomes)
    }

    /// `changes` are those of the view, each with the number of legal plays up to it.
    fn outcome_of(
        &mut self,
        trace: &Trace,
        wants_clues: bool,
        changes: &[(usize, Clue)],
        learnt: &Learnt,
        ordinal: u64,
    ) -> Result<Outcome, Error> {
        self.goals.note(ordinal, &trace.marks);
        let (plays, legal) = (trace.steps.len(), trace.legal_steps().count());
        let mut outcome = Outcome {
            plays: plays as u64,
            refused: (plays - legal) as u64,
            goes_on: trace.goes_on,
            is_over: trace.is_over,
            ..Outcome::default()
        };
        if wants_clues {
            outcome.clues = trace.legal_steps().flat_map(|step| self.clues_of(step)).collect();
        }
        outcome.clues.extend(changes.iter().map(|(_, clue)| *clue));
        if let Err(Stop::Unsupported(why)) = &trace.outcome {
            outcome.skipped = Some(why.clone());
        }
        if let Some(found) = trace.found()? {
            let mut own = self.failed(found, trace.last_goals().collect(), learnt);
            own.clues.extend(changes.iter().filter(|(at, _)| *at == legal).map(|(_, clue)| *clue));
            outcome.failures.push(own);
        }
        Ok(outcome)
    }

    fn observed_case(
        &mut self,
        config: &Config<'_>,
        learnt: &Learnt,
        dice: Dice,
        ordinal: u64,
    ) -> Result<Outcome, Error> {
        let played = learnt.knowledge.take_a_turn(&mut self.executor, &mut self.dictionary, dice, ordinal)?;
        let Some(Played { trace, turn, late_starts, mut lesson }) = played else {
            return Ok(Outcome::without_a_setup());
        };
        let (wants_clues, changes) =
            (lesson.is_observed || learnt.goes_past_failures, std::mem::take(&mut lesson.notes.changes));
        let mut outcome = self.outcome_of(&trace, wants_clues, &changes, learnt, ordinal)?;
        if let Some(own) = outcome.failures.first_mut() {
            own.met.late_starts = late_starts;
        }
        // A follow-up tests one side by itself, so it says nothing of how two releases differ.
        if let Some(turn) = turn.filter(|_| !config.game.compares_releases()) {
            self.follow_up(
                &trace,
                (turn, lesson.plan.provenance),
                hash((config.seed, config.shard)),
                learnt,
                &mut outcome,
            )?;
        }
        outcome.failures.iter_mut().for_each(|failed| failed.met.case.invented = lesson.plan.case.invented);
        lesson.has_failed = !outcome.failures.is_empty();
        outcome.set_aside_what_is_shared();
        Ok(Outcome { lesson: Some(lesson), ..outcome })
    }

    fn follow_up(
        &mut self,
        trace: &Trace,
        (turn, provenance): (Turn, Provenance),
        seed: u64,
        learnt: &Learnt,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        self.executor.halt.deadline = self.deadline;
        // A fault that ends every game must not keep the other checks from running.
        let is_due = learnt.goes_past_failures && (turn.is_due() || is_thorough(turn));
        let before_it = trace.steps.split_last().filter(|_| is_due && trace.failure().is_some());
        let again = before_it.map(|(_, passed)| {
            run_in_turn(&mut self.executor, &trace.setup, &mut Fixed(passed), None, Some(turn))
        });
        if let Some(again) = &again
            && let Some(found) = again.found()?
        {
            outcome.failures.push(self.failed(found, again.last_goals().collect(), learnt));
        }
        let passed = Some(again.as_ref().unwrap_or(trace)).filter(|it| it.outcome.is_ok());
        for (at, check) in checks::ALL.iter().enumerate() {
            let (executor, dice) = (&mut self.executor, Dice::new(seed ^ at as u64, turn.number));
            let mut visit = Visit {
                executor,
                trace,
                provenance,
                turn,
                dice,
                memories: &learnt.memories,
                lessons: &mut outcome.teachings,
            };
            let mut found = check.observe(&mut visit)?;
            if let Some(passed) = passed
                .filter(|_| found.is_none() && (outcome.failures.is_empty() || learnt.goes_past_failures))
            {
                found = checks::credited(at, check.explore(&mut Visit { trace: passed, ..visit }))?;
            }
            if let Some(found) = found {
                outcome.failures.push(self.failed(found, BTreeSet::new(), learnt));
            }
        }
        Ok(())
    }

    /// `goals` are those of the play that failed.
    fn failed(
        &mut self,
        (case, failure): (Case, Failure),
        goals: BTreeSet<GoalId>,
        Learnt { known, .. }: &Learnt,
    ) -> Failed {
        let (at, mut clues) = (Instant::now(), BTreeSet::from_iter(goals.iter().copied().map(Clue::Goal)));
        let recent = case
            .steps
            .iter()
            .rev()
            .filter(|step| !step.illegal && !failure.is_of_a_follow_up)
            .take(RECENT_PLAYS);
        for (ago, step) in recent.enumerate() {
            clues.extend(self.clues_of(step).filter(|clue| ago == 0 || matches!(clue, Clue::Play(_))));
        }
        let bucket = Bucket::new(&failure, goals, failure.signature().likeness(known));
        Failed {
            met: FailedCase { known: known.clone(), ..FailedCase::just_now(&self.executor, case, failure) },
            bucket,
            clues,
            at,
        }
    }

    fn clues_of(&mut self, step: &Step) -> impl Iterator<Item = Clue> + use<> {
        let play = &self.dictionary.parts(self.executor.game, &step.play).description;
        [Clue::of_words(play)].into_iter().chain(Clue::of_move(play))
    }
}
