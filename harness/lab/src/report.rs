//! The result of a run, or of the part of it that has been played.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::caveat::Caveats;
use crate::columns::{Source, columns};
use crate::histogram::{Histogram, Sorted, bin_width, range};
use crate::seating::Chair;
use crate::stats::wilson;
use crate::stuck::Stuck;
use crate::totals::{STUCK, TIES, Totals, WINS};
use crate::{Choice, Column, Difference, Distribution, Experiment, SeatWins, differences};

/// A table with a row for each bot at each table of each rule set.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The game's name.
    pub game: String,
    /// The run's seed.
    pub seed: u64,
    /// The games played, at all tables together.
    pub games: u64,
    /// What `games` is at the end of a whole run.
    pub planned_games: u64,
    /// Whether all of those were played.
    pub complete: bool,
    /// How long it took.
    pub seconds: f64,
    /// What a reader of the table should know.
    pub notes: Vec<String>,
    /// The keys of each row, in order, and how to show them.
    pub columns: Vec<Column>,
    /// By rule set, then table, then bot.
    pub rows: Vec<Row>,
    /// By rule set, then seat, whichever bot sat there.
    pub seats: Vec<SeatWins>,
    /// The changes from the first rule set that are larger than their margins, the weightiest first.
    pub differences: Vec<Difference>,
    /// What each bot was offered and chose. Those come first whose choosers fared most unlike their bot as a whole.
    pub choices: Vec<Choice>,
    /// For each row, the spread of each counter by its key.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub distributions: Vec<BTreeMap<String, Distribution>>,
    /// For each row and counter, its values with their numbers of games, so that a plot can choose its own bins.
    #[doc(hidden)]
    #[serde(skip)]
    pub values: Vec<Vec<Vec<(f64, u64)>>>,
}

/// A value for each column.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row(Map<String, Value>);

impl Row {
    /// The value under a column's key. It is null if there is no such column, or nothing to measure.
    pub fn get(&self, key: &str) -> &Value {
        self.0.get(key).unwrap_or(&Value::Null)
    }

    /// The same, if it is a number.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key).as_f64()
    }
}

impl Report {
    pub(crate) fn new(experiment: &Experiment, totals: &Totals, elapsed: Duration) -> Self {
        let Experiment { tables, counters, .. } = experiment;
        let columns = columns(experiment);
        let sorted: Vec<Vec<_>> =
            totals.rows.iter().map(|row| row.counters.iter().map(Histogram::sorted).collect()).collect();
        let row = |row: usize| {
            let entry =
                |column: &Column| (column.key.clone(), cell(column.source, experiment, totals, row, &sorted));
            Row(columns.iter().map(entry).collect())
        };
        let widths: Vec<_> =
            (0..counters.len()).map(|at| bin_width(sorted.iter().map(|row| &row[at]))).collect();
        let spreads = |sorted: &Vec<Sorted>| {
            let spreads = sorted.iter().zip(&widths).map(|(sorted, &width)| sorted.distribution(width));
            counters.iter().map(|counter| counter.key.clone()).zip(spreads).collect()
        };
        let (rows, seats) =
            ((0..sorted.len()).map(row).collect_vec(), totals.seats.report(experiment, totals));
        Self {
            game: experiment.game.clone(),
            seed: experiment.seed,
            games: totals.games * tables.len() as u64,
            planned_games: experiment.games * tables.len() as u64,
            complete: totals.games == experiment.games,
            seconds: elapsed.as_secs_f64(),
            notes: notes(experiment, totals),
            differences: differences::that_matter(experiment, &rows, &seats),
            choices: totals.choices.report(experiment, totals),
            rows,
            seats,
            distributions: sorted.iter().map(spreads).collect(),
            values: sorted.iter().map(|row| row.iter().map(Sorted::condensed).collect()).collect(),
            columns,
        }
    }

    /// The rows under their keys. Text that a spreadsheet would take for a formula gets a leading `'`.
    pub fn to_csv(&self) -> String {
        let field = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => inert(text),
            number => number.to_string(),
        };
        let mut csv = csv::Writer::from_writer(Vec::new());
        let headings = self.columns.iter().map(|column| inert(&column.key)).collect_vec();
        let rows =
            self.rows.iter().map(|row| self.columns.iter().map(|it| field(row.get(&it.key))).collect());
        for record in std::iter::once(headings).chain(rows) {
            csv.write_record(record).expect("records of one length fit in memory");
        }
        String::from_utf8(csv.into_inner().expect("memory needs no flush")).expect("every field is text")
    }
}

fn notes(experiment: &Experiment, totals: &Totals) -> Vec<String> {
    let of_wins = totals.told.iter().filter(|_| totals.games > 0).filter_map(|told| told.note()).unique();
    let caveats = Caveats(totals.rows.iter().fold(0, |all, row| all | row.caveats.0));
    let count = |outcome: usize| totals.rows.iter().map(|row| row.outcomes[outcome]).sum::<u64>();
    let of_teams = (count(WINS) == 0 && count(TIES) > 0).then_some(
        "every win was shared, and so is counted under ties. In a game of teams, read the ties as wins",
    );
    let fixed = of_wins.chain(of_teams).chain(caveats.notes()).map(str::to_owned);
    fixed.chain(experiment.notes.iter().cloned()).chain(totals.choices.note()).collect()
}

fn inert(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r', '\n']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

fn cell(
    source: Source,
    experiment: &Experiment,
    totals: &Totals,
    at: usize,
    sorted: &[Vec<Sorted>],
) -> Value {
    let (chair, games, row) = (experiment.chairs[at], totals.games, &totals.rows[at]);
    let table = &experiment.tables[chair.table];
    let once_played = |value: f64| (games > 0).then_some(value);
    let knows_wins = |chair: Chair| totals.knows_wins(experiment.tables[chair.table].rule_set);
    let both_know_wins =
        knows_wins(chair) && chair.baseline.is_some_and(|it| knows_wins(experiment.chairs[it]));
    let copy = |chair: &Chair| chair.copy.map(|copy| format!("#{copy}"));
    match source {
        Source::Rate(_) | Source::Low(_) | Source::High(_) if !knows_wins(chair) => Value::Null,
        Source::RateChange(outcome) | Source::RateMargin(outcome) if outcome != STUCK && !both_know_wins => {
            Value::Null
        }
        Source::RuleSet => experiment.rule_sets[table.rule_set].as_str().into(),
        Source::Bot => experiment.bots[table.bots[chair.index]].as_str().into(),
        Source::Against => {
            let others =
                experiment.chairs.iter().filter(|it| it.table == chair.table && it.index != chair.index);
            let name =
                |it: &Chair| [experiment.bots[table.bots[it.index]].clone()].into_iter().chain(copy(it));
            others.map(|other| name(other).join(" ")).join(", ").into()
        }
        Source::Copy => copy(&chair).into(),
        Source::Caveat => row.caveats.briefly().into(),
        Source::Games => games.into(),
        Source::Rate(outcome) => once_played(row.outcomes[outcome] as f64 / games as f64).into(),
        Source::Low(outcome) => once_played(wilson(row.outcomes[outcome], games)[0]).into(),
        Source::High(outcome) => once_played(wilson(row.outcomes[outcome], games)[1]).into(),
        Source::Stuck => row.outcomes[STUCK].into(),
        Source::FirstStuck => row.first_stuck.into(),
        Source::WhyStuck => Stuck::causes(row.why_stuck, experiment.most_plays).into(),
        Source::Mean(counter) => row.counters[counter].mean().into(),
        Source::Percentile { counter, percent } => sorted[at][counter].percentile(percent).into(),
        Source::RateChange(outcome) => row.flips[outcome].mean().into(),
        Source::RateMargin(outcome) => row.flips[outcome].margin().into(),
        Source::MeanChange(counter) => row.differences[counter].mean().into(),
        Source::MeanMargin(counter) => {
            let both = chair.baseline.into_iter().chain([at]).map(|row| &sorted[row][counter]);
            row.differences[counter].margin(range(both)).into()
        }
    }
}
