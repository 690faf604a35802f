//! Tries one shrunk case with the card of another.

use super::same::are_alike;
use crate::case::Finding;
use crate::failure::{Stop, guard};
use crate::game::{Case, Game, Step, read_valid_setup};
use crate::json;
use crate::lockstep::{Fixed, Runner};

/// Whether the case of `finding` fails as `other` does, once the last card in which they differ is traded. A shrunk case
/// holds only what its fault needs, so both then need the same.
pub(super) fn fails_with_the_card_of<G: Game>(
    runner: &mut Runner<'_, G>,
    finding: &Finding<G>,
    other: &Finding<G>,
) -> bool {
    let (ours, theirs) = (words(runner.game, &finding.case), words(runner.game, &other.case));
    let pairs = || ours.iter().rev().zip(theirs.iter().rev());
    let Some(((_, own), (_, its))) = pairs().find(|(a, b)| a.1 != b.1) else {
        return false;
    };
    let Some(case) = traded(runner.game, &finding.case, own, its) else { return false };
    let Err(Stop::Failed(failure)) = runner.run(&case.setup, &mut Fixed(&case.steps)) else { return false };
    let (shown, has_named_all) = (failure.signature(), ours.iter().all(|(at, _)| *at < runner.steps.len()));
    // An empty table is all that many faults need, so the two must have more in common: another card, or a place.
    let are_akin =
        pairs().any(|(a, b)| a.1 == b.1) || !shown.places.is_disjoint(&finding.failure.signature().places);
    has_named_all && are_akin && are_alike(&shown, &other.failure.signature())
}

/// Each with the number of its step.
fn words<G: Game>(game: &G, case: &Case<G>) -> Vec<(usize, String)> {
    let mut words = Vec::new();
    for (at, step) in case.steps.iter().enumerate() {
        words.extend(game.describe(&step.play).words().map(|word| (at, word.to_owned())));
    }
    words
}

/// The case with each of the two names where the other was.
fn traded<G: Game>(game: &G, case: &Case<G>, a: &str, b: &str) -> Option<Case<G>> {
    let trade = |text: &str| text.split(a).map(|part| part.replace(b, a)).collect::<Vec<_>>().join(b);
    let setup = serde_json::from_str(&trade(&json::to_value(&case.setup).ok()?.to_string())).ok()?;
    let read = || {
        let setup = read_valid_setup(game, &setup).ok()?;
        let step = |step: &Step<G::Play>| {
            Some(Step { play: game.read_play(&setup, &trade(&step.play.to_string())).ok()?, ..step.clone() })
        };
        let steps = case.steps.iter().map(step).collect::<Option<_>>()?;
        Some(Case::new(setup, steps))
    };
    guard("game", read).ok()?
}
