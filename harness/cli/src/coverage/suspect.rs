//! A line that may hold a fault.

use std::path::PathBuf;

use misplay::Explanation;
use misplay::protocol::Outside;
use serde::{Deserialize, Serialize};

use super::listing::source_around;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Suspect {
    pub(crate) file: String,
    pub(crate) line: u32,
}

impl Suspect {
    pub(crate) fn all(lines: Vec<(PathBuf, u32)>) -> Vec<Self> {
        lines.into_iter().map(|(file, line)| Self { file: super::shown(&file), line }).collect()
    }

    /// Its line and those around it, each with its number. Empty if the file cannot be read.
    pub(crate) fn source(&self) -> Vec<(u32, String)> {
        source_around(&self.file, &[self.line])
    }

    /// Adds the first as source, and names the others.
    pub(crate) fn noted<'e>(all: &[Self], explanation: Explanation<'e, Outside>) -> Explanation<'e, Outside> {
        let [first, others @ ..] = all else { return explanation };
        let source = first.source();
        let width = source.last().map_or(0, |(number, _)| number.to_string().len());
        let lines = source.iter().map(|(number, line)| {
            let mark = if *number == first.line { '>' } else { ' ' };
            format!("\n{mark} {number:>width$}  {line}").trim_end().to_owned()
        });
        let others: Vec<_> = others.iter().map(Self::to_string).collect();
        explanation
            .note("suspect", format!("{first}{}", lines.collect::<String>()))
            .note("or", others.join("\n"))
    }
}

impl std::fmt::Display for Suspect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
