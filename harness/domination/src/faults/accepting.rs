//! Faults in the judging of plays: each leaves out one check, or makes it too late.

use domination_engine::internals::{GameInternals, PlayerInternals};
use domination_engine::rules::{Place, Reaction};
use domination_engine::{Asking, Card, Game, Phase, Play, Refusal, Verb};

use super::{Fault, FaultSet};

/// Looks again at a play that the engine has refused.
pub(super) fn reconsider(
    faults: FaultSet,
    game: &mut Game,
    play: &Play,
    refusal: Refusal,
) -> Result<(), Refusal> {
    let asked = game.to_act() == Some(play.seat);
    let buying = asked && game.asking() == Asking::Buy;
    let choice_open = game.head().is_some();
    let accepted = match &play.verb {
        Verb::React(card) if faults.has(Fault::ReactOutsideWindow) => {
            react_without_window(game, play.seat, *card)
        }
        Verb::Play(_) if faults.has(Fault::ActionInBuyPhase) && buying => play_in_buy_phase(game, play),
        Verb::Buy(card)
            if faults.has(Fault::BuyWithOpenChoice) && choice_open && play.seat == game.turn() =>
        {
            game.force_buy(*card).is_ok()
        }
        Verb::Buy(_) if faults.has(Fault::RefusalChangesState) && buying => {
            game.table_mut().buys = game.buys().saturating_sub(1);
            false
        }
        Verb::Pick(cards) if asked => {
            let overlooked = match cards[..] {
                [] => {
                    faults.has(Fault::MandatoryPickDeclined)
                        && game.offer().is_some_and(|offer| offer.min == 1)
                }
                [card] => faults.has(Fault::GainIgnoresLimit) && gainable_at_any_cost(game, card),
                _ => false,
            };
            if overlooked {
                game.force_pick(cards);
            }
            overlooked
        }
        _ => false,
    };
    if accepted { Ok(()) } else { Err(refusal) }
}

fn react_without_window(game: &mut Game, seat: usize, card: Card) -> bool {
    let (Some(player), Some(reaction)) = (game.players().get(seat), card.reaction()) else { return false };
    if game.phase() == Phase::Over || !player.reactions().is_empty() || !player.hand().contains(&card) {
        return false;
    }
    let attacked = player.queue().last().is_some_and(|choice| choice.attack);
    if matches!(reaction, Reaction::BlockAttack { .. }) && !attacked {
        return true;
    }
    game.table_mut().players[seat].window_mut().add(card);
    game.force_react(seat, card).is_ok()
}

fn play_in_buy_phase(game: &mut Game, play: &Play) -> bool {
    game.table_mut().phase = Phase::Action;
    let accepted = game.submit(play).is_ok();
    game.table_mut().phase = Phase::Buy;
    accepted
}

fn gainable_at_any_cost(game: &Game, card: Card) -> bool {
    let in_supply = game.table().supply.size(card).is_some_and(|size| size > 0);
    in_supply
        && game
            .offer()
            .is_some_and(|offer| offer.pick.from == Place::Supply && offer.pick.filter.admits(card))
}
