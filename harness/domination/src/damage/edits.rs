//! Damage to bytes seldom lands on a field's limit, or on two fields that must agree. Edits aim there.

use domination_engine::internals::{Choice, GameInternals, Pile, PlayerInternals, Rulebook, Stack};
use domination_engine::rules::{Place, Rule};
use domination_engine::{Card, Game, MAX_COUNT, MAX_PLAYERS, Phase};
use misplay::arbitrary::Unstructured;
use misplay::generate::{below, one_in};
use serde_json::json;

pub(super) fn edited(game: &Game, u: &mut Unstructured<'_>) -> Game {
    let mut edited = game.clone();
    let seat = game.head().map_or(game.turn(), |(seat, _)| seat);
    match edited.table_mut().players[seat].queue_mut().last_mut() {
        Some(choice) if one_in(u, 2) => edit_choice(choice, u),
        _ if one_in(u, 3) => edit_player(&mut edited, seat, u),
        _ => edit_table(&mut edited, u),
    }
    edited
}

fn edit_choice(choice: &mut Choice, u: &mut Unstructured<'_>) {
    let instructions = match Rulebook::standard().node(choice.node).rule {
        Rule::StackChoice { ops, .. } => ops.len(),
        _ => 0,
    };
    choice.attack ^= one_in(u, 8);
    if instructions > 0 || one_in(u, 8) {
        choice.next_op = below(u, instructions + 2) as u8;
    }
    if one_in(u, 4) {
        return;
    }
    choice.stack = Stack::default();
    for _ in 0..[1, 1, 1, 1, 0, 0, 2, 3][below(u, 8)] {
        // Up to two bits, as an answer has. A card is the only number that can be pushed from outside.
        let bits = (0..below(u, 3)).fold(0, |bits, _| bits | 1 << below(u, 5));
        choice.stack.push_card(Card::ALL[bits]);
    }
}

fn edit_player(game: &mut Game, seat: usize, u: &mut Unstructured<'_>) {
    let player = &mut game.table_mut().players[seat];
    match below(u, 5) {
        0 => player.clear_queue(),
        1 => player.reopen_window(),
        2 => *player.window_mut() = Pile::of(&player.hand()[..player.hand().len().min(1)]),
        3 => player.window_mut().add(if one_in(u, 2) { Card::Moat } else { Card::SecretChamber }),
        _ => game.pile_mut(seat, Place::Hand).clear(),
    }
}

fn edit_table(game: &mut Game, u: &mut Unstructured<'_>) {
    let pile = game.supply()[below(u, game.supply().len())].0;
    let table = game.table_mut();
    if one_in(u, 3) {
        (table.phase, table.actions, table.buys, table.coins) = (Phase::Over, 0, 0, 0);
    }
    match below(u, 8) {
        0 => table.turn = below(u, table.players.len() + 2),
        1 => table.players.resize_with(below(u, MAX_PLAYERS + 2), Default::default),
        2 => table.phase = [Phase::Action, Phase::Buy, Phase::Over][below(u, 3)],
        3 => table.rewrites = serde_json::from_value(json!(below(u, 6))).expect("any byte is a set"),
        4..=6 => {
            let size = table.supply.size_mut(pile).expect("the pile is there");
            let counts =
                [&mut table.actions, &mut table.buys, &mut table.coins, &mut table.silver_bonus, size];
            *counts[below(u, 5)] = [1, MAX_COUNT, MAX_COUNT + 1][below(u, 3)];
        }
        _ => {}
    }
}
