//! What the engine tells a player beside its view, and the other ways in which a server may take a play.
//!
//! No expected text or value is written down here. Each is held to the model, or to the engine's own state.

mod cards;
mod questions;
mod refusals;
mod small_steps;
mod texts;
mod wording;

use std::sync::OnceLock;

use domination_engine::{Card, Event, Game};
use domination_model::{Model, Note, Play};
use misplay::Broken;

use crate::events::Heard;
use crate::translate;
use crate::verdict::{Verdict, ensure};

/// The last play was `heard` if it was legal, and otherwise `refused`.
pub(crate) fn check(
    model: Option<&Model>,
    game: &Game,
    heard: Option<&Heard>,
    refused: Option<&Play>,
) -> Result<(), Broken> {
    let holds = |name: &str, verdict: Verdict| verdict.map_err(|seen| Broken::new(name).detail(seen));
    if let Some(play) = refused {
        let is_true = |model| refusals::the_reason_is_true(model, game, &translate::engine_play(play));
        return holds("refusals-are-true", model.map_or(Ok(()), is_true));
    }
    if let Some(heard) = heard {
        holds("small-steps-equal-one-advance", small_steps::every_way_to_play_agrees(heard, game))?;
    }
    let hand = game.to_act().map_or(&[][..], |seat| game.players()[seat].hand());
    for &card in hand {
        // A card is the same in every game.
        static CARDS: [OnceLock<Result<(), Broken>>; Card::ALL.len()] =
            [const { OnceLock::new() }; Card::ALL.len()];
        let judge = || {
            holds("cards-are-as-in-the-model", cards::is_as_in_the_model(card))?;
            holds("texts-tell-the-rules", texts::a_card_tells_its_rule(card))
        };
        CARDS[card as usize].get_or_init(judge).clone()?;
    }
    holds("texts-tell-the-rules", texts::summaries_tell_what_is_left(game))?;
    let Some(model) = model else { return Ok(()) };
    holds("questions-are-alike", questions::both_describe_the_same_question(model, game))?;
    holds("plays-are-listed-in-order", questions::both_list_the_same_first_plays(model, game))?;
    holds("events-are-as-noted", heard.map_or(Ok(()), |heard| events_are_as_noted(&heard.told, model)))
}

/// Events that move nothing are held to what the model noted of the same play.
fn events_are_as_noted(told: &[Event], model: &Model) -> Verdict {
    let agree = |note: Note, is_it: fn(&Event) -> bool| {
        let (is_told, is_noted) = (told.iter().any(is_it), model.notes().contains(note));
        let has = if is_noted { "has" } else { "does not have" };
        ensure!(is_told == is_noted, "the model {has} `{}`, and the engine tells {told:?}", note.name());
        Ok(())
    };
    agree(Note::Block, |event| matches!(event, Event::Blocked { .. }))?;
    agree(Note::Heads, |event| matches!(event, Event::Flipped { heads: true, .. }))?;
    agree(Note::Tails, |event| matches!(event, Event::Flipped { heads: false, .. }))?;
    if model.players().len() > 1 {
        agree(Note::AttackLands, |event| matches!(event, Event::Attacked { .. }))?;
    }
    Ok(())
}
