//! What a seat knows or is shown, kept in the game's own type.

use std::any::Any;
use std::borrow::Cow;

use serde::Serialize;
use serde_json::Value;

use super::item_name;
use crate::random::hash;

/// Twins compare these after every play, and need their JSON only to explain a difference.
pub struct Snapshot(Form);

enum Form {
    Json(Value),
    Typed(Box<dyn Typed>),
    /// All that is kept of it in a long game of large ones.
    Digest(u64),
}

trait Typed: Any {
    fn equals(&self, other: &dyn Any) -> bool;
    fn json(&self) -> Value;
    fn text(&self) -> String;
}

impl<T: PartialEq + Serialize + Any> Typed for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn json(&self) -> Value {
        serde_json::to_value(self).expect("a snapshot is of a value that is JSON")
    }

    fn text(&self) -> String {
        serde_json::to_string(self).expect("a snapshot is of a value that is JSON")
    }
}

impl Snapshot {
    /// Two such values must be equal just when their JSON is.
    pub fn of(value: impl PartialEq + Serialize + 'static) -> Self {
        Self(Form::Typed(Box::new(value)))
    }

    pub(crate) fn each_of(values: Vec<Value>) -> Vec<Self> {
        values.into_iter().map(|value| Self(Form::Json(value))).collect()
    }

    /// That of one `seat`, or null if there is none.
    pub(crate) fn json_of(seats: &[Self], seat: usize) -> Cow<'_, Value> {
        match seats.get(seat).map(|snapshot| &snapshot.0) {
            Some(Form::Json(value)) => Cow::Borrowed(value),
            Some(Form::Typed(value)) => Cow::Owned(value.json()),
            Some(Form::Digest(_)) | None => Cow::Owned(Value::Null),
        }
    }

    /// The same for equal snapshots.
    pub(crate) fn digest(&self) -> u64 {
        if let Form::Digest(digest) = self.0 { digest } else { hash(self.text()) }
    }

    pub(crate) fn text(&self) -> String {
        match &self.0 {
            Form::Json(value) => item_name(value),
            Form::Typed(value) => value.text(),
            Form::Digest(_) => String::new(),
        }
    }

    pub(crate) fn keep_only_its_digest(&mut self) {
        self.0 = Form::Digest(self.digest());
    }

    pub(crate) fn is_a_digest(&self) -> bool {
        matches!(self.0, Form::Digest(_))
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Form::Json(ours), Form::Json(theirs)) => ours == theirs,
            (Form::Typed(ours), Form::Typed(theirs)) => ours.equals(&**theirs),
            _ => self.digest() == other.digest(),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn typed_snapshots_compare_and_read_as_their_json_would() {
        let seats = [("Moat", 1), ("Moat", 1), ("Moat", 2)].map(Snapshot::of);
        assert!(seats[0] == seats[1] && seats[0].digest() == seats[1].digest());
        assert!(seats[0] != seats[2] && seats[0].digest() != seats[2].digest());
        assert_eq!(*Snapshot::json_of(&seats, 2), json!(["Moat", 2]));
        assert_eq!(*Snapshot::json_of(&seats, 3), Value::Null);
    }
}
