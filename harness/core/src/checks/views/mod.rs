//! The two sides show the same view.

use super::visit::Memories;
use super::{Check, refusals};
use crate::executor::{Pair, Side};
use crate::failure::{Difference, Failure, Kind, Stop, kinds};
use crate::game::{DynGame, Play, Who};
use crate::search::Report;

kinds! {
    /// The views differ after a play.
    ViewsDiffer = "views-differ";
}

pub(super) struct Views;

impl Check for Views {
    #[inline]
    fn at_rest(&self, game: DynGame<'_>, pair: &mut Pair<'_>, refused: Option<&Play>) -> Result<(), Stop> {
        let (Some(model), Some(engine)) = (&pair.model, &pair.engine) else { return Ok(()) };
        let agree = engine.ask(|engine| match game.programs {
            Some(programs) => programs.views_agree(game, &model.rules.view_text(), &engine.view_text()),
            None => game.native.views_agree(model.rules.own(), engine.own()) == Some(true),
        })?;
        // A thorough run does not take the game's word for it.
        if agree && !pair.thorough { Ok(()) } else { compare_in_full(game, model, engine, refused) }
    }

    fn tested(&self, game: DynGame<'_>, _: &Memories, _: &Report) -> Vec<&'static str> {
        Vec::from_iter(game.has_a_model.then_some("model"))
    }
}

#[cold]
fn compare_in_full(
    game: DynGame<'_>,
    model: &Side<'_>,
    engine: &Side<'_>,
    refused: Option<&Play>,
) -> Result<(), Stop> {
    let ours = model.ask(|model| model.view())?;
    let found = engine.ask(|engine| ours.differences(&engine.view(), game.between_sides()))?;
    match refused {
        _ if found.is_empty() => Ok(()),
        Some(play) => {
            Err(refusals::changed_by_refusal(Who::Engine, &game.describe(play)).between_sides(found).into())
        }
        None if game.programs.is_some() && found.iter().all(|it| it.lacking.is_some()) => Err(differ(found)
            .detail("if a program's view is meant to lack keys, it must say `partial`")
            .into()),
        None => Err(differ(found).into()),
    }
}

#[cold]
pub(super) fn differ(found: Vec<Difference>) -> Failure {
    let summary = match found[0].path.as_str() {
        "" => "model and engine differ".to_owned(),
        path => format!("model and engine differ at {path}"),
    };
    Failure::new(Kind::ViewsDiffer, summary).between_sides(found)
}

#[cfg(test)]
mod tests {
    use crate::failure::Kind;
    use crate::specimen::{Flaw, case};

    #[test]
    fn it_fails_at_the_first_play_after_which_the_views_differ() {
        assert_eq!(
            Flaw::Overcharges.fails(&case(3, &["earn", "spend", "earn"])),
            Some((Kind::ViewsDiffer, 2))
        );
        assert_eq!(Flaw::Overcharges.fails(&case(3, &["spend", "earn"])), None);
    }

    #[test]
    fn a_search_finds_it_from_any_seed() {
        Flaw::Overcharges.is_always_found_as(Kind::ViewsDiffer);
    }
}
