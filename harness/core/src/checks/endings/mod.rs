//! From every position, some line of play ends the game.
//!
//! A [`Walk`] goes on from the end of a case, always to the nearest play that it has not tried, and draws a map. In a
//! sound game it soon ends. In a trap it runs out of plays to try, and the map is the proof.

mod walk;

use self::walk::{Ending, Walk};
use super::visit::{Memories, Visit};
use super::{Check, Found, Retrial, TRIES_IN_VAIN, signed};
use crate::case::Case;
use crate::executor::{Executor, Options, Trace};
use crate::failure::{Kind, kinds};
use crate::game::DynGame;
use crate::search::Report;

kinds! {
    /// No line of play from here ends the game.
    CannotEnd = "cannot-end";
}

/// For a case that has failed so, and for any other that is replayed.
const PLAYS_TO_BE_SURE: usize = 40_000;
const PLAYS_OF_A_GLANCE: usize = 2_000;
/// In a search, half of the walks get this many, a quarter twice that, and so on.
const PLAYS_OF_A_WALK: usize = 500;
const MOST_DOUBLINGS: u32 = 5;
/// Around a trap that a search has mapped, in case a counter or a die that the state leaves out ends the game.
const PLAYS_OF_A_STROLL: usize = 1_000;

pub(super) struct Endings;

/// How many walks came to each [`Ending`].
#[derive(Default)]
struct Walks([u64; 5]);

impl Check for Endings {
    /// One walk. A trap is found wherever it lies along the way.
    fn explore(&self, visit: &mut Visit<'_, '_>) -> Found {
        let (game, Trace { setup, steps, goes_on, .. }) = (visit.executor.game, visit.trace);
        if !(game.offers.must_end && visit.turn.is_due() && *goes_on == Some(true)) {
            return Ok(None);
        }
        let plays = PLAYS_OF_A_WALK << visit.dice.number().trailing_zeros().min(MOST_DOUBLINGS);
        let mut walk = Walk::new(steps, plays, visit.dice.number());
        walk.stroll = PLAYS_OF_A_STROLL;
        let trace = visit.executor.execute(setup, &mut walk, Options::default(), &mut |_, _| Ok(()));
        let ending = walk.ending.or(trace.outcome.is_err().then_some(Ending::Reached));
        let unproved = if walk.has_only_complete_lists() { Ending::UpToChance } else { Ending::Unlisted };
        visit.teach(move |Walks(counts), _| counts[ending.unwrap_or(unproved) as usize] += 1);
        if ending.is_some() {
            return trace.found();
        }
        let hopeful = walk.hopeful();
        let trapped = walk.visited.iter().position(|&place| !hopeful[place]);
        Ok(trapped
            .map(|at| signed(trace.case().beginning(steps.len() + at), walk.failure(game, walk.visited[at]))))
    }

    /// Whether the game can be shown never to end from where the case stops.
    fn verify(&self, executor: &mut Executor<'_>, case: &Case, retrial: &mut Retrial) -> Found {
        let has_failed_so = case.has_failed_as(Kind::CannotEnd);
        if !executor.game.offers.must_end {
            retrial.untried = has_failed_so.then(|| "`must_end` is off".into()).or(retrial.untried.take());
            return Ok(None);
        }
        let mut walk =
            Walk::new(&case.steps, if has_failed_so { PLAYS_TO_BE_SURE } else { PLAYS_OF_A_GLANCE }, 0);
        // A walk cannot go back, so each starts anew, until the map is whole or there is no hope of that.
        while walk.ending.is_none() && walk.can_be_closed() {
            let trace = executor.execute(&case.setup, &mut walk, Options::default(), &mut |_, _| Ok(()));
            if trace.outcome.is_err() {
                return trace.found().map(|_| None);
            } else if walk.hopeful().first() == Some(&false) {
                return Ok(Some((case.beginning(case.steps.len()), walk.failure(executor.game, 0))));
            }
            walk.plays_left = walk.plays_left.saturating_sub(case.steps.len() + 1);
            walk.visited.clear();
        }
        Ok(None)
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn conclude(&self, _: DynGame<'_>, memories: &Memories, report: &mut Report) {
        let Some(Walks(counts)) = memories.get() else { return };
        let (all, reached) = (counts.iter().sum::<u64>(), counts[Ending::Reached as usize]);
        let reasons = [
            (
                Ending::StateIsNotWhole,
                "one play led from one state to two, so `position` or the view is not the whole \
                 state; add what is missing",
            ),
            (
                Ending::Unlisted,
                "a list of plays was not complete (`all_plays`); list every legal play, and set `all_plays`",
            ),
            (Ending::UpToChance, "every remaining line of play depends on chance"),
            (
                Ending::OutOfPlays,
                "there were too many states to follow; generate setups that are nearer the end",
            ),
        ];
        // A long game outlasts the shorter walks.
        let matters = |ending: Ending| {
            counts[ending as usize] > 0 && (ending != Ending::OutOfPlays || 2 * reached < all)
        };
        let Some((ending, why)) = reasons.into_iter().find(|(ending, _)| matters(*ending)) else { return };
        let could_run = ending == Ending::OutOfPlays && (reached > 0 || all < TRIES_IN_VAIN);
        report.tell(
            could_run,
            format!(
                "`must_end` was left unproved from {} of {all} positions: {why}",
                counts[ending as usize]
            ),
        );
    }

    fn tested(&self, _: DynGame<'_>, memories: &Memories, _: &Report) -> Vec<&'static str> {
        let mostly_ended =
            |Walks(counts): &&Walks| 2 * counts[Ending::Reached as usize] > counts.iter().sum();
        Vec::from_iter(memories.get().filter(mostly_ended).map(|_| "must_end"))
    }
}

#[cfg(test)]
mod tests {
    use crate::failure::Kind;
    use crate::specimen::Flaw;

    #[test]
    fn the_case_stops_where_the_trap_closes() {
        let report = crate::Check::new(&Flaw::Traps.game()).run().unwrap();
        let found = &report.findings[0].case;
        assert!(found.steps.len() <= 1 && found.plays().iter().all(|play| play != "wait"), "{found:?}");
    }

    #[test]
    fn a_search_finds_it_from_any_seed() {
        Flaw::Traps.is_always_found_as(Kind::CannotEnd);
    }
}
