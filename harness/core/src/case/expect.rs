//! Matches a case's `expect` tables against a view.

use serde_json::Value;

use super::Case;
use super::data::Origin;
use crate::error::{Error, Invalid};
use crate::executor::Pair;
use crate::failure::{Comparison, Difference, Failure, Kind, Lacking, Stop};
use crate::game::DynGame;
use crate::json::{Path, Segment, fits_toml};
use crate::text;

/// A game's [`spell`](crate::Tuning::spell).
type Spell<'s> = dyn Fn(&str, &str) -> Result<String, String> + 's;

/// Has the game spell every expected string, so that an unknown card is an error before anything runs.
pub(super) fn respell(spell: &Spell<'_>, key: &str, expected: &mut Value) -> Result<(), Invalid> {
    match expected {
        Value::String(typed) => *typed = spell(key, typed).map_err(Invalid::here)?,
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                respell(spell, key, item).map_err(|error| error.under(index))?;
            }
        }
        Value::Object(table) => {
            for (typed, value) in table {
                let inner = if text::is_index(typed) { key.to_owned() } else { text::fold(typed) };
                respell(spell, &inner, value).map_err(|error| error.under(typed))?;
            }
        }
        _ => {}
    }
    Ok(())
}

impl Case {
    /// Checks what is expected of the leader after so many `steps`. A path that the view lacks is an error in the file.
    pub(crate) fn check_expectation(
        &self,
        game: DynGame<'_>,
        pair: &Pair<'_>,
        steps: usize,
    ) -> Result<(), Stop> {
        let Some(expected) = self.expect.get(&steps) else { return Ok(()) };
        check(game.within_a_side(), expected, &pair.leader().view_json()?, steps, self.origin.as_deref())
    }

    /// Expects after the last step what the model had wherever the engine differed, so that the file says
    /// what is right, and not only that the two must agree.
    pub(crate) fn expect_the_models_values(&mut self, failure: &Failure) {
        self.expect.extend(the_models_values(failure).map(|expect| (self.steps.len(), expect)));
    }
}

fn check(
    comparison: Comparison<'_>,
    expected: &Value,
    view: &Value,
    steps: usize,
    origin: Option<&Origin>,
) -> Result<(), Stop> {
    let missed = unmet(comparison, expected, view).map_err(|invalid| {
        let invalid = invalid.under("expect");
        let invalid = if steps == 0 { invalid } else { invalid.under(steps - 1).under("step") };
        origin.map_or_else(|| Error::new(&invalid), |origin| origin.error(&invalid))
    })?;
    let Some(first) = missed.first() else { return Ok(()) };
    let summary = format!("{} is not what the case expects", first.path);
    Err(Failure::new(Kind::Expectation, summary).differences(["expected", "found"], missed).into())
}

/// Where a view is not as the parts that are `expected` of it. An error for a path that it lacks.
pub(crate) fn unmet(
    comparison: Comparison<'_>,
    expected: &Value,
    view: &Value,
) -> Result<Vec<Difference>, Invalid> {
    let mut whole = view.clone();
    write_in(comparison, &Path::Top, expected, &mut whole)?;
    Ok(Comparison { lacking: Lacking::CountsAsNull, ..comparison }.differences(&whole, view))
}

fn the_models_values(failure: &Failure) -> Option<Value> {
    let mut expect = Value::Null;
    for difference in failure.differences.iter().filter(|difference| !difference.segments.is_empty()) {
        if failure.is_between_sides && !failure.is_of_a_follow_up && fits_toml(&difference.expected) {
            let keys = difference.segments.iter().map(ToString::to_string);
            *keys.fold(&mut expect, |table, key| &mut table[key]) = difference.expected.clone();
        }
    }
    (expect.is_object() && fits_toml(&expect)).then_some(expect)
}

/// Turns `view` into the whole view that the case expects, by putting in the parts that the case names.
fn write_in(
    comparison: Comparison<'_>,
    path: &Path<'_>,
    expected: &Value,
    view: &mut Value,
) -> Result<(), Invalid> {
    match (expected, view) {
        (Value::Object(table), view) if !table.is_empty() || view.is_object() || view.is_array() => {
            for (typed, value) in table {
                if let Some(joined) = rejoined(view, typed, value) {
                    write_in(comparison, path, &joined, view)?;
                    continue;
                }
                let written = match child(view, typed).map_err(|why| Invalid::here(why).under(typed))? {
                    Segment::Key(key) => write_in(comparison, &Path::Key(path, &key), value, &mut view[&key]),
                    Segment::Index(at) => write_in(comparison, &Path::Index(path, at), value, &mut view[at]),
                };
                written.map_err(|error| error.under(typed))?;
            }
        }
        (Value::Array(ours), Value::Array(theirs))
            if ours.len() == theirs.len()
                && ours.iter().any(Value::is_object)
                && !comparison.is_any_order(path) =>
        {
            for (at, (value, item)) in ours.iter().zip(theirs).enumerate() {
                write_in(comparison, &Path::Index(path, at), value, item).map_err(|error| error.under(at))?;
            }
        }
        // A build that cannot hold a huge integer saves its digits as text.
        (Value::String(digits), Value::Number(number))
            if digits.len() > 19 && *digits == number.to_string() => {}
        (_, view) => *view = expected.clone(),
    }
    Ok(())
}

/// A key with dots that was written without quotes, and so reads as tables within tables.
fn rejoined(view: &Value, typed: &str, inner: &Value) -> Option<Value> {
    let (keys, start) = (view.as_object()?, format!("{typed}."));
    let is_split = !keys.contains_key(typed) && keys.keys().any(|key| key.starts_with(&start));
    let entries = inner.as_object().filter(|_| is_split)?.iter();
    Some(entries.map(|(rest, value)| (format!("{start}{rest}"), value.clone())).collect())
}

fn child(view: &Value, typed: &str) -> Result<Segment, String> {
    match view {
        Value::Object(table) => {
            let keys = table.keys().map(String::as_str);
            match text::find(typed, keys.clone()) {
                Some(key) => Ok(Segment::Key(key.to_owned())),
                None => Err(format!("the view has no key `{typed}` here{}", text::suggestion(typed, keys))),
            }
        }
        Value::Array(items) => (typed.trim().parse().ok())
            .filter(|&index| index < items.len())
            .map(Segment::Index)
            .ok_or_else(|| {
                format!("the view has no item `{typed}` here: the list has {}, counted from 0", items.len())
            }),
        single => Err(format!("the view has no key `{typed}` here, only the value {single}")),
    }
}
