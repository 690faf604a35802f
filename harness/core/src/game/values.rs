//! A game's setups and plays, with their types erased.

use std::any::Any;
use std::fmt::{self, Debug, Display, Write};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::Error;
use crate::json::{Declared, Lenient};
use crate::{json, random};

/// A play of any game.
#[derive(Clone)]
pub struct Play(Arc<dyn AnyPlay>);

/// A setup of any game.
#[derive(Clone)]
pub struct Setup(Arc<dyn AnySetup>);

pub(crate) trait AnyPlay: Any + Debug + Display + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

pub(crate) trait AnySetup: Any + Debug + Send + Sync {
    fn json(&self) -> serde_json::Result<Value>;
    fn text(&self) -> serde_json::Result<String>;
    /// Reads another of the same type.
    fn read(&self, tree: &Value) -> Option<Setup>;
}

/// The plays that a side lists. They stay in the game's own type, since most are never looked at.
pub(crate) trait PlayList: Any {
    fn count(&self) -> usize;
    fn play_at(&self, at: usize) -> Play;
    /// Appends the text of one.
    fn spell(&self, at: usize, text: &mut String);
    fn has(&self, play: &Play) -> bool;
    fn equals(&self, other: &dyn PlayList) -> bool;
}

impl<P: Any + Debug + Display + PartialEq + Send + Sync> AnyPlay for P {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl<S: Any + Debug + Serialize + DeserializeOwned + Send + Sync> AnySetup for S {
    fn json(&self) -> serde_json::Result<Value> {
        json::to_value(self)
    }

    fn text(&self) -> serde_json::Result<String> {
        json::to_text(self)
    }

    fn read(&self, tree: &Value) -> Option<Setup> {
        S::deserialize(Lenient(tree)).ok().map(Setup::new)
    }
}

impl<P: AnyPlay + Clone + PartialEq> PlayList for Vec<P> {
    fn count(&self) -> usize {
        Vec::len(self)
    }

    fn play_at(&self, at: usize) -> Play {
        Play::new(self[at].clone())
    }

    fn spell(&self, at: usize, text: &mut String) {
        let _ = write!(text, "{}", self[at]);
    }

    fn has(&self, play: &Play) -> bool {
        self[..].contains(play.typed())
    }

    fn equals(&self, other: &dyn PlayList) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}

// Not the trait's own names, which would hide those of every `Vec`.
impl dyn PlayList {
    pub(crate) fn empty() -> Box<Self> {
        Box::new(Vec::<Play>::new())
    }

    pub(crate) fn len(&self) -> usize {
        self.count()
    }

    pub(crate) fn get(&self, at: usize) -> Play {
        self.play_at(at)
    }

    pub(crate) fn contains(&self, play: &Play) -> bool {
        self.has(play)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = Play> + Clone {
        (0..self.len()).map(|at| self.get(at))
    }

    pub(crate) fn to_vec(&self) -> Vec<Play> {
        self.iter().collect()
    }

    pub(crate) fn any(&self, dice: &mut random::Dice) -> Option<Play> {
        let at = dice.below(self.len());
        (at < self.len()).then(|| self.get(at))
    }

    pub(crate) fn typed<P: Any>(&self) -> &[P] {
        own::<Vec<P>>(self, self)
    }
}

/// Either the `erased` value itself or the one `within` it, whichever is a `T`.
fn own<'v, T: Any>(erased: &'v dyn Any, within: &'v dyn Any) -> &'v T {
    erased.downcast_ref().or_else(|| within.downcast_ref()).expect("a value stays with its own game")
}

impl Play {
    pub(crate) fn new(play: impl AnyPlay) -> Self {
        (&play as &dyn Any).downcast_ref().cloned().unwrap_or_else(|| Self(Arc::new(play)))
    }

    pub(crate) fn typed<P: Any>(&self) -> &P {
        own(self, &*self.0)
    }

    /// Erases a play's type, or gives it back.
    pub(crate) fn retyped<P: Any + Clone>(play: &(impl AnyPlay + Clone)) -> P {
        (play as &dyn Any)
            .downcast_ref()
            .cloned()
            .unwrap_or_else(|| Self::new(play.clone()).typed::<P>().clone())
    }
}

impl Setup {
    pub(crate) fn new(setup: impl AnySetup) -> Self {
        (&setup as &dyn Any).downcast_ref().cloned().unwrap_or_else(|| Self(Arc::new(setup)))
    }

    pub(crate) fn typed<S: Any>(&self) -> &S {
        own(self, &*self.0)
    }

    /// As [`Play::retyped`].
    pub(crate) fn retyped<S: Any + Clone>(setup: &(impl AnySetup + Clone)) -> S {
        (setup as &dyn Any)
            .downcast_ref()
            .cloned()
            .unwrap_or_else(|| Self::new(setup.clone()).typed::<S>().clone())
    }

    /// `null` if it cannot be serialized, which is told when its case is saved.
    pub(crate) fn json(&self) -> Value {
        self.0.json().unwrap_or_default()
    }

    pub(crate) fn read_another(&self, tree: &Value) -> Option<Self> {
        self.0.read(tree)
    }

    /// As it is shown and saved: without its keys that are `null`, if it reads back the same.
    pub(crate) fn as_written(&self) -> Result<Declared, Error> {
        let mut declared = (self.0.json().and_then(|value| Ok(Declared::of(value, self.0.text()?))))
            .map_err(|why| Error::new(format_args!("the setup cannot be serialized: {why}")))?;
        let lean = if declared.value.is_null() { json!({}) } else { without_null_keys(&declared.value) };
        if lean != declared.value
            && self.read_another(&lean).is_some_and(|again| again.json() == declared.value)
        {
            declared.value = lean;
        }
        Ok(declared)
    }

    pub(crate) fn written(&self) -> Value {
        self.as_written().unwrap_or_default().value
    }
}

impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        self.json() == other.json()
    }
}

impl PartialEq for Play {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

impl Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&*self.0, f)
    }
}

impl Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&*self.0, f)
    }
}

impl Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Setup {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.json().map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

fn without_null_keys(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(without_null_keys).collect(),
        Value::Object(table) => (table.iter().filter(|(_, value)| !value.is_null()))
            .map(|(key, value)| (key.clone(), without_null_keys(value)))
            .collect(),
        plain => plain.clone(),
    }
}

impl<'de> Deserialize<'de> for Setup {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(Self::new)
    }
}
