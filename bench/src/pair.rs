//! Plays a second with a model and an engine in Python or Node, against the same pair in a bare loop.

use std::process::Command;

use anyhow::Result;

use crate::markdown::{figure, table};
use crate::process::{on_every_core, output_and_time};
use crate::race::{Language, PROCESSES};
use crate::report::{Ratio, Section};
use crate::stats::geometric_mean;
use crate::{Options, tools};

pub(crate) fn measure(options: &Options) -> Result<Section> {
    let (misplay, saved, seconds) = (tools::misplay()?, tempfile::tempdir()?, options.size(10.0, 0.3));
    let rate = |mut command: Command| {
        let (report, time) = output_and_time(&mut command)?;
        anyhow::Ok(tools::number(&serde_json::from_str(&report)?, "plays")? / time.as_secs_f64())
    };
    let (mut rows, mut ratios) = (Vec::new(), Vec::new());
    for language in [Language::python()?, Language::node()?] {
        let games = Vec::from_iter(language.games()?.into_keys());
        let rates = on_every_core(&games, |game| {
            let mut rates = vec![rate(language.script(language.random_loop, game, "", 1, seconds))?];
            for (_, is_one_process) in PROCESSES {
                let mut check =
                    tools::command(&misplay, &format!("check --json --seed 1 --jobs 1 --time {seconds}"));
                check.args(language.sides(game, "", is_one_process)?).arg("--save").arg(saved.path());
                rates.push(rate(check)?);
            }
            Ok(rates)
        })?;
        for (at, (processes, _)) in PROCESSES.into_iter().enumerate() {
            let ratio = geometric_mean(rates.iter().map(|rates| rates[1 + at] / rates[0]));
            let measure = format!("plays a second, {} model and engine in {processes}", language.name);
            ratios.push(Ratio::new(measure, "the same pair in a bare loop", ratio));
        }
        let row = |(game, rates): (String, Vec<f64>)| {
            [format!("{}, {game}", language.name)].into_iter().chain(rates.into_iter().map(figure)).collect()
        };
        rows.extend(games.into_iter().zip(rates).map(row));
    }
    let head = ["plays a second", "bare loop", "misplay, one process", "misplay, two processes"];
    Ok(Section { text: table(&head, rows), ratios })
}
