//! Which states the decoder must accept: the list under "Invariants" in `engine/README.md`.

use domination_engine::internals::{Choice, GameInternals, PlayerInternals};
use domination_engine::rules::Rule;
use domination_engine::{Card, Game, MAX_COUNT, Phase, Play, Player, Verb};
use serde_json::json;

use crate::translate;

pub(crate) fn is_sound(game: &Game) -> bool {
    let table = game.table();
    let counts = [game.actions(), game.buys(), game.coins(), table.silver_bonus];
    let rewrites = json!(table.rewrites).as_u64().expect("a set of rewrites is stored as a number");
    let at_work = game.players().iter().any(|player| !player.queue().is_empty())
        || rewrites != 0
        || table.silver_bonus != 0;

    matches!(game.players().len(), 1..=6)
        && game.players().get(game.turn()).is_some()
        && rewrites <= 0b11
        && counts.iter().all(|&count| count <= MAX_COUNT)
        && game.trash().is_sorted()
        && supply_is_sound(game.supply())
        && game.players().iter().all(|player| player_is_sound(game, player))
        && match game.phase() {
            Phase::Action => true,
            Phase::Buy => !at_work,
            Phase::Over => !at_work && counts == [0; 4] && would_end(game),
        }
}

fn supply_is_sound(supply: &[(Card, u32)]) -> bool {
    let is_basic = |card| domination_model::Card::BASIC.contains(&translate::card(card));
    supply.windows(2).all(|pair| pair[0].0 < pair[1].0)
        && supply.iter().all(|pile| pile.1 <= MAX_COUNT)
        && supply.iter().filter(|pile| is_basic(pile.0)).count() == domination_model::Card::BASIC.len()
}

fn player_is_sound(game: &Game, player: &Player) -> bool {
    let (window, queue) = (player.reactions(), player.queue());
    let copies = |cards: &[Card], card| cards.iter().filter(|&&held| held == card).count();
    let may_be_offered = |&card: &Card| match queue.iter().rposition(|choice| choice.attack) {
        _ if !translate::card(card).is_reaction() => false,
        Some(at) if at + 1 == queue.len() => copies(window, card) <= copies(player.hand(), card),
        attack => attack.is_some(),
    };
    [player.hand(), player.discard(), player.in_play(), player.aside(), window].iter().all(|z| z.is_sorted())
        && player.tokens() <= MAX_COUNT
        && queue.iter().all(|choice| choice_is_sound(game, choice))
        && window.iter().all(may_be_offered)
}

fn choice_is_sound(game: &Game, choice: &Choice) -> bool {
    // Looking up a number that the rulebook does not have panics.
    let Ok(node) = misplay::guard("rulebook", || *game.rulebook().node(choice.node)) else { return false };
    let stack = json!(choice.stack);
    let number = |value: &serde_json::Value| value.as_u64().expect("a stack is stored as numbers") as usize;
    let (len, cells) = (number(&stack["len"]), [0, 1, 2].map(|at| number(&stack["cells"][at])));
    let answers = |count: usize, options: usize| {
        let chosen = (0..options).map(|at| 1 << at).filter(|bit| cells[0] & bit != 0);
        len == 1 && chosen.clone().count() == count && chosen.sum::<usize>() == cells[0]
    };
    let progress_fits = match node.rule {
        Rule::StackChoice { ops, .. } => ops.get(usize::from(choice.next_op)).is_some(),
        _ if choice.next_op != 0 => false,
        _ if len == 0 => true,
        Rule::Or(options) => answers(1, options.len()),
        Rule::PickN { count, options } => answers(*count, options.len()),
        Rule::Option { .. } => answers(0, 1) || answers(1, 1),
        _ => false,
    };
    let is_well_formed = len <= cells.len() && cells[len..].iter().all(|&cell| cell == 0);
    choice.attack == node.attack && is_well_formed && progress_fits
}

/// Whether ending a turn here ends the game. Lockstep holds that to the model.
fn would_end(game: &Game) -> bool {
    let mut game = game.clone();
    game.table_mut().phase = Phase::Buy;
    game.play(&Play { seat: game.turn(), verb: Verb::End }).is_ok() && game.phase() == Phase::Over
}
