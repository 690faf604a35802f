//! Plays that are one step from legal. The model says whether each really is illegal.
//!
//! Only cards that are in the game get named, so these stay within any scope.

use domination_model::{Card, Cards, Label, Model, Phase, Play, Question, Verb};
use misplay::arbitrary::{Result, Unstructured};
use misplay::generate::{any, below, one_in};

use crate::plays::{answer, some_of};

pub(crate) fn draw(model: &Model, u: &mut Unstructured<'_>) -> Result<Play> {
    let asked = model.to_act().unwrap_or(model.turn());
    let anyone = below(u, model.players().len());
    let (seat, verb) = match below(u, 8) {
        0 => (anyone, fitting(model, anyone, u)?),
        1 => (anyone, out_of_place(model, anyone, u)?),
        2 => (model.turn(), out_of_place(model, model.turn(), u)?),
        3 | 4 => (asked, out_of_place(model, asked, u)?),
        _ => (asked, bent(model, asked, u)?),
    };
    Ok(Play { seat, verb })
}

/// The kind of play that is asked for, as `seat` might make it.
fn fitting(model: &Model, seat: usize, u: &mut Unstructured<'_>) -> Result<Verb> {
    Ok(match (model.question(), model.phase()) {
        (Some(Question::React), _) if one_in(u, 2) => Verb::Done,
        (Some(Question::React), _) => Verb::React(in_hand(model, seat, Card::is_reaction, u)?),
        (Some(question), _) => answer(question, u).unwrap_or(Verb::Yes),
        (None, _) if one_in(u, 3) => Verb::End,
        (None, Phase::Buy) => Verb::Buy(affordable(model, u)?),
        (None, _) => Verb::Play(in_hand(model, seat, Card::is_action, u)?),
    })
}

/// A play that would be fine at another moment: the wrong phase, or an answer to a question that was not asked.
fn out_of_place(model: &Model, seat: usize, u: &mut Unstructured<'_>) -> Result<Verb> {
    Ok(match below(u, 16) {
        0..=3 => Verb::Play(in_hand(model, seat, Card::is_action, u)?),
        4..=6 => Verb::Buy(affordable(model, u)?),
        7..=9 => Verb::React(in_hand(model, seat, Card::is_reaction, u)?),
        10 => Verb::End,
        11 => Verb::Done,
        12 => Verb::Yes,
        13 => Verb::No,
        14 => Verb::Pick(some_of(model.players()[seat].hand(), below(u, 3), u)),
        _ => Verb::Choose(some_of(Label::ALL, 1, u)),
    })
}

/// The kind of play that is asked for, with one thing wrong in what it names.
fn bent(model: &Model, seat: usize, u: &mut Unstructured<'_>) -> Result<Verb> {
    Ok(match (model.question(), model.phase()) {
        (Some(Question::Pick { from, min, max, .. }), _) => {
            Verb::Pick(bent_pick(model, seat, from, *min, *max, u)?)
        }
        (Some(Question::Choose { labels, count }), _) => {
            let mut chosen: domination_model::Labels = some_of(labels, *count, u);
            match below(u, 4) {
                0 => chosen[0] = *any(u, Label::ALL)?,
                1 => chosen.push(*any(u, labels)?),
                2 if *count > 1 => chosen.truncate(1),
                _ => chosen = std::iter::repeat_n(chosen[0], 2).collect(),
            }
            Verb::Choose(chosen)
        }
        (Some(Question::React), _) => Verb::React(anywhere(model, seat, u)?),
        (Some(Question::YesNo), _) => out_of_place(model, seat, u)?,
        (None, Phase::Buy) if one_in(u, 2) => {
            Verb::Buy(cheapest(model, |card| card.cost() > model.coins(), u)?)
        }
        (None, Phase::Buy) => Verb::Buy(anywhere(model, seat, u)?),
        (None, _) => Verb::Play(anywhere(model, seat, u)?),
    })
}

fn bent_pick(
    model: &Model,
    seat: usize,
    from: &[Card],
    min: usize,
    max: usize,
    u: &mut Unstructured<'_>,
) -> Result<Cards> {
    let flaw = below(u, 8);
    if flaw < 2 && min > 0 {
        return Ok(some_of(from, min - 1, u));
    }
    if flaw < 4 {
        let mut cards: Cards = some_of(from, max + 1, u);
        if cards.len() == max {
            cards.push(*any(u, from)?);
        }
        return Ok(cards);
    }
    let mut cards: Cards = some_of(from, (min + below(u, max - min + 1)).max(1), u);
    let dearest = from.iter().map(|card| card.cost()).max().unwrap_or(0);
    cards[0] = match flaw {
        4 if cards.len() > 1 => cards[1],
        5 => cheapest(model, |card| card.cost() > dearest, u)?,
        _ => anywhere(model, seat, u)?,
    };
    Ok(cards)
}

/// A card of the hand of the wanted type, or else any card.
fn in_hand(model: &Model, seat: usize, wanted: fn(Card) -> bool, u: &mut Unstructured<'_>) -> Result<Card> {
    let held: Cards = model.players()[seat].hand().iter().copied().filter(|&card| wanted(card)).collect();
    any(u, &held).copied().or_else(|_| anywhere(model, seat, u))
}

/// A card of any zone: often the wrong one, of the wrong type, or from an empty pile.
fn anywhere(model: &Model, seat: usize, u: &mut Unstructured<'_>) -> Result<Card> {
    let (player, other) = (&model.players()[seat], any(u, model.players())?);
    let zones = [
        player.hand(),
        player.hand(),
        player.deck(),
        player.discard(),
        player.in_play(),
        other.hand(),
        model.trash(),
    ];
    let zone = zones.get(below(u, zones.len() + 3)).copied().unwrap_or_default();
    any(u, zone).copied().or_else(|_| any(u, model.supply()).map(|pile| pile.0))
}

fn affordable(model: &Model, u: &mut Unstructured<'_>) -> Result<Card> {
    let piles = model.supply().iter().map(|pile| pile.0);
    any(u, &piles.filter(|card| card.cost() <= model.coins()).collect::<Cards>()).copied()
}

/// The pile just past a limit, or any pile if none is.
fn cheapest(model: &Model, past: impl Fn(Card) -> bool, u: &mut Unstructured<'_>) -> Result<Card> {
    let piles = model.supply().iter().map(|pile| pile.0).filter(|&card| past(card));
    piles.min_by_key(|card| card.cost()).map_or_else(|| any(u, model.supply()).map(|pile| pile.0), Ok)
}
