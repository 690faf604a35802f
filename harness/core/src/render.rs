//! Lays a failure out like a compiler error: the position, the plays, and what differs.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};
use serde_json::Value;

use crate::case::{inline, setup_lines};
use crate::text::{printable, shorten};
use crate::{Case, Failure, Game};

const MOST_STEPS_SHOWN: usize = 12;
const MOST_DIFFERENCES_SHOWN: usize = 8;
const WIDEST_VALUE: usize = 300;

/// A failure with the case that shows it, ready to print. See [`Failure::explain`].
pub struct Explanation<'a, G: Game> {
    failure: &'a Failure,
    case: &'a Case<G>,
    steps: usize,
    notes: Vec<(&'static str, String)>,
    styles: Styles,
}

#[derive(Clone, Copy, Default)]
struct Styles {
    error: Style,
    label: Style,
    strong: Style,
    good: Style,
}

impl Failure {
    /// Explains this failure, which happened at the end of `case`.
    pub fn explain<'a, G: Game>(&'a self, case: &'a Case<G>) -> Explanation<'a, G> {
        Explanation {
            failure: self,
            case,
            steps: case.steps.len(),
            notes: Vec::new(),
            styles: Styles::default(),
        }
    }
}

impl<G: Game> Explanation<'_, G> {
    /// The failure happened after this many steps, and the rest were not played.
    #[must_use]
    pub fn after(mut self, steps: usize) -> Self {
        self.steps = steps.min(self.steps);
        self
    }

    /// Adds a last line, such as how to replay.
    #[must_use]
    pub fn note(mut self, label: &'static str, text: impl Display) -> Self {
        self.notes.push((label, text.to_string()));
        self
    }

    /// Uses ANSI colours.
    #[must_use]
    pub fn coloured(mut self) -> Self {
        self.styles = Styles {
            error: AnsiColor::Red.on_default().bold(),
            label: AnsiColor::Blue.on_default().bold(),
            strong: Style::new().bold(),
            good: AnsiColor::Green.on_default().bold(),
        };
        self
    }

    fn plays(&self) -> Vec<String> {
        let hidden = self.steps.saturating_sub(MOST_STEPS_SHOWN);
        let mut lines: Vec<_> = (hidden > 0).then(|| format!("… {hidden} earlier")).into_iter().collect();
        for (index, step) in self.case.steps[..self.steps].iter().enumerate().skip(hidden) {
            let play = printable(&shorten(&step.play.to_string(), WIDEST_VALUE));
            let illegal = if step.illegal { "  (illegal)" } else { "" };
            let error = self.styles.error;
            let mark =
                if index + 1 == self.steps { format!("  {error}<- here{error:#}") } else { String::new() };
            lines.push(format!("{play}{illegal}{mark}"));
        }
        if lines.is_empty() {
            lines.push("none: it fails as the game starts".into());
        }
        lines
    }
}

impl<G: Game> Display for Explanation<'_, G> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let styles = self.styles;
        headline(f, self.failure, styles)?;
        let setup = setup_lines(&serde_json::to_value(&self.case.setup).unwrap_or_default()).join("\n");
        block(f, "position", printable(&setup).lines().map(|line| shorten(line, WIDEST_VALUE)), styles)?;
        block(f, "plays", self.plays(), styles)?;
        evidence(f, self.failure, styles)?;
        self.notes.iter().try_for_each(|(label, text)| block(f, label, printable(text).lines(), styles))
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        headline(f, self, Styles::default())?;
        evidence(f, self, Styles::default())
    }
}

fn headline(f: &mut Formatter<'_>, failure: &Failure, Styles { error, strong, .. }: Styles) -> fmt::Result {
    writeln!(f, "{error}error[{}]{error:#}: {strong}{}{strong:#}", failure.kind, printable(&failure.summary))
}

fn evidence(f: &mut Formatter<'_>, failure: &Failure, styles: Styles) -> fmt::Result {
    let Styles { error, good, .. } = styles;
    let [left, right] = failure.columns;
    let width = left.len().max(right.len());
    let show = |value: &Value| match value {
        Value::Null => "(absent)".to_owned(),
        _ => printable(&shorten(&inline(value), WIDEST_VALUE)),
    };
    let mut lines = Vec::new();
    for difference in failure.differences.iter().take(MOST_DIFFERENCES_SHOWN) {
        lines.push(printable(&difference.path));
        lines.push(format!("  {good}{left:width$}{good:#}  {}", show(&difference.expected)));
        lines.push(format!("  {error}{right:width$}{error:#}  {}", show(&difference.actual)));
    }
    if let more @ 1.. = failure.differences.len().saturating_sub(MOST_DIFFERENCES_SHOWN) {
        lines.push(format!("… and {more} more"));
    }
    block(f, "differs", lines, styles)?;
    block(f, "detail", printable(&failure.detail).lines(), styles)
}

fn block(
    f: &mut Formatter<'_>,
    heading: &str,
    lines: impl IntoIterator<Item = impl Display>,
    Styles { label, .. }: Styles,
) -> fmt::Result {
    for (index, line) in lines.into_iter().enumerate() {
        writeln!(f, "{label}{:>9} |{label:#} {line}", if index == 0 { heading } else { "" })?;
    }
    Ok(())
}
