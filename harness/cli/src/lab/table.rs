//! A report's table for the terminal. Its columns are cut into panels that each fit the width.

use anstyle::Style;
use misplay_lab::{Column, Format, Report, Row, Section};
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::Labels;
use super::labels::one_line;
use super::sheets::{Sheet, Sheets};
use crate::output::{FAINT, Output, grouped};

const WIDTH: usize = 110;
const MOST_ROWS_OF_A_SHEET: usize = 16;
const GAP: &str = "   ";
const BOLD: Style = Style::new().bold();

/// The lines of one group of columns, all equally wide: its heading, its labels, and then the rows.
struct Block(Vec<String>);

pub(crate) fn print(report: &Report, labels: &Labels, output: Output) {
    let Sheets { differences, seats, choices } = Sheets::new(report, labels, MOST_ROWS_OF_A_SHEET);
    differences.inspect(|sheet| print_sheet(sheet, output));
    print_section(Section::Outcome, report, labels, output);
    seats.inspect(|sheet| print_sheet(sheet, output));
    print_section(Section::Counter, report, labels, output);
    print_section(Section::Difference, report, labels, output);
    choices.inspect(|sheet| print_sheet(sheet, output));
    labels.legend().iter().for_each(|line| output.labelled(FAINT, "label", line));
}

fn print_section(section: Section, report: &Report, labels: &Labels, output: Output) {
    let of = |section| report.columns.iter().filter(move |column| column.section == section);
    let has_values = |row: &&Row| of(section).any(|column| !row.get(&column.key).is_null());
    let rows: Vec<_> = report.rows.iter().filter(has_values).collect();
    if rows.is_empty() {
        return;
    }
    if section == Section::Difference {
        let first = cell(&report.columns[0], report.rows[0].get("rule_set"), labels);
        output.line(format_args!("Against the baseline, `{first}`, on the same seeds:\n"));
    }
    let heads = blocks(of(Section::Label), &rows, labels);
    let room = WIDTH.saturating_sub(heads.iter().map(Block::width).sum());
    let has_caveats = rows.iter().any(|row| !row.get("caveat").is_null());
    let mut rest = &blocks(of(section).filter(|it| it.key != "caveat" || has_caveats), &rows, labels)[..];
    while !rest.is_empty() {
        let fits = |count: &usize| rest[..*count].iter().map(Block::width).sum::<usize>() <= room;
        let (panel, later) = rest.split_at((2..=rest.len()).take_while(fits).last().unwrap_or(1));
        print_panel(&heads.iter().chain(panel).collect::<Vec<_>>(), output);
        rest = later;
    }
}

/// It is indented, so that its rows are not taken for those of the main table.
fn print_sheet(Sheet { title, hint, headings, labels, rows }: &Sheet, output: Output) {
    output.line(format_args!("{BOLD}{title}.{BOLD:#} {hint}"));
    let column = |at: usize| {
        let cells = rows.iter().map(|row| row[at].clone());
        aligned(std::iter::once(headings[at].to_owned()).chain(cells).collect(), at < *labels)
    };
    let columns: Vec<_> = (0..headings.len()).map(column).collect();
    for line in (0..=rows.len()).filter(|_| !rows.is_empty()) {
        let text = columns.iter().map(|column| column[line].as_str()).collect::<Vec<_>>().join(GAP);
        let style = if line == 0 { FAINT } else { Style::new() };
        output.line(format_args!("  {style}{text}{style:#}"));
    }
    output.line("");
}

fn print_panel(blocks: &[&Block], output: Output) {
    for line in 0..blocks[0].0.len() {
        let text = blocks.iter().map(|block| block.0[line].as_str()).collect::<Vec<_>>().join(GAP);
        let style = [BOLD, FAINT].get(line).copied().unwrap_or_default();
        output.line(format_args!("{style}{}{style:#}", text.trim_end()));
    }
    output.line("");
}

fn blocks<'c>(columns: impl Iterator<Item = &'c Column>, rows: &[&Row], labels: &Labels) -> Vec<Block> {
    let columns: Vec<_> = columns.collect();
    columns.chunk_by(|a, b| a.group == b.group).map(|group| Block::new(group, rows, labels)).collect()
}

impl Block {
    fn new(group: &[&Column], rows: &[&Row], labels: &Labels) -> Self {
        let to_left = group[0].format == Format::Text;
        let mut lines = vec![Vec::new(); rows.len() + 1];
        for column in group {
            let cells = rows.iter().map(|row| cell(column, row.get(&column.key), labels));
            let cells = aligned(std::iter::once(column.label.to_owned()).chain(cells).collect(), to_left);
            lines.iter_mut().zip(cells).for_each(|(line, cell)| line.push(cell));
        }
        let lines = lines.iter().map(|cells| cells.join("  "));
        Self(aligned(std::iter::once(one_line(&group[0].group)).chain(lines).collect(), to_left))
    }

    fn width(&self) -> usize {
        self.0[0].width() + GAP.len()
    }
}

fn aligned(texts: Vec<String>, to_left: bool) -> Vec<String> {
    let width = texts.iter().map(|text| text.width()).max().unwrap_or(0);
    let pad = |text: String| {
        let padding = " ".repeat(width - text.width());
        if to_left { text + &padding } else { padding + &text }
    };
    texts.into_iter().map(pad).collect()
}

pub(crate) fn cell(column: &Column, value: &Value, labels: &Labels) -> String {
    let Some(number) = value.as_f64() else {
        let nothing = if column.key == "wins" { "unknown" } else { "-" };
        return value.as_str().map_or_else(|| nothing.to_owned(), |text| labels.of(&column.key, text));
    };
    let sign = match column.label {
        "margin" => "±",
        "change" if number > 0.0 => "+",
        _ => "",
    };
    let is_percentile = column.section == Section::Counter && column.label != "mean";
    if is_percentile && column.format == Format::Number && number.fract() == 0.0 {
        return format!("{number}");
    }
    format!("{sign}{}", figure(number, column.format))
}

pub(super) fn figure(number: f64, format: Format) -> String {
    match format {
        Format::Count => grouped(number as u64),
        Format::Share => format!("{:.1}%", number * 100.0),
        _ => format!("{number:.2}"),
    }
}
