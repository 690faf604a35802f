//! What the engine says of the open question, beyond the view, against what the model asks.

use domination_engine::rules::Place;
use domination_engine::{Card, Game};
use domination_model::{Model, Question};

use crate::translate;

/// Lockstep compares only whole lists, and as sets. Both sides also promise an order, and where a list is cut.
pub(crate) fn both_list_the_same_first_plays(model: &Model, game: &Game, limit: usize) {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let we_listed_all = model.plays(limit, &mut ours);
    let they_listed_all = game.for_each_play(limit, |play| theirs.push(translate::play(&play)));
    assert_eq!((ours, we_listed_all), (theirs, they_listed_all), "the first {limit} plays");
}

pub(crate) fn both_describe_the_same_question(model: &Model, game: &Game) {
    let asked = model.question().and(model.to_act());
    assert_eq!(game.asked_by(), asked.map(|seat| game.choices(seat)[0].card), "the card that asks");

    let ours = match model.question() {
        Some(Question::Pick { from, in_order, .. }) => Some((from.to_vec(), *in_order)),
        _ => None,
    };
    let theirs = game.pick().map(|pick| {
        let qualifying = within_reach(game, pick.from).into_iter().filter(|&card| pick.admits(card));
        (qualifying.map(translate::card).collect(), pick.in_order)
    });
    assert_eq!(ours, theirs, "the open pick");
}

/// The cards that a pick by the player to act could take from `place`, whether or not they qualify.
pub(crate) fn within_reach(game: &Game, place: Place) -> Vec<Card> {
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
