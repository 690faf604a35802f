//! What a run remembers of its games.

use crate::Experiment;
use crate::caveat::Caveats;
use crate::choices::ChoiceTotals;
use crate::counter::{OUTCOMES, Outcome};
use crate::histogram::Histogram;
use crate::seating::Chair;
use crate::seats::SeatTotals;
use crate::stats::{Flips, Moments};
use crate::stuck::Stuck;
use crate::winners::Told;

pub(crate) const WINS: usize = 0;
pub(crate) const TIES: usize = 1;
pub(crate) const STUCK: usize = 2;

/// Games are added in the order of their numbers, so even the rounding is the same for any number of jobs.
pub(crate) struct Totals {
    /// How many games each row has had.
    pub(crate) games: u64,
    pub(crate) rows: Vec<RowTotals>,
    pub(crate) seats: SeatTotals,
    pub(crate) choices: ChoiceTotals,
    /// By rule set, the most that any game told of its winners.
    pub(crate) told: Vec<Told>,
    measures: usize,
}

pub(crate) struct RowTotals {
    baseline: Option<usize>,
    pub(crate) outcomes: [u64; OUTCOMES],
    pub(crate) first_stuck: Option<u64>,
    pub(crate) why_stuck: [u64; Stuck::ALL.len()],
    pub(crate) caveats: Caveats,
    pub(crate) counters: Vec<Histogram>,
    /// How each outcome differs from the baseline's on the same seed.
    pub(crate) flips: [Flips; OUTCOMES],
    /// The same for each counter.
    pub(crate) differences: Vec<Moments>,
}

impl Totals {
    pub(crate) fn new(experiment: &Experiment) -> Self {
        let counters = experiment.counters.len();
        let row = |chair: &Chair| RowTotals {
            baseline: chair.baseline,
            outcomes: [0; OUTCOMES],
            first_stuck: None,
            why_stuck: Default::default(),
            caveats: Caveats::default(),
            counters: vec![Histogram::default(); counters],
            flips: Default::default(),
            differences: vec![Moments::default(); counters],
        };
        Self {
            games: 0,
            rows: experiment.chairs.iter().map(row).collect(),
            seats: SeatTotals::new(experiment),
            choices: ChoiceTotals::new(experiment),
            told: vec![Told::No; experiment.rule_sets.len()],
            measures: OUTCOMES + counters + 2,
        }
    }

    pub(crate) fn knows_wins(&self, rule_set: usize) -> bool {
        self.told[rule_set] == Told::Yes
    }

    /// Takes the measures of every row and the outcome at every table, for one game after another. A game with rows
    /// missing is left out.
    pub(crate) fn add(&mut self, experiment: &Experiment, measures: &[f64], outcomes: &[Outcome]) {
        let games = measures.chunks_exact(self.measures * self.rows.len());
        for (game, outcomes) in games.zip(outcomes.chunks_exact(experiment.tables.len())) {
            self.seats.add(&experiment.tables, outcomes);
            for (table, outcome) in experiment.tables.iter().zip(outcomes) {
                self.told[table.rule_set] = self.told[table.rule_set].max(outcome.told);
                self.choices.add(table, self.games, outcome);
            }
            let of_row = |row: usize| &game[row * self.measures..][..self.measures];
            for (index, row) in self.rows.iter_mut().enumerate() {
                row.add(self.games, of_row(index), row.baseline.map(of_row));
            }
            self.games += 1;
        }
    }
}

impl RowTotals {
    fn add(&mut self, game: u64, measures: &[f64], baseline: Option<&[f64]>) {
        let (outcomes, counters) = measures.split_at(OUTCOMES);
        self.outcomes.iter_mut().zip(outcomes).for_each(|(total, &happened)| *total += happened as u64);
        if outcomes[STUCK] > 0.0 {
            self.first_stuck.get_or_insert(game);
            self.why_stuck[measures[measures.len() - 1] as usize] += 1;
        }
        self.caveats.0 |= measures[measures.len() - 2] as u8;
        for (histogram, &value) in self.counters.iter_mut().zip(counters) {
            if value.is_finite() {
                histogram.add(value);
            }
        }
        let Some(baseline) = baseline else { return };
        let difference = |measure: usize| measures[measure] - baseline[measure];
        self.flips.iter_mut().zip(0..).for_each(|(flips, outcome)| flips.add(difference(outcome)));
        for (moments, difference) in self.differences.iter_mut().zip((OUTCOMES..).map(difference)) {
            if difference.is_finite() {
                moments.add(difference);
            }
        }
    }
}
