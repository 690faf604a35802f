//! Picks out of a comparison the changes that chance does not explain.

use serde::Serialize;

use crate::{Counter, Experiment, Format, Row, SeatWins};

/// A change from the first rule set that is larger than its margin. It is of a row or of a seat.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The rule set that makes it.
    pub rule_set: String,
    /// An index into the report's rows.
    pub row: Option<usize>,
    /// A seat, whichever bot sat there.
    pub seat: Option<usize>,
    /// `wins`, `ties`, `stuck`, or a counter's key.
    pub measure: String,
    /// How to show it.
    pub format: Format,
    /// The mean difference, game by game.
    pub change: f64,
    /// Its 95% margin.
    pub margin: f64,
}

/// Outcomes come before counters, and among each, the changes that are the most margins away from none.
pub(crate) fn that_matter(experiment: &Experiment, rows: &[Row], seats: &[SeatWins]) -> Vec<Difference> {
    let outcomes = ["wins", "stuck", "ties"].map(|key| Counter::new(key, "").share());
    let of_a_seat = |it: &SeatWins| {
        Some(Difference {
            rule_set: it.rule_set.clone(),
            row: None,
            seat: Some(it.seat),
            measure: "wins".into(),
            format: Format::Share,
            change: it.wins_change?,
            margin: it.wins_margin?,
        })
    };
    let of_a_row = |at: usize, measure: &Counter| {
        Some(Difference {
            change: rows[at].number(&format!("{}_change", measure.key))?,
            margin: rows[at].number(&format!("{}_margin", measure.key))?,
            rule_set: rows[at].get("rule_set").as_str()?.into(),
            row: Some(at),
            seat: None,
            measure: measure.key.clone(),
            format: measure.format(),
        })
    };
    // The only seat of a game for one player says nothing that its rows do not.
    let has_rivals = |seat: &&SeatWins| seats.iter().any(|it| it.rule_set == seat.rule_set && it.seat > 0);
    let mut all: Vec<_> = seats.iter().filter(has_rivals).filter_map(of_a_seat).collect();
    for measure in outcomes.iter().chain(&experiment.counters) {
        all.extend((0..rows.len()).filter_map(|at| of_a_row(at, measure)));
    }
    all.retain(|it| it.change.abs() > it.margin);
    let is_a_counter = |it: &Difference| outcomes.iter().all(|outcome| outcome.key != it.measure);
    // Rounded, so that a gain and the loss that mirrors it keep their order.
    let margins = |it: &Difference| (it.change.abs() / it.margin) as f32;
    all.sort_by(|a, b| is_a_counter(a).cmp(&is_a_counter(b)).then(margins(b).total_cmp(&margins(a))));
    all
}
