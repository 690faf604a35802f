//! `misplay check` holds the decoder to what it accepts at a decision. Here it is held to what it refuses, and why, and
//! is also given states between small steps.

use domination_engine::internals::{GameInternals, Rulebook};
use domination_engine::{DecodeError, FORMAT_VERSION, Game};
use misplay::arbitrary::Unstructured;
use misplay::generate::below;

use crate::damage::{self, is_sound};

pub(crate) fn names_what_is_wrong(game: &Game, u: &mut Unstructured<'_>) {
    let mut bytes = game.encode();
    let at = below(u, bytes.len());
    let expected = match below(u, 4) {
        0 => {
            bytes.truncate(at);
            Err(DecodeError::Truncated)
        }
        1 => {
            let extra = 1 + below(u, 3);
            bytes.resize(bytes.len() + extra, bytes[at]);
            Err(DecodeError::TrailingBytes(extra))
        }
        2 => {
            bytes[0] = FORMAT_VERSION.wrapping_add(1 + below(u, 255) as u8);
            Err(DecodeError::UnknownVersion(bytes[0]))
        }
        _ => Ok(game),
    };
    assert_eq!(Game::decode(&bytes), expected.cloned());
}

pub(crate) fn accepts_just_the_sound_states(game: &Game, u: &mut Unstructured<'_>) {
    let bytes = damage::save(game, u);
    match (Game::decode(&bytes), Game::decode_unchecked(&bytes, Rulebook::standard())) {
        (Ok(game), _) => assert!(is_sound(&game), "the decoder accepts {game:?}"),
        (Err(DecodeError::Invalid(why)), Ok(game)) => {
            assert!(!is_sound(&game), "the decoder says that {why} in {game:?}");
        }
        (refused, unchecked) => assert_eq!(refused, unchecked),
    }
}
