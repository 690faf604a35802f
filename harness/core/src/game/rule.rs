//! One rule of the game, stated as a function of views.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Game;
use super::draw::as_json;
use crate::failure::trace_of;

/// A [`Rule`] does not apply, or a [`SimplifiedModel`](crate::SimplifiedModel) has no opinion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unmodelled;

/// With `?`, ends a [`Rule`] or a method of a [`SimplifiedModel`](crate::SimplifiedModel) where it does not apply.
pub fn assume(condition: bool) -> Result<(), Unmodelled> {
    if condition { Ok(()) } else { Err(Unmodelled) }
}

/// What must be so after an accepted play. See [`Game::rules`].
pub struct Rule<G: Game> {
    pub(super) name: String,
    check: Box<Check<G::View, G::Play>>,
}

type Check<V, P> = dyn Fn(&V, &P, &V) -> Result<Value, Unmodelled>;

impl<G: Game> Rule<G> {
    /// `check` gets the view before, the play and the view after. It asserts and returns `()`, or it returns the fields that the view
    /// after must have, such as `json!({"health": 20})`.
    pub fn new<Fields: Serialize>(
        name: impl Into<String>,
        check: impl Fn(&G::View, &G::Play, &G::View) -> Result<Fields, Unmodelled> + 'static,
    ) -> Self {
        let check = move |before: &_, play: &_, after: &_| check(before, play, after).map(|it| as_json(&it));
        Self { name: name.into(), check: Box::new(check) }
    }

    pub(super) fn apply(self, before: &G::View, play: &G::Play, after: &G::View) -> Option<Ruling> {
        Ruling::of(self.name, &|| (self.check)(before, play, after))
    }
}

/// What a rule that applied made of one play, as the protocol has it. With only a name, it holds.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Ruling {
    pub(crate) name: String,
    /// The fields that the view must have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) expects: Option<Value>,
    /// What it asserted in vain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) failed: Option<String>,
    /// The trace of a mistake in its own code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<String>,
}

impl Ruling {
    fn of(name: String, check: &dyn Fn() -> Result<Value, Unmodelled>) -> Option<Self> {
        let ruling = Self { name, ..Self::default() };
        Some(match trace_of(check) {
            Ok(Err(Unmodelled)) => return None,
            Ok(Ok(Value::Null | Value::Bool(true))) => ruling,
            Ok(Ok(Value::Bool(false))) => Self { failed: Some("it returned false".into()), ..ruling },
            Ok(Ok(fields)) => Self { expects: Some(fields), ..ruling },
            // Nothing but its message tells the panic of an assertion from another.
            Err(trace) if trace.contains("\nassertion ") => Self { failed: Some(trace), ..ruling },
            Err(trace) => Self { error: Some(trace), ..ruling },
        })
    }
}
