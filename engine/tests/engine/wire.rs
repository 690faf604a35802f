use domination_engine::Card::*;
use domination_engine::{DecodeError, Game, Label, Play, Verb};

use crate::support::*;

/// A rewrite in force, a program waiting under an attack, and a reaction half done with its window still open.
fn mid_choice() -> Game {
    let mut game = start([
        holding(&[Chameleon, ThroneRoom, Militia]),
        with_deck(&[Moat, SecretChamber], &[Gold, Duchy, Curse]),
    ]);
    play(&mut game, 0, Verb::Play(Chameleon));
    play(&mut game, 0, Verb::Play(ThroneRoom));
    play(&mut game, 0, pick(&[Militia]));
    play(&mut game, 1, Verb::React(SecretChamber));
    game
}

// If this changes, stored games no longer read as they did: see `FORMAT_VERSION`.
const MID_CHOICE: &[u8] = &[
    1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 7, 13, 46, 17, 10, 18, 8, 19, 8, 23, 30, 50, 8, 56, 40, 0, 2, 0, 0, 0, 3,
    9, 37, 62, 0, 0, 1, 225, 4, 0, 3, 1, 37, 0, 0, 0, 0, 4, 18, 23, 40, 53, 1, 17, 0, 0, 0, 1, 40, 2, 185, 2,
    1, 0, 0, 0, 0, 0, 239, 3, 0, 0, 0, 0, 0, 0, 0, 0,
];

#[test]
fn a_state_has_its_golden_bytes() {
    assert_eq!(mid_choice().encode(), MID_CHOICE);
    assert_eq!(Game::decode(MID_CHOICE), Ok(mid_choice()));
}

#[test]
fn plays_have_their_golden_bytes() {
    let golden: [(Verb, &[u8]); 9] = [
        (Verb::Play(Altar), &[0, 0]),
        (Verb::Buy(Workshop), &[1, 70]),
        (Verb::End, &[2]),
        (Verb::React(Moat), &[3, 40]),
        (Verb::Done, &[4]),
        (pick(&[Gold, Copper]), &[5, 2, 23, 13]),
        (choose(&[Label::Trash, Label::Actions]), &[6, 2, 10, 0]),
        (Verb::Yes, &[7]),
        (Verb::No, &[8]),
    ];
    for (verb, tail) in golden {
        let (play, bytes) = (Play { seat: 3, verb }, [&[1, 3], tail].concat());
        assert_eq!(play.encode(), bytes);
        assert_eq!(Play::decode(&bytes), Ok(play));
    }
}

#[test]
fn every_state_of_random_play_survives_the_round_trip() {
    random_games(1000, |_, _, game| assert_eq!(Game::decode(&game.encode()).as_ref(), Ok(game)));
}

#[test]
fn bytes_that_are_cut_short_padded_or_newer_are_refused() {
    for len in 0..MID_CHOICE.len() {
        assert_eq!(Game::decode(&MID_CHOICE[..len]), Err(DecodeError::Truncated));
    }
    assert_eq!(Game::decode(&[MID_CHOICE, &[0, 0]].concat()), Err(DecodeError::TrailingBytes(2)));
    assert_eq!(Game::decode(&[&[2], &MID_CHOICE[1..]].concat()), Err(DecodeError::UnknownVersion(2)));
    assert_eq!(Play::decode(&[1, 0, 0, 71]), Err(DecodeError::Malformed));
}

#[test]
fn a_claimed_length_is_not_believed() {
    let pick_of_2_to_the_56 = [1, 0, 5, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 1];
    assert_eq!(Play::decode(&pick_of_2_to_the_56), Err(DecodeError::Truncated));
}

#[test]
fn a_state_that_breaks_an_invariant_is_refused() {
    let mut reasons = Vec::new();
    for at in 1..MID_CHOICE.len() {
        for byte in 0..=u8::MAX {
            let mut bytes = MID_CHOICE.to_vec();
            bytes[at] = byte;
            if let Err(DecodeError::Invalid(reason)) = Game::decode(&bytes) {
                reasons.push(reason);
            }
        }
    }
    for reason in [
        "the turn is at an empty seat",
        "an unknown rewrite is in force",
        "a basic pile is missing",
        "a pile is out of order",
        "a card is at work outside the action phase",
        "a choice is not in the rulebook",
        "an attack flag is not as the card gave it",
        "a stack is malformed",
        "a choice's progress does not fit its rule",
        "a window holds a card that is no Reaction",
    ] {
        assert!(reasons.contains(&reason), "no change of one byte gave: {reason}");
    }
}

#[test]
fn a_damaged_state_that_decodes_plays_on_and_stays_valid() {
    let (mut random, mut accepted) = (Random(11), 0);
    random_games(500, |_, _, game| {
        let mut bytes = game.encode();
        for _ in 0..=random.below(2) {
            let (at, bound) = (random.below(bytes.len()), random.one_of(&[4, 71, 256]));
            bytes[at] = random.below(bound) as u8;
        }
        let Ok(mut damaged) = Game::decode(&bytes) else { return };
        accepted += 1;
        random
            .play_on(&mut damaged, |_, _, game| assert_eq!(Game::decode(&game.encode()).as_ref(), Ok(game)));
    });
    assert!(accepted > 1000, "only {accepted} damaged states were played on");
}
