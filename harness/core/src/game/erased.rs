//! [`Game`] and [`Rules`] with their types erased. No method has a default, so no implementation can lose one.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;

use arbitrary::Unstructured;
use serde::Serialize;
use serde_json::Value;

use super::{
    Broken, Cause, Description, Draw, DynSimplified, Followed, Listing, Mapped, Offers, Play, PlayList,
    Reached, Refusal, Ruling, Setup, Snapshot, Start,
};
use crate::case::{Case, Move};
use crate::error::Invalid;
use crate::failure::{AnyOrder, Stop, guard};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    Model,
    Engine,
}

impl Who {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Model => "model",
            Self::Engine => "engine",
        }
    }

    /// Runs code of this side under a [`guard`].
    #[inline]
    pub(crate) fn guard<T>(self, work: impl FnOnce() -> T) -> Result<T, Stop> {
        guard(self.name(), work).map_err(|stop| stop.map(|failure| failure.by(self)))
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A [`Game`] in Rust.
pub(crate) trait Native: AnyOrder + Sync {
    fn name(&self) -> &str;
    fn offers(&self) -> Offers;
    fn can(&self) -> &[&str];
    fn goals(&self) -> Vec<String>;
    fn groups(&self) -> Vec<(String, Vec<String>)>;
    fn draw_setup(&self, u: &mut Unstructured<'_>, start: Start) -> Option<Setup>;
    fn read_setup(&self, tree: &Value) -> Result<Setup, Invalid>;
    fn check_setup(&self, setup: &Setup) -> Result<(), Invalid>;
    fn supports(&self, setup: &Setup) -> bool;
    fn small_step_limit(&self, setup: &Setup) -> u64;
    fn simpler(&self, case: &Case) -> Vec<Case>;
    /// The error has the text that is no play, and the reason.
    fn parse_plays<'t>(&self, texts: &'t [String]) -> Result<Box<dyn PlayList>, (&'t str, String)>;
    fn check_play(&self, setup: &Setup, play: &Play) -> Result<(), String>;
    fn describe(&self, play: &Play) -> Description;
    fn spell(&self, key: &str, text: &str) -> Result<String, String>;
    fn classify(&self, failure: &Value) -> Option<String>;
    fn start(&self, who: Who, setup: &Setup) -> Option<Box<dyn DynRules + '_>>;
    fn rules(&self) -> Vec<String>;
    /// The views are the game's own.
    fn apply_rules(&self, before: &Snapshot, play: &Play, after: &Snapshot) -> Vec<Ruling>;
    fn symmetries(&self) -> Vec<String>;
    fn image(&self, symmetry: usize, cause: Cause<'_>, view: &Snapshot, plays: &dyn PlayList) -> Mapped;
    fn simplified_model(&self) -> Option<Box<dyn DynSimplified>>;
    /// `None` unless both sides are the game's own.
    fn views_agree(&self, model: &dyn Any, engine: &dyn Any) -> Option<bool>;
    fn costly_invariants(
        &self,
        model: Option<&dyn Any>,
        engine: &dyn Any,
        refused: Option<&Play>,
    ) -> Result<(), Broken>;
}

/// What a side has drawn of its position. The reply to the request `picture` has the same shape.
#[derive(Clone, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Picture {
    #[serde(rename = "picture")]
    Text(String),
    /// Why it could not be drawn.
    Error(String),
}

impl Picture {
    pub(crate) fn prevented_by(stop: &Stop) -> Self {
        Self::Error(match stop {
            Stop::Failed(failure) => format!("{}\n{}", failure.summary, failure.detail).trim_end().into(),
            other => other.to_string(),
        })
    }
}

/// One game in progress, in Rust or in a program. Call each method under a guard.
pub(crate) trait DynRules {
    /// The game's own model or engine, if it is one of those.
    fn own(&self) -> &dyn Any;
    fn into_own(self: Box<Self>) -> Box<dyn Any>;
    /// Takes the place of what `plays` held. Its memory is used again, since this is called after every play.
    fn list(&self, plays: &mut Box<dyn PlayList>) -> Listing;
    fn lists_exactly(&self, plays: &dyn PlayList) -> bool;
    fn play(&mut self, play: &Play) -> Result<(), Refusal>;
    /// Tells a model what the engine made of the next play.
    fn follow(&mut self, engine: Followed);
    /// Takes up to `limit` small steps, with the invariants checked around each. Says whether it came to rest.
    fn settle(&mut self, limit: u64) -> Result<bool, Broken>;
    /// Says whether it took the detour.
    fn detour(&mut self, detour: &Move) -> bool;
    fn view(&self) -> Snapshot;
    fn view_text(&self) -> Cow<'_, str>;
    fn is_over(&self) -> Option<bool>;
    fn reached(&self, goals: &mut Reached);
    /// This and [`DynRules::image`] are what a program has said. For a side in Rust, ask its game.
    fn rulings(&self) -> Vec<Ruling>;
    fn image(&self) -> Mapped;
    fn round_trip(&self) -> Result<(), String>;
    fn position(&self) -> Option<Setup>;
    fn weights(&self, plays: &dyn PlayList) -> Option<Vec<f64>>;
    fn choose(&self, plays: &dyn PlayList, u: &mut Unstructured<'_>) -> Option<Play>;
    fn near_misses(&self, u: &mut Unstructured<'_>) -> Box<dyn PlayList>;
    fn normalize(&self, play: &Play) -> Play;
    fn refuses_illegal(&self) -> bool;
    fn inspect(&self) -> Value;
    fn picture(&self) -> Option<Picture>;
    fn knows(&self) -> Vec<Snapshot>;
    fn shown(&self) -> Vec<Snapshot>;
    fn to_act(&self) -> Option<usize>;
    fn drew(&mut self) -> Vec<Draw>;
    fn odds(&self) -> Vec<(Play, f64)>;
    fn view_from_events(&mut self) -> Result<Option<Snapshot>, String>;
    fn load_damaged(&self, u: &mut Unstructured<'_>) -> Option<Box<dyn DynRules + '_>>;
}

impl dyn DynRules + '_ {
    pub(crate) fn plays(&self) -> (Box<dyn PlayList>, Listing) {
        let mut plays = <dyn PlayList>::empty();
        let listing = self.list(&mut plays);
        (plays, listing)
    }
}
