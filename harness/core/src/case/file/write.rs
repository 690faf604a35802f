//! Writes a case file, laid out as a person would write it.

use serde_json::{Map, Value};
use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

use super::FORMAT;
use crate::case::{Case, Move, Settings, Step, undone};
use crate::error::Error;
use crate::failure::Signature;
use crate::game::DynGame;
use crate::json::{Declared, fits_toml, inline, quote};

impl Case {
    pub(crate) fn text(&self, game: DynGame<'_>) -> Result<String, Error> {
        let setup = self.setup.as_written()?;
        let has_settings = self.settings != Settings::default();
        let format = match self.detours.is_empty() && self.twin.is_none() {
            _ if has_settings || self.signature.as_ref().is_some_and(needs_the_newest_format) => FORMAT,
            true => 1,
            false => 2,
        };
        let mut lines = vec![format!("format = {format}"), format!("game = {}", quote(game.name()))];
        lines.extend((!self.title.is_empty()).then(|| format!("title = {}", quote(&self.title))));
        lines.extend(self.known.as_ref().map(|why| format!("known = {}", quote(why))));
        lines.extend(self.generated.then(|| "generated = true".to_owned()));
        lines.extend(self.invented.then(|| "invented = true".to_owned()));
        lines.extend((!self.test.is_empty()).then(|| format!("test = {}", quote(&self.test))));
        lines.extend(self.signature.as_ref().map(signature_line));
        lines.extend(has_settings.then(|| table_line("settings", &self.settings)));
        write_setup(&setup, &mut lines);
        for (setup, plays) in &self.earlier {
            write_earlier(&setup.as_written()?, plays.iter().map(ToString::to_string).collect(), &mut lines);
        }
        if let Some(Value::Object(expect)) = self.expect.get(&0) {
            lines.push("\n[expect]".into());
            dotted("", expect, &mut lines);
        }
        write_moves("step", self, &mut lines);
        if let Some(twin) = self.twin() {
            let its = twin.setup.as_written()?;
            lines.push("\n[twin]".into());
            lines.extend((its.value != setup.value).then(|| setup_line(&its)));
            write_moves("twin.step", &twin, &mut lines);
        }
        Ok(lines.join("\n") + "\n")
    }
}

pub(super) fn signature_line(signature: &Signature) -> String {
    table_line("signature", signature)
}

pub(super) fn needs_the_newest_format(signature: &Signature) -> bool {
    !signature.caller.is_empty() || !signature.other_verbs.is_empty()
}

fn table_line(key: &str, table: &impl serde::Serialize) -> String {
    format!("{key} = {{ {} }}", Declared::new(table).unwrap_or_default().setup_lines().join(", "))
}

fn write_setup(setup: &Declared, lines: &mut Vec<String>) {
    if !fits_toml(&setup.value) {
        return lines.push(json_line(setup));
    }
    lines.extend(setup.value.is_object().then(|| "\n[setup]".to_owned()));
    lines.extend(setup.setup_lines());
}

fn write_earlier(setup: &Declared, plays: Value, lines: &mut Vec<String>) {
    lines.push(format!("\n[[earlier]]\n{}\nplays = {}", setup_line(setup), inline(&plays)));
}

fn setup_line(setup: &Declared) -> String {
    if fits_toml(&setup.value) { format!("setup = {}", inline(&setup.value)) } else { json_line(setup) }
}

fn json_line(setup: &Declared) -> String {
    format!("setup_json = {}", TomlStringBuilder::new(&setup.json_lines()).as_default().to_toml_value())
}

/// `table` is the header of each.
fn write_moves(table: &str, case: &Case, lines: &mut Vec<String>) {
    let (moves, mut steps) = (case.moves(), 0);
    for (one, is_undone) in moves.iter().zip(undone(&moves)) {
        lines.push(format!("\n[[{table}]]"));
        match one {
            Move::Play(Step { play, illegal }) => {
                lines.push(format!("play = {}", quote(&play.to_string())));
                lines.extend(illegal.then(|| "illegal = true".to_owned()));
                steps += usize::from(!is_undone);
                if let Some(Value::Object(expect)) = case.expect.get(&steps).filter(|_| !is_undone) {
                    dotted("expect.", expect, lines);
                }
            }
            Move::Undo => lines.push("detour = \"undo\"".into()),
            Move::Reload => lines.push("detour = \"reload\"".into()),
            Move::Copy { keeps_the_copy, plays } => {
                let keep = if *keeps_the_copy { "copy" } else { "original" };
                let plays = inline(&plays.iter().map(ToString::to_string).collect());
                lines.push(format!("detour = \"copy\"\nkeep = \"{keep}\"\nplays = {plays}"));
            }
        }
    }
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
