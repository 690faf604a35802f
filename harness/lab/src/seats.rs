//! Wins by seat. Bots take turns in the seats, so their own rows cannot show that one seat is better.

use serde::Serialize;

use crate::Experiment;
use crate::counter::Outcome;
use crate::seating::Table;
use crate::stats::{Flips, rate};
use crate::totals::Totals;

/// How one seat fared under one rule set, at all its tables. A share that cannot be known is `None`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeatWins {
    /// The rule set's name.
    pub rule_set: String,
    /// From 0.
    pub seat: usize,
    /// The games of that rule set.
    pub games: u64,
    /// The share of those that the seat won outright.
    pub wins: Option<f64>,
    /// The lower end of its 95% interval.
    pub wins_low: Option<f64>,
    /// The upper end.
    pub wins_high: Option<f64>,
    /// The share of games whose win it shared.
    pub ties: Option<f64>,
    /// The difference in `wins` from the first rule set, with the same bots on the same seeds.
    pub wins_change: Option<f64>,
    /// Its 95% margin.
    pub wins_margin: Option<f64>,
}

pub(crate) struct SeatTotals {
    /// By rule set, then seat.
    tallies: Vec<Vec<Tally>>,
    /// For each table, that of the first rule set with the same bots.
    baselines: Vec<Option<usize>>,
}

#[derive(Clone, Default)]
struct Tally {
    games: u64,
    wins: u64,
    ties: u64,
    flips: Flips,
}

impl SeatTotals {
    pub(crate) fn new(Experiment { tables, rule_sets, .. }: &Experiment) -> Self {
        let mut tallies = vec![Vec::new(); rule_sets.len()];
        tables.iter().for_each(|table| tallies[table.rule_set].resize(table.seats, Tally::default()));
        let baseline = |table: &Table| {
            tables
                .iter()
                .position(|first| first.rule_set == 0 && table.rule_set > 0 && first.bots == table.bots)
        };
        Self { tallies, baselines: tables.iter().map(baseline).collect() }
    }

    /// Takes one game of every table.
    pub(crate) fn add(&mut self, tables: &[Table], outcomes: &[Outcome]) {
        for ((table, outcome), baseline) in tables.iter().zip(outcomes).zip(&self.baselines) {
            for (seat, tally) in self.tallies[table.rule_set].iter_mut().enumerate() {
                tally.games += 1;
                tally.wins += u64::from(outcome.is_won_by(seat));
                tally.ties += u64::from(outcome.is_tied_by(seat));
                if let Some(baseline) = baseline.map(|at| &outcomes[at]) {
                    tally.flips.add(f64::from(outcome.is_won_by(seat)) - f64::from(baseline.is_won_by(seat)));
                }
            }
        }
    }

    pub(crate) fn report(&self, experiment: &Experiment, totals: &Totals) -> Vec<SeatWins> {
        let entry = |rule_set: usize, seat: usize| {
            let tally: &Tally = &self.tallies[rule_set][seat];
            let known_games = if totals.knows_wins(rule_set) { tally.games } else { 0 };
            let ([wins, wins_low, wins_high], [ties, ..]) =
                (rate(tally.wins, known_games), rate(tally.ties, known_games));
            let flips = Some(tally.flips).filter(|_| wins.is_some() && totals.knows_wins(0));
            SeatWins {
                rule_set: experiment.rule_sets[rule_set].clone(),
                seat,
                games: tally.games,
                wins,
                wins_low,
                wins_high,
                ties,
                wins_change: flips.and_then(|flips| flips.mean()),
                wins_margin: flips.and_then(|flips| flips.margin()),
            }
        };
        let seats_of =
            |rule_set| (0..Vec::len(&self.tallies[rule_set])).map(move |seat| entry(rule_set, seat));
        (0..self.tallies.len()).flat_map(seats_of).collect()
    }
}
