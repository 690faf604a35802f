//! One turn of the search's loop: choose a start and a policy, and execute the case.

use arbitrary::Unstructured;

use super::knowledge::{Knowledge, Lesson};
use super::plan::{Beginning, Manner, Plan};
use super::player::{NearMisses, Notes, Player};
use crate::case::{Case, Step};
use crate::checks::{Turn, run_again, run_first};
use crate::error::Error;
use crate::executor::{Executor, Fixed, Generated, Options, Pair, Source, Trace};
use crate::failure::{Failure, Kind, Stop};
use crate::game::Setup;
use crate::policy::{CasePolicy, Dictionary};
use crate::protocol::Programs;
use crate::random::Dice;

/// One case in this many is run again with the costly checks.
pub const CASES_TO_A_THOROUGH_ONE: u64 = 64;
/// With no model, running twice is one of the few checks there are.
const CASES_TO_A_THOROUGH_ONE_ALONE: u64 = 4;
/// The shrinker tries so many of a failing case's last positions before it replays the case, if that is long.
const LATE_STARTS: usize = 3;
const LONG_CASE: usize = 32;

pub(super) struct Played {
    pub(super) trace: Trace,
    /// `None` for a case that gets no follow-up.
    pub(super) turn: Option<Turn>,
    /// If it failed: the same steps from its last few positions.
    pub(super) late_starts: Vec<Case>,
    pub(super) lesson: Box<Lesson>,
}

impl Knowledge {
    /// Runs the `ordinal`th case of this shard. `None` if the generator gives no setup.
    pub(super) fn take_a_turn(
        &self,
        executor: &mut Executor<'_>,
        dictionary: &mut Dictionary,
        mut dice: Dice,
        ordinal: u64,
    ) -> Result<Option<Played>, Error> {
        let Some(plan) = self.plan(executor, &mut dice, ordinal)? else { return Ok(None) };
        let turn = Turn {
            number: ordinal - self.pace.rollouts(),
            is_guided: self.is_guided,
            is_alone: self.is_alone,
        };
        let mut lesson = Box::new(Lesson::new(plan));
        let mut trace = match lesson.plan.bytes.take() {
            Some(bytes) => {
                let Plan { case, most_steps, .. } = &lesson.plan;
                let source = &mut Generated::new(
                    executor.game,
                    Unstructured::new(&bytes),
                    &case.steps,
                    most_steps.saturating_sub(case.steps.len()),
                );
                let trace;
                (trace, lesson.scouted) = self
                    .branches
                    .scout(executor, ordinal, |it| run_in_turn(it, &case.setup, source, None, Some(turn)));
                trace
            }
            None => self.play_as_learnt(
                executor,
                dictionary,
                &mut lesson,
                Dice::new(dice.number(), 0),
                (turn, ordinal),
            ),
        };
        lesson.plays = trace.steps.len();
        let is_doubtful = lesson.plan.case.invented || lesson.plan.beginning == Beginning::Remembered;
        if trace.steps.is_empty() && is_doubtful && is_nonsense(executor, &trace) {
            (lesson.is_dropped, trace.outcome) = (true, Ok(()));
        } else if trace.steps.is_empty()
            && matches!(lesson.plan.beginning, Beginning::Saved | Beginning::Invented | Beginning::Remembered)
            && trace.failure().is_some_and(Failure::keeps_the_new_from_starting)
        {
            trace.outcome =
                Err(Stop::Unsupported("the new side cannot start from a position of the old one".into()));
        } else if trace.steps.is_empty() && lesson.plan.beginning == Beginning::Saved {
            trace.outcome = trace.outcome.map_err(|stop| {
                stop.map(|it| it.noting("the leader gave this `position` itself, in an earlier game"))
            });
        }
        let late_starts =
            if trace.outcome.is_err() { late_starts(&trace.steps, &lesson.notes) } else { Vec::new() };
        self.study(executor, &trace, &mut lesson, &mut dice);
        Ok(Some(Played { trace, turn: Some(turn).filter(|_| !lesson.is_dropped), late_starts, lesson }))
    }

    /// A program that leads plays the whole case for one request, and the player only watches.
    fn play_as_learnt(
        &self,
        executor: &mut Executor<'_>,
        dictionary: &mut Dictionary,
        lesson: &mut Lesson,
        dice: Dice,
        (turn, ordinal): (Turn, u64),
    ) -> Trace {
        let (game, plan) = (executor.game, &lesson.plan);
        let mut player = Player::new(game, self, plan, dictionary, dice);
        // A program is asked play by play in an audit, which chooses by the view, and while it has not shown how it writes a play
        // of the script.
        let can_be_sent = |play| game.program(game.leader()).is_some_and(|it| it.as_sent(play).is_some());
        let takes_a_policy = game.programs.is_some_and(Programs::leader_takes_a_policy)
            && plan.manner != Manner::Audit
            && plan.script.iter().all(can_be_sent);
        let policy = takes_a_policy.then(|| player.policy());
        if plan.manner == Manner::Audit || turn.is_due() {
            player.audit();
        }
        if takes_a_policy {
            let is_due = plan.case.invented || turn.is_due();
            player.near_misses = if is_due { NearMisses::Later(Vec::new()) } else { NearMisses::Never };
        }
        let (trace, scouted) = self.branches.scout(executor, ordinal, |executor| {
            let waits = matches!(player.near_misses, NearMisses::Later(_));
            let first_turn = Some(turn).filter(|_| !waits);
            let trace = run_in_turn(executor, &plan.case.setup, &mut player, policy.as_ref(), first_turn);
            match player.near_misses.among(&trace.steps).filter(|_| trace.outcome.is_ok()) {
                Some(mut all) => run_in_turn(executor, &trace.setup, &mut all, None, Some(turn)),
                None if waits && trace.outcome.is_ok() && is_thorough(turn) => {
                    run_in_turn(executor, &trace.setup, &mut Fixed(&trace.steps), None, Some(turn))
                }
                None => trace,
            }
        });
        (lesson.notes, lesson.scouted, lesson.is_observed) = (player.notes, scouted, true);
        trace
    }
}

/// Runs a case, and in some turns runs it again.
pub(super) fn run_in_turn(
    executor: &mut Executor<'_>,
    setup: &Setup,
    source: &mut dyn Source,
    policy: Option<&CasePolicy>,
    turn: Option<Turn>,
) -> Trace {
    let (game, look) = (executor.game, &mut |_: &Pair<'_>, _: &[Step]| Ok(()));
    // With coverage, the making of each key runs lines.
    let options = Options {
        lean: game.programs.is_some_and(|it| it.cost_of_coverage().is_none()),
        policy,
        ..Options::default()
    };
    let Some(Turn { number, .. }) = turn.filter(|&turn| is_thorough(turn)) else {
        return executor.run(setup, source, options, look);
    };
    let first = run_first(executor, setup, source, options, look);
    // What one game left behind for good is the same in both runs of a later one. Only a fresh process shows it.
    // Those are slow to start, so they come ever more seldom: at cases 17, 65, 257 and so on.
    if first.0.alone
        && number > 16
        && (number - 1).is_power_of_two()
        && (number - 1).ilog2().is_multiple_of(2)
    {
        return executor.afresh(|executor| run_again(executor, first));
    }
    run_again(executor, first)
}

pub(super) fn is_thorough(turn: Turn) -> bool {
    let cases = if turn.is_alone { CASES_TO_A_THOROUGH_ONE_ALONE } else { CASES_TO_A_THOROUGH_ONE };
    turn.number % cases == cases / 4
}

/// Whether what stopped an invented or remembered position before any play shows only that it is none of today's game. What the
/// sides make of a position that they accept is a failure like any other.
fn is_nonsense(executor: &mut Executor<'_>, trace: &Trace) -> bool {
    let Some(failure) = trace.failure() else { return matches!(trace.outcome, Err(Stop::Unsupported(_))) };
    match failure.kind {
        Kind::Invariant | Kind::Stuck | Kind::PlaysAfterEnd | Kind::Endless | Kind::RefusedLegal => true,
        Kind::Crash | Kind::Hang => {
            !executor.game.has_a_model
                || executor.lead(&trace.setup, &mut Fixed(&[]), &mut |_, _| Ok(())).outcome.is_err()
        }
        _ => false,
    }
}

/// The failing `steps` from each of their last positions, the latest first.
fn late_starts(steps: &[Step], notes: &Notes) -> Vec<Case> {
    let Some((last, before)) = steps.split_last().filter(|_| steps.len() > LONG_CASE) else {
        return Vec::new();
    };
    let before: Vec<_> = before.iter().filter(|step| !step.illegal).collect();
    let positions = notes.positions.iter().chain(&notes.last_position).rev();
    let from = |(at, position): &(usize, Setup)| {
        Some(Case::new(position.clone(), before.get(*at..)?.iter().copied().chain([last]).cloned().collect()))
    };
    positions.filter_map(from).take(LATE_STARTS).collect()
}
