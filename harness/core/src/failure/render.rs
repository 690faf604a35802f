//! Lays a failure out like a compiler error: the position, the plays, and what differs.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};
use serde_json::Value;

use super::{Comparison, Difference, Failure, Kind};
use crate::case::{Case, Move};
use crate::game::{Setup, Testable};
use crate::json::{Declared, inline, quote};
use crate::text::{printable, shorten};

const MOST_STEPS_SHOWN: usize = 40;
const MOST_GAMES_SHOWN: usize = 3;
const MOST_DIFFERENCES_SHOWN: usize = 8;
const MOST_COUNTS_SHOWN: usize = 12;
const WIDEST_VALUE: usize = 300;
const SEE_THE_FILE: &str = ", which the case file has";

/// A failure with the case that shows it, ready to print. See [`Failure::explain`].
pub struct Explanation<'a, G: Testable> {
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
    pub fn explain<'a, G: Testable>(&'a self, case: &'a Case<G>) -> Explanation<'a, G> {
        Explanation {
            failure: self,
            case,
            steps: case.steps.len(),
            notes: Vec::new(),
            styles: Styles::default(),
        }
    }
}

impl<G: Testable> Explanation<'_, G> {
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
}

impl<G: Testable> Display for Explanation<'_, G> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        explain(f, self.failure, &self.case.retyped(), self.steps, self.styles)?;
        notes(f, &self.notes, self.styles)
    }
}

fn explain(
    f: &mut Formatter<'_>,
    failure: &Failure,
    case: &Case,
    steps: usize,
    styles: Styles,
) -> fmt::Result {
    headline(f, failure, styles)?;
    if failure.kind == Kind::Unfair {
        return evidence(f, failure, styles);
    }
    let earlier = case.earlier.iter().map(|(setup, plays)| {
        let plays: Vec<_> = plays.iter().map(ToString::to_string).collect();
        format!("{}: {}", inline(&shown(setup).value), plays.join("; "))
    });
    earlier_games(f, earlier.collect(), styles)?;
    block(f, "position", setup_lines(&case.setup), styles)?;
    plays(f, "plays", moves(case, steps, failure.is_of_a_follow_up), styles)?;
    if let Some(twin) = case.twin().filter(|_| failure.is_of_a_follow_up) {
        block(f, "twin", twin_setup(&case.setup, &twin.setup), styles)?;
        match twin.steps == case.steps {
            true => block(f, "", ["the same plays"].into_iter().filter(|_| steps > 0), styles)?,
            false => plays(f, "its plays", moves(&twin, steps, false), styles)?,
        }
    }
    if let Some((setup, steps)) = failure.mirrored.as_deref() {
        block(f, "mirrored", setup_lines(setup), styles)?;
        plays(f, "its plays", steps.iter().cloned().map(Move::Play).collect(), styles)?;
    }
    evidence(f, failure, styles)
}

fn shown(setup: &Setup) -> Declared {
    setup.as_written().unwrap_or_default()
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

fn earlier_games(f: &mut Formatter<'_>, mut games: Vec<String>, styles: Styles) -> fmt::Result {
    if let hidden @ 1.. = games.len().saturating_sub(MOST_GAMES_SHOWN) {
        games.splice(..hidden, [format!("… {hidden} more{SEE_THE_FILE}")]);
    }
    block(f, "earlier", games.iter().map(|game| printable(&shorten(game, WIDEST_VALUE))), styles)
}

fn setup_lines(setup: &Setup) -> Vec<String> {
    let setup = printable(&shown(setup).setup_lines().join("\n"));
    setup.lines().map(|line| shorten(line, WIDEST_VALUE)).collect()
}

/// Only what differs, if that is little: two swapped cards are hard to spot in a deal.
fn twin_setup(own: &Setup, twin: &Setup) -> Vec<String> {
    let [own_value, value] = [own, twin].map(|setup| shown(setup).value);
    let mut changes = Vec::new();
    for Difference { path, expected, actual, .. } in Comparison::EXACT.differences(&own_value, &value) {
        match expected.as_array().zip(actual.as_array()).filter(|(ours, its)| ours.len() == its.len()) {
            Some((ours, its)) => changes.extend(
                (0..its.len())
                    .filter(|&at| ours[at] != its[at])
                    .map(|at| (format!("{path}.{at}"), its[at].clone(), ours[at].clone())),
            ),
            None => changes.push((path, actual, expected)),
        }
    }
    let is_no_value = |(path, its, _): &(String, Value, Value)| path.is_empty() || its.is_null();
    if changes.len() > MOST_DIFFERENCES_SHOWN || changes.iter().any(is_no_value) {
        return setup_lines(twin);
    }
    let lines = changes.iter().map(|(path, its, ours)| {
        let instead = if ours.is_null() { String::new() } else { format!(", not {}", inline(ours)) };
        printable(&shorten(&format!("{path} = {}{instead}", inline(its)), WIDEST_VALUE))
    });
    let heading = if changes.is_empty() { "the same position" } else { "the same position, but" };
    [heading.to_owned()].into_iter().chain(lines).collect()
}

/// The first `steps`, and the detours among them if those are wanted.
fn moves(case: &Case, steps: usize, with_detours: bool) -> Vec<Move> {
    if with_detours {
        let own = case.detours.iter().filter(|(after, _)| *after <= steps).count();
        case.moves().into_iter().take(steps + own).collect()
    } else {
        case.steps.iter().take(steps).cloned().map(Move::Play).collect()
    }
}

fn move_line(one: &Move) -> String {
    // Outer spaces would not show.
    let text = one.text();
    let text = if text.trim() == text { text } else { quote(&text) };
    let is_illegal = matches!(one, Move::Play(step) if step.illegal);
    printable(&shorten(&text, WIDEST_VALUE)) + if is_illegal { "  (illegal)" } else { "" }
}

fn plays(f: &mut Formatter<'_>, heading: &str, moves: Vec<Move>, styles: Styles) -> fmt::Result {
    let mut lines: Vec<_> = moves.iter().map(move_line).collect();
    if let hidden @ 1.. = lines.len().saturating_sub(MOST_STEPS_SHOWN) {
        // A detour is the cause, however long before its symptom it came.
        let detour = moves.iter().position(|one| !matches!(one, Move::Play(_))).filter(|&at| at < hidden);
        let (from, to) = detour.map_or((hidden, hidden), |at| (at.saturating_sub(1), at + 1));
        lines.splice(to..hidden, (to < hidden).then(|| format!("… {} more{SEE_THE_FILE}", hidden - to)));
        lines.splice(..from, (from > 0).then(|| format!("… {from} earlier{SEE_THE_FILE}")));
    }
    match lines.last_mut() {
        Some(last) => *last += &format!("  {0}<- here{0:#}", styles.error),
        None => lines.push("none: it fails as the game starts".into()),
    }
    block(f, heading, lines, styles)
}

/// Of a long table, the rows that are furthest off.
fn counts(f: &mut Formatter<'_>, failure: &Failure, styles: Styles) -> fmt::Result {
    let number = |value: &Value| value.as_f64().unwrap_or_default();
    let off = |row: &Difference| {
        (number(&row.actual) - number(&row.expected)).abs() / number(&row.expected).max(0.1).sqrt()
    };
    let mut rows: Vec<_> = failure.differences.iter().collect();
    if rows.len() > MOST_COUNTS_SHOWN {
        rows.sort_by(|a, b| off(b).total_cmp(&off(a)));
    }
    let mut lines = vec![format!("{:>8}  {:>10}  outcome", "seen", "expected")];
    lines.extend(rows.iter().take(MOST_COUNTS_SHOWN).map(|row| {
        format!(
            "{:>8}  {:>10.1}  {}",
            number(&row.actual),
            number(&row.expected),
            printable(&shorten(&row.path, 80))
        )
    }));
    if let more @ 1.. = rows.len().saturating_sub(MOST_COUNTS_SHOWN) {
        lines.push(format!("… and {more} more, which are closer"));
    }
    block(f, "counted", printable(&failure.detail).lines(), styles)?;
    block(f, "", lines, styles)
}

fn notes(f: &mut Formatter<'_>, notes: &[(&str, String)], styles: Styles) -> fmt::Result {
    notes.iter().try_for_each(|(label, text)| block(f, label, printable(text).lines(), styles))
}

fn evidence(f: &mut Formatter<'_>, failure: &Failure, styles: Styles) -> fmt::Result {
    if failure.kind == Kind::Unfair {
        return counts(f, failure, styles);
    }
    let Styles { error, good, .. } = styles;
    let [left, right] = failure.columns;
    let width = left.len().max(right.len());
    let show = |value: &Value, is_lacking: bool| {
        if is_lacking { "(absent)".to_owned() } else { printable(&shorten(&inline(value), WIDEST_VALUE)) }
    };
    let mut lines = Vec::new();
    for difference in failure.differences.iter().take(MOST_DIFFERENCES_SHOWN) {
        let lacks = |side| difference.lacking == Some(side);
        lines.push(printable(&difference.path));
        lines.push(format!(
            "  {good}{left:width$}{good:#}  {}",
            show(&difference.expected, lacks("expected"))
        ));
        lines
            .push(format!("  {error}{right:width$}{error:#}  {}", show(&difference.actual, lacks("actual"))));
    }
    if let more @ 1.. = failure.differences.len().saturating_sub(MOST_DIFFERENCES_SHOWN) {
        lines.push(format!("… and {more} more, which the JSON report has"));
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
