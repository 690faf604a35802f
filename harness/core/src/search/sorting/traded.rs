//! Tries one shrunk case with the card of another.

use super::same::are_alike;
use crate::case::Finding;
use crate::failure::{Stop, guard};
use crate::game::{Case, Game, is_word};
use crate::lockstep::{Fixed, Runner};
use crate::matters::{Renaming, Samples};

/// Whether the case of `finding` fails as `other` does, once the last card in which they differ is traded. A shrunk case
/// holds only what its fault needs, so both then need the same.
pub(super) fn fails_with_the_card_of<G: Game>(
    runner: &mut Runner<'_, G>,
    finding: &Finding<G>,
    other: &Finding<G>,
) -> bool {
    let game = runner.game;
    let samples = &Samples::of_setups(game, &[&finding.case.setup, &other.case.setup]);
    let (ours, theirs) = (words(game, samples, &finding.case), words(game, samples, &other.case));
    let pairs = || ours.iter().rev().zip(theirs.iter().rev());
    let Some(((_, own), (_, its))) = pairs().find(|(a, b)| a.1 != b.1) else {
        return false;
    };
    let trade = Renaming(&[(own, its), (its, own)]);
    let traded = || trade.case(game, samples, &finding.case);
    let Ok(Some(case)) = guard("game", traded) else { return false };
    let Err(Stop::Failed(failure)) = runner.run(&case.setup, &mut Fixed(&case.steps)) else { return false };
    let (shown, has_named_all) = (failure.signature(), ours.iter().all(|(at, _)| *at < runner.steps.len()));
    // An empty table is all that many faults need, so the two must have more in common: another card, or a place.
    let are_akin =
        pairs().any(|(a, b)| a.1 == b.1) || trade.keeps_a_place(&finding.failure.signature(), &shown);
    has_named_all && are_akin && are_alike(&shown, &other.failure.signature())
}

/// Each with the number of its step.
fn words<G: Game>(game: &G, samples: &Samples, case: &Case<G>) -> Vec<(usize, String)> {
    let mut words = Vec::new();
    for (at, step) in case.steps.iter().enumerate() {
        let text = step.play.to_string();
        let names = samples.mentions(game, &step.play).into_iter().map(|mention| &text[mention.range]);
        words.extend(names.filter(|name| is_word(name)).map(|word| (at, word.to_owned())));
    }
    words
}
