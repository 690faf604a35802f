//! Cases a second of the `lockstep` fuzz target, against `misplay check`.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::markdown::{figure, table};
use crate::report::{Ratio, Section};
use crate::stats::best_rates;
use crate::{Options, tools};

const OURS: &str = "`misplay check --jobs 1`";

pub(crate) fn measure(options: &Options) -> Result<Section> {
    let (misplay, cases) = (tools::misplay()?, options.size(100_000, 2_000));
    tools::run(&mut as_at_night("build_fuzzers lockstep"))?;
    let mut check = tools::command(misplay, &format!("check --json --seed 1 --jobs 1 --cases {cases}"));
    let [fuzzer, ours] = best_rates(
        options.size(3, 1),
        [&mut || fuzz(cases), &mut || tools::rate(&tools::json(&mut check)?, "cases")],
    )?;
    let rows = [("the `lockstep` fuzz target", fuzzer), (OURS, ours)];
    let rows = rows.map(|(name, rate)| vec![name.to_owned(), figure(rate)]);
    Ok(Section {
        text: format!("{}{} cases each.\n", table(&["driver", "cases a second"], rows), figure(cases.into())),
        ratios: vec![Ratio::new("lockstep fuzzer, cases a second", OURS, fuzzer / ours)],
    })
}

/// The inputs a second of one run from an empty corpus, start-up included.
fn fuzz(cases: u32) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let script =
        format!(r#"run_fuzzer release lockstep "$1/corpus" "$1" -seed=1 -runs={cases}; executions "$1""#);
    let started = Instant::now();
    let printed = tools::stdout(as_at_night(&script).arg(folder.path()))?;
    let inputs: f64 = printed.trim().parse().context("libFuzzer did not say how many inputs it ran")?;
    Ok(inputs / started.elapsed().as_secs_f64())
}

/// Runs `script` with the functions of scripts/nightly, so that the build and the flags are the night's own.
fn as_at_night(script: &str) -> Command {
    let mut bash = Command::new("bash");
    bash.args(["-ec", &format!(". fuzz/common.sh; {script}"), "bench"]).env_remove("MISPLAY_FAULT");
    bash
}
