//! Compares two views as JSON text, at a fraction of the cost of owned trees.
//!
//! It only has to recognize agreement. Whatever it doubts goes to the comparison that explains differences.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use serde_json_borrow::Value;

/// If the views surely agree, a hash of which keys each has.
pub(super) fn agreement(model: &str, engine: &str, any_order: &dyn Fn(&str) -> bool) -> Option<u64> {
    let (model, engine) = (serde_json::from_str(model).ok()?, serde_json::from_str(engine).ok()?);
    let mut glance = Glance { any_order, keys: FxHasher::default() };
    glance.agree("", &model, &engine).then(|| glance.keys.finish())
}

struct Glance<'g> {
    any_order: &'g dyn Fn(&str) -> bool,
    keys: FxHasher,
}

impl Glance<'_> {
    fn agree(&mut self, key: &str, model: &Value<'_>, engine: &Value<'_>) -> bool {
        match (model, engine) {
            (Value::Object(ours), Value::Object(theirs)) => {
                (ours.len(), theirs.len()).hash(&mut self.keys);
                ours.keys().for_each(|key| key.hash(&mut self.keys));
                theirs.iter().all(|(key, other)| {
                    key.hash(&mut self.keys);
                    ours.get(key).is_none_or(|value| self.agree(key, value, other))
                })
            }
            (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
                if ours.iter().any(|item| item.is_object() || item.is_array()) && !(self.any_order)(key) {
                    ours.iter().zip(theirs).all(|(value, other)| self.agree("", value, other))
                } else {
                    ours == theirs || (self.any_order)(key) && same_strings(ours, theirs)
                }
            }
            _ => model == engine,
        }
    }
}

fn same_strings(ours: &[Value<'_>], theirs: &[Value<'_>]) -> bool {
    fn sorted<'v>(items: &'v [Value<'_>]) -> Option<Vec<&'v str>> {
        let mut strings: Vec<_> = items.iter().map(Value::as_str).collect::<Option<_>>()?;
        strings.sort_unstable();
        Some(strings)
    }
    sorted(ours).is_some_and(|ours| Some(ours) == sorted(theirs))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MODEL: &str = r#"{"turn":1,"players":[{"hand":["A","B"],"deck":["A","B"]}]}"#;

    fn glance(engine: &str) -> Option<u64> {
        agreement(MODEL, engine, &|key| key == "hand")
    }

    #[test]
    fn it_sees_past_order_and_missing_keys_and_tells_which_keys_were_there() {
        let whole = glance(MODEL).unwrap();
        assert_eq!(glance(&MODEL.replacen(r#""A","B""#, r#""B", "A""#, 1)), Some(whole));
        assert_ne!(glance(r#"{"players":[{"hand":["A","B"]}]}"#).unwrap(), whole);
    }

    #[test]
    fn it_vouches_for_no_difference() {
        for engine in [
            r#"{"turn":2}"#,
            r#"{"turn":1,"turn":2}"#,
            r#"{"turn":null}"#,
            r#"{"players":[]}"#,
            r#"{"players":[{"hand":["A","A"]}]}"#,
            r#"{"players":[{"deck":["B","A"]}]}"#,
            "[]",
        ] {
            assert_eq!(glance(engine), None, "{engine}");
        }
    }
}
