//! The wire format: a version byte, then the value in postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::rules::Rulebook;
use crate::{Game, Play};

/// The first byte of every encoded game and play.
///
/// The bytes after it hold the numbers of cards, labels, rule nodes and instructions. So adding a card or a label,
/// changing a card's tree, or changing a stored type needs a new version, and a reader for the old one.
pub const FORMAT_VERSION: u8 = 1;

/// Why bytes are not a game or a play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The bytes end before the value does.
    #[error("the bytes end too soon")]
    Truncated,
    /// The first byte is not a version that this release reads.
    #[error("the format version is {0}, and this release reads version {FORMAT_VERSION}")]
    UnknownVersion(u8),
    /// Something is out of its type's range, such as the number of a card.
    #[error("the bytes hold a value that the format does not have")]
    Malformed,
    /// This many bytes follow the value.
    #[error("{0} bytes are left over")]
    TrailingBytes(usize),
    /// The state breaks an invariant.
    #[error("the state is not valid: {0}")]
    Invalid(&'static str),
}

impl Game {
    /// The whole state, at a decision or between small steps. Equal games give equal bytes.
    pub fn encode(&self) -> Vec<u8> {
        encode(&self.table, 256)
    }

    /// Reads what [`encode`](Self::encode) wrote. Any other bytes give an error or a game that is safe to play.
    pub fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        let game = Self { book: Rulebook::standard(), table: decode(bytes)? };
        game.validate().map_err(DecodeError::Invalid)?;
        Ok(game)
    }
}

impl Play {
    /// The play as bytes.
    pub fn encode(&self) -> Vec<u8> {
        encode(self, 16)
    }

    /// Reads what [`encode`](Self::encode) wrote. Whether the play is legal is for a game to say.
    pub fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        decode(bytes)
    }
}

fn encode(value: &impl Serialize, usual_len: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(usual_len);
    bytes.push(FORMAT_VERSION);
    postcard::to_extend(value, bytes).expect("every list knows its length, and a Vec has room")
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, DecodeError> {
    let body = match bytes {
        [] => return Err(DecodeError::Truncated),
        [FORMAT_VERSION, body @ ..] => body,
        [version, ..] => return Err(DecodeError::UnknownVersion(*version)),
    };
    // postcard passes on a list's claimed length only if that many bytes remain, which bounds what is reserved.
    match postcard::take_from_bytes(body) {
        Ok((value, [])) => Ok(value),
        Ok((_, rest)) => Err(DecodeError::TrailingBytes(rest.len())),
        Err(postcard::Error::DeserializeUnexpectedEnd) => Err(DecodeError::Truncated),
        Err(_) => Err(DecodeError::Malformed),
    }
}
