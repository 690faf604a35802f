//! A setup to and from JSON.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::Game;
use crate::error::{Error, Invalid};
use crate::json::{self, Declared, Lenient};

pub(crate) fn read_setup<Setup: DeserializeOwned>(tree: &Value) -> Result<Setup, Invalid> {
    Setup::deserialize(Lenient(tree))
}

pub(crate) fn read_valid_setup<G: Game>(game: &G, tree: &Value) -> Result<G::Setup, Invalid> {
    let setup = read_setup(tree)?;
    game.check_setup(&setup)?;
    Ok(setup)
}

/// For a setup that misplay has edited. `None` if the game does not take it.
pub(crate) fn read_supported_setup<G: Game>(game: &G, tree: &Value) -> Option<G::Setup> {
    read_valid_setup(game, tree).ok().filter(|setup| game.supports(setup))
}

/// The setup as it is shown and saved: without its keys that are `null`, if it reads back the same.
pub(crate) fn as_written<G: Game>(setup: &G::Setup) -> Result<Declared, Error> {
    let mut declared = Declared::new(setup)
        .map_err(|why| Error::new(format_args!("the setup cannot be serialized: {why}")))?;
    let lean = if declared.value.is_null() { Map::new().into() } else { without_null_keys(&declared.value) };
    let reads_back = |again: G::Setup| json::to_value(&again).is_ok_and(|again| again == declared.value);
    if lean != declared.value && read_setup(&lean).is_ok_and(reads_back) {
        declared.value = lean;
    }
    Ok(declared)
}

fn without_null_keys(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(without_null_keys).collect(),
        Value::Object(table) => (table.iter().filter(|(_, value)| !value.is_null()))
            .map(|(key, value)| (key.clone(), without_null_keys(value)))
            .collect(),
        plain => plain.clone(),
    }
}
