//! Draws the faults that each tester had found, against its time.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;

use super::results::Results;

const SIZE: (u32, u32) = (400, 330);
const EARLIEST: f64 = 0.01;
const FONT: &str = "sans-serif";
/// From Okabe and Ito's colours, which are told apart with any colour vision.
const OURS: [RGBColor; 2] = [RGBColor(0, 114, 178), RGBColor(86, 180, 233)];
const PEERS: [RGBColor; 4] =
    [RGBColor(0, 0, 0), RGBColor(230, 159, 0), RGBColor(0, 158, 115), RGBColor(204, 121, 167)];

pub(super) fn draw(results: &Results<'_>, path: &Path) -> Result<()> {
    let area = SVGBackend::new(path, SIZE).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption(results.field.language, (FONT, 22))
        .margin(12)
        .x_label_area_size(42)
        .y_label_area_size(46)
        .build_cartesian_2d((EARLIEST..results.budget).log_scale(), 0..results.heats.len())?;
    chart
        .configure_mesh()
        // To ask for no light lines makes plotters loop for ever.
        .light_line_style(TRANSPARENT)
        .y_labels(6)
        .x_label_formatter(&|seconds| crate::markdown::figure(*seconds))
        .x_desc("seconds of processor time")
        .y_desc(format!("faults found, of {}", results.heats.len()))
        .label_style((FONT, 16))
        .draw()?;
    let (mut ours, mut peers) = (OURS.iter(), PEERS.iter());
    for (at, tester) in results.field.testers.iter().enumerate() {
        let colour = if tester.is_a_peer { peers.next() } else { ours.next() }.unwrap_or(&BLACK);
        let style = colour.stroke_width(if at == 0 { 4 } else { 2 });
        let mut times: Vec<_> = results.times(at).map(|time| time.max(EARLIEST)).collect();
        times.sort_by(f64::total_cmp);
        let steps = times.iter().enumerate().flat_map(|(before, &time)| [(time, before), (time, before + 1)]);
        let line = [(EARLIEST, 0)].into_iter().chain(steps).chain([(results.budget, times.len())]);
        chart
            .draw_series(LineSeries::new(line, style))?
            .label(tester.name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
    }
    chart.configure_series_labels().position(SeriesLabelPosition::UpperLeft).label_font((FONT, 15)).draw()?;
    Ok(area.present()?)
}

#[cfg(test)]
mod tests {
    use super::super::{Field, Find, Tester};
    use super::*;

    #[test]
    fn each_tester_is_named_in_the_picture() {
        let tester = |name, is_a_peer| Tester { name, is_a_peer, command: Box::new(|_| unreachable!()) };
        let testers = vec![tester("ours", false), tester("theirs", true)];
        let field = &Field { language: "Rust", faults: Vec::new(), testers };
        let finds = [Some(Find { seconds: 0.5, plays: None }), None];
        let file = tempfile::NamedTempFile::new().unwrap();
        draw(&Results { field, heats: vec![(true, &finds)], budget: 60.0 }, file.path()).unwrap();
        let picture = std::fs::read_to_string(file).unwrap();
        assert!(picture.contains("ours") && picture.contains("theirs"));
    }
}
