//! Writes values in TOML's notation, laid out as a person would.

use serde::Serialize;
use serde_json::{Map, Value};
use serde_json_borrow::Value as Layout;
use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

use super::{Segment, numbers, to_text, to_value};

/// Well within what a TOML reader can follow.
const MOST_LEVELS: usize = 40;

/// A value, and the order in which its type declares its keys. A [`Value`] alone may have sorted them.
#[derive(Default)]
pub(crate) struct Declared {
    pub(crate) value: Value,
    text: String,
}

impl Declared {
    pub(crate) fn new(value: &impl Serialize) -> serde_json::Result<Self> {
        Ok(Self::of(to_value(value)?, to_text(value)?))
    }

    /// `text` is the same value, with its keys in their order.
    pub(crate) fn of(value: Value, text: String) -> Self {
        Self { value, text }
    }

    /// As a setup: one `key = value` for each key, with a list of tables spread over lines.
    pub(crate) fn setup_lines(&self) -> Vec<String> {
        let line = |(key, value, layout): (&str, &Value, &Layout<'_>)| match value {
            Value::Array(list) if list.len() > 1 && list.iter().all(Value::is_object) => {
                let rows: String = items(list, layout).map(|row| format!("  {row},\n")).collect();
                format!("{} = [\n{rows}]", key.to_toml_key())
            }
            _ => format!("{} = {}", key.to_toml_key(), laid_out(value, layout)),
        };
        match &self.value {
            Value::Object(table) => entries(table, &self.layout()).into_iter().map(line).collect(),
            Value::Null => Vec::new(),
            other => vec![format!("setup = {}", laid_out(other, &self.layout()))],
        }
    }

    /// As JSON, with a line for each key.
    pub(crate) fn json_lines(&self) -> String {
        let Value::Object(table) = &self.value else { return self.text.clone() };
        let line = |(key, value, _): (&str, _, _)| format!("\n  {}: {value}", Value::from(key));
        format!(
            "{{{}\n}}",
            entries(table, &self.layout()).into_iter().map(line).collect::<Vec<_>>().join(",")
        )
    }

    /// Sorts `parts` by where their paths come in the value. Paths that it lacks go last.
    pub(crate) fn sort<T>(&self, parts: &mut [T], path: fn(&T) -> &[Segment]) {
        let layout = self.layout();
        parts.sort_by_cached_key(|part| {
            let mut within = Some(&layout);
            let rank = |segment: &Segment| {
                let found = within.and_then(|layout| match segment {
                    Segment::Key(wanted) => (layout.iter_object()?.enumerate())
                        .find_map(|(at, (key, inner))| (key == wanted).then_some((at, inner))),
                    Segment::Index(index) => Some((*index, layout.as_array()?.get(*index)?)),
                });
                within = found.map(|(_, inner)| inner);
                found.map_or(usize::MAX, |(at, _)| at)
            };
            path(part).iter().map(rank).collect::<Vec<_>>()
        });
    }

    fn layout(&self) -> Layout<'_> {
        serde_json::from_str(&self.text).unwrap_or_default()
    }
}

/// Whether a TOML file can hold the value. It cannot hold `null`.
pub(crate) fn fits_toml(value: &Value) -> bool {
    fn fits(value: &Value, levels: usize) -> bool {
        match value {
            Value::Null => false,
            Value::Number(number) => numbers::is_integer(number) || number.as_f64().is_some(),
            Value::Array(items) => levels > 0 && items.iter().all(|item| fits(item, levels - 1)),
            Value::Object(table) => levels > 0 && table.values().all(|item| fits(item, levels - 1)),
            _ => true,
        }
    }
    fits(value, MOST_LEVELS)
}

/// A value in TOML's one-line form, with `null` as in JSON.
pub(crate) fn inline(value: &Value) -> String {
    laid_out(value, &Layout::Null)
}

pub(crate) fn quote(string: &str) -> String {
    TomlStringBuilder::new(string).as_basic().to_toml_value()
}

fn laid_out(value: &Value, layout: &Layout<'_>) -> String {
    match value {
        Value::String(string) => quote(string),
        Value::Array(list) => format!("[{}]", items(list, layout).collect::<Vec<_>>().join(", ")),
        Value::Object(table) => {
            let entry = |(key, value, layout): (&str, _, _)| {
                format!("{} = {}", key.to_toml_key(), laid_out(value, layout))
            };
            let entries: Vec<_> = entries(table, layout).into_iter().map(entry).collect();
            if entries.is_empty() { "{}".into() } else { format!("{{ {} }}", entries.join(", ")) }
        }
        other => other.to_string(),
    }
}

fn items(list: &[Value], layout: &Layout<'_>) -> impl Iterator<Item = String> {
    let layouts = layout.as_array().unwrap_or_default();
    list.iter().enumerate().map(|(at, item)| laid_out(item, layouts.get(at).unwrap_or(&Layout::Null)))
}

fn entries<'v>(
    table: &'v Map<String, Value>,
    layout: &'v Layout<'v>,
) -> Vec<(&'v str, &'v Value, &'v Layout<'v>)> {
    let declared = layout.iter_object().into_iter().flatten();
    let mut entries: Vec<_> =
        declared.filter_map(|(key, inner)| Some((key, table.get(key)?, inner))).collect();
    if entries.len() != table.len() {
        entries = table.iter().map(|(key, value)| (key.as_str(), value, &Layout::Null)).collect();
    }
    entries
}
