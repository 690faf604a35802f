//! An undo, a reload and a copy change nothing.
//!
//! The engine alone plays a case twice, without its detours and with them. The first run has passed lockstep, so it
//! says all that a model could, and also what only the engine shows.

mod plan;
mod runs;
mod shrink;
mod verdict;

use super::visit::{Memories, Visit};
use super::{Check, Found, Occasion, Retrial, TRIES_IN_VAIN};
use crate::case::{Case, Move, Played, Recording};
use crate::executor::Executor;
use crate::failure::{Stop, kinds};
use crate::game::{Commitment, DynGame, Who};
use crate::search::Report;

kinds! {
    /// A play and its undo change something.
    Undo = "undo";
    /// Copying the game, or playing on a copy, changes something.
    Copy = "copy";
}

const OPS: [&str; 3] = ["undo", "reload", "copy"];
/// An engine that has not said which detours it takes is asked in so many cases, and then in one of so many.
const FIRST_PROBES: u64 = 8;
const CASES_TO_A_PROBE: usize = 16;

pub(super) struct Detours;

#[derive(Default)]
struct Memory {
    probes: u64,
    /// These three are in the order of [`OPS`].
    is_taken: [bool; 3],
    planned: [u64; 3],
    taken: [u64; 3],
}

impl Check for Detours {
    fn explore(&self, visit: &mut Visit<'_, '_>) -> Found {
        if !visit.turn.is_due() {
            return Ok(None);
        }
        let (case, offered) = (visit.trace.case(), offered(visit));
        if offered.is_empty() {
            return Ok(None);
        }
        let planned = plan::plan(visit.executor, case, &offered, &mut visit.dice);
        let (found, taken) = verdict::compare_runs(visit.executor, &planned, Occasion::Shrink);
        visit.teach(move |memory: &mut Memory, report| {
            for (at, op) in OPS.iter().enumerate() {
                memory.planned[at] +=
                    planned.detours.iter().filter(|(_, one)| one.op() == *op).count() as u64;
                memory.taken[at] += taken.iter().filter(|its| *its == op).count() as u64;
            }
            report.detours += taken.len() as u64;
        });
        found
    }

    fn verify(&self, executor: &mut Executor<'_>, case: &Case, retrial: &mut Retrial) -> Found {
        if case.detours.is_empty() {
            return Ok(None);
        } else if retrial.occasion == Occasion::Variant && !shrink::can_be_played(executor, case) {
            retrial.untried = Some("the plays of its detours no longer fit".into());
            return Ok(None);
        }
        let (found, taken) = verdict::compare_runs(executor, case, retrial.occasion);
        let is_left =
            |op: &&&str| !taken.contains(op) && case.detours.iter().any(|(_, one)| one.op() == **op);
        retrial.untried = OPS.iter().find(is_left).map(|op| format!("the engine did not take its `{op}`"));
        found
    }

    fn carry(&self, executor: &mut Executor<'_>, like: &Case, edited: Case) -> Found {
        shrink::carry(executor, like, &edited)
    }

    fn smaller(&self, case: &Case) -> Vec<Case> {
        shrink::smaller(case)
    }

    fn record(&self, executor: &mut Executor<'_>, played: Played<'_>, recording: &mut Recording) {
        if played.passes && !played.case.detours.is_empty() {
            recording.others.extend(runs::record(executor, played, &recording.sides.frames));
        }
    }

    fn conclude(&self, game: DynGame<'_>, memories: &Memories, report: &mut Report) {
        let Some(Memory { planned, taken, .. }) = memories.get() else { return };
        for (_, op) in
            OPS.iter().enumerate().filter(|(at, _)| planned[*at] >= TRIES_IN_VAIN && taken[*at] == 0)
        {
            report.tell(
                game.commitment(op) != Commitment::Yes,
                format!(
                    "the engine declined every `{op}`, so none was tested; accept it in some states, or \
                     leave it out"
                ),
            );
        }
    }

    fn tested(&self, _: DynGame<'_>, memories: &Memories, _: &Report) -> Vec<&'static str> {
        let taken = memories.get().map_or([0; 3], |it: &Memory| it.taken);
        OPS.into_iter().zip(taken).filter(|(_, count)| *count > 0).map(|(op, _)| op).collect()
    }
}

/// Those that the engine has named, and those that it has been seen to take.
fn offered(visit: &mut Visit<'_, '_>) -> Vec<&'static str> {
    let (probes, mut is_taken) =
        visit.memory().map_or((0, [false; 3]), |it: &Memory| (it.probes, it.is_taken));
    let commitments = OPS.map(|op| visit.executor.game.commitment(op));
    let unknown = [0, 1, 2].map(|at| commitments[at] == Commitment::Perhaps && !is_taken[at]);
    if unknown.contains(&true) && (probes < FIRST_PROBES || visit.dice.below(CASES_TO_A_PROBE) == 0) {
        let case = visit.trace.case();
        let _ = visit
            .executor
            .as_a_whole(|| case.clone(), |executor| probe(executor, &case, unknown, &mut is_taken));
        visit.teach(move |memory: &mut Memory, _| {
            (memory.probes, memory.is_taken) =
                (memory.probes + 1, [0, 1, 2].map(|at| memory.is_taken[at] || is_taken[at]));
        });
    }
    let is_offered =
        |at: &usize| is_taken[*at] || matches!(commitments[*at], Commitment::Yes | Commitment::Tries);
    (0..OPS.len()).filter(is_offered).map(|at| OPS[at]).collect()
}

/// Offers each `unknown` detour after each play, until it is taken.
fn probe(
    executor: &mut Executor<'_>,
    case: &Case,
    unknown: [bool; 3],
    is_taken: &mut [bool; 3],
) -> Result<(), Stop> {
    let (game, mut engine) = (executor.game, executor.start_alone(Who::Engine, &case.setup, &[])?);
    let detours = [Move::Undo, Move::Reload, Move::Copy { keeps_the_copy: false, plays: Vec::new() }];
    for step in case.steps.iter().filter(|step| !step.illegal) {
        engine.take(game, step)?;
        for at in (0..OPS.len()).rev() {
            if unknown[at] && !is_taken[at] {
                // One that fails is no default, and its own run will report it.
                is_taken[at] = engine.detour(&detours[at]) != Ok(false);
                if is_taken[at] && detours[at] == Move::Undo {
                    engine.take(game, step)?;
                }
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::case::{Move, Step};
    use crate::failure::Kind;
    use crate::game::Play;
    use crate::specimen::{Flaw, case};

    #[test]
    fn what_an_undo_loses_shows_in_the_rest_of_the_game() {
        let undone = |before: &[&str]| {
            let mut case = case(0, &[before, &["earn"]].concat());
            case.detours = [Move::Play(Step::legal(Play::new("quit".to_owned()))), Move::Undo]
                .map(|it| (before.len(), it))
                .into();
            Flaw::UndoForgetsTheStreak.fails(&case)
        };
        assert_eq!([undone(&[]), undone(&["earn"])], [None, Some((Kind::Undo, 2))]);
    }

    #[test]
    fn a_search_finds_it_from_any_seed() {
        Flaw::UndoForgetsTheStreak.is_always_found_as(Kind::Undo);
    }
}
