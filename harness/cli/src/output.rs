//! Standard output, as text for people or as one JSON document. Colour follows the terminal and `NO_COLOR`.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use serde::Serialize;

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const NOTICE: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();

/// Write errors are ignored: a reader that has left, as `head` does, must not change the exit status.
#[derive(Clone, Copy)]
pub(crate) struct Output {
    json: bool,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self { json }
    }

    pub(crate) fn is_json(self) -> bool {
        self.json
    }

    /// Prints a line, unless JSON was asked for.
    pub(crate) fn line(self, text: impl Display) {
        if !self.json {
            let _ = writeln!(anstream::stdout(), "{text}");
        }
    }

    /// Prints `label: text`, where the text may come from a file or a program.
    pub(crate) fn labelled(self, style: Style, label: &str, text: impl Display) {
        self.line(format_args!("{style}{label}{style:#}: {}", misplay::text::printable(&text.to_string())));
    }

    /// Prints the document, if JSON was asked for.
    pub(crate) fn json(self, document: &impl Serialize) {
        if self.json {
            let text = serde_json::to_string_pretty(document).expect("reports have only text keys");
            let _ = writeln!(std::io::stdout(), "{text}");
        }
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
