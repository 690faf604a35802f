//! A view, or what a seat knows, kept in the game's own type until a difference has to be explained.

use std::any::Any;
use std::borrow::Cow;

use serde::Serialize;
use serde_json::Value;

use crate::error::Error;
use crate::failure::{Comparison, Difference, Stop, raise};
use crate::json;
use crate::json::{Declared, Path};

/// As JSON text. In memory, values take up to some thirty times as much.
const BYTES_KEPT_WHOLE: usize = 1 << 20;
/// Measuring a value costs more than keeping it, and its neighbours are about as large.
const VALUES_TO_A_MEASUREMENT: usize = 16;

pub(crate) const DIGEST: &str = "digest of the view";

/// A value of any type that can be compared, and written as JSON. See [`SideTuning::knows`](crate::SideTuning::knows).
pub struct Snapshot(Form);

enum Form {
    Json(Value),
    Typed(Box<dyn AnyValue>),
    /// All that is kept of it in a long game of large ones.
    Digest(u64),
}

trait AnyValue: Any {
    fn equals(&self, other: &dyn Any) -> bool;
    fn json(&self) -> serde_json::Result<Value>;
    fn text(&self) -> serde_json::Result<String>;
}

impl<T: PartialEq + Serialize + Any> AnyValue for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn json(&self) -> serde_json::Result<Value> {
        json::to_value(self)
    }

    fn text(&self) -> serde_json::Result<String> {
        json::to_text(self)
    }
}

impl Snapshot {
    /// Two such values must be equal just when their JSON is.
    pub fn of(value: impl PartialEq + Serialize + 'static) -> Self {
        Self(Form::Typed(Box::new(value)))
    }

    pub(crate) fn of_json(value: Value) -> Self {
        Self(Form::Json(value))
    }

    /// For one that was made of this type.
    pub(crate) fn typed<T: Any>(&self) -> &T {
        let Form::Typed(value) = &self.0 else { unreachable!("a side in Rust has views of its own type") };
        (&**value as &dyn Any).downcast_ref().expect("it is of the game's own type")
    }

    /// `null` for a digest. Call it under a guard.
    pub(crate) fn json(&self) -> Cow<'_, Value> {
        match &self.0 {
            Form::Json(value) => Cow::Borrowed(value),
            Form::Typed(value) => Cow::Owned(value.json().unwrap_or_else(|error| {
                raise(Stop::Unusable(Error::new(format_args!(
                    "a setup or view cannot be serialized: {error}"
                ))))
            })),
            Form::Digest(_) => Cow::Owned(Value::Null),
        }
    }

    /// Empty if it cannot be serialized, which [`Snapshot::json`] then explains.
    pub(crate) fn text(&self) -> String {
        if let Form::Typed(value) = &self.0 {
            value.text().unwrap_or_default()
        } else {
            self.json().to_string()
        }
    }

    pub(crate) fn digest(&self, comparison: Comparison<'_>) -> u64 {
        if let Form::Digest(digest) = self.0 { digest } else { comparison.digest(&Path::Top, &self.json()) }
    }

    pub(crate) fn is_a_digest(&self) -> bool {
        matches!(self.0, Form::Digest(_))
    }

    pub(crate) fn keep_only_its_digest(&mut self, comparison: Comparison<'_>) {
        self.0 = Form::Digest(self.digest(comparison));
    }

    /// In the order of the fields. Call it under a guard.
    pub(crate) fn differences(&self, actual: &Self, comparison: Comparison<'_>) -> Vec<Difference> {
        if self.is_a_digest() || actual.is_a_digest() {
            let [ours, theirs] = [self, actual].map(|it| format!("{:016x}", it.digest(comparison)));
            // With a tolerance, digests prove nothing.
            let differ = ours != theirs && comparison.tolerance == 0.0;
            return Vec::from_iter(differ.then(|| Difference::beside_the_views(DIGEST, ours, theirs)));
        } else if self == actual {
            return Vec::new();
        }
        let mut found = comparison.differences(&self.json(), &actual.json());
        if found.len() > 1 {
            Declared::of(Value::Null, self.text()).sort(&mut found, |difference| &difference.segments);
        }
        found
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Form::Json(ours), Form::Json(theirs)) => ours == theirs,
            (Form::Typed(ours), Form::Typed(theirs)) => ours.equals(&**theirs),
            _ => self.digest(Comparison::EXACT) == other.digest(Comparison::EXACT),
        }
    }
}

/// Says how many values of one run may be kept whole, so that memory does not grow with the view times the plays.
#[derive(Default)]
pub(crate) struct Allowance {
    values: usize,
    /// Of the last one that was measured, and of all so far.
    size: usize,
    bytes: usize,
}

impl Allowance {
    /// Whether there is room for one more value, of which `measure` gives the bytes.
    pub(crate) fn takes(&mut self, measure: impl FnOnce() -> usize) -> bool {
        if self.bytes <= BYTES_KEPT_WHOLE && self.values.is_multiple_of(VALUES_TO_A_MEASUREMENT) {
            self.size = measure();
        }
        (self.values, self.bytes) = (self.values + 1, self.bytes.saturating_add(self.size));
        self.bytes <= BYTES_KEPT_WHOLE || self.values == 1
    }

    /// Call it under a guard.
    pub(crate) fn fit(&mut self, snapshot: &mut Snapshot, comparison: Comparison<'_>) {
        if !self.takes(|| snapshot.text().len()) {
            snapshot.keep_only_its_digest(comparison);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_digest_still_tells_equal_values_from_others() {
        let [mut kept, same, other] = [("Moat", 1), ("Moat", 1), ("Moat", 2)].map(Snapshot::of);
        assert_eq!(kept.differences(&other, Comparison::EXACT)[0].path, "");
        assert_eq!(*other.json(), json!(["Moat", 2]));
        kept.keep_only_its_digest(Comparison::EXACT);
        assert!(kept == same && kept != other);
        assert!(kept.differences(&other, Comparison::EXACT)[0].is_about(DIGEST));
    }
}
