//! What the engine says of the open question, beyond the view, against what the model asks.

use domination_engine::internals::{GameInternals, PlayerInternals};
use domination_engine::rules::Place;
use domination_engine::{Card, Game, Prompt};
use domination_model::{Label, Model, Question};

use crate::translate;
use crate::verdict::{Verdict, ensure};

/// Lockstep compares only whole lists, and as sets. Both sides also promise an order, and where a list is cut.
pub(super) fn both_list_the_same_first_plays(model: &Model, game: &Game) -> Verdict {
    let limits: &[usize] = if game.pick().is_some() { &[0, 1, 2, 7] } else { &[0] };
    for &limit in limits {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        let we_listed_all = model.plays(limit, &mut ours);
        let they_listed_all = game.for_each_play(limit, |play| theirs.push(translate::play(&play)));
        let (ours, theirs) = ((ours, we_listed_all), (theirs, they_listed_all));
        ensure!(ours == theirs, "up to {limit} answers, the model lists {ours:?} and the engine {theirs:?}");
    }
    Ok(())
}

pub(super) fn both_describe_the_same_question(model: &Model, game: &Game) -> Verdict {
    let asked = model.question().and(model.to_act());
    let asking =
        asked.and_then(|seat| Some(game.rulebook().node(game.players()[seat].queue().last()?.node).card));
    ensure!(game.asked_by() == asking, "{asking:?} asks, and the engine names {:?}", game.asked_by());

    let ours = match model.question() {
        Some(Question::Pick { from, in_order, .. }) => Some((from.to_vec(), *in_order)),
        _ => None,
    };
    let theirs = game.pick().map(|pick| {
        let qualifying = within_reach(game, pick.from).into_iter().filter(|&card| pick.admits(card));
        (qualifying.map(translate::card).collect(), pick.in_order)
    });
    ensure!(ours == theirs, "the model's pick is {ours:?}, and the engine's {theirs:?}");

    let prompt = asked.and_then(|seat| game.seen_by(seat).prompt);
    let (ours, theirs) = (model.question().cloned().zip(asking), prompt.as_ref().and_then(question_of));
    ensure!(ours == theirs, "the model asks {ours:?}, and the seat is sent {prompt:?}");
    Ok(())
}

/// A prompt in the model's words, with the card that asks.
fn question_of(prompt: &Prompt) -> Option<(Question, Card)> {
    Some(match *prompt {
        Prompt::React { card, .. } => (Question::React, card),
        Prompt::YesNo { card, .. } => (Question::YesNo, card),
        Prompt::Pick { card, ref among, min, max, in_order, .. } => {
            let from = among.iter().copied().map(translate::card).collect();
            (Question::Pick { from, min, max, in_order }, card)
        }
        Prompt::Choose { card, ref among, count, .. } => {
            let mut labels: Vec<_> = among.iter().map(|&label| Label::ALL[label as usize]).collect();
            labels.sort_unstable();
            (Question::Choose { labels: labels.into_iter().collect(), count }, card)
        }
        _ => return None,
    })
}

/// The cards that a pick by the player to act could take from `place`, whether or not they qualify.
pub(super) fn within_reach(game: &Game, place: Place) -> Vec<Card> {
    let player = &game.players()[game.to_act().expect("a pick is asked of someone")];
    match place {
        Place::Hand => player.hand().to_vec(),
        Place::Discard => player.discard().to_vec(),
        Place::Aside => player.aside().to_vec(),
        Place::Trash => game.trash().to_vec(),
        Place::Supply => game.supply().iter().filter(|pile| pile.1 > 0).map(|pile| pile.0).collect(),
        _ => panic!("no card picks from {place:?}"),
    }
}
