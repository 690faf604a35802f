//! Reads one line of a program as the reply to a request.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::json::plain;
use crate::protocol::VERSION;
use crate::{json, text};

/// Why a line is not the reply that was asked for.
pub(super) enum Flaw {
    /// With the trace.
    Crash(String),
    /// With the start of the line.
    NoView(String),
    /// With the cause, worded to follow the program's name.
    Malformed(String),
}

/// Whether the request is answered with a state, so that trouble with it is a failure of the case.
pub(super) fn is_of_a_game(op: &str) -> bool {
    matches!(op, "start" | "adopt" | "play" | "undo" | "reload" | "copy")
}

/// A reply that `is_usual` is read in one pass. Any other is looked over for what may be wrong with it.
pub(super) fn read<Reply: DeserializeOwned>(
    line: &[u8],
    op: &str,
    is_usual: fn(&Reply) -> bool,
) -> Result<Reply, Flaw> {
    // serde would also read a list as a struct.
    let text = str::from_utf8(line).ok().filter(|text| text.starts_with('{'));
    if let Some(reply) = text.and_then(|text| serde_json::from_str(text).ok()).filter(is_usual) {
        return Ok(reply);
    }
    let reply = object(line, op)?;
    if let Some(trace) = reply.get("crash") {
        return Err(Flaw::Crash(plain(trace)));
    }
    if let Some(why) = reply.get("unusable") {
        return Err(Flaw::Malformed(format!("cannot answer `{op}`: {}", plain(why))));
    }
    match op {
        "hello" => check_version(&reply).map_err(Flaw::Malformed)?,
        _ if is_of_a_game(op)
            && !["view", "unsupported", "impossible", "unmodelled", "any_of", "end"]
                .iter()
                .any(|key| reply.contains_key(*key)) =>
        {
            return Err(Flaw::NoView(start_of(line)));
        }
        _ => {}
    }
    // From text, since a huge integer does not pass whole from one `Value` to another. Keeping track of the path
    // would slow every reply, so only a wrong one is read again with it.
    serde_json::from_str(&serde_json::to_string(&reply).unwrap_or_default()).or_else(|_| {
        serde_path_to_error::deserialize(reply).map_err(|error| {
            let place =
                if error.path().iter().len() > 0 { format!(" at `{}`", error.path()) } else { "".into() };
            let cause = text::shorten(&error.inner().to_string(), 200);
            Flaw::Malformed(format!("answered `{op}` wrongly{place}: {cause}:\n  {}", start_of(line)))
        })
    })
}

/// The line's object, in which a `null` counts as a key left out.
fn object(line: &[u8], op: &str) -> Result<Map<String, Value>, Flaw> {
    let as_object =
        |value| if let Value::Object(table) = value { Ok(table) } else { Err("another value".into()) };
    let mut reply = json::parse(line).and_then(as_object).map_err(|error: String| {
        Flaw::Malformed(format!(
            "answered `{op}` with a line that is not a JSON object ({}):\n  {}\n\
             anything else that it prints must go to standard error",
            text::shorten(&error, 200),
            start_of(line)
        ))
    })?;
    reply.retain(|_, value| !value.is_null());
    Ok(reply)
}

fn check_version(hello: &Map<String, Value>) -> Result<(), String> {
    match hello.get("protocol") {
        Some(version) if version.as_f64() == Some(VERSION as f64) => Ok(()),
        Some(version) => {
            Err(format!("speaks protocol version {version}, and this misplay speaks version {VERSION}"))
        }
        None => Err("answered `hello` without a `protocol` version".into()),
    }
}

fn start_of(line: &[u8]) -> String {
    text::shorten(String::from_utf8_lossy(&line[..line.len().min(1024)]).trim_end(), 200)
}
