//! The game as a case file's `expect` sees it.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Card;

/// A snapshot of the game. Every list of cards but a deck is ascending.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// Whose turn it is, or was last.
    pub turn: usize,
    /// The phase of that turn.
    pub phase: Phase,
    /// Who must play next; `None` once over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_act: Option<usize>,
    /// What they are asked for.
    pub asking: Asking,
    /// The actions of the player whose turn it is; `None` once over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actions: Option<u32>,
    /// Their buys; `None` once over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub buys: Option<u32>,
    /// Their coins; `None` once over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coins: Option<u32>,
    /// The size of each pile.
    pub supply: BTreeMap<Card, u32>,
    /// The trash.
    pub trash: Vec<Card>,
    /// The winning seats, ascending; empty until the game is over.
    pub winners: Vec<usize>,
    /// The players, by seat.
    pub players: Vec<PlayerView>,
}

/// One player in a [`View`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlayerView {
    /// The deck, top first.
    pub deck: Vec<Card>,
    /// The hand.
    pub hand: Vec<Card>,
    /// The discard pile.
    pub discard: Vec<Card>,
    /// The cards in play.
    pub in_play: Vec<Card>,
    /// The cards set aside.
    pub aside: Vec<Card>,
    /// The entries of the reaction window.
    pub reactions: Vec<Card>,
    /// Points now, with tokens.
    pub score: i64,
}

/// The phase of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// Actions are played.
    #[default]
    Action,
    /// Cards are bought.
    Buy,
    /// The game has ended.
    Over,
}

/// The kind of play that the game waits for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Asking {
    /// `play` or `end`.
    #[default]
    Action,
    /// `buy` or `end`.
    Buy,
    /// `react` or `done`.
    React,
    /// `pick`.
    Pick,
    /// `choose`.
    Choose,
    /// `yes` or `no`.
    YesNo,
    /// None: the game is over.
    Nothing,
}
