//! Setups and views as JSON values: reading them as people type them, and writing them as TOML.
//!
//! Nothing here depends on a feature of `serde_json` that changes behaviour, since that feature would reach the
//! user's engine too.

mod key;
mod lenient;
mod notation;
pub(crate) mod numbers;
mod parts;
mod path;
mod whole;

use serde_json::Value;

pub(crate) use self::lenient::Lenient;
pub(crate) use self::notation::{Declared, fits_toml, inline, quote};
pub(crate) use self::parts::{Part, parts};
pub(crate) use self::path::{Path, Segment, inner_parts, part, part_mut};
pub(crate) use self::whole::{to_text, to_value};

/// Text as it is, and any other value as JSON.
pub(crate) fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Reads JSON text. An error names the key at which it arose.
pub(crate) fn parse(text: &[u8]) -> Result<Value, String> {
    let exactly = |mut value| {
        numbers::restore_floats(&mut value, text);
        value
    };
    serde_json::from_slice(text).map(exactly).map_err(|error| {
        // Keeping track of the path is slow, so only wrong text is read again with it.
        let again =
            serde_path_to_error::deserialize::<_, Value>(&mut serde_json::Deserializer::from_slice(text));
        let path = again.err().map(|error| error.path().to_string()).filter(|path| path != ".");
        let cause = match has_a_lone_surrogate(text) {
            true => "a lone surrogate is not valid Unicode; remove it from the string".into(),
            false => error.to_string(),
        };
        path.map_or(cause.clone(), |path| format!("at `{path}`: {cause}"))
    })
}

/// Of text that could not be read: whether it is well formed, and has the escape of a surrogate.
fn has_a_lone_surrogate(text: &[u8]) -> bool {
    let is_one =
        |it: &[u8]| matches!(it, [b'\\', b'u', b'd' | b'D', b'8'..=b'9' | b'a'..=b'f' | b'A'..=b'F']);
    serde_json::from_slice::<serde::de::IgnoredAny>(text).is_ok() && text.windows(4).any(is_one)
}
