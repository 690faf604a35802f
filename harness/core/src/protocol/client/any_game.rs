//! A game that misplay has no code for.

use arbitrary::Unstructured;
use serde_json::{Value, json};

use crate::error::Error;
use crate::failure::{Stop, raise};
use crate::game::{Game, NoModel, Start};

/// A game that misplay knows only by name: setups and views are plain JSON, and plays are plain text.
///
/// It has no model or engine of its own, so both roles of its [`Outside`](super::Outside) must be programs.
#[derive(Clone, Debug)]
pub struct AnyGame(String);

impl AnyGame {
    /// The game of this name.
    pub fn named(name: impl Into<String>) -> Self {
        Self(name.into())
    }
}

impl Game for AnyGame {
    type Setup = Value;
    type Play = String;
    type View = Value;
    type Model = NoModel;
    type Engine = NoModel;

    fn name(&self) -> &str {
        &self.0
    }

    fn setup(&self, _: &mut Unstructured<'_>, _: Start) -> arbitrary::Result<Value> {
        Ok(json!({}))
    }

    fn model(&self, _: &Value) -> Option<NoModel> {
        None
    }

    fn engine(&self, _: &Value) -> NoModel {
        raise(Stop::Unusable(Error::new(format_args!(
            "there is no built-in engine of `{}`; name one with --engine",
            self.0
        ))))
    }
}
