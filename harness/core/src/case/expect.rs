//! Matches a case's `expect` tables against a view.

use serde_json::Value;

use super::Case;
use crate::diff::{same, same_multiset};
use crate::{Difference, Error, Failure, Game, Invalid, Kind, Stop, text};

/// Has the game spell every expected string, so that an unknown card is an error before anything runs.
pub(super) fn respell(game: &impl Game, key: &str, expected: &mut Value) -> Result<(), Invalid> {
    match expected {
        Value::String(typed) => *typed = game.spell(key, typed).map_err(Invalid::here)?,
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                respell(game, key, item).map_err(|error| error.under(index))?;
            }
        }
        Value::Object(table) => {
            for (typed, value) in table {
                let inner = if text::is_number(typed) { key.to_owned() } else { text::fold(typed) };
                respell(game, &inner, value).map_err(|error| error.under(typed))?;
            }
        }
        _ => {}
    }
    Ok(())
}

impl<G: Game> Case<G> {
    /// Checks what is expected after `steps` steps. A path that the view lacks is an error in the file.
    pub(crate) fn check_expectation(
        &self,
        game: &G,
        steps: usize,
        view: impl FnOnce() -> Result<Value, Stop>,
    ) -> Result<(), Stop> {
        let Some(expected) = self.expect.get(&steps) else { return Ok(()) };
        let mut matcher = Matcher { game, path: Vec::new(), missed: Vec::new() };
        if let Err(invalid) = matcher.check(expected, &view()?) {
            let invalid = invalid.under("expect");
            let invalid = if steps == 0 { invalid } else { invalid.under(steps - 1).under("step") };
            let error =
                self.origin.as_ref().map_or_else(|| Error::new(&invalid), |origin| origin.error(&invalid));
            return Err(Stop::Unusable(error));
        }
        let Some(first) = matcher.missed.first() else { return Ok(()) };
        let summary = format!("{} is not what the case expects", first.path);
        Err(Failure::new(Kind::Expectation, summary)
            .differences(["expected", "found"], matcher.missed)
            .into())
    }

    /// Expects after the last step what the model had wherever the engine differed, so that the file says
    /// what is right, and not only that the two must agree.
    pub(crate) fn expect_the_models_values(&mut self, failure: &Failure) {
        let mut expect = Value::Null;
        let from_view =
            |difference: &&Difference| !difference.path.is_empty() && !difference.path.starts_with('(');
        for difference in failure.differences.iter().filter(from_view) {
            if failure.columns[0] == "model" && !super::write::holds_null(&difference.expected) {
                *difference.path.split('.').fold(&mut expect, |table, key| &mut table[key]) =
                    difference.expected.clone();
            }
        }
        if expect.is_object() {
            self.expect.insert(self.steps.len(), expect);
        }
    }
}

struct Matcher<'g, G> {
    game: &'g G,
    path: Vec<String>,
    missed: Vec<Difference>,
}

impl<G: Game> Matcher<'_, G> {
    fn check(&mut self, expected: &Value, found: &Value) -> Result<(), Invalid> {
        let matches = match (expected, found) {
            (Value::Object(table), _) if table.is_empty() => found.is_object() || found.is_array(),
            (Value::Object(table), _) => {
                for (typed, value) in table {
                    let (key, child) = child(found, typed).map_err(|why| Invalid::here(why).under(typed))?;
                    self.descend(key, value, child).map_err(|error| error.under(typed))?;
                }
                true
            }
            (Value::Array(ours), Value::Array(theirs)) => {
                if self.path.last().is_some_and(|key| self.game.any_order(key)) {
                    same_multiset(ours, theirs)
                } else if ours.len() == theirs.len() && ours.iter().any(Value::is_object) {
                    for (index, (value, child)) in ours.iter().zip(theirs).enumerate() {
                        self.descend(index.to_string(), value, child).map_err(|error| error.under(index))?;
                    }
                    true
                } else {
                    same(expected, found)
                }
            }
            _ => same(expected, found),
        };
        if !matches {
            self.missed.push(Difference::new(self.path.join("."), expected.clone(), found.clone()));
        }
        Ok(())
    }

    fn descend(&mut self, key: String, expected: &Value, found: &Value) -> Result<(), Invalid> {
        self.path.push(key);
        let result = self.check(expected, found);
        self.path.pop();
        result
    }
}

fn child<'v>(view: &'v Value, typed: &str) -> Result<(String, &'v Value), String> {
    match view {
        Value::Object(table) => {
            let keys = table.keys().map(String::as_str);
            match text::find(typed, keys.clone()) {
                Some(key) => Ok((key.to_owned(), &table[key])),
                None => Err(format!("the view has no key `{typed}` here{}", text::suggestion(typed, keys))),
            }
        }
        Value::Array(items) => (typed.trim().parse().ok())
            .and_then(|index: usize| Some((index.to_string(), items.get(index)?)))
            .ok_or_else(|| {
                format!("the view has no item `{typed}` here: the list has {}, counted from 0", items.len())
            }),
        single => Err(format!("the view has no key `{typed}` here, only the value {single}")),
    }
}
