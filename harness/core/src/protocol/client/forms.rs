//! Plays that a program lists as numbers, lists or objects. misplay holds each as text, and sends it back as it came.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::json;

/// A list of plays in a reply.
#[derive(Default, Deserialize)]
#[serde(from = "Vec<Listed>")]
pub(super) struct Plays {
    pub(super) texts: Vec<String>,
    /// The indices of those that came as values.
    values: Vec<usize>,
}

/// The text of a play that stands by itself in a reply.
#[derive(Deserialize)]
#[serde(from = "Listed")]
pub(super) struct OnePlay(pub(super) String);

impl From<Listed> for OnePlay {
    fn from(listed: Listed) -> Self {
        Self(Plays::from(vec![listed]).texts.remove(0))
    }
}

enum Listed {
    Text(String),
    Value(Value),
}

/// How one program writes the plays whose text reads as JSON.
#[derive(Default)]
pub(super) struct Forms {
    own: Arc<AreValues>,
    partners: OnceLock<Arc<AreValues>>,
    lists_plays: AtomicBool,
}

/// For numbers, and for lists and objects: whether they came as values, once any has come.
type AreValues = [OnceLock<bool>; 2];

impl Forms {
    /// A program that lists no plays gets them as the other side writes them.
    pub(super) fn pair(a: &Self, b: &Self) {
        a.partners.get_or_init(|| b.own.clone());
        b.partners.get_or_init(|| a.own.clone());
    }

    /// Fails for a play that a case file could not tell from another.
    pub(super) fn learn(&self, plays: &Plays) -> Result<(), String> {
        self.lists_plays.fetch_or(!plays.texts.is_empty(), Relaxed);
        for (at, text) in plays.texts.iter().enumerate() {
            let Some(sort) = likely_sort(text) else { continue };
            let is_a_value = plays.values.binary_search(&at).is_ok();
            if self.own[sort].get() != Some(&is_a_value)
                && (is_a_value || is_json(text))
                && *self.own[sort].get_or_init(|| is_a_value) != is_a_value
            {
                let text = crate::text::shorten(text, 80);
                return Err(format!("plays such as `{text}` must all be JSON values, or all be strings"));
            }
        }
        Ok(())
    }

    /// Whether [`Forms::written`] would say the same after any further replies.
    pub(super) fn is_settled(&self, play: &str, has_started: bool) -> bool {
        let Some(sort) = likely_sort(play).filter(|&sort| self.own[sort].get().is_none()) else {
            return true;
        };
        !is_json(play) || has_started && !self.lists_plays.load(Relaxed) && self.is_a_value(sort).is_some()
    }

    /// The play as JSON, on one line.
    pub(super) fn written(&self, play: &str) -> String {
        if self.goes_as_a_value(play) && json::parse(play.as_bytes()).is_ok() {
            play.replace(['\n', '\r'], " ")
        } else {
            serde_json::to_string(play).expect("a string serializes into memory")
        }
    }

    /// The one text of a play that goes as a value: `1.0` is the play `1`. `None` for `01`, which is no number.
    pub(super) fn respelt(&self, play: &str) -> Option<String> {
        if !self.goes_as_a_value(play) {
            return Some(play.to_owned());
        }
        let is_numeric = play.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'));
        json::parse(play.as_bytes())
            .map(|value| text_of(&value))
            .ok()
            .or((!is_numeric).then(|| play.to_owned()))
    }

    fn goes_as_a_value(&self, play: &str) -> bool {
        likely_sort(play).and_then(|sort| self.is_a_value(sort)) == Some(true)
    }

    fn is_a_value(&self, sort: usize) -> Option<bool> {
        self.own[sort].get().or_else(|| self.partners.get()?[sort].get()).copied()
    }
}

/// By its ends alone, since this sees every play of every list.
fn likely_sort(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'{', .., b'}'] | [b'[', .., b']'] => Some(1),
        [b'-' | b'0'..=b'9', ..] if !text.contains(' ') => Some(0),
        _ => None,
    }
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// Equal for equal plays, whatever the order of their keys and however a language writes a whole number.
fn text_of(play: &Value) -> String {
    match play {
        Value::Array(items) => format!("[{}]", items.iter().map(text_of).collect::<Vec<_>>().join(",")),
        Value::Object(table) => {
            let entry =
                |(key, value): (&String, _)| format!("{}:{}", Value::from(key.as_str()), text_of(value));
            let mut entries: Vec<_> = table.iter().map(entry).collect();
            entries.sort_unstable();
            format!("{{{}}}", entries.join(","))
        }
        other => crate::game::item_name(other),
    }
}

impl From<Vec<Listed>> for Plays {
    fn from(listed: Vec<Listed>) -> Self {
        let mut values = Vec::new();
        let texts = listed.into_iter().enumerate().map(|(at, play)| match play {
            Listed::Text(text) => text,
            Listed::Value(value) => {
                values.push(at);
                text_of(&value)
            }
        });
        Self { texts: texts.collect(), values }
    }
}

// Not `untagged`, which would buffer every string and lose the digits of a huge integer.
impl<'de> Deserialize<'de> for Listed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyPlay)
    }
}

struct AnyPlay;

impl<'de> Visitor<'de> for AnyPlay {
    type Value = Listed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string, a number, a list or an object")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Listed, E> {
        Ok(Listed::Text(text.to_owned()))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Listed, E> {
        Ok(Listed::Value(number.into()))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Listed, E> {
        Ok(Listed::Value(number.into()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Listed, E> {
        Ok(Listed::Value(number.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Listed, A::Error> {
        Value::deserialize(SeqAccessDeserializer::new(items)).map(Listed::Value)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Listed, A::Error> {
        Value::deserialize(MapAccessDeserializer::new(entries)).map(Listed::Value)
    }
}
