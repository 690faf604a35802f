//! What a measurement hands back, and its place in the docs.

use std::fs;

use anyhow::{Context, Result};

use crate::markdown::{figure, table};

const DOCS: &str = "bench/results.md";

pub(crate) struct Section {
    /// The raw figures, as Markdown.
    pub(crate) text: String,
    pub(crate) ratios: Vec<Ratio>,
}

/// One row of a table of ratios.
pub(crate) struct Ratio {
    measure: String,
    against: String,
    value: f64,
    is_lower_bound: bool,
}

impl Ratio {
    pub(crate) fn new(measure: impl Into<String>, against: impl Into<String>, value: f64) -> Self {
        Self { measure: measure.into(), against: against.into(), value, is_lower_bound: false }
    }

    pub(crate) fn lower_bound(self, is_lower_bound: bool) -> Self {
        Self { is_lower_bound, ..self }
    }

    fn row(&self) -> Vec<String> {
        let value = format!("{}{}", if self.is_lower_bound { "over " } else { "" }, figure(self.value));
        vec![self.measure.clone(), self.against.clone(), value]
    }
}

pub(crate) fn table_of(ratios: &[Ratio]) -> String {
    if ratios.is_empty() {
        return String::new();
    }
    table(&["measure", "against", "ratio"], ratios.iter().map(Ratio::row))
}

pub(crate) fn write_to_docs(name: &str, Section { text, ratios }: &Section) -> Result<()> {
    let text = &format!("{}\n\n{}", text.trim_end(), table_of(ratios));
    let page = fs::read_to_string(DOCS).with_context(|| format!("cannot read {DOCS}"))?;
    fs::write(DOCS, between_markers(&page, name, text)?).with_context(|| format!("cannot write {DOCS}"))
}

fn between_markers(page: &str, name: &str, text: &str) -> Result<String> {
    let (open, close) = (format!("<!-- {name} -->"), format!("<!-- /{name} -->"));
    let (before, rest) = page.split_once(&open).with_context(|| format!("{DOCS} lacks {open}"))?;
    let (_, after) = rest.split_once(&close).with_context(|| format!("{DOCS} lacks {close}"))?;
    Ok(format!("{before}{open}\n\n{}\n\n{close}{after}", text.trim_end()))
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;
    use crate::Measure;

    #[test]
    fn only_the_text_between_the_markers_changes() {
        let page = "a\n<!-- x -->\nold\n<!-- /x -->\nb\n";
        assert_eq!(between_markers(page, "x", "new\n").unwrap(), "a\n<!-- x -->\n\nnew\n\n<!-- /x -->\nb\n");
        assert!(between_markers(page, "y", "new").is_err());
    }

    #[test]
    fn the_docs_have_a_place_for_every_table() {
        for name in Measure::value_variants().iter().map(|measure| measure.name()) {
            between_markers(include_str!("../results.md"), &name, "").unwrap();
        }
    }
}
