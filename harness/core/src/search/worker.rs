//! Runs one case of a search.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use super::Check;
use super::branches::{Branches, Scout, Sighting};
use super::fairness::{Drawn, Fairness};
use super::follow_ups::FollowUps;
use super::goal_tally::GoalTally;
use super::playouts::Playouts;
use super::strategy::{Lesson, Strategy};
use crate::case::Finding;
use crate::error::Error;
use crate::failure::{Failure, Stop};
use crate::follow_up::{self, Notes};
use crate::game::{Case, Game, afresh, sparingly};
use crate::lockstep::{Runner, Secrets, Source, Trace};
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
}

/// A case that has just been run. Its steps are the runner's.
pub(super) struct Played<G: Game> {
    pub(super) setup: G::Setup,
    pub(super) provenance: Provenance,
    pub(super) is_invented: bool,
    /// What each legal play was and did, by its number from 1, if the search looked.
    pub(super) clues: Vec<(usize, Clue)>,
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
    /// As [`Runner::goes_on`].
    pub(super) goes_on: Option<bool>,
    /// What its legal plays were and did, if the search looked or has to tell faults apart.
    pub(super) clues: Vec<Clue>,
    pub(super) lesson: Option<Lesson<G>>,
    pub(super) sighting: Option<Box<Sighting>>,
    pub(super) secrets: Secrets,
    pub(super) follow_up: Option<Box<Notes<G>>>,
    /// What counts towards fairness.
    pub(super) drawn: Option<Box<(G::Setup, Vec<Drawn>)>>,
    pub(super) end: End<G>,
}

pub(super) type Shrunk<G> = (Finding<G>, Sample, Face);

pub(super) enum End<G: Game> {
    Passed,
    Skipped(String),
    Failed(Box<Failed<G>>),
}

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
        Learnt { strategy, follow_ups, fairness, branches }: &Learnt<G>,
        ordinal: u64,
    ) -> Result<Outcome<G>, Error> {
        self.runner.peeks = follow_ups.peeks(ordinal);
        let (played, sighting) =
            self.scouting(branches, ordinal, |worker| strategy.play(worker, check, ordinal));
        self.runner.peeks = false;
        let Some((Played { setup, provenance, is_invented, clues: noted, result }, lesson)) = played? else {
            self.runner.steps.clear();
            let end = End::Skipped("the generator gave no setup".into());
            let (plays, refused, goes_on, clues, lesson, secrets, follow_up, drawn) = Default::default();
            return Ok(Outcome {
                plays,
                refused,
                goes_on,
                clues,
                lesson,
                sighting,
                secrets,
                follow_up,
                drawn,
                end,
            });
        };
        let runner = &mut self.runner;
        let (goes_on, secrets) = (runner.goes_on, runner.secrets);
        let plays = runner.steps.len() as u64;
        let refused = runner.steps.iter().filter(|step| step.illegal).count() as u64;
        self.goals.note(ordinal, &runner.reached.marks);
        let clues = noted.iter().map(|(_, clue)| *clue).collect();
        let dice = || Dice::new(hash((check.seed, check.shard)), ordinal);
        let mut follow_up = None;
        let end = match result {
            Ok(()) => match follow_ups.due(runner, provenance, ordinal) {
                None => End::Passed,
                Some(due) => {
                    let (aside, case) = (&mut runner.aside(), runner.case(&setup));
                    let notes = follow_up.insert(Box::<Notes<G>>::default());
                    let found = follow_up::run(aside, &case, (due, &follow_ups.lore), &mut dice(), notes)?;
                    found
                        .map_or(End::Passed, |(case, failure)| failed(aside, case, failure, &[], is_invented))
                }
            },
            Err(Stop::Failed(failure)) => failed(runner, runner.case(&setup), *failure, &noted, is_invented),
            Err(Stop::Unsupported(why)) => End::Skipped(why),
            Err(Stop::Unusable(error)) => return Err(error),
        };
        let mut drawn = None;
        if provenance == Provenance::Drawn && !runner.drew.is_empty() {
            let games = fairness.draws_of(runner, &setup, &mut Dice::new(dice().number(), 1))?;
            drawn = Some(Box::new((setup, games)));
        }
        Ok(Outcome {
            plays,
            refused,
            goes_on,
            clues,
            lesson: Some(lesson),
            sighting,
            secrets,
            follow_up,
            drawn,
            end,
        })
    }

    /// The legal plays of the last case.
    pub(super) fn played(&self) -> impl Iterator<Item = Clue> {
        let legal = self.runner.steps.iter().filter(|step| !step.illegal);
        legal.map(|step| Clue::of_play(&self.runner.game.describe(&step.play)))
    }

    pub(super) fn with_its_sample(&self, finding: Finding<G>) -> Shrunk<G> {
        let sample = Sample::of(self.runner.game, &finding, &self.runner.reached.marks);
        let face = Face::new(&finding.failure, &self.runner.reached.marks, finding.case.steps.len());
        (finding, sample, face)
    }
}

/// Unless the failure is of a follow-up, `case` is the runner's last run.
fn failed<G: Game>(
    runner: &Runner<'_, G>,
    case: Case<G>,
    failure: Failure,
    noted: &[(usize, Clue)],
    invented: bool,
) -> End<G> {
    let (at, is_own) = (Instant::now(), !failure.is_of_a_follow_up);
    let (marks, clues) =
        if is_own { (&runner.reached.marks[..], last_clues(runner, noted)) } else { Default::default() };
    let symptom = Symptom::new(runner.game, &failure, &case.steps, marks);
    let face = Face::new(&failure, marks, case.steps.len());
    let mut met = Met::just_now(runner, &case.setup, failure);
    met.case = Case { invented, ..case };
    End::Failed(Box::new(Failed { met, symptom, face, clues, at }))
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
    let is_due = |interval: u64| ordinal % interval == interval / 4;
    let mut first = Trace::new();
    sparingly(runner.game, runner.peeks, || match is_due(CASES_TO_A_THOROUGH_ONE_ALONE) {
        true => runner.run_watched(setup, source, &mut |pair, _| first.note(pair)),
        false => runner.run(setup, source),
    })?;
    if !is_due(if runner.alone { CASES_TO_A_THOROUGH_ONE_ALONE } else { CASES_TO_A_THOROUGH_ONE }) {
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
