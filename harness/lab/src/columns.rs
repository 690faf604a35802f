//! The one list of columns, from which every form of a report is drawn.

use serde::Serialize;

use crate::totals::{STUCK, TIES, WINS};
use crate::{Counter, Experiment};

/// One column of a report.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Column {
    /// Its key in each row, and its heading in CSV.
    pub key: String,
    /// Which part of the table it is in.
    pub section: Section,
    /// The heading that it shares with its neighbours.
    pub group: String,
    /// Its own heading, under the group's. May be empty.
    pub label: &'static str,
    /// How to show its values.
    pub format: Format,
    #[serde(skip)]
    pub(crate) source: Source,
}

/// A part of a report's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Section {
    /// What a row is about.
    Label,
    /// Games, wins, ties and stuck games.
    Outcome,
    /// The mean and the percentiles of each counter.
    Counter,
    /// Paired differences from the first rule set.
    Difference,
}

/// How to show a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// As it is.
    Text,
    /// As a whole number.
    Count,
    /// As a percentage.
    Share,
    /// With a few decimals.
    Number,
}

/// Where a column's values come from. A number is the index of an outcome or of a counter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    RuleSet,
    Bot,
    Against,
    Copy,
    Caveat,
    Games,
    Rate(usize),
    Low(usize),
    High(usize),
    Stuck,
    FirstStuck,
    WhyStuck,
    Mean(usize),
    Percentile { counter: usize, percent: u64 },
    RateChange(usize),
    RateMargin(usize),
    MeanChange(usize),
    MeanMargin(usize),
}

pub(crate) fn columns(experiment: &Experiment) -> Vec<Column> {
    let Experiment { counters, bots, tables, chairs, rule_sets, .. } = experiment;
    let with_opponents = tables.iter().any(|table| (2..bots.len()).contains(&table.bots.len()));
    let with_differences = rule_sets.len() > 1;
    let mut columns = Vec::new();
    let mut add = |key: &str, section, group: &str, label, format, source| {
        columns.push(Column { key: key.into(), section, group: group.into(), label, format, source });
    };
    add("rule_set", Section::Label, "rule set", "", Format::Text, Source::RuleSet);
    add("bot", Section::Label, "bot", "", Format::Text, Source::Bot);
    if with_opponents {
        add("against", Section::Label, "against", "", Format::Text, Source::Against);
    }

    add("games", Section::Outcome, "games", "", Format::Count, Source::Games);
    for (key, outcome) in [("wins", WINS), ("ties", TIES)] {
        add(key, Section::Outcome, key, "rate", Format::Share, Source::Rate(outcome));
        for (label, source) in [("low", Source::Low(outcome)), ("high", Source::High(outcome))] {
            add(&format!("{key}_{label}"), Section::Outcome, key, label, Format::Share, source);
        }
    }
    add("stuck", Section::Outcome, "stuck", "games", Format::Count, Source::Stuck);
    add("first_stuck", Section::Outcome, "stuck", "first", Format::Count, Source::FirstStuck);

    for (index, counter) in counters.iter().enumerate() {
        let percentile = |percent| Source::Percentile { counter: index, percent };
        for (label, source) in [
            ("mean", Source::Mean(index)),
            ("p10", percentile(10)),
            ("median", percentile(50)),
            ("p90", percentile(90)),
        ] {
            let key = format!("{}_{label}", counter.key);
            add(&key, Section::Counter, &counter.label(), label, counter.format(), source);
        }
    }

    let outcomes = [(WINS, "wins"), (TIES, "ties"), (STUCK, "stuck")];
    let outcomes = outcomes
        .map(|(at, key)| (Counter::new(key, "").share(), Source::RateChange(at), Source::RateMargin(at)));
    let means =
        counters.iter().zip(0..).map(|(it, at)| (it.clone(), Source::MeanChange(at), Source::MeanMargin(at)));
    for (measure, change, margin) in outcomes.into_iter().chain(means).filter(|_| with_differences) {
        for (label, source) in [("change", change), ("margin", margin)] {
            let key = format!("{}_{label}", measure.key);
            add(&key, Section::Difference, &measure.label(), label, measure.format(), source);
        }
    }

    // Last, since a reader of the CSV may go by the places of the others.
    add("why_stuck", Section::Outcome, "stuck", "why", Format::Text, Source::WhyStuck);
    if chairs.iter().any(|chair| chair.copy.is_some()) {
        add("copy", Section::Label, "copy", "", Format::Text, Source::Copy);
    }
    if experiment.has_a_search() {
        add("caveat", Section::Outcome, "caveat", "", Format::Text, Source::Caveat);
    }
    columns
}
