//! Reads the file. Each key is a long option of `check`, and is held to what that option takes.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use clap::{Arg, Command};
use misplay::{shell, text};
use toml::de::{DeTable, DeValue};

use super::home;

const NOT_FOR_A_FILE: [&str; 3] = ["config", "no-config", "fault"];
const PATHS: [&str; 3] = ["PATH", "DIR", "FILE"];

pub(super) struct Setting {
    pub(super) key: String,
    /// A flag has none.
    pub(super) values: Vec<OsString>,
}

impl Setting {
    pub(super) fn words(&self) -> Vec<OsString> {
        let option =
            |value: &OsString| OsString::from_iter([format!("--{}=", self.key).into(), value.clone()]);
        if self.values.is_empty() {
            vec![format!("--{}", self.key).into()]
        } else {
            self.values.iter().map(option).collect()
        }
    }
}

pub(super) fn folder(file: &Path) -> PathBuf {
    file.parent().map(Path::to_owned).unwrap_or_default()
}

/// Paths come back relative to where misplay runs. There is always a `save`.
pub(super) fn read(file: &Path, check: &Command) -> anyhow::Result<Vec<Setting>> {
    let text = std::fs::read_to_string(file).with_context(|| file.display().to_string())?;
    let place = |at: usize| {
        format!("{}:{}", file.display(), 1 + text.bytes().take(at).filter(|it| *it == b'\n').count())
    };
    let table = DeTable::parse(&text)
        .map_err(|error| anyhow!("{}: {}", place(error.span().unwrap_or_default().start), error.message()))?;
    let (mut settings, mut words) = (Vec::<Setting>::new(), vec![OsString::from("check")]);
    for (key, value) in table.get_ref() {
        let mut add = || {
            let Some(setting) = setting(key.get_ref(), value.get_ref(), check, &folder(file))? else {
                return Ok(());
            };
            words.extend(setting.words());
            settings.push(setting);
            check.clone().try_get_matches_from(&words).map(drop).map_err(|error| {
                error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned()
            })
        };
        add().map_err(|why| anyhow!("{}: {why}", place(key.span().start)))?;
    }
    if settings.iter().all(|setting| setting.key != "save") {
        settings.push(Setting {
            key: "save".into(),
            values: vec![folder(file).join(misplay::FAILURES_FOLDER).into()],
        });
    }
    Ok(settings)
}

/// `None` for a flag that is off, or an empty list.
fn setting(
    typed: &str,
    value: &DeValue<'_>,
    check: &Command,
    folder: &Path,
) -> Result<Option<Setting>, String> {
    if matches!(value, DeValue::Table(_)) {
        return Err(format!("`{typed}` is a table, and all keys go at the top of the file"));
    }
    let keys = check.get_arguments().filter_map(Arg::get_long).filter(|key| !NOT_FOR_A_FILE.contains(key));
    let keys: Vec<_> = keys.collect();
    let key = text::find(&typed.replace('_', "-"), keys.iter().copied())
        .ok_or_else(|| text::unknown("key", typed, keys.iter().copied()))?;
    let option = super::option(check, key).expect("the key is one of its options");
    let mut values = match (value, option.get_action().takes_values()) {
        (DeValue::Boolean(is_on), false) => {
            return Ok(is_on.then(|| Setting { key: key.into(), values: Vec::new() }));
        }
        (_, false) => return Err(format!("`{typed}` must be true or false")),
        (DeValue::Array(items), _) => {
            items.iter().map(|item| word(typed, item.get_ref())).collect::<Result<_, _>>()?
        }
        (value, _) => vec![word(typed, value)?],
    };
    let name = option.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str());
    if name == "COMMAND" {
        values = vec![command(typed, value)?];
    }
    let placed = |value: String| match PATHS.contains(&name) {
        true => home::placed(folder, Path::new(&value)).map(Into::into),
        false => Ok(value.into()),
    };
    let values: Vec<_> = values.into_iter().map(placed).collect::<Result<_, _>>()?;
    Ok((!values.is_empty()).then(|| Setting { key: key.into(), values }))
}

fn word(key: &str, value: &DeValue<'_>) -> Result<String, String> {
    match value {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(number) => Ok(number.to_string()),
        DeValue::Float(number) => Ok(number.to_string()),
        _ => Err(format!("`{key}` must be text or a number")),
    }
}

/// A line, or a list of words.
fn command(key: &str, value: &DeValue<'_>) -> Result<String, String> {
    let DeValue::Array(items) = value else { return word(key, value) };
    let words = items.iter().map(|item| Ok(home::in_word(&word(key, item.get_ref())?)));
    Ok(shell::join(words.collect::<Result<Vec<_>, String>>()?.iter().map(String::as_str)))
}

/// The command under this key in another revision's file, whose other keys need not be known any more.
pub(crate) fn command_in(file: &Path, key: &str) -> Option<String> {
    let text = std::fs::read_to_string(file).ok()?;
    let table = DeTable::parse(&text).ok()?.into_inner();
    let (_, value) =
        table.iter().find(|(typed, _)| text::find(typed.get_ref(), [key].into_iter()).is_some())?;
    home::in_command(&command(key, value.get_ref()).ok()?).ok()
}
