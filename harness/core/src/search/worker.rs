//! Runs one case of a search.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use super::Check;
use super::branches::{Branches, Scout, Sighting};
use super::fairness::{self, Drawn, Fairness};
use super::follow_ups::FollowUps;
use super::goal_tally::GoalTally;
use super::playouts::Playouts;
use super::strategy::{Lesson, Strategy};
use crate::case::Finding;
use crate::error::Error;
use crate::failure::{Failure, Stop};
use crate::follow_up::{self, Notes};
use crate::game::{Case, Game, Signature, afresh, sparingly};
use crate::lockstep::{Fixed, Runner, Secrets, Source, Trace};
use crate::player::Dictionary;
use crate::random::{Dice, hash};
use crate::shrink::Met;
use crate::triage::{Clue, Face, Sample, Symptom};

/// One case in this many is run again with the costly checks.
pub const CASES_TO_A_THOROUGH_ONE: u64 = 64;
/// With no model, running twice is one of the few checks there are.
const CASES_TO_A_THOROUGH_ONE_ALONE: u64 = 4;

/// So many plays before a failure may have had a part in it.
const RECENT_PLAYS: usize = 4;

/// Workers lie side by side and are written at every play, so each gets cache lines of its own.
#[repr(align(128))]
pub(super) struct Worker<'g, G: Game> {
    pub(super) runner: Runner<'g, G>,
    pub(super) bytes: Vec<u8>,
    pub(super) dictionary: Dictionary,
    pub(super) scout: Scout,
    pub(super) playouts: Playouts,
    pub(super) goals: GoalTally,
}

/// What the earlier rounds have learnt.
pub(super) struct Learnt<G: Game> {
    pub(super) strategy: Strategy<G>,
    pub(super) follow_ups: FollowUps<G>,
    pub(super) fairness: Fairness<G>,
    pub(super) branches: Arc<Branches>,
    /// How the known cases fail.
    pub(super) known: Arc<[Signature]>,
    /// Whether a failure may turn out not to end the run.
    pub(super) goes_past_failures: bool,
}

/// A case that has just been run. Its steps are the runner's.
pub(super) struct Played<G: Game> {
    pub(super) setup: G::Setup,
    pub(super) provenance: Provenance,
    pub(super) is_invented: bool,
    /// What each legal play was and did, by its number from 1, if the search looked.
    pub(super) clues: Vec<(usize, Clue)>,
    /// As [`Met`] has them.
    pub(super) late_starts: Vec<Case<G>>,
    pub(super) result: Result<(), Stop>,
}

/// Where a case's setup comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Provenance {
    /// The generator, with no steering.
    Drawn,
    /// The generator, as the best of several.
    Chosen,
    /// An earlier case.
    Revisited,
    /// Wherever it came from, the run stopped at something that is no fault.
    Spoilt,
}

/// A case and its lesson, or `None` if the generator gives no setup.
pub(super) type Tried<G, Lesson> = Result<Option<(Played<G>, Lesson)>, Error>;

/// What the search keeps of one case.
pub(super) struct Outcome<G: Game> {
    pub(super) plays: u64,
    pub(super) refused: u64,
    /// As [`Runner`] has them.
    pub(super) goes_on: Option<bool>,
    pub(super) is_over: bool,
    /// What its legal plays were and did, if the search looked or has to tell faults apart.
    pub(super) clues: Vec<Clue>,
    pub(super) lesson: Option<Lesson<G>>,
    pub(super) sighting: Option<Box<Sighting>>,
    pub(super) secrets: Secrets,
    pub(super) follow_up: Option<Box<Notes<G>>>,
    /// What counts towards fairness.
    pub(super) drawn: Option<Box<fairness::Sample<G>>>,
    /// Why it was skipped, if it was.
    pub(super) skipped: Option<String>,
    /// Its own, and those of the runs that went with it.
    pub(super) failures: Vec<Failed<G>>,
}

pub(super) type Shrunk<G> = (Finding<G>, Sample, Face);

pub(super) struct Failed<G: Game> {
    pub(super) met: Met<G>,
    pub(super) symptom: Symptom,
    pub(super) face: Face,
    /// What happened at the failing play, and the plays just before it.
    pub(super) clues: BTreeSet<Clue>,
    pub(super) at: Instant,
}

impl<'g, G: Game> Worker<'g, G> {
    pub(super) fn new(runner: Runner<'g, G>) -> Self {
        let (bytes, dictionary, scout, playouts, goals) = Default::default();
        Self { runner, bytes, dictionary, scout, playouts, goals }
    }

    /// Runs the `ordinal`th case of this shard.
    pub(super) fn case(
        &mut self,
        check: &Check<'_, G>,
        learnt: &Learnt<G>,
        ordinal: u64,
    ) -> Result<Outcome<G>, Error> {
        self.runner.peeks = learnt.follow_ups.peeks(ordinal);
        let (played, sighting) =
            self.scouting(&learnt.branches, ordinal, |worker| learnt.strategy.play(worker, check, ordinal));
        let peeks = std::mem::take(&mut self.runner.peeks);
        let Some((mut played, lesson)) = played? else {
            self.runner.steps.clear();
            let skipped = Some("the generator gave no setup".into());
            return Ok(Outcome { sighting, skipped, ..Outcome::of(&Runner::new(check.game)) });
        };
        let runner = &mut self.runner;
        self.goals.note(ordinal, &runner.reached.marks);
        let clues = played.clues.iter().map(|(_, clue)| *clue).collect();
        let mut outcome = Outcome { clues, lesson: Some(lesson), sighting, ..Outcome::of(runner) };
        let dice = || Dice::new(hash((check.seed, check.shard)), ordinal);
        let was_dealt = runner.drew.first().is_some_and(|(steps, _)| *steps == 0);
        let drawn = (played.provenance == Provenance::Drawn)
            .then(|| Drawn::of(runner, &played.setup, &played.result));
        match std::mem::replace(&mut played.result, Ok(())) {
            Ok(()) => outcome.follow_up(runner, &played, learnt, (ordinal, dice))?,
            Err(Stop::Failed(failure)) => {
                let mut own = failed(runner, runner.case(&played.setup), *failure, &played, learnt);
                own.met.late_starts = std::mem::take(&mut played.late_starts);
                outcome.failures.push(own);
                // A fault that ends every game must not keep the other checks from running.
                let is_due = learnt.follow_ups.may_follow_up(ordinal) || is_due_a_rerun(runner, ordinal);
                if let Some((_, passed)) =
                    runner.steps.split_last().filter(|_| learnt.goes_past_failures && is_due)
                {
                    let aside = &mut Runner { peeks, ..runner.aside() };
                    let result = run(aside, &played.setup, &mut Fixed(passed), ordinal);
                    aside.peeks = false;
                    match result {
                        Ok(()) => outcome.follow_up(aside, &played, learnt, (ordinal, dice))?,
                        stop => outcome.failures.extend(
                            aside
                                .found(&played.setup, stop)?
                                .map(|(case, it)| failed(aside, case, it, &played, learnt)),
                        ),
                    }
                }
            }
            Err(Stop::Unsupported(why)) => outcome.skipped = Some(why),
            Err(Stop::Unusable(error)) => return Err(error),
        }
        if let Some(drawn) = drawn.flatten() {
            let (mut games, aside) = (vec![drawn], &mut runner.aside());
            if was_dealt
                && (outcome.failures.is_empty() || learnt.goes_past_failures)
                && let Some((setup, failure)) = learnt.fairness.deal(
                    aside,
                    runner.steps.len(),
                    &mut games,
                    &mut Dice::new(dice().number(), 1),
                )?
            {
                outcome.failures.push(failed(aside, aside.case(&setup), failure, &played, learnt));
            }
            outcome.drawn = Some(Box::new((played.setup, games)));
        }
        Ok(outcome)
    }

    /// The legal plays of the last case.
    pub(super) fn played(&self) -> impl Iterator<Item = Clue> {
        let legal = self.runner.steps.iter().filter(|step| !step.illegal);
        legal.map(|step| Clue::of_play(&self.runner.game.describe(&step.play)))
    }

    pub(super) fn with_its_sample(&self, finding: Finding<G>, known: &[Signature]) -> Shrunk<G> {
        let (marks, likeness) = (&self.runner.reached.marks, finding.failure.signature().likeness(known));
        let sample = Sample::of(self.runner.game, &finding, marks, &likeness);
        let face = Face::new(&finding.failure, marks, finding.case.steps.len(), likeness);
        (finding, sample, face)
    }
}

impl<G: Game> Outcome<G> {
    /// The counts of the runner's last run.
    fn of(runner: &Runner<'_, G>) -> Self {
        Self {
            plays: runner.steps.len() as u64,
            refused: runner.steps.iter().filter(|step| step.illegal).count() as u64,
            goes_on: runner.goes_on,
            is_over: runner.is_over,
            secrets: runner.secrets,
            clues: Vec::new(),
            lesson: None,
            sighting: None,
            follow_up: None,
            drawn: None,
            skipped: None,
            failures: Vec::new(),
        }
    }

    /// Gives the runner's last run, which passed, the follow-ups that are due.
    fn follow_up(
        &mut self,
        runner: &Runner<'_, G>,
        played: &Played<G>,
        learnt: &Learnt<G>,
        (ordinal, dice): (u64, impl Fn() -> Dice),
    ) -> Result<(), Error> {
        let Some(due) = learnt.follow_ups.due(runner, played.provenance, ordinal) else { return Ok(()) };
        let (aside, case, dice) = (&mut runner.aside(), runner.case(&played.setup), &mut dice());
        let notes = self.follow_up.insert(Box::default());
        for due in due.each() {
            if self.failures.is_empty() || learnt.goes_past_failures {
                let found = follow_up::run(aside, &case, (due, &learnt.follow_ups.lore), dice, notes)?;
                self.failures
                    .extend(found.map(|(case, failure)| failed(aside, case, failure, played, learnt)));
            }
        }
        Ok(())
    }
}

/// Unless the failure is of a follow-up, `case` is the runner's last run.
fn failed<G: Game>(
    runner: &Runner<'_, G>,
    case: Case<G>,
    failure: Failure,
    played: &Played<G>,
    Learnt { known, .. }: &Learnt<G>,
) -> Failed<G> {
    let (at, is_own) = (Instant::now(), !failure.is_of_a_follow_up);
    let (marks, clues) = if is_own {
        (&runner.reached.marks[..], last_clues(runner, &played.clues))
    } else {
        Default::default()
    };
    let likeness = failure.signature().likeness(known);
    let symptom = Symptom::new(runner.game, &failure, &case.steps, marks, &likeness);
    let face = Face::new(&failure, marks, case.steps.len(), likeness);
    let mut met = Met::just_now(runner, &case.setup, failure);
    (met.case, met.known) = (Case { invented: played.is_invented, ..case }, known.clone());
    Failed { met, symptom, face, clues, at }
}

fn last_clues<G: Game>(runner: &Runner<'_, G>, noted: &[(usize, Clue)]) -> BTreeSet<Clue> {
    let last = runner.steps.iter().filter(|step| !step.illegal).count();
    let reach = |clue: &Clue| if matches!(clue, Clue::Play(_)) { RECENT_PLAYS } else { 1 };
    let recent =
        noted.iter().filter(|(at, clue)| *at <= last && last - at < reach(clue)).map(|(_, clue)| *clue);
    let marks = runner.reached.marks.iter().filter(|mark| mark.step + 1 == runner.steps.len());
    recent.chain(marks.map(|mark| Clue::Goal(mark.goal))).collect()
}

/// Runs the `ordinal`th case, and now and then runs it again.
pub(super) fn run<G: Game>(
    runner: &mut Runner<'_, G>,
    setup: &G::Setup,
    source: &mut dyn Source<G>,
    ordinal: u64,
) -> Result<(), Stop> {
    let (game, mut first) = (runner.game, Trace::new());
    sparingly(game, runner.peeks, || match is_one_in(CASES_TO_A_THOROUGH_ONE_ALONE, ordinal) {
        true => runner.run_watched(setup, source, &mut |pair, _| first.note(game, pair)),
        false => runner.run(setup, source),
    })?;
    if !is_due_a_rerun(runner, ordinal) {
        return Ok(());
    }
    // What one game left behind for good is the same in both runs of a later one. Only a fresh process shows it.
    // Those are dear, so they come ever more seldom: at cases 17, 65, 257 and so on.
    if runner.alone
        && ordinal > 16
        && (ordinal - 1).is_power_of_two()
        && (ordinal - 1).ilog2().is_multiple_of(2)
    {
        return afresh(runner.game, || runner.rerun_thoroughly(setup, &first));
    }
    runner.rerun_thoroughly(setup, &first)
}

fn is_due_a_rerun<G: Game>(runner: &Runner<'_, G>, ordinal: u64) -> bool {
    is_one_in(if runner.alone { CASES_TO_A_THOROUGH_ONE_ALONE } else { CASES_TO_A_THOROUGH_ONE }, ordinal)
}

fn is_one_in(cases: u64, ordinal: u64) -> bool {
    ordinal % cases == cases / 4
}
