//! What a game counts, and where it writes it.

use serde::{Deserialize, Serialize};

use crate::Format;
use crate::caveat::{Caveat, Caveats};
use crate::choices::Log;
use crate::stuck::Stuck;
use crate::winners::Told;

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
    /// By seat.
    won: Vec<bool>,
    caveats: Vec<Caveats>,
    pub(crate) stuck: Option<Stuck>,
    pub(crate) told: Told,
    /// Only in the games whose choices are counted.
    pub(crate) log: Option<Log>,
}

/// What a game gave beside the measures of its rows.
pub(crate) struct Outcome {
    /// A bit for each seat that won, alone or not.
    winners: u32,
    pub(crate) told: Told,
    pub(crate) log: Option<Log>,
}

impl Outcome {
    pub(crate) fn is_won_by(&self, seat: usize) -> bool {
        self.winners == 1 << seat
    }

    pub(crate) fn is_tied_by(&self, seat: usize) -> bool {
        self.winners & (1 << seat) != 0 && !self.is_won_by(seat)
    }
}

/// Wins, ties and stuck games come before the counters in a seat's measures.
pub(crate) const OUTCOMES: usize = 3;

impl Scorecard {
    pub(crate) fn new(counters: &[Counter]) -> Self {
        let blank = counters.iter().map(|counter| if counter.optional { f64::NAN } else { 0.0 }).collect();
        Self::of(blank)
    }

    fn of(blank: Vec<f64>) -> Self {
        let (values, won, caveats) = Default::default();
        Self { blank, values, won, caveats, stuck: None, told: Told::Yes, log: None }
    }

    /// A blank card for as many seats, on which a game that is only imagined can be counted.
    pub(crate) fn spare(&self) -> Self {
        let mut spare = Self::of(self.blank.clone());
        spare.reset(self.caveats.len());
        spare
    }

    pub(crate) fn reset(&mut self, seats: usize) {
        self.values.clear();
        (0..seats).for_each(|_| self.values.extend(&self.blank));
        self.won.clear();
        self.won.resize(seats, false);
        self.caveats.clear();
        self.caveats.resize(seats, Caveats::default());
        (self.stuck, self.told) = (None, Told::Yes);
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

    /// Marks the winners as a program tells them. It may name a seat that the lab does not know of.
    pub(crate) fn tell(&mut self, winners: Result<Vec<usize>, Told>) {
        self.told = winners.as_ref().err().copied().unwrap_or(Told::Yes);
        for seat in winners.unwrap_or_default() {
            if seat < self.caveats.len() { self.win(seat) } else { self.won.push(true) }
        }
    }

    pub(crate) fn winners(&self) -> impl Iterator<Item = usize> {
        (0..self.won.len()).filter(|&seat| self.won[seat] && self.stuck.is_none())
    }

    pub(crate) fn admit(&mut self, seat: usize, caveat: Caveat) {
        self.caveats[seat].add(caveat);
    }

    pub(crate) fn outcome(&mut self) -> Outcome {
        let winners = self.winners().fold(0, |bits, seat| bits | 1 << seat.min(31));
        Outcome { winners, told: self.told, log: self.log.take() }
    }

    #[inline]
    fn value(&mut self, seat: usize, counter: usize) -> &mut f64 {
        let width = self.blank.len();
        &mut self.values[seat * width..][..width][counter]
    }

    /// Appends a seat's outcomes, each 0 or 1, its counters, its caveats, and last why the game was stuck.
    /// Nobody wins then.
    pub(crate) fn measure(&self, seat: usize, measures: &mut Vec<f64>) {
        let won = self.won[seat] && self.stuck.is_none();
        let alone = self.won.iter().filter(|&&won| won).count() == 1;
        let outcomes: [bool; OUTCOMES] = [won && alone, won && !alone, self.stuck.is_some()];
        measures.extend(outcomes.map(f64::from));
        measures.extend(&self.values[seat * self.blank.len()..][..self.blank.len()]);
        measures.push(self.caveats[seat].0.into());
        measures.push(self.stuck.map_or(f64::NAN, |why| f64::from(why as u8)));
    }
}
