//! The two sides show the same view, and agree on whether the game is over.

use super::refusals::changed_by_refusal;
use crate::failure::{Comparison, Difference, Failure, Kind, Stop, guard};
use crate::game::{Game, Rules};

/// `refused` is the last play, if both sides refused it. Unless `in_full`, [`Game::views_agree`] is trusted.
#[inline]
pub(crate) fn check<G: Game>(
    game: &G,
    model: &G::Model,
    engine: &G::Engine,
    refused: Option<&G::Play>,
    in_full: bool,
) -> Result<(), Stop> {
    if guard("engine", || game.views_agree(model, engine))? && !in_full {
        return Ok(());
    }
    compare_in_full(game, model, engine, refused)
}

#[cold]
fn compare_in_full<G: Game>(
    game: &G,
    model: &G::Model,
    engine: &G::Engine,
    refused: Option<&G::Play>,
) -> Result<(), Stop> {
    let (ours, theirs) = (guard("model", || model.view())?, guard("engine", || engine.view())?);
    if ours == theirs {
        return Ok(());
    }
    let found = guard("engine", || Comparison::of(game).view_differences(&ours, &theirs))?;
    match refused {
        _ if found.is_empty() => Ok(()),
        Some(play) => Err(changed_by_refusal("engine", &game.describe(play))
            .differences(["model", "engine"], found)
            .into()),
        None => Err(views_differ(found, game.hosting().programs.is_some())),
    }
}

#[inline]
pub(crate) fn check_ending(ours: bool, engine: Option<bool>) -> Result<(), Stop> {
    match engine {
        Some(theirs) if ours != theirs => {
            Err(views_differ(vec![Difference::beside_the_views("game over", ours, theirs)], false))
        }
        _ => Ok(()),
    }
}

#[cold]
fn views_differ(found: Vec<Difference>, is_outside: bool) -> Stop {
    let summary = match found[0].path.as_str() {
        "" => "model and engine differ".to_owned(),
        path => format!("model and engine differ at {path}"),
    };
    let advice = "if a program's view is meant to lack keys, it must say `partial`";
    let lacks_a_key = is_outside && found.iter().all(|it| it.lacking.is_some());
    (Failure::new(Kind::ViewsDiffer, summary).differences(["model", "engine"], found))
        .detail(if lacks_a_key { advice } else { "" })
        .into()
}
