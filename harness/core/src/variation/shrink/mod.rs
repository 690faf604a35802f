//! A shrinker made for games.
//!
//! Deleting a play from a game makes later plays illegal, which is where stock shrinkers stall. Here each pass
//! only lists edits, and [`Repair`] plays what is left as closely as the new position allows.
//!
//! One case is *smaller* than another if it has fewer steps; or as many, and a setup that [`Game::simpler`](crate::Game::simpler) offered;
//! or as many, the same setup, and plainer plays. A smaller case replaces the best one only if it fails as the
//! [`Original`] did. A pass may assume that the case it is given can be played to its last step. The passes take
//! [`turns`], each within its own budget, until none gains anything, and then [`confirm`] checks what is left.

mod confirm;
mod delete;
mod original;
mod plainer;
mod reroll;
mod restart;
mod shrinker;
mod simplify;
mod turns;

use std::ops::{ControlFlow, Range};

pub(crate) use self::confirm::{FailedCase, confirmed};
#[cfg(feature = "proptest")]
pub(crate) use self::shrinker::Candidate;
pub(crate) use self::shrinker::Shrinker;
use super::Trial;
use crate::case::{Case, Step};
use crate::error::Error;
use crate::executor::Executor;
use crate::failure::{Failure, Kind};

enum Edit {
    /// Another setup, with plays to repair.
    Become(Box<Case>),
    /// These steps give way to that one, or to none.
    Splice(Range<usize>, Option<Step>),
    /// New plays, drawn from this seed.
    Reroll(u64),
}

/// Is told of the best case so far after each try.
pub(crate) type Gain<'g> = dyn FnMut(&Case, &Failure) + 'g;

/// The smallest case found, if the one that was met fails again.
pub(crate) fn smallest(
    executor: &mut Executor<'_>,
    met: &FailedCase,
    gain: &mut Gain<'_>,
) -> Result<Option<(Case, Failure)>, Error> {
    executor.impatiently(met.failure.hangs, |executor| {
        let own = met.failure.signature();
        let is_known = |failure: &Failure| failure.signature().is_covered_by(&met.known);
        let slides = |failure: &Failure| is_known(failure) && !is_known(&met.failure);
        // One replay of a long game may take all the time that there is.
        let late = met.late_starts.iter().find(|late| {
            let found = Trial::QUICK.failure_of(executor, late);
            found.is_some_and(|(case, its)| {
                case.steps.len() == late.steps.len() && own.covers(&its.signature()) && !slides(&its)
            })
        });
        let mut shrinker = Shrinker::new(executor, late.unwrap_or(&met.case))?;
        if shrinker.best.1.as_ref().is_some_and(|again| went_another_way(&met.failure, again)) {
            return Ok(None);
        }
        shrinker.original.iter_mut().for_each(|original| original.keeps_its_move = met.keeps_its_move);
        // A program that cannot cope with some smaller setup must not cost the failure that was found.
        while let Some(failure) = &shrinker.best.1 {
            gain(&shrinker.best.0, failure);
            match shrinker.try_next(executor) {
                Ok(ControlFlow::Continue(Some(candidate))) if !candidate.1.as_ref().is_some_and(slides) => {
                    shrinker.accept(candidate)
                }
                Ok(ControlFlow::Continue(_)) => {}
                _ => break,
            }
        }
        Ok(shrinker.best.1.map(|failure| (shrinker.best.0, failure)))
    })
}

/// Once a run parts from the one that was met, its plays no longer fit, and what it then fails at is no fault of its own.
fn went_another_way(met: &Failure, again: &Failure) -> bool {
    met.kind != again.kind && (again.is_a_wrong_answer() || met.kind == Kind::Unrepeatable)
}

#[cfg(test)]
mod tests {
    use crate::specimen::{Flaw, case, for_all, legal_cases};

    #[test]
    fn a_shrunk_case_fails_as_the_first_did_and_shrinks_no_further() {
        let game = &Flaw::Overcharges.game();
        for_all(64, legal_cases(), |long| {
            let (failure, shrunk) = (long.replay(game).unwrap().failure, long.shrink(game).unwrap());
            assert_eq!(shrunk.as_ref().map(|it| it.failure.signature()), failure.map(|it| it.signature()));
            if let Some(shrunk) = shrunk {
                assert_eq!((shrunk.case.setup.coins, shrunk.case.plays()), (4, vec!["spend".to_owned()]));
                assert_eq!(shrunk.case.shrink(game).unwrap().unwrap().case.steps, shrunk.case.steps);
            }
        });
    }

    #[test]
    fn a_play_that_is_refused_goes_unless_it_is_the_one_that_fails() {
        let long = case(3, &["spend", "earn", "earn", "!wait", "spend", "spend", "!spend"]);
        assert_eq!(long.shrink(&Flaw::Lends.game()).unwrap().unwrap().case.steps, case(0, &["!spend"]).steps);
    }
}
