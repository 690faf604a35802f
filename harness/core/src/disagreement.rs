//! Turns a disagreement between the two sides into a failure.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::diff::{differences, to_json};
use crate::side::{accepted_illegal, changed_by_refusal, refused_legal};
use crate::{Difference, Failure, Game, Kind, Refusal, Rules, Stop, guard, text};

pub(crate) fn agree(
    who: &str,
    play: &impl ToString,
    legal: Option<bool>,
    refusal: Option<&Refusal>,
) -> Result<(), Stop> {
    match (legal, refusal) {
        (Some(true), Some(refusal)) => Err(refused_legal(who, play, refusal).into()),
        (Some(false), None) => Err(accepted_illegal(who, play).into()),
        _ => Ok(()),
    }
}

/// Adds to an accepted illegal play the model's reason for refusing it.
#[cold]
pub(crate) fn quoting<P: ToString>(stop: Stop, model_says: Option<&Refusal>, play: &P, legal: &[P]) -> Stop {
    let (Stop::Failed(failure), Some(refusal)) = (&stop, model_says) else { return stop };
    let (mut failure, why, play) = (Failure::clone(failure), refusal.why(), play.to_string());
    // A play at the wrong moment is one fault, however it is refused. At the right moment, the reason names
    // the rule that went unchecked.
    if legal.iter().any(|other| text::opening(&other.to_string()) == text::opening(&play)) {
        failure.cause = format!("{}: {}", failure.cause, text::gist(&why, &play));
    }
    failure.detail(format!("the model says: {why}")).into()
}

#[cold]
pub(crate) fn compare_views<G: Game>(
    game: &G,
    model: &G::Model,
    engine: &G::Engine,
    refused: Option<&G::Play>,
) -> Result<(), Stop> {
    let (ours, theirs) = (guard("model", || model.view())?, guard("engine", || engine.view())?);
    if ours == theirs {
        return Ok(());
    }
    let found = guard("engine", || differences(game, &to_json(&ours), &to_json(&theirs)))?;
    match refused {
        _ if found.is_empty() => Ok(()),
        Some(play) => Err(changed_by_refusal("engine", play).differences(["model", "engine"], found).into()),
        None => Err(views_differ(found).into()),
    }
}

pub(crate) fn views_differ(found: Vec<Difference>) -> Failure {
    let summary = match found[0].path.as_str() {
        "" => "model and engine differ".to_owned(),
        path => format!("model and engine differ at {path}"),
    };
    Failure::new(Kind::ViewsDiffer, summary).differences(["model", "engine"], found)
}

#[cold]
pub(crate) fn compare_as_sets<G: Game>(
    model: &impl Rules<G>,
    ours: &[G::Play],
    theirs: &[G::Play],
) -> Result<(), Stop> {
    let spell = |play: &G::Play| {
        let mut play = play.clone();
        model.normalize(&mut play);
        play.to_string()
    };
    let (ours, theirs): (BTreeSet<_>, BTreeSet<_>) =
        (ours.iter().map(spell).collect(), theirs.iter().map(spell).collect());
    let Some(first) = ours.symmetric_difference(&theirs).next() else { return Ok(()) };
    let verb = text::verb(first);
    let only = |a: &BTreeSet<String>, b| a.difference(b).map(String::as_str).collect::<Value>();
    let listed = Difference::new("(plays that only one lists)", only(&ours, &theirs), only(&theirs, &ours));
    Err(Failure::new(Kind::PlaysDiffer, format!("model and engine list different `{verb}` plays"))
        .cause(verb)
        .differences(["model", "engine"], vec![listed])
        .into())
}
