//! Writes a case file, laid out as a person would write it.

use serde_json::{Map, Value};
use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

use super::{Case, FORMAT};
use crate::{Error, Game};

impl<G: Game> Case<G> {
    /// The text of this case's file.
    pub fn to_toml(&self, game: &G) -> Result<String, Error> {
        let setup = serde_json::to_value(&self.setup).map_err(Error::new)?;
        if holds_null_in_a_list(&setup) {
            return Err(Error::new("the setup has a null in a list, which a case file cannot hold"));
        }
        let mut lines = vec![format!("format = {FORMAT}"), format!("game = {}", quote(game.name()))];
        lines.extend((!self.title.is_empty()).then(|| format!("title = {}", quote(&self.title))));
        lines.extend(self.known.as_deref().map(|why| format!("known = {}", quote(why))));
        lines.extend(self.generated.then(|| "generated = true".to_owned()));
        if setup.is_object() {
            lines.push("\n[setup]".into());
        }
        lines.extend(setup_lines(&setup));
        if let Some(Value::Object(expect)) = self.expect.get(&0) {
            lines.push("\n[expect]".into());
            dotted("", expect, &mut lines);
        }
        for (index, step) in self.steps.iter().enumerate() {
            lines.push(format!("\n[[step]]\nplay = {}", quote(&step.play.to_string())));
            lines.extend(step.illegal.then(|| "illegal = true".to_owned()));
            if let Some(Value::Object(expect)) = self.expect.get(&(index + 1)) {
                dotted("expect.", expect, &mut lines);
            }
        }
        Ok(lines.join("\n") + "\n")
    }
}

/// One `key = value` for each key of the setup, with a list of tables spread over lines.
pub(crate) fn setup_lines(setup: &Value) -> Vec<String> {
    let line = |(key, value): (&String, &Value)| match value {
        Value::Array(items) if items.len() > 1 && items.iter().all(Value::is_object) => {
            let rows: String = items.iter().map(|item| format!("  {},\n", inline(item))).collect();
            format!("{} = [\n{rows}]", key.to_toml_key())
        }
        _ => format!("{} = {}", key.to_toml_key(), inline(value)),
    };
    match setup {
        Value::Object(table) => present(table).map(line).collect(),
        Value::Null => Vec::new(),
        other => vec![format!("setup = {}", inline(other))],
    }
}

/// A value in TOML's one-line form.
pub(crate) fn inline(value: &Value) -> String {
    match value {
        Value::String(string) => quote(string),
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Object(table) => {
            let entry = |(key, value): (&String, _)| format!("{} = {}", key.to_toml_key(), inline(value));
            let entries: Vec<_> = present(table).map(entry).collect();
            if entries.is_empty() { "{}".into() } else { format!("{{ {} }}", entries.join(", ")) }
        }
        other => other.to_string(),
    }
}

pub(crate) fn holds_null(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(holds_null),
        Value::Object(table) => table.values().any(holds_null),
        other => other.is_null(),
    }
}

fn holds_null_in_a_list(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| item.is_null() || holds_null_in_a_list(item)),
        Value::Object(table) => table.values().any(holds_null_in_a_list),
        _ => false,
    }
}

/// A key that is left out reads back as `None`.
fn present(table: &Map<String, Value>) -> impl Iterator<Item = (&String, &Value)> {
    table.iter().filter(|(_, value)| !value.is_null())
}

fn dotted(prefix: &str, table: &Map<String, Value>, lines: &mut Vec<String>) {
    for (key, value) in table {
        let path = format!("{prefix}{}", key.to_toml_key());
        match value {
            Value::Object(inner) if !inner.is_empty() => dotted(&format!("{path}."), inner, lines),
            _ => lines.push(format!("{path} = {}", inline(value))),
        }
    }
}

fn quote(string: &str) -> String {
    TomlStringBuilder::new(string).as_basic().to_toml_value()
}
