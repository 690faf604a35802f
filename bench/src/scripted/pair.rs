//! Plays a second with a model and an engine in Python, against the same pair stepped in one process.

use std::process::Command;

use anyhow::Result;

use super::cores::pinned;
use super::language::Language;
use crate::markdown::{figure, table};
use crate::report::{Ratio, Section};
use crate::stats::{best_rates, geometric_mean};
use crate::{Options, tools};

pub(crate) fn measure(options: &Options) -> Result<Section> {
    let (misplay, python, saved) = (tools::misplay()?, Language::python()?, tempfile::tempdir()?);
    let check = |budget: String| pinned(&misplay, &format!("check --json --seed 1 --jobs 1 {budget}"));
    let rate = |command: &mut Command| {
        let report = tools::json(command)?;
        tools::rate(&report, "plays")
    };
    let mut games = Vec::new();
    for game in python.games()?.into_keys() {
        let mut timed = check(format!("--time {}", options.size(2.0, 0.2)))?;
        let mut counted = check(format!("--plays {}", options.size(10_000, 500)))?;
        for command in [&mut timed, &mut counted] {
            command.args(python.sides(&game, &game)?).arg("--save").arg(saved.path());
        }
        let script = format!("bench/python/pair.py {game} {}", options.size(40_000, 2_000));
        let mut stepped = pinned(&python.interpreter, &script)?;
        let rates = best_rates(
            options.size(2, 1),
            [&mut || rate(&mut timed), &mut || rate(&mut counted), &mut || rate(&mut stepped)],
        )?;
        games.push((game, rates));
    }
    let ratio = |budget: &str, at: usize| {
        let value = geometric_mean(games.iter().map(|(_, rates)| rates[at] / rates[2]));
        let measure = format!("plays a second, Python model and engine, {budget}");
        Ratio::new(measure, "the same pair stepped in one process", value)
    };
    let ratios = vec![ratio("`--time`", 0), ratio("`--plays`", 1)];
    let rows = games.into_iter().map(|(game, rates)| [game].into_iter().chain(rates.map(figure)).collect());
    let head =
        ["plays a second", "`misplay check --time`, with summaries", "`--plays`, without", "in one process"];
    Ok(Section { text: table(&head, rows), ratios })
}
