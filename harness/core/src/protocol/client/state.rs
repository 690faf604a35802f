//! A reply to `start`, to `play` or to a detour.

use std::cell::OnceCell;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::forms::{OnePlay, Plays};
use super::sets::Place;
use super::spelling::Spellings;
use crate::game::{Broken, Draw, Ruling};
use crate::json::plain;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Reply {
    pub(super) view: Option<Box<RawValue>>,
    pub(super) crash: Option<IgnoredAny>,
    pub(super) unusable: Option<IgnoredAny>,
    pub(super) refused: Option<Value>,
    pub(super) unsupported: Option<Value>,
    pub(super) plays: Option<Plays>,
    pub(super) weights: Option<Vec<f64>>,
    pub(super) odds: Option<Vec<f64>>,
    pub(super) drew: Vec<Draw>,
    pub(super) knows: Option<Box<RawValue>>,
    pub(super) shown: Option<Box<RawValue>>,
    pub(super) to_act: Option<usize>,
    pub(super) impossible: Option<Value>,
    pub(super) all_plays: Option<bool>,
    pub(super) illegal: Plays,
    pub(super) over: Option<bool>,
    pub(super) broken: Vec<Invariant>,
    pub(super) reached: Vec<String>,
    pub(super) position: Option<Box<RawValue>>,
    pub(super) inspect: Option<Box<RawValue>>,
    pub(super) sets: Vec<Place>,
    pub(super) applied: Vec<Ruling>,
    pub(super) image: Option<Box<Image>>,
    /// These two are a simplified model's.
    pub(super) unmodelled: bool,
    pub(super) any_of: Option<Vec<Self>>,
    /// Which of `plays` the program has chosen by a policy.
    pub(super) next: Option<usize>,
    /// The last line of the answer to `case` has only this.
    pub(super) end: bool,
    #[serde(skip)]
    pub(super) spellings: OnceCell<Spellings>,
}

/// A state under a symmetry.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Image {
    pub(super) setup: Option<Box<RawValue>>,
    pub(super) play: Option<OnePlay>,
    pub(super) view: Option<Box<RawValue>>,
    pub(super) plays: Option<Plays>,
    pub(super) error: Option<Value>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "this must be a name, or a `name` and a `detail`")]
pub(super) enum Invariant {
    Name(String),
    Detailed { name: String, detail: Option<Value> },
}

impl Invariant {
    pub(super) fn parts(&self) -> (&str, Option<&Value>) {
        match self {
            Self::Name(name) => (name, None),
            Self::Detailed { name, detail } => (name, detail.as_ref()),
        }
    }
}

impl Reply {
    pub(super) fn is_usual(&self) -> bool {
        (self.view.is_some() || self.end) && self.crash.is_none() && self.unusable.is_none()
    }

    pub(super) fn listed(&self) -> &[String] {
        self.plays.as_ref().map_or(&[], |plays| &plays.texts)
    }

    /// All of them, so that one which is known does not excuse another.
    pub(super) fn broken(&self) -> Option<Broken> {
        let mut broken: Vec<_> = self.broken.iter().map(Invariant::parts).collect();
        broken.sort_by_key(|(name, _)| *name);
        broken.dedup_by_key(|(name, _)| *name);
        let (names, details): (Vec<_>, Vec<_>) = broken.into_iter().unzip();
        let details: Vec<_> = details.into_iter().flatten().map(plain).collect();
        (!names.is_empty()).then(|| Broken::new(names.join(Broken::AND)).detail(details.join("\n")))
    }

    /// A refusal changes nothing, so it need not say everything again.
    pub(super) fn fill_in(&mut self, before: Self) {
        if self.plays.is_none() {
            (self.plays, self.all_plays, self.illegal) = (before.plays, before.all_plays, before.illegal);
            (self.over, self.weights, self.odds) = (self.over.or(before.over), before.weights, before.odds);
        }
        (self.knows, self.shown) = (self.knows.take().or(before.knows), self.shown.take().or(before.shown));
        self.to_act = self.to_act.or(before.to_act);
    }

    /// Why its numbers do not fit its plays, if they do not.
    pub(super) fn flaw(&self) -> Option<String> {
        let plays = self.plays.as_ref()?.texts.len();
        let is_wrong = |numbers: &Vec<f64>| numbers.len() != plays || numbers.iter().any(|it| *it < 0.0);
        let lists = [("weights", &self.weights), ("odds", &self.odds)];
        let (key, _) = lists.into_iter().find(|(_, numbers)| numbers.as_ref().is_some_and(is_wrong))?;
        Some(format!("`{key}` must be a number from 0 up for each of the {plays} `plays`"))
    }
}
