//! A side's invariants hold at every small step, and its small steps come to an end.

use super::{Check, chance};
use crate::executor::{Pair, Side};
use crate::failure::{Failure, Kind, Stop, kinds};
use crate::game::{Broken, DynGame, Play, Who};

kinds! {
    /// An invariant does not hold.
    Invariant = "invariant";
    /// Small steps without end.
    Endless = "endless";
}

pub(super) struct CostlyInvariants;

impl Check for CostlyInvariants {
    #[inline]
    fn at_rest(&self, game: DynGame<'_>, pair: &mut Pair<'_>, refused: Option<&Play>) -> Result<(), Stop> {
        let Some(engine) = pair.engine.as_ref().filter(|_| pair.thorough) else { return Ok(()) };
        let model = pair.model.as_ref().map(|model| model.rules.own());
        engine
            .ask(|engine| game.native.costly_invariants(model, engine.own(), refused))?
            .map_err(|it| broken(Who::Engine, it))
    }
}

impl Side<'_> {
    /// Takes small steps up to the next decision, and notes what it drew on the way.
    #[inline]
    pub(crate) fn settle(&mut self) -> Result<(), Stop> {
        let (who, limit) = (self.who, self.small_step_limit);
        let is_at_rest;
        (is_at_rest, self.drew) = who.guard(|| (self.rules.settle(limit), self.rules.drew()))?;
        match is_at_rest {
            Ok(true) if self.drew.is_empty() => Ok(()),
            Ok(true) => chance::check_draws(who, &self.drew),
            Ok(false) => Err(endless(who, limit)),
            Err(invariant) => Err(broken(who, invariant)),
        }
    }
}

#[cold]
pub(super) fn broken(who: Who, Broken { name, detail }: Broken) -> Stop {
    Failure::new(Kind::Invariant, format!("the {who} breaks an invariant: {name}"))
        .site(format!("{who} {name}"))
        .cause(name)
        .detail(detail)
        .by(who)
        .into()
}

#[cold]
fn endless(who: Who, limit: u64) -> Stop {
    Failure::new(Kind::Endless, format!("the {who} takes small steps without reaching a decision"))
        .cause(who.name())
        .detail(format!("stopped after {limit}"))
        .by(who)
        .into()
}

#[cfg(test)]
mod tests {
    use crate::failure::Kind;
    use crate::specimen::{Flaw, case};

    #[test]
    fn they_hold_at_the_start_and_after_each_play() {
        assert_eq!(Flaw::BreaksAnInvariant.fails(&case(4, &[])), Some((Kind::Invariant, 0)));
        assert_eq!(Flaw::BreaksAnInvariant.fails(&case(3, &["earn", "earn"])), Some((Kind::Invariant, 1)));
    }

    #[test]
    fn a_search_finds_it_from_any_seed() {
        Flaw::BreaksAnInvariant.is_always_found_as(Kind::Invariant);
    }
}
