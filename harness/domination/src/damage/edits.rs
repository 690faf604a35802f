//! The decoder, fed states from play with something changed. It must accept just the sound ones.

use domination_engine::internals::{Choice, GameInternals, Pile, PlayerInternals, Rulebook, Stack};
use domination_engine::rules::{Place, Rule};
use domination_engine::{Card, DecodeError, FORMAT_VERSION, Game, MAX_COUNT, MAX_PLAYERS, Phase, Play};
use misplay::arbitrary::Unstructured;
use misplay::generate::{below, one_in};
use serde_json::json;

use crate::soundness::is_sound;

const PLAYS_AFTER_DAMAGE: usize = 4;
const MOST_STEPS: usize = 100_000;

pub(crate) fn a_play_survives_the_wire(play: &Play) {
    assert_eq!(Play::decode(&play.encode()).as_ref(), Ok(play));
}

pub(crate) fn damaged_bytes_are_judged_rightly(game: &Game, u: &mut Unstructured<'_>) {
    let mut bytes = game.encode();
    let at = below(u, bytes.len());
    let error = match below(u, 16) {
        0 => {
            bytes.truncate(at);
            Some(DecodeError::Truncated)
        }
        1 => {
            let extra = 1 + below(u, 3);
            bytes.resize(bytes.len() + extra, bytes[at]);
            Some(DecodeError::TrailingBytes(extra))
        }
        2 => {
            bytes[0] = FORMAT_VERSION.wrapping_add(1 + below(u, 255) as u8);
            Some(DecodeError::UnknownVersion(bytes[0]))
        }
        damage => {
            bytes[at] = match damage {
                // What stood in the list's last entry, or the one before, makes a repeat.
                3..=8 => bytes[at.saturating_sub(1 + below(u, 2))],
                9..=10 => bytes[at].wrapping_add(1),
                11..=12 => bytes[at].wrapping_sub(1),
                _ => below(u, 256) as u8,
            };
            None
        }
    };
    match error {
        Some(error) => assert_eq!(Game::decode(&bytes), Err(error)),
        None => judge(&bytes, u),
    }
}

/// Damage to bytes seldom lands on a field's limit, or on two fields that must agree. Edits aim there.
pub(crate) fn an_edited_state_is_judged_rightly(game: &Game, u: &mut Unstructured<'_>) {
    let mut edited = game.clone();
    let seat = game.head().map_or(game.turn(), |(seat, _)| seat);
    match edited.table_mut().players[seat].queue_mut().last_mut() {
        Some(choice) if one_in(u, 2) => edit_choice(choice, u),
        _ if one_in(u, 3) => edit_player(&mut edited, seat, u),
        _ => edit_table(&mut edited, u),
    }
    judge(&edited.encode(), u);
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

fn judge(bytes: &[u8], u: &mut Unstructured<'_>) {
    match (Game::decode(bytes), Game::decode_unchecked(bytes, Rulebook::standard())) {
        (Ok(game), _) => {
            assert!(is_sound(&game), "the decoder accepts {game:?}");
            if game.head().is_some() || one_in(u, 8) {
                is_safe_to_play(game, u);
            }
        }
        (Err(DecodeError::Invalid(why)), Ok(game)) => {
            assert!(!is_sound(&game), "the decoder says that {why} in {game:?}");
        }
        (refused, unchecked) => assert_eq!(refused, unchecked),
    }
}

fn is_safe_to_play(mut game: Game, u: &mut Unstructured<'_>) {
    for _ in 0..PLAYS_AFTER_DAMAGE {
        assert!((0..MOST_STEPS).any(|_| game.step().is_none()), "an accepted state steps for ever");
        assert!(is_sound(&game), "an accepted state leads to {game:?}");
        let mut plays = Vec::new();
        game.for_each_play(4, |play| plays.push(play));
        assert_eq!(plays.is_empty(), game.phase() == Phase::Over, "the plays of {game:?}");
        let Some(play) = plays.get(below(u, plays.len())) else { return };
        game.submit(play).expect("a listed play is legal");
    }
}
