//! Plays and views for types that have nothing but `Debug`.

use std::convert::Infallible;
use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use serde::Serialize;
use serde_json::Value;

use super::debug_tree;
use crate::game::Refusal;

/// A [`Game::Play`](crate::Game::Play) for a move that has only `Debug`. It is read back by looking among the legal moves.
///
/// ```
/// use misplay::DebugPlay;
///
/// #[derive(Debug, PartialEq)]
/// enum Move { Pass, Bid(u8) }
///
/// let play = DebugPlay::of(&Move::Bid(2));
/// assert_eq!(play.to_string(), "Bid(2)");
/// assert_eq!(play.among([Move::Pass, Move::Bid(2)]).unwrap(), Move::Bid(2));
/// assert!(play.among([Move::Pass]).is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DebugPlay(String);

impl DebugPlay {
    /// The play that stands for this move.
    pub fn of(own: &impl Debug) -> Self {
        Self(format!("{own:?}"))
    }

    /// The first of the `legal` moves that this play stands for, or a refusal. Spaces make no difference.
    pub fn among<Move: Debug>(&self, legal: impl IntoIterator<Item = Move>) -> Result<Move, Refusal> {
        let unspaced = |play: &Self| play.0.split_whitespace().collect::<String>();
        let mut legal: Vec<_> = legal.into_iter().map(|own| (Self::of(&own), own)).collect();
        let at = legal.iter().position(|(play, _)| play == self).or_else(|| {
            let wanted = unspaced(self);
            legal.iter().position(|(play, _)| unspaced(play) == wanted)
        });
        Ok(legal.swap_remove(at.ok_or("it is not among the legal plays")?).1)
    }
}

impl Display for DebugPlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for DebugPlay {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.to_owned()))
    }
}

/// A [`Game::View`](crate::Game::View) for a state that has only `Debug`.
///
/// The text is read as a tree, so a difference is named by its path, and the order of a `HashMap` or a `HashSet` does
/// not count. A struct's name is under the key `_`. What is not in `derive`'s form is kept as text.
///
/// ```
/// #[derive(Debug)]
/// struct Table { turn: u8, led: Option<&'static str> }
///
/// let view = misplay::DebugView::of(&Table { turn: 1, led: Some("hearts") });
/// assert_eq!(serde_json::json!(view), serde_json::json!({"_": "Table", "turn": 1, "led": "hearts"}));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct DebugView(Value);

impl DebugView {
    /// The view of this state, or of a tuple of its parts.
    pub fn of(state: &impl Debug) -> Self {
        Self(debug_tree::read(&format!("{state:?}")))
    }
}
