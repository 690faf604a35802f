//! A shrinker made for games.
//!
//! Deleting a play from a game makes later plays illegal, which is where stock shrinkers stall. Here each pass
//! only lists edits, and [`repair`] plays what is left as closely as the new position allows.
//!
//! One case is *smaller* than another if it has fewer steps; or as many, and a setup that [`Game::simpler`] offered;
//! or as many, the same setup, and plainer plays. A smaller case replaces the best one only if it fails as the
//! [`Original`] did. A pass may assume that the case it is given can be played to its last step. The passes take
//! [`turns`], each within its own budget, until none gains anything, and then [`confirm`] checks what is left.

mod confirm;
mod delete;
mod follow_up;
mod leak;
mod original;
mod plainer;
mod repair;
mod reroll;
mod restart;
mod shrinker;
mod simplify;
mod turns;

use std::ops::{ControlFlow, Range};

pub(crate) use self::confirm::{Met, confirmed};
use self::original::Original;
pub(crate) use self::repair::closest;
pub(crate) use self::shrinker::{Candidate, Shrinker};
use crate::case::Finding;
use crate::error::Error;
use crate::failure::{Failure, Kind, Stop};
use crate::game::{Case, Game, Impatience, Step, impatiently};
use crate::lockstep::{Fixed, Runner};

enum Edit<G: Game> {
    /// Another setup, with plays to repair.
    Become(Box<Case<G>>),
    /// These steps give way to that one, or to none.
    Splice(Range<usize>, Option<Step<G::Play>>),
    /// New plays, drawn from this seed.
    Reroll(u64),
}

impl<G: Game> Case<G> {
    /// The smallest case found that fails as this one does, or `None` if this one passes in lockstep.
    ///
    /// [`Check::shrink`](crate::Check::shrink) does the same, and can save as it goes and be stopped.
    pub fn shrink(&self, game: &G) -> Result<Option<Finding<G>>, Error> {
        let stricter = self.stricter_game(game);
        let runner = &mut Runner::new(stricter.as_ref().unwrap_or(game));
        Met::by_running(runner, self)?.map(|met| confirmed(runner, &met, &mut |_, _| {})).transpose()
    }
}

/// Is told of the best case so far after each try.
pub(crate) type Gain<'g, G> = dyn FnMut(&Case<G>, &Failure) + 'g;

/// The smallest case found, if the one that was met fails again.
pub(crate) fn smallest<G: Game>(
    runner: &mut Runner<'_, G>,
    met: &Met<G>,
    gain: &mut Gain<'_, G>,
) -> Result<Option<(Case<G>, Failure)>, Error> {
    let halt = runner.halt;
    let impatience = Impatience { expects_a_hang: met.failure.hangs(), gives_up: &|| halt.is_due() };
    impatiently(runner.game, &impatience, || {
        let own = met.failure.signature();
        let is_known = |failure: &Failure| failure.signature().is_covered_by(&met.known);
        let slides = |failure: &Failure| is_known(failure) && !is_known(&met.failure);
        // One replay of a long game may take all the time that there is.
        let late = met.late_starts.iter().find(|late| {
            let outcome = runner.run(&late.setup, &mut Fixed(&late.steps));
            runner.steps.len() == late.steps.len()
                && matches!(outcome, Err(Stop::Failed(its)) if own.covers(&its.signature()) && !slides(&its))
        });
        let mut shrinker = Shrinker::new(runner, late.unwrap_or(&met.case))?;
        if shrinker.best.1.as_ref().is_some_and(|again| went_another_way(&met.failure, again)) {
            return Ok(None);
        }
        shrinker.original.iter_mut().for_each(|original| original.keeps_its_move = met.keeps_its_move);
        // A program that cannot cope with some smaller setup must not cost the failure that was found.
        while let Some(failure) = &shrinker.best.1 {
            gain(&shrinker.best.0, failure);
            match shrinker.try_next(runner) {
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
    let misfits = matches!(again.kind, Kind::RefusedLegal | Kind::AcceptedIllegal);
    met.kind != again.kind && (misfits || met.kind == Kind::Unrepeatable)
}
