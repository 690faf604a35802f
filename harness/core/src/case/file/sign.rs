//! Adds a signature to a case file that has none, or an outdated one, and changes nothing else in it.

use toml::de::DeTable;

use super::FORMAT;
use super::store::replace;
use super::toml_text::read_text;
use super::write::{needs_the_newest_format, signature_line};
use crate::case::Case;
use crate::error::Error;
use crate::failure::Failure;
use crate::game::DynGame;
use crate::text;

impl Case {
    pub(crate) fn signed(&self, game: DynGame<'_>, failure: &Failure) -> Result<Self, Error> {
        let origin = self.origin.as_deref().ok_or_else(|| Error::new("the case was not read from a file"))?;
        let mut text = with_line(&origin.text, "signature", &signature_line(&failure.signature()));
        if needs_the_newest_format(&failure.signature()) {
            text = with_line(&text, "format", &format!("format = {FORMAT}"));
        }
        let case = Self::read_text(game, &origin.path, &text)?;
        if !read_text(&origin.path).is_ok_and(|held| held.trim_start_matches('\u{FEFF}') == origin.text) {
            return Err(Error::at(
                &origin.path,
                "cannot be signed: the file does not hold the case as it was read; run the command again",
            ));
        }
        (origin.path.canonicalize().and_then(|file| replace(&file, &text)))
            .map_err(|error| Error::at(&origin.path, format_args!("cannot be signed: {error}")))?;
        Ok(case)
    }
}

/// In the place of the entry of this `key`, or else above `known`.
fn with_line(text: &str, key: &str, line: &str) -> String {
    let table = DeTable::parse(text).map(|table| table.into_inner()).unwrap_or_default();
    let span = |name: &str| {
        let (key, value) = table.iter().find(|(key, _)| text::fold(key.get_ref()) == name)?;
        Some(key.span().start..value.span().end.max(key.span().end))
    };
    let mut text = text.to_owned();
    match span(key) {
        Some(old) => text.replace_range(old, line),
        None => {
            let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
            text.insert_str(span("known").map_or(0, |known| known.start), &format!("{line}{end}"));
        }
    }
    text
}
