//! The text of a case file, and the tree of values in it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::MOST_BYTES;
use crate::case::data::Origin;
use crate::error::{Error, Invalid};
use crate::json::numbers;

pub(super) fn read_text(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::at(path, error))?;
    check_size(path, bytes.len())?;
    String::from_utf8(bytes).map_err(|error| Error::at(path, format_args!("{error}; save the file as UTF-8")))
}

fn check_size(path: &Path, bytes: usize) -> Result<(), Error> {
    if bytes as u64 > MOST_BYTES {
        return Err(Error::at(path, format_args!("the file is over the limit of {} MiB", MOST_BYTES >> 20)));
    }
    Ok(())
}

pub(super) fn parse_toml(path: &Path, text: &str) -> Result<(Origin, Value), Error> {
    check_size(path, text.len())?;
    let origin = Origin { path: path.to_owned(), text: text.trim_start_matches('\u{FEFF}').to_owned() };
    let table = DeTable::parse(&origin.text)
        .map_err(|error| origin.error_at(error.span().map_or(0, |span| span.start), error.message()))?;
    let tree = to_json(DeValue::Table(table.into_inner())).map_err(|invalid| origin.error(&invalid))?;
    Ok((origin, tree))
}

fn to_json(value: DeValue<'_>) -> Result<Value, Invalid> {
    Ok(match value {
        DeValue::String(string) => string.into_owned().into(),
        DeValue::Boolean(flag) => flag.into(),
        DeValue::Integer(integer) if integer.radix() == 10 => numbers::integer(integer.as_str()),
        DeValue::Integer(integer) => u128::from_str_radix(integer.as_str(), integer.radix())
            .map(|whole| numbers::integer(&whole.to_string()))
            .map_err(|_| Invalid::here("this number is too large; write it in decimal"))?,
        DeValue::Float(float) => (float.as_str().parse().ok())
            .and_then(serde_json::Number::from_f64)
            .ok_or_else(|| Invalid::here("this must be a finite number"))?
            .into(),
        DeValue::Datetime(_) => return Err(Invalid::here("a date must be in quotes")),
        DeValue::Array(items) => (items.into_iter().enumerate())
            .map(|(index, item)| to_json(item.into_inner()).map_err(|error| error.under(index)))
            .collect::<Result<_, _>>()?,
        DeValue::Table(table) => {
            let mut entries: Vec<_> = table.into_iter().collect();
            entries.sort_unstable_by_key(|(key, _)| key.span().start);
            let entries = entries.into_iter().map(|(key, value)| {
                let key = key.into_inner();
                to_json(value.into_inner()).map_err(|error| error.under(&key)).map(|value| (key, value))
            });
            entries.collect::<Result<_, _>>()?
        }
    })
}
