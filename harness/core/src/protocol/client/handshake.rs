//! What a program says of itself.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::game::{Commitment, Offers};

/// A program's reply to `hello`.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Handshake {
    /// The game that it plays.
    pub game: String,
    /// What reports call it.
    pub name: Option<String>,
    /// Whether it refuses illegal plays, or trusts its caller.
    #[serde(default = "yes")]
    pub refuses_illegal: bool,
    /// Limits for the game's generator to keep to.
    #[serde(default)]
    pub supports: Map<String, Value>,
    /// Whether it answers `generate`.
    #[serde(default)]
    pub generate: bool,
    /// Whether its lists of plays are complete.
    #[serde(default)]
    pub all_plays: bool,
    /// The view keys whose lists are multisets.
    #[serde(default)]
    pub any_order: Vec<String>,
    /// The goals that a run must reach.
    #[serde(default)]
    pub goals: Vec<String>,
    /// The names of the rules that it applies after each accepted play.
    #[serde(default)]
    pub rules: Vec<String>,
    /// The names of its symmetries.
    #[serde(default)]
    pub symmetries: Vec<String>,
    /// Whether it is a simplified model.
    #[serde(default)]
    pub adopts: bool,
    /// Every other key.
    #[serde(flatten)]
    pub other: Map<String, Value>,
    #[serde(skip)]
    pub(crate) offers: Offers,
}

fn yes() -> bool {
    true
}

impl Handshake {
    /// Whether this key is `true`.
    #[doc(hidden)]
    pub fn says(&self, flag: &str) -> bool {
        self.other.get(flag).is_some_and(|flag| flag == true)
    }

    /// A mistyped key here would make a run more lenient than it seems.
    pub(super) fn checked(self) -> Result<Self, String> {
        let flags = [
            "strict",
            "partial",
            "guesses_over",
            "invent",
            "follows_chance",
            "undo_rewinds_chance",
            "must_end",
            "whole_position",
        ];
        if let Some(flag) =
            flags.iter().find(|flag| self.other.get(**flag).is_some_and(|it| !it.is_boolean()))
        {
            Err(format!("`{flag}` must be true or false"))
        } else if self.other.get("tolerance").is_some_and(|it| it.as_f64().is_none_or(|it| it < 0.0)) {
            Err("`tolerance` must be a number from 0 up".into())
        } else if self.other.get("cover_cost").is_some_and(|it| !it.is_u64()) {
            Err("`cover_cost` must be a whole number from 0 up".into())
        } else {
            let given = self
                .other
                .iter()
                .filter(|(_, value)| !value.is_null())
                .map(|(key, value)| (key.clone(), value.clone()));
            Ok(Self {
                offers: serde_json::from_value(given.collect()).map_err(|why| why.to_string())?,
                ..self
            })
        }
    }

    /// What is wrong with `can`. The run goes on without it, since a later release may know more requests.
    pub(super) fn unknown_requests(&self) -> Vec<String> {
        const KNOWN: [&str; 9] =
            ["describe", "simpler", "classify", "any_order", "undo", "reload", "copy", "cover", "picture"];
        match self.other.get("can") {
            None => Vec::new(),
            Some(Value::Array(ops)) => (ops.iter().map(crate::json::plain))
                .filter(|op| !KNOWN.contains(&op.as_str()))
                .map(|op| format!("`can` has the {}", crate::text::unknown("request", &op, KNOWN)))
                .collect(),
            Some(_) => vec![
                "`can` is not a list, so no optional request was sent; make it a list of their names".into(),
            ],
        }
    }

    /// Whether `can` lists this optional request.
    #[doc(hidden)]
    pub fn can(&self, op: &str) -> bool {
        self.lists("can", op)
    }

    pub(crate) fn commitment(&self, request: &str) -> Commitment {
        match (self.can(request), self.merely_tries(request)) {
            (true, true) => Commitment::Tries,
            (true, false) => Commitment::Yes,
            _ if self.lists("perhaps", request) => Commitment::Perhaps,
            _ => Commitment::No,
        }
    }

    /// Whether it offers this request or key to every game, though some cannot use it.
    pub(crate) fn merely_tries(&self, name: &str) -> bool {
        self.lists("tries", name)
    }

    fn lists(&self, key: &str, name: &str) -> bool {
        self.other.get(key).and_then(Value::as_array).is_some_and(|names| names.iter().any(|it| it == name))
    }
}
