//! Standard output, as text for people or as one JSON document. Colour follows the terminal and `NO_COLOR`.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::{Once, OnceLock};

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use serde_json::{Value, json};

use crate::transcript::{self, Notice};

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const NOTICE: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();

static WRITE_ERROR: OnceLock<io::Error> = OnceLock::new();

/// The first write that failed. The command goes on after it, so that its cases are still saved.
pub(crate) fn write_error() -> Option<&'static io::Error> {
    WRITE_ERROR.get()
}

fn check(written: io::Result<()>) {
    // A reader that has left, as `head` does, got all that it wanted.
    if let Some(error) =
        written.and_then(|()| io::stdout().flush()).err().filter(|it| it.kind() != ErrorKind::BrokenPipe)
    {
        WRITE_ERROR.get_or_init(|| error);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Output {
    json: bool,
    built_in: Option<&'static str>,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self { json, built_in: None }
    }

    /// If the built-in game stands in for the user's, says so now, and will first in the document.
    pub(crate) fn noting(self, built_in: Option<&'static str>) -> Self {
        built_in.inspect(|note| self.labelled(NOTICE, "note", note));
        Self { built_in, ..self }
    }

    /// Its labelled lines go to the transcript alone.
    pub(crate) fn unprinted(self) -> Self {
        Self { json: true, ..self }
    }

    pub(crate) fn is_json(self) -> bool {
        self.json
    }

    /// Prints a line, unless JSON was asked for.
    pub(crate) fn line(self, text: impl Display) {
        if !self.json {
            check(writeln!(anstream::stdout(), "{text}"));
        }
    }

    /// Prints `label: text`, where the text may come from a file or a program.
    pub(crate) fn labelled(self, style: Style, label: &str, text: impl Display) {
        let text = misplay::text::printable(&text.to_string());
        self.line(format_args!("{style}{label}{style:#}: {text}"));
        transcript::so_far().notices.push(Notice { label: label.into(), text, warns: style == NOTICE });
    }

    /// Prints the document, if JSON was asked for. There is only one, even if a signal comes after it.
    pub(crate) fn json(self, document: &impl Serialize) {
        static PRINTED: Once = Once::new();
        let mut document = json!(document);
        if let (Value::Object(keys), Some(note)) = (&mut document, self.built_in) {
            keys.shift_insert(0, "built_in".into(), note.into());
        }
        if self.json {
            PRINTED.call_once(|| self.verbatim(&format!("{document:#}\n")));
        }
        transcript::so_far().document = document;
    }

    /// Ends a command that has no result.
    pub(crate) fn give_up(self, why: &str) {
        self.error(why);
        self.json(&json!({"error": why}));
    }

    pub(crate) fn verbatim(self, text: &str) {
        check(io::stdout().write_all(text.as_bytes()));
    }

    pub(crate) fn warnings(self, warnings: &[String]) {
        warnings.iter().for_each(|warning| self.labelled(NOTICE, "warning", warning));
    }

    pub(crate) fn error(self, text: impl Display) {
        let _ = writeln!(
            anstream::stderr(),
            "{BAD}error{BAD:#}: {}",
            misplay::text::printable(&text.to_string())
        );
    }
}

/// `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 case`, `1,200 cases`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The first so many, and then how many `others` there are. A single one is shown, since that takes no more room.
pub(crate) fn abridged(items: impl Iterator<Item = String>, most: usize, others: &str) -> Vec<String> {
    let mut items = Vec::from_iter(items);
    if items.len() > most + 1 {
        let more = items.drain(most..).count();
        items.push(format!("and {more} {others}"));
    }
    items
}
