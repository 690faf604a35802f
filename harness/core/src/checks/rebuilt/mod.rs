//! A game that starts from a side's `position` looks and plays like the game that gave it.
//!
//! The side plays the case by itself. It is then started again from a position along the way, and makes the rest of
//! the plays. A case need not say which position: what one loses, the later ones mostly lose too, so those are tried first.

use serde_json::Value;

use super::observation::{Observation, Observations};
use super::visit::{Memories, Visit};
use super::{Check, Found, Retrial, TRIES_IN_VAIN, signed};
use crate::case::recording::{Columns, Line, Run, Shot};
use crate::case::{Case, Played, Recording, Still};
use crate::error::Error;
use crate::executor::{Executor, Fixed, Options};
use crate::failure::{Comparison, Failure, Kind, Stop, failure_of, kinds};
use crate::game::{Allowance, DynGame, Setup, Who};
use crate::json;
use crate::search::Report;
use crate::text::{counted, shorten};

kinds! {
    /// A game that starts from a [position](crate::Rules::position) differs from the game that gave it.
    Rebuilt = "rebuilt";
}

/// Of one case. A stale field may show in a single view, and to start a game costs no more than a play.
const POSITIONS_LOOKED_AT: usize = 64;
const POSITIONS_PLAYED_ON: usize = 2;
/// The plays that may be made from positions: for a case that has failed so, and for any other that is replayed.
const PLAYS_TO_BE_SURE: usize = 100_000;
const PLAYS_OF_A_GLANCE: usize = 10;
/// Of a longer case, only the last are kept.
const MOST_POSITIONS: usize = 256;
/// A side that has not said `whole_position` is tried in so many cases. What it loses is only noted.
const CASES_UNASKED: u64 = 32;

pub(super) struct Rebuilt;

#[derive(Default)]
struct Memory {
    cases: u64,
    /// How many of those gave a position.
    rebuilt: u64,
    /// The first difference of a side that has not said `whole_position`.
    loss: Option<String>,
}

/// One side's own run through a case.
struct Original<'o> {
    who: Who,
    case: &'o Case,
    seen: Observations,
    /// Each after so many steps. An ended game has none.
    positions: Vec<(usize, Setup)>,
}

impl Check for Rebuilt {
    fn explore(&self, visit: &mut Visit<'_, '_>) -> Found {
        let game = visit.executor.game;
        let is_curious =
            visit.memory().is_none_or(|it: &Memory| it.cases < CASES_UNASKED && it.loss.is_none());
        if !visit.turn.is_due() || !(is_curious || game.offers.whole_position) {
            return Ok(None);
        }
        let (case, mut has_positions, mut loss) = (visit.trace.case(), false, None);
        for who in game.sides_that_play_alone().filter(|&who| is_curious || vouches(game, who)) {
            let Some(original) = Original::of(visit.executor, who, &case)? else { continue };
            has_positions |= !original.positions.is_empty();
            let mut positions: Vec<_> = original.positions.iter().collect();
            visit.dice.shuffle(&mut positions);
            positions.truncate(if vouches(game, who) { POSITIONS_LOOKED_AT } else { POSITIONS_PLAYED_ON });
            for (tried, position) in positions.into_iter().enumerate() {
                let end = if tried < POSITIONS_PLAYED_ON { case.steps.len() } else { position.0 };
                match original.rebuild(visit.executor, position, end)? {
                    // As a replay will find it.
                    Some((shorter, failure)) if vouches(game, who) => {
                        return first_loss(visit.executor, &shorter, PLAYS_TO_BE_SURE)
                            .map(|it| it.or(Some((shorter, failure))));
                    }
                    Some((_, failure)) => {
                        loss = Some(failure.summary);
                        break;
                    }
                    None => {}
                }
            }
        }
        visit.teach(move |memory: &mut Memory, _| {
            (memory.cases, memory.rebuilt) = (memory.cases + 1, memory.rebuilt + u64::from(has_positions));
            memory.loss = memory.loss.take().or(loss);
        });
        Ok(None)
    }

    fn verify(&self, executor: &mut Executor<'_>, case: &Case, retrial: &mut Retrial) -> Found {
        let has_failed_so = case.has_failed_as(Kind::Rebuilt);
        if has_failed_so && !executor.game.offers.whole_position {
            retrial.untried = Some("`whole_position` is off".into());
        }
        first_loss(executor, case, if has_failed_so { PLAYS_TO_BE_SURE } else { PLAYS_OF_A_GLANCE })
    }

    fn record(&self, executor: &mut Executor<'_>, played: Played<'_>, recording: &mut Recording) {
        let Some(failure) = played.failure.filter(|_| played.fails_as(&[Kind::Rebuilt])) else { return };
        let (Played { case, most, .. }, who) = (played, failure.side.unwrap_or(Who::Engine));
        let Ok(Some(original)) = Original::of(executor, who, case) else { return };
        let loses =
            |it: &&(usize, Setup)| matches!(original.rebuild(executor, it, case.steps.len()), Ok(Some(_)));
        let Some((at, position)) = original.positions.iter().rev().find(loses) else { return };
        let own = Still::each(executor, who, &case.setup, &case.steps).0.into_iter().skip(*at);
        let (rebuilt, _) = Still::each(executor, who, position, &case.steps[*at..]);
        let frames =
            own.zip(rebuilt).map(|(own, rebuilt)| Shot::of(executor.game.within_a_side(), [own, rebuilt]));
        recording.others.push(Run {
            title: "From its position".into(),
            columns: ["Game", "Rebuilt"],
            fails: true,
            setup: Some(Columns::of_views(Comparison::EXACT, [Value::Null, position.written()])),
            ..Run::from_the_start(case.steps[*at..].iter().map(Line::of).collect(), frames.collect(), most)
        });
    }

    fn conclude(&self, game: DynGame<'_>, memories: &Memories, report: &mut Report) {
        let Some(Memory { cases, rebuilt, loss }) = memories.get() else { return };
        if game.offers.whole_position && *rebuilt == 0 {
            report.tell(
                *cases < TRIES_IN_VAIN,
                "no side gave a `position`, so `whole_position` was not tested; give `position`, or \
                 leave out `whole_position`"
                    .into(),
            );
        }
        report.notes.extend(loss.iter().map(|loss| {
            format!(
                "{loss}; if `position` is meant to lose nothing, set `whole_position` to make that a failure"
            )
        }));
    }

    fn tested(&self, game: DynGame<'_>, memories: &Memories, _: &Report) -> Vec<&'static str> {
        let has_rebuilt = memories.get().is_some_and(|it: &Memory| it.rebuilt > 0);
        Vec::from_iter((game.offers.whole_position && has_rebuilt).then_some("whole_position"))
    }
}

/// Each program speaks for its own `position`.
fn vouches(game: DynGame<'_>, who: Who) -> bool {
    game.offers_of(who).whole_position
}

/// Tries the latest positions first, for as long as so many `plays` last.
fn first_loss(executor: &mut Executor<'_>, case: &Case, plays: usize) -> Found {
    let game = executor.game;
    for who in game.sides_that_play_alone().filter(|&who| vouches(game, who)) {
        let Some(original) = Original::of(executor, who, case)? else { continue };
        let limit = executor.spent + plays;
        for position in original.positions.iter().rev() {
            if executor.spent < limit
                && let found @ Some(_) = original.rebuild(executor, position, case.steps.len())?
            {
                return Ok(found);
            }
        }
    }
    Ok(None)
}

impl<'o> Original<'o> {
    /// `None` if the side does not get through the case, which is the business of other checks.
    fn of(executor: &mut Executor<'_>, who: Who, case: &'o Case) -> Result<Option<Self>, Error> {
        let (game, mut original) =
            (executor.game, Self { who, case, seen: Observations::default(), positions: Vec::new() });
        let mut allowance = Allowance::default();
        let trace = executor.execute(
            &case.setup,
            &mut Fixed(&case.steps),
            Options::alone(who),
            &mut |pair, steps| {
                // The model is absent, and the engine stands in for it.
                if pair.leader().who != who {
                    return Err(Stop::Unsupported(String::new()));
                }
                original.seen.note(game, pair.leader())?;
                let has_ended = original.seen.all.last().is_some_and(Observation::has_ended);
                if let Some(position) = pair.ask(|side| (!has_ended).then(|| side.position()))?.flatten() {
                    let is_full = original.positions.len() == MOST_POSITIONS
                        || !allowance.takes(|| position.json().to_string().len())
                            && original.positions.len() > 1;
                    original.positions.drain(..usize::from(is_full));
                    original.positions.push((steps.len(), position));
                }
                Ok(())
            },
        );
        trace.found().map(|_| trace.outcome.is_ok().then_some(original))
    }

    /// The case up to where the game from this position parts from it, if it does within its first `end` steps.
    fn rebuild(&self, executor: &mut Executor<'_>, (at, position): &(usize, Setup), end: usize) -> Found {
        let (game, &Self { who, case, .. }) = (executor.game, self);
        let mut changes = Vec::new();
        let trace = executor.execute(
            position,
            &mut Fixed(&case.steps[*at..end]),
            Options::alone(who),
            &mut |pair, steps| {
                changes =
                    self.seen.changes(game, pair.leader(), &case.setup, &case.steps[..at + steps.len()])?;
                if changes.is_empty() { Ok(()) } else { Err(Stop::Unsupported(String::new())) }
            },
        );
        let failure = match (changes.first(), trace.outcome) {
            (Some(first), _) => {
                let summary = format!(
                    "the {who} is not the same when rebuilt from its `position`{}",
                    first.whereabouts()
                );
                Failure::new(Kind::Rebuilt, summary).differences(["game", "rebuilt"], changes)
            }
            (_, Err(Stop::Failed(symptom))) => {
                Failure::shown_by(Kind::Rebuilt, "only when rebuilt from its `position`", *symptom)
            }
            (_, Err(Stop::Unsupported(why))) if !executor.halt.is_due() => {
                Failure::new(Kind::Rebuilt, format!("the {who} declines its own `position`")).detail(why)
            }
            (_, outcome) => return failure_of(outcome).map(|_| None),
        };
        let origin = format!(
            "after {}, the position is {}",
            counted(*at as u64, "step"),
            shorten(&json::inline(&position.written()), 300)
        );
        Ok(Some(signed(
            case.beginning(at + trace.steps.len()),
            Failure {
                loses_state: failure.kind == Kind::Rebuilt,
                ..failure.noting(origin).by(who).of_a_follow_up(game)
            },
        )))
    }
}

#[cfg(test)]
mod tests {
    use crate::failure::Kind;

    use crate::specimen::{Flaw, case};

    #[test]
    fn what_a_position_loses_fails_where_it_first_shows() {
        assert_eq!(
            Flaw::PositionForgetsTheStreak.fails(&case(0, &["earn", "earn", "spend"])),
            Some((Kind::Rebuilt, 2))
        );
        assert_eq!(Flaw::PositionForgetsTheStreak.fails(&case(2, &["earn", "spend", "earn", "quit"])), None);
    }

    #[test]
    fn a_search_finds_it_from_any_seed() {
        Flaw::PositionForgetsTheStreak.is_always_found_as(Kind::Rebuilt);
    }

    #[test]
    fn without_whole_position_it_is_only_a_note() {
        let mut game = Flaw::PositionForgetsTheStreak.game();
        game.whole_position = false;
        let report = crate::Check::new(&game).cases(100).run().unwrap();
        let notes = report.notes.concat();
        assert!(report.findings.is_empty(), "{report}");
        assert!(notes.contains("whole_position"), "{notes}");
    }
}
