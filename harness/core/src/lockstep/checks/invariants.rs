//! A side's invariants hold at every small step, and its small steps come to an end.

use super::chance;
use crate::failure::{Failure, Kind, Stop, guard};
use crate::game::{Broken, Draw, Game, Rules};
use crate::lockstep::Side;

impl<R> Side<R> {
    /// Takes small steps up to the next decision, checking the invariants before and after each. Returns
    /// what it drew on the way there.
    #[inline]
    pub(crate) fn settle<G: Game>(&mut self, limit: u64) -> Result<Vec<Draw>, Stop>
    where
        R: Rules<G>,
    {
        let Self { rules, who } = self;
        guard(who, || {
            for _ in 0..=limit {
                rules.invariants().map_err(|invariant| broken(who, invariant))?;
                if !rules.step() {
                    let drew = rules.drew();
                    if !drew.is_empty() {
                        chance::check_draws(who, &drew)?;
                    }
                    return Ok(drew);
                }
            }
            Err(endless(who, limit))
        })?
    }
}

/// `refused` is the last play, if it was refused.
pub(crate) fn check_costly<G: Game>(
    game: &G,
    model: Option<&G::Model>,
    engine: &G::Engine,
    refused: Option<&G::Play>,
) -> Result<(), Stop> {
    guard("engine", || game.costly_invariants(model, engine, refused))?
        .map_err(|invariant| broken("engine", invariant))
}

#[cold]
fn broken(who: &str, invariant: Broken) -> Stop {
    Failure::new(Kind::Invariant, format!("the {who} breaks an invariant: {}", invariant.name))
        .site(format!("{who} {}", invariant.name))
        .cause(invariant.name)
        .detail(invariant.detail)
        .into()
}

#[cold]
fn endless(who: &str, limit: u64) -> Stop {
    Failure::new(Kind::Endless, format!("the {who} takes small steps without reaching a decision"))
        .cause(who)
        .detail(format!("stopped after {limit}"))
        .into()
}
