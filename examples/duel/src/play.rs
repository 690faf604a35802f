//! Cards and plays, and their text.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

/// A card. The crate's front page has the text of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
#[allow(missing_docs)]
pub enum Card {
    Strike,
    Mend,
    Drain,
    Ward,
    Gamble,
    Rally,
    Hex,
}

impl Card {
    /// Every card.
    pub const ALL: &[Self] = Self::VARIANTS;
}

/// What the fighter whose turn it is may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// `cast Strike`
    Cast(Card),
    /// `rest`
    Rest,
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cast(card) => write!(f, "cast {card}"),
            Self::Rest => write!(f, "rest"),
        }
    }
}

impl FromStr for Play {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["cast", card] => card.parse().map(Self::Cast).map_err(|_| format!("there is no card `{card}`")),
            ["rest"] => Ok(Self::Rest),
            _ => Err("a play is `cast CARD` or `rest`".into()),
        }
    }
}
