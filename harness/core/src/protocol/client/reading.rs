//! Turns the parts of a state into the game's values. These methods run under a guard, and raise any trouble to it.

use std::fmt::Display;

use serde_json::Value;
use serde_json::value::RawValue;

use super::Program;
use super::link::Link;
use super::state::Reply;
use crate::failure::raise;
use crate::game::{DynGame, PlayList};
use crate::json;

#[derive(Clone, Copy)]
pub(super) struct Reading<'r> {
    pub(super) game: DynGame<'r>,
    pub(super) program: &'r Program,
    pub(super) link: &'r Link,
}

impl Reading<'_> {
    /// Gives the program up, for a reply that the protocol does not allow.
    pub(super) fn reject(self, cause: impl Display) -> ! {
        raise(self.program.pool.unusable(cause, &self.link.log()))
    }

    /// Notes how the program writes its sets and its plays.
    pub(super) fn learn_from(self, op: &str, reply: &mut Reply) {
        let pool = &self.program.pool;
        pool.sets.learn(std::mem::take(&mut reply.sets));
        let mixed = reply.plays.iter().chain([&reply.illegal]).find_map(|it| pool.forms.learn(it).err());
        if let Some(flaw) = mixed.or_else(|| reply.flaw()) {
            self.reject(format_args!("answered `{op}` wrongly: {flaw}"));
        }
    }

    pub(super) fn plays(self, texts: &[String]) -> Box<dyn PlayList> {
        (self.game.native.parse_plays(texts)).unwrap_or_else(|(text, why)| {
            self.reject(format_args!("lists `{text}`, which is not a play: {why}"))
        })
    }

    pub(super) fn view(self, text: &str) -> Value {
        json::parse(text.as_bytes())
            .and_then(|view| json::numbers::check_exact(&view, text).map(|()| view))
            .unwrap_or_else(|error| self.reject(format_args!("gave a view that cannot be read: {error}")))
    }

    /// A key that is kept as text until it is needed.
    pub(super) fn key(self, key: &str, text: Option<&RawValue>) -> Option<Value> {
        let unreadable = |error| self.reject(format_args!("gave a `{key}` that cannot be read: {error}"));
        text.map(|text| json::parse(text.get().as_bytes()).unwrap_or_else(unreadable))
    }
}
