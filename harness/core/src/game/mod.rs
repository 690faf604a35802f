//! **Game**: what a user implements, and the one form in which the rest of the library sees it.
//!
//! Only [`native`] knows a game's own types. All else works on [`DynGame`], and so is compiled once.

mod connect;
mod coverage;
mod description;
mod dice;
mod draw;
mod dynamic;
mod erased;
pub mod follow;
pub mod generate;
mod goals;
mod native;
mod offers;
mod rule;
mod rules;
mod simpler;
mod simplified;
mod snapshot;
mod symmetry;
mod tuning;
mod values;

use std::fmt::{Debug, Display};
use std::str::FromStr;

use arbitrary::Unstructured;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::connect::{Asker, DebugPlay, DebugView, Dialogue, SerdePlay};
pub(crate) use self::coverage::Point;
pub use self::description::Description;
pub(crate) use self::description::{MOST_SEATS, is_word, names_a_seat, names_the_mover};
pub use self::dice::Dice;
pub use self::draw::Draw;
pub(crate) use self::draw::item_name;
pub(crate) use self::dynamic::DynGame;
pub use self::dynamic::Testable;
pub(crate) use self::erased::{DynRules, Native, Picture, Who};
pub(crate) use self::follow::Followed;
pub use self::goals::Reached;
pub(crate) use self::goals::{GoalId, Mark, goal_id};
pub(crate) use self::native::{erase, start_side};
pub(crate) use self::offers::{Commitment, Offers};
pub(crate) use self::rule::Ruling;
pub use self::rule::{Rule, Unmodelled, assume};
pub(crate) use self::rules::odds_beside;
pub use self::rules::{Broken, Listing, NoModel, Refusal, Rules};
pub(crate) use self::simpler::weight;
pub use self::simplified::{AnyOf, Simplified, SimplifiedModel};
pub(crate) use self::simplified::{DynSimplified, Opinion, Outcome, Question};
pub use self::snapshot::Snapshot;
pub(crate) use self::snapshot::{Allowance, DIGEST};
pub use self::symmetry::Symmetry;
pub(crate) use self::symmetry::{Cause, Image, Mapped};
pub use self::tuning::{SideTuning, Tuning};
pub(crate) use self::values::{Play, PlayList, Setup};
use crate::case::Case;
use crate::error::Invalid;

/// A game under test: how to draw a setup, and how to start its model and its engine from one.
///
/// Four methods are required. The rest sharpen the search, the shrinker or the error messages.
pub trait Game: Sized + Sync {
    /// A start position. It is the `[setup]` of a case file.
    type Setup: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static;
    /// One move. Its text is what case files hold, and may have any form. For a serde enum, use [`SerdePlay`].
    type Play: Clone + Debug + PartialEq + Display + FromStr<Err: Display> + Send + Sync + 'static;
    /// What both sides must agree on. It is serialized only to explain a difference.
    type View: PartialEq + Serialize + 'static;
    /// The reference model, or [`NoModel`](crate::NoModel).
    type Model: Rules<Self> + 'static;
    /// The engine under test.
    type Engine: Rules<Self> + 'static;

    /// The `game` of this game's case files.
    fn name(&self) -> &str;

    /// Draws a start position. Random search, proptest and the fuzzer all come through here.
    fn setup(&self, u: &mut Unstructured<'_>, start: Start) -> arbitrary::Result<Self::Setup>;

    /// Starts the model. With `None` the engine leads, and is checked against itself.
    fn model(&self, setup: &Self::Setup) -> Option<Self::Model>;

    /// Starts the engine.
    fn engine(&self, setup: &Self::Setup) -> Self::Engine;

    /// Rules that the engine must keep. Each is also a goal, which a run reaches where the rule applies.
    fn rules(&self) -> Vec<Rule<Self>> {
        Vec::new()
    }

    /// Mappings under which the engine must play the same game.
    fn symmetries(&self) -> Vec<Symmetry<Self>> {
        Vec::new()
    }

    /// A model of one part of the game, as `Some(Simplified::of::<M>())`. It runs if the game has [`NoModel`].
    fn simplified_model(&self) -> Option<Simplified<Self>> {
        None
    }

    /// The goals that a run must reach. See [`Rules::reached`].
    fn goals(&self) -> Vec<String> {
        Vec::new()
    }

    /// Says who makes a play, what they do, and with what. Failures are named and sorted by it, and the shrinker
    /// uses it to find the legal play that is most like one that has become illegal.
    fn describe(&self, play: &Self::Play) -> Description {
        Description::guess(&play.to_string())
    }

    /// Names the fault behind a failure, where misplay [groups them](crate::Check::keep_going) wrongly. Failures of
    /// one class are one fault, and those of two classes are two.
    ///
    /// `failure` has the keys `kind`, `summary`, `differences` and `detail` of a [`Failure`](crate::Failure), and
    /// the text of the `play` that failed, if any did.
    fn classify(&self, _failure: &Value) -> Option<String> {
        None
    }

    /// Sets of names that have a name of their own, such as `attack` for the cards that attack. A finding can then
    /// say that a card [may be](crate::Finding::matters) "any attack".
    fn groups(&self) -> Vec<(String, Vec<String>)> {
        Vec::new()
    }

    /// Whether the search may edit a [`Rules::position`] by its shape, and start from it. [`Game::check_setup`] must
    /// then refuse nonsense.
    fn invent(&self) -> bool {
        false
    }

    /// Whether the model takes each outcome of chance from the engine, through [`follow`](crate::follow).
    fn follows_chance(&self) -> bool {
        false
    }

    /// With `false`, a play that [drew](Rules::drew) is never [undone](Rules::undo).
    fn undo_rewinds_chance(&self) -> bool {
        true
    }

    /// Whether the game can always be brought to an end. The leader's [`Rules::position`], or else its view, must
    /// then be its whole state.
    fn must_end(&self) -> bool {
        false
    }

    /// Whether [`Rules::position`] loses nothing. A game that starts from it must then look and play like the game
    /// that gave it.
    fn whole_position(&self) -> bool {
        false
    }

    /// Which of `undo`, `reload` and `copy` the engine must take. A run in which it declines every one of a kind is then
    /// no pass. Those that are not named are tried all the same.
    fn can(&self) -> &[&str] {
        &[]
    }

    /// Whether the view's list under this key is a multiset. The lists within a list or table `hands` are also
    /// asked for as `hands.*`.
    fn any_order(&self, _key: &str) -> bool {
        false
    }

    /// With `false`, a key that one view lacks is equal to `null`.
    fn strict(&self) -> bool {
        true
    }

    /// How far apart two floats in a view may be: this share of the larger, or of 1 if that is more.
    fn tolerance(&self) -> f64 {
        0.0
    }

    /// Compares the two sides' views. Override it to compare without building them.
    ///
    /// A wrong `false` only costs time: the serialized views then decide.
    fn views_agree(&self, model: &Self::Model, engine: &Self::Engine) -> bool {
        model.view() == engine.view()
    }

    /// Invariants that need both sides, or cost too much for every play, such as that a prompt says what the model asks.
    ///
    /// They are checked at the start and after every play of the cases that get a [round trip](Rules::round_trip).
    /// `refused` is the last play if it was refused, so that the engine's reason can be held to the model's state.
    fn costly_invariants(
        &self,
        _model: Option<&Self::Model>,
        _engine: &Self::Engine,
        _refused: Option<&Self::Play>,
    ) -> Result<(), Broken> {
        Ok(())
    }

    /// Refuses a setup that deserializes but is not a position. Case files and shrunk setups pass through here.
    fn check_setup(&self, _setup: &Self::Setup) -> Result<(), Invalid> {
        Ok(())
    }

    /// Variants of a case with a simpler setup, boldest first, for the shrinker to try.
    ///
    /// Plays that no longer fit are repaired by the shrinker. By default the setup shrinks as plain JSON.
    fn simpler(&self, case: &Case<Self>) -> Vec<Case<Self>> {
        simpler::as_json(case)
    }

    /// Refinements that few games need.
    fn tuning(&self) -> Tuning<Self> {
        Tuning::default()
    }
}

/// Where a generated case starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Start {
    /// As a real game starts.
    Opening,
    /// Anywhere that the rules hold, whether or not real play gets there.
    Position,
}
