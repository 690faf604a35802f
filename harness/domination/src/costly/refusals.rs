//! Lockstep asks only whether a play is refused. The reason must also be true, as the model sees the game.

use std::mem::discriminant;

use domination_engine::{Card, Game, Label, Play, Refusal, Verb};
use domination_model::{self as model, Model, Phase, Question};

use super::{questions, wording};
use crate::translate;
use crate::verdict::{Verdict, ensure};

pub(super) fn the_reason_is_true(model: &Model, game: &Game, play: &Play) -> Verdict {
    let (mut refusing, mut told) = (game.clone(), Vec::new());
    let refusal = refusing.play_with(play, &mut |event| told.push(event)).err();
    let refusal = refusal.ok_or("the play is accepted when there is a listener")?;
    ensure!(told.is_empty(), "the refused play tells {told:?}");
    ensure!(refusing == *game, "the refusal changes {game:?} to {refusing:?}");
    let message = refusal.to_string();
    ensure!(is_true(refusal, model, game, play), "the reason is false: {message}");

    wording::is_well_formed(&message)?;
    wording::names_every_detail(&message, &refusal)?;
    if let Refusal::WrongVerb(_) = refusal {
        let mut legal = legal_plays(model);
        legal.dedup_by_key(|play| discriminant(&play.verb));
        for text in legal.iter().map(|play| play.verb.to_string()) {
            let verb = text.split(' ').next().unwrap_or_default();
            ensure!(message.contains(&format!("`{verb}`")), "\"{message}\" does not offer `{verb}`");
        }
    }
    Ok(())
}

fn is_true(refusal: Refusal, model: &Model, game: &Game, play: &Play) -> bool {
    let Some(player) = model.players().get(play.seat) else {
        return refusal == model.to_act().map_or(Refusal::GameOver, Refusal::OtherSeatToAct);
    };
    let pile = |card| model.supply().iter().find(|pile| pile.0 == translate::card(card)).map(|pile| pile.1);
    match (refusal, &play.verb, model.question()) {
        (Refusal::GameOver, ..) => model.phase() == Phase::Over,
        (Refusal::OtherSeatToAct(seat), ..) => model.to_act() == Some(seat) && seat != play.seat,
        (Refusal::WrongVerb(asking), ..) => {
            let verb = discriminant(&translate::play(play).verb);
            translate::asking(asking) == model.asking()
                && legal_plays(model).iter().all(|legal| discriminant(&legal.verb) != verb)
        }
        (Refusal::NoActionLeft, Verb::Play(_), _) => model.actions() == 0,
        (Refusal::NotAnAction(card), &Verb::Play(named), _) => {
            card == named && !translate::card(card).is_action()
        }
        (Refusal::NotInHand(card), &Verb::Play(named), _) => card == named && count(player.hand(), card) == 0,
        (Refusal::NoBuyLeft, Verb::Buy(_), _) => model.buys() == 0,
        (Refusal::NoPile(card), &Verb::Buy(named), _) => card == named && pile(card).is_none(),
        (Refusal::EmptyPile(card), &Verb::Buy(named), _) => card == named && pile(card) == Some(0),
        (Refusal::TooDear { card, coins }, &Verb::Buy(named), _) => {
            card == named && coins == model.coins() && coins < translate::card(card).cost()
        }
        (Refusal::NotInWindow(card), &Verb::React(named), _) => {
            card == named && count(player.reactions(), card) == 0
        }
        (_, Verb::Pick(named), Some(Question::Pick { from, min, max, .. })) => {
            let times_named = |card| named.iter().filter(|&&other| other == card).count();
            match refusal {
                Refusal::DoesNotQualify(card) => times_named(card) > 0 && count(from, card) == 0,
                Refusal::NotThere(card) => game.pick().is_some_and(|pick| {
                    let there = questions::within_reach(game, pick.from);
                    times_named(card) > there.iter().filter(|&&other| other == card).count()
                }),
                _ => is_a_wrong_count(refusal, named.len(), *min, *max),
            }
        }
        (_, Verb::Choose(named), Some(Question::Choose { labels, count })) => {
            let is_offered = |label: Label| labels.iter().any(|offered| offered.name() == label.name());
            match refusal {
                Refusal::NoSuchOption(label) => named.contains(&label) && !is_offered(label),
                Refusal::RepeatedOption(label) => named.iter().filter(|&&other| other == label).count() > 1,
                _ => is_a_wrong_count(refusal, named.len(), *count, *count),
            }
        }
        _ => false,
    }
}

fn is_a_wrong_count(refusal: Refusal, named: usize, min: usize, max: usize) -> bool {
    refusal == Refusal::WrongCount { named, min, max } && (named < min || named > max)
}

fn count(cards: &[model::Card], card: Card) -> usize {
    cards.iter().filter(|&&held| held == translate::card(card)).count()
}

fn legal_plays(model: &Model) -> Vec<model::Play> {
    let mut plays = Vec::new();
    model.plays(1, &mut plays);
    plays
}
