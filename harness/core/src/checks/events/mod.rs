//! An engine's events, drawn over an earlier view, give its view.

use super::Check;
use crate::executor::{Pair, Side};
use crate::failure::{Failure, Kind, Stop, kinds};
use crate::game::{DynGame, Play};
use crate::text;

kinds! {
    /// The engine's [events](crate::Rules::view_from_events) do not give its view.
    Events = "events";
}

pub(super) struct Events;

impl Check for Events {
    #[inline]
    fn at_rest(&self, game: DynGame<'_>, pair: &mut Pair<'_>, _: Option<&Play>) -> Result<(), Stop> {
        pair.engine.as_mut().filter(|_| pair.thorough).map_or(Ok(()), |engine| check(game, engine))
    }
}

fn check(game: DynGame<'_>, Side { who, rules, .. }: &mut Side<'_>) -> Result<(), Stop> {
    let told = who.guard(|| rules.view_from_events())?.map_err(|why| {
        Failure::new(Kind::Events, "the engine tells an event that cannot be drawn")
            .cause(text::gist(&why, |_| false))
            .detail(why)
    })?;
    let found = who
        .guard(|| told.map(|told| rules.view().differences(&told, game.within_a_side())))?
        .unwrap_or_default();
    let Some(first) = found.first() else { return Ok(()) };
    let summary = format!("the engine's events do not give its view{}", first.whereabouts());
    Err(Failure::new(Kind::Events, summary).differences(["view", "events"], found).into())
}

#[cfg(test)]
mod tests {
    use crate::failure::Kind;
    use crate::specimen::{Flaw, case};

    #[test]
    fn a_display_that_falls_behind_fails_though_it_catches_up() {
        assert_eq!(Flaw::TellsNoEvent.fails(&case(3, &["earn", "earn"])), Some((Kind::Events, 1)));
    }

    #[test]
    fn a_search_finds_it_from_any_seed() {
        Flaw::TellsNoEvent.is_always_found_as(Kind::Events);
    }
}
