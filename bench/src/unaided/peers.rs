//! The peers on an unaided game. Each hands its numbers to the same [`Walk`], in the way that costs it least.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use misplay::proptest::prelude::{BoxedStrategy, Just, Strategy, any};
use misplay::proptest::test_runner::{Config, TestCaseError};
use misplay::proptest_state_machine::ReferenceStateMachine;
use misplay_bench_subjects::{Unaided, Walk};

use crate::peers::{libfuzzer, state_machine};
use crate::tools;

/// As many as misplay allows a game.
const STEPS: usize = 2_000;
const CORPUS_FILES: usize = 32;

/// The time to a failure, if there was one within the budget.
pub(super) type Hunted = Result<Option<Duration>>;

/// It has no state, since lockstep runs the model, and the walk can use any number at any time.
struct Choices;

impl ReferenceStateMachine for Choices {
    type State = ();
    type Transition = u32;

    fn init_state() -> BoxedStrategy<()> {
        Just(()).boxed()
    }

    fn transitions((): &()) -> BoxedStrategy<u32> {
        any::<u32>().boxed()
    }

    fn apply((): (), _: &u32) {}
}

pub(super) fn proptest(game: &Unaided<'_>, seed: u64, budget: Duration) -> Hunted {
    let config = Config { cases: u32::MAX, max_shrink_iters: 0, ..Config::default() };
    let (mut runner, found_after, started) =
        (state_machine::runner(seed, config), Cell::new(None), Instant::now());
    let ended = runner.run(&Choices::sequential_strategy(STEPS), |((), choices, _)| {
        let mut walk = Walk::new(game);
        if choices.into_iter().any(|choice| walk.step(choice).is_err()) {
            found_after.set(found_after.get().or(Some(started.elapsed())));
        }
        // Only a failure ends proptest's loop early.
        let is_over = found_after.get().is_some() || started.elapsed() > budget;
        if is_over { Err(TestCaseError::fail("the search is over")) } else { Ok(()) }
    });
    ensure!(found_after.get().is_some() || started.elapsed() > budget, "proptest gave up: {ended:?}");
    Ok(found_after.get())
}

#[cfg(feature = "hegel")]
pub(super) fn hegel(game: &Unaided<'_>, seed: u64, budget: Duration) -> Hunted {
    crate::peers::hegel::search(2 * STEPS, seed, budget, |bytes| Walk::new(game).through(bytes, false))
}

pub(super) fn build_the_fuzzer() -> Result<PathBuf> {
    let args = "build --release --manifest-path bench/subjects/Cargo.toml --features fuzzer --target-dir";
    let mut cargo = tools::command("cargo", args);
    cargo.arg("bench/target/tools/unaided").env("RUSTC_WRAPPER", fs::canonicalize("bench/instrument")?);
    tools::build(cargo)
}

pub(super) fn fuzzer(target: &Path, game: &Unaided<'_>, seed: u64, budget: Duration) -> Hunted {
    let folder = tempfile::tempdir()?;
    libfuzzer::write_corpus(&folder.path().join("corpus"), seed, CORPUS_FILES, 2 * STEPS)?;
    let seconds = budget.as_secs_f64().ceil();
    let flags = format!("{} -seed={seed} -max_total_time={seconds} corpus", libfuzzer::FLAGS);
    let output = tools::command(target, &flags).current_dir(&folder).env("FAULT", game.faults[0]).output()?;
    let found_after = String::from_utf8(output.stdout)?.trim().parse().ok().map(Duration::from_secs_f64);
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(
        found_after.is_some() || output.status.success(),
        "libFuzzer ended with {}:\n{log}",
        output.status
    );
    Ok(found_after)
}
