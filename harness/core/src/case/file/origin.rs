//! Points at the place of an error in the text that a case came from.

use std::fmt::{Display, Write};

use toml::de::{DeTable, DeValue};

use crate::case::data::Origin;
use crate::error::{Error, Invalid};
use crate::text;

impl Origin {
    pub(crate) fn error(&self, invalid: &Invalid) -> Error {
        // People count steps from 1, and so does every report.
        let cause = if let [step, index, keys @ ..] = &invalid.path[..]
            && let (true, Ok(index)) = (text::fold(step) == "step", index.parse::<usize>())
        {
            let within = Invalid { path: keys.to_vec(), why: invalid.why.clone() };
            format!("step {}{} {within}", index + 1, if keys.is_empty() { ':' } else { ',' })
        } else {
            invalid.to_string()
        };
        self.error_at(self.locate(&invalid.path), cause)
    }

    pub(crate) fn error_at(&self, offset: usize, cause: impl Display) -> Error {
        let (before, after) = self.text.split_at_checked(offset).unwrap_or(("", &self.text));
        let line = before.matches('\n').count() + 1;
        let lead = before.rsplit('\n').next().unwrap_or_default().replace('\t', " ");
        let column = lead.chars().count() + 1;
        let lead: String = lead.chars().skip(column.saturating_sub(60)).collect();
        let rest = text::shorten(after.lines().next().unwrap_or_default(), 60);
        let cause = text::shorten(&cause.to_string(), 600);
        let mut message = format!("{}:{line}:{column}: {cause}", self.path.display());
        if !self.text.trim().is_empty() {
            let (margin, caret) = (line.to_string().len(), lead.chars().count() + 1);
            let _ = write!(message, "\n {line} | {lead}{rest}\n {:margin$} | {:>caret$}", "", "^");
        }
        Error::in_a_file(message)
    }

    /// Where the deepest key of `path` that the file has begins.
    fn locate(&self, path: &[String]) -> usize {
        let Ok(root) = DeTable::parse(&self.text) else { return 0 };
        let root = DeValue::Table(root.into_inner());
        let (mut node, mut offset) = (&root, 0);
        for segment in path {
            let child = match node {
                DeValue::Table(table) => table
                    .iter()
                    .find(|(key, _)| text::fold(key.get_ref()) == text::fold(segment))
                    .map(|(key, value)| (key.span().start, value)),
                DeValue::Array(items) => {
                    let item = segment.parse().ok().and_then(|index: usize| items.get(index));
                    item.map(|item| (item.span().start, item))
                }
                _ => None,
            };
            let Some((start, value)) = child else { break };
            (node, offset) = (value.get_ref(), start);
        }
        offset
    }
}
