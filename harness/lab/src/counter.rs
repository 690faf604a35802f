//! What a game counts, and where it writes it.

use serde::{Deserialize, Serialize};

use crate::Format;
use crate::stuck::Stuck;

/// A number that each player has at the end of each game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counter {
    /// Its name in JSON and CSV, such as `idle_cash`. Tables show it with spaces.
    pub key: String,
    /// What it counts.
    #[serde(default)]
    pub summary: String,
    /// Whether it runs from 0 to 1, and is shown as a percentage.
    #[serde(default)]
    pub share: bool,
    /// Whether a game that never writes it is left out of its statistics. Otherwise that game counts as 0.
    #[serde(default)]
    pub optional: bool,
}

impl Counter {
    /// A counter that starts each game at 0.
    pub fn new(key: impl Into<String>, summary: impl Into<String>) -> Self {
        Self { key: key.into(), summary: summary.into(), share: false, optional: false }
    }

    /// Sets [`share`](Self#structfield.share).
    #[must_use]
    pub fn share(self) -> Self {
        Self { share: true, ..self }
    }

    /// Sets [`optional`](Self#structfield.optional).
    #[must_use]
    pub fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    /// What tables call it.
    pub fn label(&self) -> String {
        self.key.replace('_', " ")
    }

    /// How tables show it.
    pub fn format(&self) -> Format {
        if self.share { Format::Share } else { Format::Number }
    }
}

/// The result of one game. A counter is named by its index among the experiment's counters.
///
/// Each method panics if there is no such seat or counter.
#[derive(Debug)]
pub struct Scorecard {
    /// A seat's values before the first play. NaN stands for no value.
    blank: Vec<f64>,
    values: Vec<f64>,
    won: Vec<bool>,
    pub(crate) stuck: Option<Stuck>,
}

/// Wins, ties and stuck games come before the counters in a seat's measures.
pub(crate) const OUTCOMES: usize = 3;

impl Scorecard {
    pub(crate) fn new(counters: &[Counter]) -> Self {
        let blank = counters.iter().map(|counter| if counter.optional { f64::NAN } else { 0.0 }).collect();
        Self { blank, values: Vec::new(), won: Vec::new(), stuck: None }
    }

    pub(crate) fn reset(&mut self, seats: usize) {
        self.values.clear();
        (0..seats).for_each(|_| self.values.extend(&self.blank));
        self.won.clear();
        self.won.resize(seats, false);
        self.stuck = None;
    }

    /// Adds to a seat's counter.
    #[inline]
    pub fn add(&mut self, seat: usize, counter: usize, amount: impl Into<f64>) {
        let value = self.value(seat, counter);
        *value = if value.is_nan() { 0.0 } else { *value } + amount.into();
    }

    /// Replaces a seat's counter.
    #[inline]
    pub fn set(&mut self, seat: usize, counter: usize, value: impl Into<f64>) {
        *self.value(seat, counter) = value.into();
    }

    /// Marks a winner. Where there are several, each has a tie.
    pub fn win(&mut self, seat: usize) {
        self.won[seat] = true;
    }

    /// Marks a winner in a seat that no bot was named for.
    pub(crate) fn win_without_a_row(&mut self) {
        self.won.push(true);
    }

    #[inline]
    fn value(&mut self, seat: usize, counter: usize) -> &mut f64 {
        let width = self.blank.len();
        &mut self.values[seat * width..][..width][counter]
    }

    /// Appends a seat's outcomes, each 0 or 1, its counters, and last why the game was stuck. Nobody wins then.
    pub(crate) fn measure(&self, seat: usize, measures: &mut Vec<f64>) {
        let won = self.won[seat] && self.stuck.is_none();
        let alone = self.won.iter().filter(|&&won| won).count() == 1;
        let outcomes: [bool; OUTCOMES] = [won && alone, won && !alone, self.stuck.is_some()];
        measures.extend(outcomes.map(f64::from));
        measures.extend(&self.values[seat * self.blank.len()..][..self.blank.len()]);
        measures.push(self.stuck.map_or(f64::NAN, |why| f64::from(why as u8)));
    }
}
