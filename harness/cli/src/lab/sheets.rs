//! The small tables beside a report's main one, in words and figures that the terminal and the page both show.

use misplay_lab::{Choice, Difference, Experiment, Format, Report, SeatWins};
use serde::Serialize;

use super::Labels;
use super::labels::one_line;
use super::table::figure;
use crate::output::grouped;

#[derive(Serialize)]
pub(crate) struct Sheet {
    pub(crate) title: &'static str,
    /// How to read it. It stands alone if there are no rows.
    pub(crate) hint: String,
    pub(crate) headings: Vec<&'static str>,
    /// How many of the first columns hold text. The others hold figures.
    pub(crate) labels: usize,
    pub(crate) rows: Vec<Vec<String>>,
}

/// Each is `None` where a run has no such thing to tell.
#[derive(Serialize)]
pub(crate) struct Sheets {
    pub(crate) differences: Option<Sheet>,
    pub(crate) seats: Option<Sheet>,
    pub(crate) choices: Option<Sheet>,
}

impl Sheets {
    /// No sheet but that of the seats has more than `most_rows`.
    pub(crate) fn new(report: &Report, labels: &Labels, most_rows: usize) -> Self {
        let is_a_comparison = report.columns.iter().any(|column| column.key == "wins_change");
        let has_margins = report.rows.iter().any(|row| row.number("stuck_margin").is_some());
        let has_rivals = report.seats.iter().any(|it| it.seat > 0);
        Self {
            differences: has_margins.then(|| differences(report, labels, most_rows)),
            seats: has_rivals.then(|| seats(report, labels).without_a_lone_rule_set(is_a_comparison)),
            choices: (!report.choices.is_empty())
                .then(|| choices(report, labels, most_rows).without_a_lone_rule_set(is_a_comparison)),
        }
    }
}

impl Sheet {
    fn without_a_lone_rule_set(mut self, is_a_comparison: bool) -> Self {
        if !is_a_comparison {
            self.headings.remove(0);
            self.rows.iter_mut().for_each(|row| drop(row.remove(0)));
            self.labels -= 1;
        }
        self
    }
}

fn differences(report: &Report, labels: &Labels, most_rows: usize) -> Sheet {
    let label = |row: usize, key| report.rows[row].get(key).as_str().map(|name| labels.of(key, name));
    let of_a_row = |row| {
        let against = label(row, "against").map(|others| format!("against {others}"));
        [label(row, "bot"), label(row, "copy"), against].into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    let row = |it: &Difference| {
        let who = it.row.map(of_a_row).or(it.seat.map(|seat| format!("seat {seat}")));
        vec![
            labels.of("rule_set", &it.rule_set),
            who.unwrap_or_default(),
            one_line(&it.measure.replace('_', " ")),
            format!("{}{}", if it.change > 0.0 { "+" } else { "" }, figure(it.change, it.format)),
            format!("±{}", figure(it.margin, it.format)),
        ]
    };
    let (baseline, all) = (label(0, "rule_set").unwrap_or_default(), &report.differences);
    let hint = match all.len() {
        0 => format!("No change from “{baseline}” is larger than its 95% margin."),
        count => format!(
            "Changes from “{baseline}” that are larger than their 95% margins.{}",
            cut(count, most_rows)
        ),
    };
    let (headings, rows) = (["rule set", "for", "measure", "change", "margin"], all.iter().take(most_rows));
    Sheet { title: "What changed", hint, headings: headings.into(), labels: 3, rows: rows.map(row).collect() }
}

fn seats(report: &Report, labels: &Labels) -> Sheet {
    let row = |it: &SeatWins| {
        let (rule_set, wins) = (labels.of("rule_set", &it.rule_set), share_or(it.wins, "unknown"));
        let rest = [it.wins_low, it.wins_high, it.ties].map(|it| share_or(it, "-"));
        [rule_set, format!("seat {}", it.seat), wins].into_iter().chain(rest).collect()
    };
    Sheet {
        title: "Wins by seat",
        hint: "Whichever bot sat there. Low and high bound a 95% interval.".into(),
        headings: ["rule set", "seat", "wins", "low", "high", "ties"].into(),
        labels: 2,
        rows: report.seats.iter().map(row).collect(),
    }
}

fn choices(report: &Report, labels: &Labels, most_rows: usize) -> Sheet {
    let row = |it: &Choice| {
        let play = format!("{} {}", it.verb, it.name.as_deref().unwrap_or("(any)"));
        vec![
            labels.of("rule_set", &it.rule_set),
            labels.of("bot", &it.bot),
            misplay::text::shorten(&one_line(if has_names(report, it) { &play } else { &it.verb }), 40),
            share_or(it.wins, if it.chosen > 0 { "unknown" } else { "-" }),
            it.wins_margin.map_or("-".into(), |margin| format!("±{}", figure(margin, Format::Share))),
            share_or(it.usual_wins, "-"),
            grouped(it.offered),
            grouped(it.chosen),
        ]
    };
    // Where nothing stands out, the order of the names is the easier one to read.
    let mut shown: Vec<_> = report.choices.iter().take(most_rows).collect();
    let first_row = |it: &Choice| {
        report.rows.iter().position(|row| *row.get("rule_set") == it.rule_set && *row.get("bot") == it.bot)
    };
    shown.sort_by_cached_key(|&it| (!it.stands_out()).then(|| (first_row(it), &it.verb, &it.name)));
    let is_a_sample = report.rows[0].number("games") > Some(Experiment::GAMES_OF_CHOICES as f64);
    let sample =
        is_a_sample.then(|| format!(" From the first {} games.", grouped(Experiment::GAMES_OF_CHOICES)));
    Sheet {
        title: "Choices",
        hint: format!(
            "The wins of players who chose it at least once, beside their bot's usual wins.{}{}",
            sample.unwrap_or_default(),
            cut(report.choices.len(), most_rows)
        ),
        headings: ["rule set", "bot", "play", "wins", "margin", "usual", "offered", "chosen"].into(),
        labels: 3,
        rows: shown.into_iter().map(row).collect(),
    }
}

fn has_names(report: &Report, choice: &Choice) -> bool {
    choice.name.is_some() || report.choices.iter().any(|it| it.name.is_some() && it.verb == choice.verb)
}

fn cut(count: usize, most_rows: usize) -> String {
    let words = (count > most_rows)
        .then(|| format!(" The clearest {most_rows} of {}; --json has all.", grouped(count as u64)));
    words.unwrap_or_default()
}

fn share_or(share: Option<f64>, otherwise: &str) -> String {
    share.map_or_else(|| otherwise.into(), |share| figure(share, Format::Share))
}
